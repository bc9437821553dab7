"""What a season is given: the scenario, worked out in cents and microseconds."""

from dataclasses import dataclass

from casino_sim.canfield.rules import Rules
from casino_sim.parlour.paytable import Paytable
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario.distributions import Distribution
from casino_sim.scenario.spans import Duty, Span


@dataclass(frozen=True, slots=True)
class GamblerProfile:
    """How gamblers of one type come, play and quit. A limit that is not set is infinite."""

    name: str
    index: int  # Its place among the scenario's types.
    share: float
    strategy: StrategySpec
    bankroll: Distribution
    patience_minutes: Distribution | None
    max_decks: float
    max_time: float
    stop_loss: float
    win_goal: float
    quit_policy: StrategySpec | None
    sampled_share: float  # Of visits, whose bankrolls are kept for the charts.


@dataclass(frozen=True)
class NightPlan:
    arrival_rates: list[Span]
    roster: list[Duty]


@dataclass(frozen=True)
class SeasonPlan:
    seed: int
    nights: int
    rules: Rules
    paytable: Paytable
    bankroll: int
    opens: int  # The time of day, in minutes.
    closing: int
    max_queue: float
    wage_per_hour: int
    overhead: int
    shuffle_seconds: Distribution
    move_seconds: Distribution
    profiles: list[GamblerProfile]
    night: NightPlan

    @property
    def strategies(self) -> list[StrategySpec]:
        """Of the types that can turn up."""
        return [profile.strategy for profile in self.profiles if profile.share]

    @property
    def policies(self) -> list[StrategySpec]:
        return [each.quit_policy for each in self.profiles if each.share and each.quit_policy]
