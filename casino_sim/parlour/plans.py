"""What a season is given: the scenario, worked out in cents and microseconds."""

from dataclasses import dataclass

from casino_sim.canfield.rules import Rules
from casino_sim.parlour.demand import Response
from casino_sim.parlour.paytable import Paytable
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.spans import Duty, Span


@dataclass(frozen=True, slots=True)
class ReturnHabit:
    after_gain: float
    after_loss: float
    after_walk_out: float
    nights_later: Distribution
    keeps_purse: bool


@dataclass(frozen=True, slots=True)
class GamblerProfile:
    """How gamblers of one type come, play and quit. A limit that is not set is infinite."""

    name: str
    index: int  # Its place among the scenario's types.
    share: float
    response: Response | None  # None for those who come at their usual rate.
    returns: ReturnHabit | None
    strategies: list[StrategySpec]  # The first, then each that is learned,
    learns_after: list[int]  # after so many decks of the season.
    bankroll: Distribution
    patience_minutes: Distribution | None
    max_decks: float
    max_time: float
    stop_loss: float
    win_goal: float
    quit_policy: StrategySpec | None
    sampled_share: float  # Of visits, whose bankrolls are kept for the charts.


@dataclass(frozen=True, slots=True)
class Bars:
    """Who is barred. A limit that is not set is infinite."""

    net_win: float
    jackpots: float
    doorman: StrategySpec | None


@dataclass(frozen=True)
class NightPlan:
    arrival_rates: list[Span]  # Of the usual crowd of newcomers.
    roster: list[Duty]
    scale: float = 1
    wage_per_hour: int = 0
    is_open: bool = True


@dataclass(frozen=True)
class SeasonPlan:
    seed: int
    nights: list[NightPlan]
    rules: Rules
    paytable: Paytable
    bankroll: int
    opens: int  # The time of day, in minutes.
    closing: int
    max_queue: float
    bars: Bars | None
    overhead: int
    shuffle_seconds: Distribution
    move_seconds: Distribution
    profiles: list[GamblerProfile]
    most_visits: int  # This season's part of the limit on a command's work.

    @property
    def strategies(self) -> list[StrategySpec]:
        """Of the types that can turn up."""
        return [spec for profile in self.profiles if profile.share for spec in profile.strategies]

    @property
    def policies(self) -> list[StrategySpec]:
        quitting = [profile.quit_policy for profile in self.profiles if profile.share]
        return [spec for spec in (*quitting, self.bars and self.bars.doorman) if spec]
