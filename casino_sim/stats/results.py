"""All that is kept of a scenario's seasons. Money is in cents."""

import copy
import operator
from typing import Any

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.parlour import books
from casino_sim.parlour.demand import DemandCurve
from casino_sim.parlour.plans import BANKROLL_PATHS
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Counts, Floats

NIGHT = np.dtype(list(books.NightTotals.__annotations__.items()))
BY_TYPE = np.dtype(
    [*books.TypeTotals.__annotations__.items(), ("decks", int), ("cards", int), ("wins", int)]
)
HOURLY = books.HOURLY_COUNTS + books.HOURLY_TIMES

_night_row = operator.attrgetter(*books.NightTotals.__annotations__)
_REGULARS_KEPT = 20  # Of each type, for the chart.
_BY_SEASON = ("nights", "types", "times_paid", "hourly")


class RunResults:
    """The first axis of `nights`, `types`, `times_paid` and `hourly` is the season."""

    def __init__(self, settings: Settings, seasons: int) -> None:
        """Room for so many seasons, to be filled in order by `add`."""
        self.settings = settings.with_seasons(seasons)
        self.paytable = settings.payouts.paytable
        levers = self.paytable.levers
        types = len(settings.gamblers)
        hours = books.hour_starts(settings.house.opens, settings.house.minutes_open)
        self.nights = np.zeros((seasons, settings.nights), NIGHT)
        self.types = np.zeros((seasons, types), BY_TYPE)
        self.times_paid = np.zeros((seasons, types, len(levers)))  # Each lever's amount.
        self.hourly = np.zeros((seasons, len(HOURLY), len(hours)))
        self.waits: Counts = np.zeros((2, books.WAIT_BINS), np.int64)  # Until seated, and in vain.
        self.bankroll_paths: list[list[list[int]]] = [[] for _ in range(types)]
        # By night and type, over all seasons. Only a crowd with a memory needs it.
        self.visits_by_night = np.zeros(
            (settings.nights * settings.nights_are_linked, types), np.int64
        )
        # By type, the visits of some who came back.
        self.regulars: list[list[list[books.BankrollChange]]] = [[] for _ in range(types)]
        self.seasons_done = 0
        self.nights_into_next = 0
        self.demand_curves: dict[
            str, DemandCurve
        ] = {}  # Of the types whose arrivals the terms changed.
        self.warnings: list[str] = []  # About how those were worked out.
        self._visits_this_season = np.zeros_like(self.visits_by_night)
        self._changes_this_season: dict[int, list[books.BankrollChange]] = {}
        self._waits_this_season = np.zeros_like(self.waits)
        self._lever_weights = np.array([self.paytable.times_paid(lever) for lever in levers]).T

    def add(self, new: books.Books) -> None:
        """Take in the next few nights."""
        season = self.seasons_done
        start = self.nights_into_next
        self.nights[season, start : start + len(new.nights)] = list(map(_night_row, new.nights))
        cards = np.array(new.cards)
        types = self.types[season]
        for name in books.TypeTotals.__annotations__:
            types[name] += [getattr(totals, name) for totals in new.types]
        types["decks"] += cards.sum(axis=1)
        types["cards"] += cards @ np.arange(DECK_SIZE + 1)
        types["wins"] += cards[:, DECK_SIZE]
        self.times_paid[season] += cards @ self._lever_weights
        self.hourly[season] += np.array([new.hourly[name] for name in HOURLY], float)
        self._waits_this_season += np.array([new.waits_until_seated, new.waits_in_vain])
        self._keep_paths(new.bankroll_paths)
        if self.visits_by_night.size:
            self._visits_this_season[start : start + len(new.nights)] = new.visits_by_night
        for change in new.bankroll_changes:
            if len(self.regulars[change.type_index]) < _REGULARS_KEPT:
                self._changes_this_season.setdefault(change.person, []).append(change)
        self.nights_into_next += len(new.nights)
        if self.nights_into_next == self.settings.nights:
            self._end_season()

    def _end_season(self) -> None:
        self.waits = self.waits + self._waits_this_season
        self._waits_this_season[:] = 0
        self.visits_by_night = self.visits_by_night + self._visits_this_season
        for visits in self._changes_this_season.values():
            kept = self.regulars[visits[0].type_index]
            if len(visits) > 1 and len(kept) < _REGULARS_KEPT:
                kept.append(visits)
        self._changes_this_season = {}
        self.seasons_done = self.seasons_done + 1
        self.nights_into_next = 0

    def finished(self) -> "RunResults":
        """The seasons that are complete so far."""
        return self.first(self.seasons_done)

    def first(self, seasons: int) -> "RunResults":
        """Only what is kept by season is cut."""
        return self._with({name: getattr(self, name)[:seasons] for name in _BY_SEASON})

    def followed_by(self, later: "RunResults") -> "RunResults":
        pairs = {name: (getattr(self, name), getattr(later, name)) for name in _BY_SEASON}
        joined = self._with({name: np.concatenate(pair) for name, pair in pairs.items()})
        joined.waits = self.waits + later.waits
        joined.visits_by_night = self.visits_by_night + later.visits_by_night
        both = zip(self.regulars, later.regulars, strict=True)
        joined.regulars = [(first + second)[:_REGULARS_KEPT] for first, second in both]
        joined.bankroll_paths = [list(paths) for paths in self.bankroll_paths]
        joined._keep_paths(later.bankroll_paths)
        return joined

    def total(self, field: str) -> Floats:
        """One of the nightly totals, summed over each season."""
        totals: Floats = self.nights[field].sum(axis=1)
        return totals

    def lowest_balances(self) -> Counts:
        """The lowest that the house's balance went in each season."""
        lowest: Counts = self.nights["lowest_balance"].min(axis=1)
        return lowest

    def deepest_falls(self) -> Counts:
        """How far the house's balance fell below its start in each season."""
        return self.settings.house.bankroll - self.lowest_balances()

    def _with(self, arrays: dict[str, Any]) -> "RunResults":
        other = copy.copy(self)
        vars(other).update(arrays)
        other.seasons_done = len(other.nights)
        other.nights_into_next = 0
        other.settings = self.settings.with_seasons(other.seasons_done)
        return other

    def _keep_paths(self, paths_by_type: list[list[list[int]]]) -> None:
        for kept, new in zip(self.bankroll_paths, paths_by_type, strict=True):
            kept += new[: BANKROLL_PATHS - len(kept)]
