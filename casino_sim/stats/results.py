"""All that is kept of a scenario's seasons. Money is in cents."""

import itertools
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from numpy.typing import NDArray

from casino_sim.parlour.books import (
    HOURLY_TIMES,
    NIGHT_FIELDS,
    WALK_OUT_CAUSES,
    WEEK,
    BankrollChange,
    Books,
    HourTotals,
    PlayTotals,
    TypeTotals,
    hour_starts,
)
from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.demand import DemandCurve
from casino_sim.parlour.plans import BANKROLL_PATHS
from casino_sim.scenario.paytable import HouseGame, TypeAtGame
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.cash import Cash
from casino_sim.stats.estimates import Counts
from casino_sim.stats.outcomes import SeasonOutcomes

_REGULARS_KEPT = 20  # How many returning gamblers of each type are kept for the chart.
_BY_SEASON = ("nights", "types", "lines", "cards", "hourly", "service", "without_game")
_SERVICE = np.dtype(
    [(name, "i8" if name == "wait" else "i4") for name in HourTotals.__annotations__]
)


def _added(parts: Sequence[Sequence[Any]], kind: type) -> NDArray[Any]:
    """Add up lists of totals, item by item, into an array with the fields of their dataclass."""
    fields = kind.__annotations__
    values_of = operator.attrgetter(*fields)
    totals = np.sum([list(map(values_of, part)) for part in parts], axis=0)
    return np.asarray(unstructured_to_structured(totals, np.dtype(list(fields.items()))))


def _by_day_and_hour(season: Sequence[Books], settings: Settings) -> dict[str, NDArray[Any]]:
    days = min(WEEK, settings.nights) if settings.calendar else 1
    fields = operator.attrgetter(*HourTotals.__annotations__)
    hours = len(hour_starts(settings.house.opens, settings.house.minutes_open))
    service = np.zeros((days, hours, len(HourTotals.__annotations__)), np.int64)
    # Whole numbers add up exactly, wherever a season is cut between tasks.
    times = np.zeros((days, len(HOURLY_TIMES), hours), object)
    for books in season:
        for day, totals in books.service.items():
            service[day % days] += list(map(fields, totals))
            times[day % days] += np.array(list(books.hourly[day].values()), object)
    return {"service": unstructured_to_structured(service, _SERVICE), "hourly": times.astype(float)}


def _joined(first: list[list[Any]], second: list[list[Any]], most: int) -> list[list[Any]]:
    return [(own + more)[:most] for own, more in zip(first, second, strict=True)]


class ChartSamples(NamedTuple):
    """What only the charts need. It is pooled over the seasons, and the lists are by type."""

    waits: Counts  # Histograms of the waits of those who were seated, and of those who left.
    visits_by_night: Counts  # The visits by night and type. It is needed only where people return.
    bankroll_paths: list[list[list[int]]]
    regulars: list[list[list[BankrollChange]]]  # The visits of some who came back.

    @classmethod
    def of(cls, season: Sequence[Books], has_memory: bool) -> "ChartSamples":
        types = range(len(season[0].types))
        people: dict[int, list[BankrollChange]] = {}
        for books in season:
            for change in books.bankroll_changes:
                people.setdefault(change.person, []).append(change)
        regulars = [visits for visits in people.values() if len(visits) > 1]
        paths = [[path for books in season for path in books.bankroll_paths[i]] for i in types]
        return cls(
            np.sum([[books.waits_until_seated, books.waits_in_vain] for books in season], axis=0),
            np.array([night for books in season for night in books.visits_by_night if has_memory]),
            [own[:BANKROLL_PATHS] for own in paths],
            [[own for own in regulars if own[0].type_index == i][:_REGULARS_KEPT] for i in types],
        )

    def followed_by(self, later: "ChartSamples") -> "ChartSamples":
        return ChartSamples(
            self.waits + later.waits,
            self.visits_by_night + later.visits_by_night,
            _joined(self.bankroll_paths, later.bankroll_paths, BANKROLL_PATHS),
            _joined(self.regulars, later.regulars, _REGULARS_KEPT),
        )


class DemandResponse(NamedTuple):
    # A curve for each type whose arrivals, or choice of game, follow the terms.
    curves: Mapping[str, DemandCurve] = {}
    warnings: Sequence[str] = ()  # Warnings about how the curves were worked out.

    @property
    def multiples(self) -> dict[str, float]:
        """How many times its usual number of newcomers each type draws, as a season opens."""
        return {name: curve.multiple({}) for name, curve in self.curves.items()}


@dataclass(frozen=True, eq=False)
class RunResults:
    """A scenario's results. The arrays are read-only, and each one's first axis is the season."""

    settings: Settings
    demand: DemandResponse
    samples: ChartSamples
    nights: NDArray[Any]  # The NIGHT_FIELDS of each night.
    types: NDArray[Any]  # The TypeTotals of each type.
    lines: NDArray[Any]  # The PlayTotals of each of the scenario's `types_at_games`.
    cards: NDArray[np.int32]  # The decks of each type at each game, by the cards placed.
    hourly: NDArray[Any]  # The HOURLY_TIMES, by weekday, name and hour.
    # The HourTotals, by weekday and hour. With no calendar there is only one weekday.
    service: NDArray[Any]
    # Each night's dip and profit without each game's decks. It is empty if there is one game.
    without_game: Counts
    # The one type, or the one game, that `of_types` and the like count, if any.
    gambler: str | None = None
    game: str | None = None

    def __post_init__(self) -> None:
        for name in _BY_SEASON:
            getattr(self, name).flags.writeable = False

    @classmethod
    def of_books(cls, settings: Settings, nights: NDArray[Any], cards: Any) -> "RunResults":
        """Rebuild results from stored nights and cards, which is enough for the house's metrics."""
        nothing = np.zeros((len(nights), 0), np.int64)
        samples = ChartSamples(nothing, nothing, [], [])
        arrays: dict[str, Any] = dict.fromkeys(_BY_SEASON, nothing)
        arrays |= {"nights": nights, "cards": cards}
        return cls(settings, DemandResponse(), samples, **arrays)

    @property
    def seasons(self) -> int:
        return len(self.nights)

    @property
    def kind(self) -> GamblerType:
        """The one type of gambler that these results count."""
        return self.settings.gamblers[str(self.gambler)]

    def first(self, seasons: int) -> "RunResults":
        """Return the results of the first so many seasons. The samples for charts stay whole."""
        return self._with({name: getattr(self, name)[:seasons] for name in _BY_SEASON})

    def followed_by(self, later: "RunResults") -> "RunResults":
        arrays = {
            name: np.concatenate([vars(self)[name], vars(later)[name]]) for name in _BY_SEASON
        }
        return self._with(arrays, self.samples.followed_by(later.samples))

    def only(self, gambler: str | None = None, game: str | None = None) -> "RunResults":
        """Return results that count the decks and visits of one type, of one game, or of all."""
        is_same = (gambler, game) == (self.gambler, self.game)
        return self if is_same else replace(self, gambler=gambler, game=game)

    @property
    def is_whole_house(self) -> bool:
        return self.gambler is None and self.game is None

    @property
    def present_types(self) -> list[GamblerType]:
        """The types that are counted, and can turn up."""
        kinds = itertools.compress(self.settings.gamblers.values(), self._types_counted)
        return [kind for kind in kinds if kind.share]

    def by_game(self) -> dict[HouseGame, "RunResults"]:
        """Split what is counted among the games that are played."""
        types = self.settings.gamblers
        names = dict.fromkeys(x.game for x in self.lines_counted if types[x.gambler].share)
        return {self.settings.game_named(name): self.only(self.gambler, name) for name in names}

    def arriving(self, day: int | None = None, hour: int | None = None) -> "RunResults":
        """Return results, for service only, that count those who came on one day or in one hour.

        A season's first night holds them all. The rest, and all the money, are zero.
        """
        days, hours = (slice(None) if at is None else slice(at, at + 1) for at in (day, hour))
        part = self.service[:, days, hours]
        totals = {name: part[name].sum(axis=(1, 2)) for name in HourTotals.__annotations__}
        played = totals["arrivals"] - sum(totals[cause] for cause in WALK_OUT_CAUSES)
        visit_minutes = self.total("busy_minutes").sum() / max(self.total("played").sum(), 1)
        totals["wait_minutes"] = totals.pop("wait") / MINUTE
        totals |= {"played": played, "busy_minutes": played * visit_minutes}
        own = self.nights if day is None else self.nights[:, day :: self.service.shape[1]]
        nights = np.zeros(own.shape, own.dtype)
        for name, total in totals.items():
            nights[name][:, 0] = total
        return replace(self, nights=nights)

    @property
    def _types_counted(self) -> list[bool]:
        types = self.settings.gamblers.items()
        return [self.gambler in (None, name) and self.game in (None, *x.plays) for name, x in types]

    @cached_property
    def counted(self) -> list[bool]:
        """Say which lines of the books are counted."""
        lines = self.settings.types_at_games
        return [self.gambler in (None, x.gambler) and self.game in (None, x.game) for x in lines]

    @property
    def lines_counted(self) -> list[TypeAtGame]:
        return list(itertools.compress(self.settings.types_at_games, self.counted))

    def total(self, field: str) -> NDArray[Any]:
        """Sum one of the nightly totals over each season."""
        return np.asarray(self.nights[field].sum(axis=1))

    def of_types(self, field: str) -> Counts:
        """Sum one of the totals of visits over the types."""
        return np.asarray(self.types[field][:, self._types_counted].sum(axis=1))

    def of_play(self, field: str) -> Counts:
        """Sum one of the totals of decks over the types and games."""
        return np.asarray(self.lines[field][:, self.counted].sum(axis=1))

    @cached_property
    def histograms(self) -> Counts:
        """Decks by season and by the cards placed."""
        return np.asarray(self.cards[:, self.counted].sum(axis=1, dtype=np.int64))

    @property
    def endings(self) -> dict[HouseGame, Counts]:
        """The decks of all the seasons, by game and by the cards placed."""
        return {game: own.histograms.sum(axis=0) for game, own in self.by_game().items()}

    @property
    def decks(self) -> Counts:
        return np.asarray(self.histograms.sum(axis=1))

    @property
    def takings(self) -> Counts:
        return self.total("takings") if self.is_whole_house else self.of_play("takings")

    @property
    def paid(self) -> Counts:
        """What the house edge counts as paid, by season.

        What a deck feeds a progressive jackpot counts when it is fed, and not again when it is won.
        So the types and the games each add up to the house.
        """
        total = self.total if self.is_whole_house else self.of_play
        return np.asarray(total("payouts") + total("jackpot_growth"))

    @property
    def jackpots_grown(self) -> Counts:
        """What the progressive jackpots have grown in all, at the end of each night."""
        return np.asarray(self.nights["jackpot_growth"].cumsum(axis=1))

    @property
    def outcomes(self) -> SeasonOutcomes:
        """How the decks ended, for results that count only one game."""
        assert self.game, "decks of different games have no one paytable"
        return SeasonOutcomes.of(self.histograms, self.paid, self.settings.game_named(self.game))

    @property
    def wins(self) -> Counts:
        return self.histograms[:, DECK_SIZE]

    @property
    def open_profits(self) -> Counts:
        """The profit of each season's open nights."""
        return np.asarray(self.nights["profit"][:, self.settings.open_by_night])

    @property
    def opening_balances(self) -> Counts:
        """The house's balance as each night of each season began."""
        nights = self.nights
        return np.asarray(nights["balance"] + nights["withdrawn"] - nights["profit"])

    @cached_property
    def cash(self) -> Cash:
        """The house's risk of ruin, under any habit of withdrawing."""
        dips = self.opening_balances - self.nights["lowest_balance"]
        return Cash(self.settings, dips, self.nights["profit"], self.endings)

    def cash_without(self, game: str) -> Cash:
        """Return the risk that would be left without one game's decks, where there are several."""
        nights = self.without_game[:, :, self.settings.game_names.index(game)]
        endings = {other: cards for other, cards in self.endings.items() if other.name != game}
        return Cash(self.settings, nights[..., 0], nights[..., 1], endings)

    def _with(self, arrays: dict[str, Any], samples: ChartSamples | None = None) -> "RunResults":
        settings = self.settings.with_seasons(len(arrays["nights"]))
        return RunResults(settings, self.demand, samples or self.samples, **arrays)


class Accumulator:
    """Takes in a scenario's books as they come, in order."""

    def __init__(self, settings: Settings, demand: DemandResponse) -> None:
        self._settings = settings
        self._demand = demand
        self._this_season: list[Books] = []
        self._nights_to_come = settings.nights
        self._arrays: dict[str, Any] = {}
        self._samples: ChartSamples | None = None
        self.seasons_done = 0

    def add(self, books: Books) -> None:
        self._this_season.append(books)
        self._nights_to_come -= len(books.nights)
        if self._nights_to_come:
            return
        rows, samples = self._season_so_far()
        for name, row in rows.items():
            if not self.seasons_done:
                self._arrays[name] = np.zeros((self._settings.replications, *row.shape), row.dtype)
            self._arrays[name][self.seasons_done] = row
        self._samples = self._samples.followed_by(samples) if self._samples else samples
        self._this_season = []
        self._nights_to_come = self._settings.nights
        self.seasons_done += 1

    def results(self) -> RunResults:
        """Return the finished seasons or, until there is one, the first season's nights so far."""
        if self._samples:
            done = {name: array[: self.seasons_done] for name, array in self._arrays.items()}
            settings = self._settings.with_seasons(self.seasons_done)
            return RunResults(settings, self._demand, self._samples, **done)
        rows, samples = self._season_so_far()
        short = self._settings.model_copy(update={"replications": 1, "nights": len(rows["nights"])})
        return RunResults(short, self._demand, samples, **{key: rows[key][None] for key in rows})

    def _season_so_far(self) -> tuple[dict[str, Any], ChartSamples]:
        season = self._this_season
        without = (books.without_each_game for books in season)
        rows = {
            "nights": np.array([night for books in season for night in books.nights], NIGHT_FIELDS),
            "types": _added([books.types for books in season], TypeTotals),
            "lines": _added([books.lines for books in season], PlayTotals),
            "cards": np.sum([books.cards for books in season], axis=0, dtype=np.int32),
            "without_game": np.array(
                [night for own in without if own for night in own.nights], np.int64
            ),
            **_by_day_and_hour(season, self._settings),
        }
        return rows, ChartSamples.of(season, self._settings.has_memory)
