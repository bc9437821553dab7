"""What a season is given: the scenario, worked out in cents and microseconds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from casino_sim.basics import limits
from casino_sim.parlour.clock import DAY, MINUTE, opening_of
from casino_sim.parlour.demand import DemandCurve
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import HouseGame, TypeAtGame
from casino_sim.scenario.quantities import ENDURANCE_MINUTES, Distribution, NightPlan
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
class Choice:
    """A game, as one of those that a type of gambler may play."""

    game: HouseGame
    price: int
    place: int  # In the type's list of games.
    line: int  # Of the books, which have one for each type at each game.
    strategies: list[PluginSpec]  # The first, and then each that is learned.


@dataclass(frozen=True, slots=True)
class GamblerProfile:
    """How gamblers of one type come, play and quit. A limit that is not set is infinite."""

    name: str
    index: int  # Its place among the scenario's types.
    share: float
    choices: list[Choice]
    least_price: int  # Of those.
    betting: str | PluginSpec
    priority: int
    demand_curve: DemandCurve | None  # None for those who pay no heed to the terms.
    returns: ReturnHabit | None
    learns_after: list[int]  # Each later strategy comes after so many decks of the season.
    bankroll: Distribution
    patience_minutes: Distribution | None
    move_seconds: Distribution
    max_decks: Distribution | None
    max_minutes: Distribution | None
    # The limits above in decks and microseconds, unless they vary from visit to visit.
    fixed_limits: tuple[float, float] | None
    longest_stay: int | None  # At a table, even without a croupier. It holds only round the clock.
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
    games: list[HouseGame]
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
    profiles: list[GamblerProfile]
    lines: int  # Of the books.
    most_work: int  # This season's part of the limit on a command's decks or arrivals.

    @property
    def choices(self) -> list[Choice]:
        """List the games that the types who can turn up may play."""
        return [choice for profile in self.profiles if profile.share for choice in profile.choices]

    @property
    def players(self) -> list[tuple[Rules, PluginSpec]]:
        """Every strategy that may be played, each with the rules of its game."""
        return [(each.game.rules, spec) for each in self.choices for spec in each.strategies]

    @property
    def strategies(self) -> list[PluginSpec]:
        return [spec for _, spec in self.players]

    @property
    def policies(self) -> list[PluginSpec]:
        present = (profile for profile in self.profiles if profile.share)
        own = (spec for profile in present for spec in (profile.quit_policy, profile.betting))
        specs = (*own, self.bars and self.bars.doorman)
        return [spec for spec in specs if isinstance(spec, PluginSpec)]


BANKROLL_PATHS = 1000  # About so many visits of each type are sampled for the charts,
_SAMPLED_SEASONS = 20  # from about so many seasons.


def _bound(limit: int | None) -> float:
    return math.inf if limit is None else limit


def _return_habit(habit: "ReturnSettings") -> ReturnHabit | None:
    chances = habit.after_gain, habit.after_loss, habit.after_walk_out
    return ReturnHabit(*chances, habit.nights_later, habit.purse == "kept") if habit.ever else None


def _bars(rule: "BarLimits | PluginSpec") -> BarringPolicy:
    if isinstance(rule, PluginSpec):
        return BarringPolicy(math.inf, math.inf, rule)
    return BarringPolicy(_bound(rule.net_win), _bound(rule.jackpots), None)


def limits_of(
    max_decks: Distribution | None, max_minutes: Distribution | None, words: Sequence[int] = (0, 0)
) -> tuple[float, float]:
    """Draw a visit's limits, in decks and in microseconds, from two random words."""
    decks = max(1, math.floor(max_decks.sample(words[0]) + 0.5)) if max_decks else math.inf
    return decks, round(max_minutes.sample(words[1]) * MINUTE) if max_minutes else math.inf


def _profiles(
    settings: "Settings", demand_curves: Mapping[str, DemandCurve]
) -> Iterator[GamblerProfile]:
    nights = settings.nights * min(settings.replications, _SAMPLED_SEASONS)
    newcomers = nights * settings.arrivals_a_night
    lines = {line: number for number, line in enumerate(settings.types_at_games)}
    games = settings.house_games
    # Without a closing time to send them home, a winner would play and a loser wait for ever.
    endurance = Distribution((ENDURANCE_MINUTES,)) if settings.house.never_closes else None
    for index, (name, kind) in enumerate(settings.gamblers.items()):
        policy = kind.quit if isinstance(kind.quit, PluginSpec) else None
        own_limits = {} if policy else vars(kind.quit)
        max_decks, max_minutes = own_limits.get("max_decks"), own_limits.get("max_minutes")
        varies = any(limit and limit.family for limit in (max_decks, max_minutes))
        choices = [
            Choice(
                game,
                game.paytable.deck_price,
                place,
                lines[TypeAtGame(name, game.name)],
                settings.players_at(kind, game),
            )
            for place, game in enumerate(games[each] for each in kind.plays)
        ]
        yield GamblerProfile(
            name=name,
            index=index,
            share=kind.share,
            choices=choices,
            least_price=min(choice.price for choice in choices),
            betting=kind.betting,
            priority=kind.priority,
            demand_curve=demand_curves.get(name),
            returns=_return_habit(kind.returns),
            learns_after=[lesson.after_decks for lesson in kind.learns],
            bankroll=kind.bankroll,
            patience_minutes=kind.patience_minutes or endurance,
            move_seconds=settings.pace_of(kind),
            max_decks=max_decks,
            max_minutes=max_minutes or endurance,
            fixed_limits=None if varies else limits_of(max_decks, max_minutes or endurance),
            longest_stay=ENDURANCE_MINUTES * MINUTE if endurance and not max_minutes else None,
            stop_loss=_bound(own_limits.get("stop_loss")),
            win_goal=_bound(own_limits.get("win_goal")),
            quit_policy=policy,
            sampled_share=BANKROLL_PATHS / max(newcomers * settings.share_of(kind), 1),
        )


def _next_closings(nights: list[NightPlan], night_length: int) -> list[int]:
    """A house that is open all day stays open until a closed day, or the season's end."""
    closings = [opening_of(night) + night_length for night in range(1, len(nights) + 1)]
    for index in reversed(range(len(nights) - 1)):
        if night_length == DAY and nights[index].is_open and nights[index + 1].is_open:
            closings[index] = closings[index + 1]
    return closings


def plan_season(settings: "Settings", demand_curves: Mapping[str, DemandCurve]) -> SeasonPlan:
    """Turn a scenario's settings into the plan of a season.

    `demand_curves` has a curve for each type whose arrivals or choice of game follow the terms.
    """
    house = settings.house
    nights = settings.schedule
    return SeasonPlan(
        seed=settings.seed,
        nights=nights,
        games=list(settings.house_games.values()),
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
        profiles=list(_profiles(settings, demand_curves)),
        lines=len(settings.types_at_games),
        most_work=limits.TOTAL_DECKS // settings.replications,
    )
