"""What a season is given: the scenario, worked out in cents and microseconds."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from casino_sim.basics import limits
from casino_sim.parlour.clock import DAY, MINUTE
from casino_sim.parlour.demand import DemandCurve
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import HouseGame
from casino_sim.scenario.quantities import Distribution, NightPlan
from casino_sim.solitaire.rules import Rules

if TYPE_CHECKING:  # Workers are sent plans, and have no need of pydantic.
    from casino_sim.scenario.schema.choices import BarLimits
    from casino_sim.scenario.schema.gamblers import ReturnSettings
    from casino_sim.scenario.schema.settings import Settings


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
    game: HouseGame
    priority: int
    demand_curve: DemandCurve | None  # None for those who come at their usual rate.
    returns: ReturnHabit | None
    strategies: list[PluginSpec]  # The first, then each that is learned,
    learns_after: list[int]  # after so many decks of the season.
    bankroll: Distribution
    patience_minutes: Distribution | None
    max_decks: float
    max_time: float
    stop_loss: float
    win_goal: float
    quit_policy: PluginSpec | None
    sampled_share: float  # Of visits, whose bankrolls are kept for the charts.


@dataclass(frozen=True, slots=True)
class BarringPolicy:
    """Who is barred. A limit that is not set is infinite."""

    net_win: float
    jackpots: float
    doorman: PluginSpec | None


@dataclass(frozen=True)
class SeasonPlan:
    seed: int
    nights: list[NightPlan]
    games: list[HouseGame]  # The main one first.
    bankroll: int
    withdraw_every: int | None  # In nights.
    opens: int  # The time of day, in minutes.
    night_length: int
    next_closings: list[int]  # For each night, when the house next closes.
    tables: float
    max_queue: float
    bars: BarringPolicy | None
    overhead: int
    shuffle_seconds: Distribution
    move_seconds: Distribution
    profiles: list[GamblerProfile]
    most_work: int  # This season's part of the limit on a command's decks or arrivals.

    @property
    def players(self) -> list[tuple[Rules, PluginSpec]]:
        """The strategies of the types that can turn up, each with the rules of its game."""
        present = (profile for profile in self.profiles if profile.share)
        return [(profile.game.rules, spec) for profile in present for spec in profile.strategies]

    @property
    def strategies(self) -> list[PluginSpec]:
        return [spec for _, spec in self.players]

    @property
    def policies(self) -> list[PluginSpec]:
        quitting = [profile.quit_policy for profile in self.profiles if profile.share]
        return [spec for spec in (*quitting, self.bars and self.bars.doorman) if spec]


BANKROLL_PATHS = 1000  # About so many visits of each type are sampled for the charts,
_SAMPLED_SEASONS = 20  # from about so many seasons.


def _bound(limit: float | None, unit: int = 1) -> float:
    return math.inf if limit is None else round(limit * unit)


def _return_habit(habit: "ReturnSettings") -> ReturnHabit | None:
    chances = habit.after_gain, habit.after_loss, habit.after_walk_out
    return ReturnHabit(*chances, habit.nights_later, habit.purse == "kept") if habit.ever else None


def _bars(rule: "BarLimits | PluginSpec") -> BarringPolicy:
    if isinstance(rule, PluginSpec):
        return BarringPolicy(math.inf, math.inf, rule)
    return BarringPolicy(_bound(rule.net_win), _bound(rule.jackpots), None)


def _profiles(
    settings: "Settings", demand_curves: Mapping[str, DemandCurve]
) -> Iterator[GamblerProfile]:
    nights = settings.nights * min(settings.replications, _SAMPLED_SEASONS)
    newcomers = nights * settings.arrivals_a_night
    for index, (name, kind) in enumerate(settings.gamblers.items()):
        policy = kind.quit if isinstance(kind.quit, PluginSpec) else None
        own_limits = {} if policy else vars(kind.quit)
        yield GamblerProfile(
            name=name,
            index=index,
            share=kind.share,
            game=settings.game_named(kind.game),
            priority=kind.priority,
            demand_curve=demand_curves.get(name),
            returns=_return_habit(kind.returns),
            strategies=settings.players_of(kind),
            learns_after=[lesson.after_decks for lesson in kind.learns],
            bankroll=kind.bankroll,
            patience_minutes=kind.patience_minutes,
            max_decks=_bound(own_limits.get("max_decks")),
            max_time=_bound(own_limits.get("max_minutes"), MINUTE),
            stop_loss=_bound(own_limits.get("stop_loss")),
            win_goal=_bound(own_limits.get("win_goal")),
            quit_policy=policy,
            sampled_share=BANKROLL_PATHS / max(newcomers * settings.share_of(kind), 1),
        )


def _next_closings(nights: list[NightPlan], night_length: int) -> list[int]:
    """A house that is open all day stays open until a closed day, or the season's end."""
    closings = [night_length] * len(nights)
    for index in reversed(range(len(nights) - 1)):
        if night_length == DAY and nights[index].is_open and nights[index + 1].is_open:
            closings[index] += closings[index + 1]
    return closings


def plan_season(settings: "Settings", demand_curves: Mapping[str, DemandCurve]) -> SeasonPlan:
    """`demand_curves` are those of the types whose arrivals the terms change."""
    house = settings.house
    nights = settings.schedule
    return SeasonPlan(
        seed=settings.seed,
        nights=nights,
        games=list(map(settings.game_named, settings.game_names)),
        bankroll=house.bankroll,
        withdraw_every=house.withdraw_every_nights,
        opens=house.opens,
        night_length=house.minutes_open * MINUTE,
        next_closings=_next_closings(nights, house.minutes_open * MINUTE),
        tables=_bound(house.tables),
        max_queue=_bound(house.max_queue),
        bars=_bars(house.bars) if settings.has_doorman else None,
        overhead=house.overhead_per_night,
        shuffle_seconds=settings.pace.shuffle_seconds,
        move_seconds=settings.pace.move_seconds,
        profiles=list(_profiles(settings, demand_curves)),
        most_work=limits.TOTAL_DECKS // settings.replications,
    )
