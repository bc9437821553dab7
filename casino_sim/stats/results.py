"""Replicated seasons: sending nights to workers and gathering their books."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.execution import progress
from casino_sim.execution.workers import TASK_SECONDS, Workers
from casino_sim.parlour.books import HOURLY, NIGHT, Books, Sale, hour_starts
from casino_sim.parlour.season import Stretch, simulate
from casino_sim.parlour.visit import BANKROLL_PATHS
from casino_sim.plugins.players import compile_players, rough_seconds
from casino_sim.scenario.checks import decks_a_night
from casino_sim.scenario.model import Settings
from casino_sim.stats.estimates import Counts, Floats

LedgerSink = Callable[[list[Sale]], None]

BY_TYPE = np.dtype([(name, "i8") for name in ("decks", "cards", "wins", "visits", "left_ahead")])
_BOOKKEEPING_SECONDS = 1e-5  # For a deck or an arrival.


def cards_outside_wins(by_type: Any) -> Counts:
    """The cards that are paid one by one; a win is paid as a whole."""
    cards: Counts = by_type["cards"] - DECK_SIZE * by_type["wins"]
    return cards


class RunResults:
    """All that is kept of a scenario's replications. The first axis is the replication."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        size, types = settings.replications, len(settings.gamblers)
        self.nights = np.zeros((size, settings.nights), NIGHT)
        self.types = np.zeros((size, types), BY_TYPE)
        self.hourly = np.zeros((size, len(HOURLY), len(hour_starts(settings.house))))
        self.cards: Counts = np.zeros((types, DECK_SIZE + 1), np.int64)
        self.bankroll_paths: list[list[list[int]]] = [[] for _ in range(types)]

    def grow(self, replications: int) -> None:
        def longer(array: Any) -> Any:
            extra = np.zeros((replications - len(array), *array.shape[1:]), array.dtype)
            return np.concatenate([array, extra])

        self.settings = self.settings.model_copy(update={"replications": replications})
        self.nights, self.types, self.hourly = map(longer, (self.nights, self.types, self.hourly))

    def add(self, stretch: Stretch, books: Books) -> None:
        if not books.nights:
            return
        row, start = stretch.replication - 1, stretch.nights.start - 1
        nights = [tuple(getattr(night, name) for name in night.__slots__) for night in books.nights]
        self.nights[row, start : start + len(nights)] = nights
        cards, types = np.array(books.cards), self.types[row]
        self.cards += cards
        types["decks"] += cards.sum(axis=1)
        types["cards"] += cards @ np.arange(DECK_SIZE + 1)
        types["wins"] += cards[:, DECK_SIZE]
        types["visits"] += books.visits
        types["left_ahead"] += books.left_ahead
        self.hourly[row] += np.array(list(books.hourly.values()), float)
        for kept, new in zip(self.bankroll_paths, books.bankroll_paths, strict=True):
            kept += new[: BANKROLL_PATHS - len(kept)]

    def total(self, field: str) -> Floats:
        """One of the nightly totals, summed over each season."""
        totals: Floats = self.nights[field].sum(axis=1)
        return totals

    def balances(self) -> Counts:
        """The house's balance at the end of each night."""
        balances: Counts = self.settings.house.bankroll + self.nights["profit"].cumsum(axis=1)
        return balances

    def lowest_balances(self) -> Counts:
        """The lowest that the balance went during each night."""
        lowest: Counts = self.balances() - self.nights["profit"] + self.nights["lowest"]
        return lowest


def _rough_seconds_a_night(settings: Settings) -> float:
    kinds = settings.gamblers.values()
    a_deck = sum(settings.share_of(kind) * rough_seconds(kind.strategy) for kind in kinds)
    decks = decks_a_night(settings)
    return decks * a_deck + (decks + settings.arrivals_a_night + 10) * _BOOKKEEPING_SECONDS


def _stretches(points: Sequence[Settings], replications: range) -> Iterator[Stretch]:
    nights = max(settings.nights for settings in points)
    pieces = math.ceil(nights * sum(map(_rough_seconds_a_night, points)) / TASK_SECONDS)
    length = math.ceil(nights / pieces)
    for replication in replications:
        for start in range(1, nights + 1, length):
            yield Stretch(replication, range(start, min(start + length, nights + 1)))


def fill(
    studies: Sequence[RunResults],
    workers: Workers,
    first: int = 1,
    ledger: LedgerSink | None = None,
) -> None:
    """Simulate replications from `first` on, for all the scenarios together."""
    points = [study.settings for study in studies]
    replications = range(first, max(settings.replications for settings in points) + 1)
    progress.begin("Nights", len(replications) * max(settings.nights for settings in points))
    results = workers.map(
        functools.partial(simulate, points=points, keep_ledger=ledger is not None),
        _stretches(points, replications),
        lambda: compile_players(choice for settings in points for choice in settings.strategies),
    )
    for stretch, all_books in zip(_stretches(points, replications), results, strict=True):
        for study, books in zip(studies, all_books, strict=True):
            study.add(stretch, books)
            if ledger and books.ledger:
                ledger(books.ledger)
        progress.advance(len(stretch.nights))


def run_together(
    points: Sequence[Settings], workers: Workers, ledger: LedgerSink | None = None
) -> list[RunResults]:
    studies = [RunResults(settings) for settings in points]
    fill(studies, workers, ledger=ledger)
    return studies
