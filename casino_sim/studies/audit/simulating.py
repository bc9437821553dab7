"""Simulated ledgers, made as like the house's own as they can be: the same nights and columns."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics.errors import InputError
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.records import Ledger, Values
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.metrics import WALKED_OUT
from casino_sim.studies.audit.decks import DECK, Decks
from casino_sim.studies.audit.payments import house_kept
from casino_sim.studies.evaluate import Records, evaluate

# This is past any season that a run plays, in case a run made the ledger.
_FIRST_SEASON = 1_000_000
_MOST_NIGHTS_IN_ALL = 10_000  # The most nights in one simulation, however few decks they sell.
_DECKS_IN_A_SEASON = 15_000  # A longer ledger gets shorter seasons, unless nights are linked.
_FEWEST_NIGHTS = 7
_MOST_NIGHTS = 366
# The least time that a deck takes to simulate. Slower players get fewer decks.
_SECONDS_A_DECK = 30e-6


class Simulated(NamedTuple):
    decks: Decks
    seasons: int
    share_seated: float


def _as_rows(batch: list[Values], types: Sequence[str], games: Sequence[str]) -> NDArray[np.void]:
    rows = np.zeros(len(batch), DECK)
    if batch:
        given = dict(zip(Ledger.columns.split(), zip(*batch, strict=True), strict=True))
        for field in ("night", "person", "cards"):
            rows[field] = given[field]
        rows["season"] = given["replication"]
        rows["start"], rows["end"] = given["start_minute"], given["end_minute"]
        rows["price"], rows["paid"] = np.round(np.multiply([given["price"], given["payout"]], 100))
        rows["type"] = list(map(types.index, given["type"]))
        rows["game"] = list(map(games.index, given["game"]))
    return rows


class Simulator:
    def __init__(
        self, books: Decks, first_weekday: str | None, settings: Settings, workers: Workers
    ) -> None:
        nights = np.unique(books["night"])
        most = max(_FEWEST_NIGHTS, _DECKS_IN_A_SEASON * len(books.sold_nights()) // len(books))
        last = int(min(nights[-1], _MOST_NIGHTS, _MOST_NIGHTS if settings.has_memory else most))
        self._unrecorded = dict.fromkeys(set(range(1, last + 1)) - set(nights.tolist()))
        self._season = {"nights": last, "first_night": first_weekday or settings.first_night}
        self._has_ends = not np.isnan(books["end"]).all()
        self._workers = workers
        self._games = GameCache(remembers=True)

    def on_these_nights(self, settings: Settings) -> Settings:
        return settings.model_copy(update=self._season)

    def simulate(self, settings: Settings, decks: int, fewest_seasons: int = 2) -> Simulated:
        """Play enough seasons to sell about so many decks, or fewer if its players are slow."""
        closed = {"calendar": settings.calendar | self._unrecorded}
        settings = self.on_these_nights(settings).model_copy(update=closed)
        seconds = sum(
            settings.share_of(kind) * kind.strategy.seconds_under(settings.games_of(kind)[0].rules)
            for kind in settings.present_types
        )
        decks = math.ceil(decks * _SECONDS_A_DECK / max(seconds, _SECONDS_A_DECK))
        first = self._play(settings, range(fewest_seasons))
        seasons = math.ceil(decks * fewest_seasons / max(len(first.decks), 1))
        seasons = min(seasons, _MOST_NIGHTS_IN_ALL // settings.nights)
        if seasons > fewest_seasons:
            more = self._play(settings, range(fewest_seasons, seasons))
            rows = np.concatenate([first.decks.rows, more.decks.rows])
            first = Simulated(Decks(rows), seasons, more.share_seated)
        if not len(first.decks):
            raise InputError(
                "the scenario sells no deck on the ledger's nights; check its calendar and staff"
            )
        progress.advance()
        return first

    def _play(self, settings: Settings, seasons: range) -> Simulated:
        batches: list[NDArray[np.void]] = []
        encode = functools.partial(
            _as_rows, types=list(settings.gamblers), games=settings.game_names
        )
        records = Records(["decks"], encode, lambda _, batch: batches.append(batch))
        numbers = range(_FIRST_SEASON + seasons.start, _FIRST_SEASON + seasons.stop)
        with progress.aside():
            [run] = evaluate([settings], self._workers, numbers, games=self._games, records=records)
        rows = np.concatenate(batches)
        rows["kept"] = house_kept(rows, list(settings.house_games.values()))
        if not self._has_ends:
            rows["end"] = np.nan
        return Simulated(Decks.of(rows), len(seasons), 1 - (WALKED_OUT.estimate(run).mean or 0))
