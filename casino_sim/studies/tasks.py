"""The tasks that a worker is given: a batch of deals, or the next few nights of a season.

Kept apart from the statistics so that workers start quickly.
"""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.errors import CasinoSimError
from casino_sim.execution.abandoning import stop_if_abandoned
from casino_sim.execution.workers import TASK_SECONDS
from casino_sim.parlour.books import Books
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import REPORTS, Observer, all_of
from casino_sim.parlour.records import RECORDERS, Values
from casino_sim.parlour.season import Season
from casino_sim.parlour.trace import NightTrace
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.plugins.games import GameCache, scope_for
from casino_sim.plugins.spec import PluginSpec
from casino_sim.solitaire.cards import Deals, each
from casino_sim.solitaire.rules import Rules

if TYPE_CHECKING:
    from casino_sim.solitaire.engine.dealer import Played

Seasons = dict[int, Season]  # One replication, by the index of the scenario.


class Chunk(NamedTuple):
    books: dict[int, Books]  # By the index of the scenario.
    records: dict[str, Any]  # The first scenario's rows, by table, as `encode` gave them.


class _Lookout(Observer):
    """Passes a night's reports on, and stops a night that is unwanted or has grown too large."""

    def __init__(self, season: Season, report: Observer) -> None:
        for name in REPORTS - vars(_Lookout).keys():
            setattr(self, name, getattr(report, name))
        self._report = report
        self._night = season.nights_played + 1
        self._season = season
        self._decks = 0
        # Any other crowd was sized before it began.
        self._may_grow = any(each.demand_curve or each.returns for each in season.plan.profiles)

    def arrived(self, visit: VisitState) -> None:
        stop_if_abandoned()
        self._report.arrived(visit)

    def deck_sold(self, visit: VisitState, croupier: Croupier, wager: Wager) -> None:
        stop_if_abandoned()
        if self._may_grow:
            self._check_decks()
        self._report.deck_sold(visit, croupier, wager)

    def _check_decks(self) -> None:
        self._decks += 1
        self._season.decks_sold += 1
        limit = (
            f"{limits.DECKS_A_NIGHT:,} decks a night" if self._decks > limits.DECKS_A_NIGHT else ""
        )
        if self._season.decks_sold > self._season.plan.most_work:
            limit = f"{limits.TOTAL_DECKS:,} decks in all the seasons"
        if limit:
            raise CasinoSimError(
                f"by night {self._night:,} the crowd has grown past the limit of {limit}; set "
                "quit.max_decks, or lower demand.max_multiple, the arrivals or the chances of "
                "returning"
            )


def _play_night(season: Season, games: GameCache, report: Observer) -> None:
    season.play_night(games, _Lookout(season, report))


def play_chunk(
    seasons: Seasons,
    games: GameCache,
    tables: Sequence[str],
    encode: Callable[[list[Values]], Any],
) -> tuple[Chunk, Seasons | None]:
    """Play whole nights until the task's time is up. Also returns the seasons that are not over.

    Where a season is cut makes no difference to any result.
    """
    deadline = time.monotonic() + TASK_SECONDS
    books = {point: Books(season.plan) for point, season in seasons.items()}
    first_point, first = next(iter(seasons.items()))
    recorders = {name: RECORDERS[name](first.plan, first.replication) for name in tables}
    reports = books | {first_point: all_of([books[first_point], *recorders.values()])}
    plans = [season.plan for season in seasons.values()]
    with scope_for(spec for plan in plans for spec in plan.strategies + plan.policies):
        while seasons:
            for point, season in seasons.items():
                _play_night(season, games, reports[point])
            seasons = {point: season for point, season in seasons.items() if not season.is_over}
            if time.monotonic() > deadline:
                break
    records = {name: encode(recorder.rows) for name, recorder in recorders.items()}
    return Chunk(books, records), seasons or None


class ReplayTask(NamedTuple):
    season: Season
    nights: list[int]  # Those whose traces are wanted.


def replay_chunk(
    task: ReplayTask, games: GameCache
) -> tuple[dict[tuple[int, int], NightTrace], ReplayTask | None]:
    """Play on towards the wanted nights. Traces are by replication and night."""
    season = task.season
    traces = {}
    deadline = time.monotonic() + TASK_SECONDS
    with scope_for(season.plan.strategies + season.plan.policies):
        while season.nights_played < max(task.nights):
            night = season.nights_played + 1
            report = Observer()
            if night in task.nights:
                report = NightTrace()
                traces[season.replication, night] = report
            _play_night(season, games, report)
            if time.monotonic() > deadline:
                return traces, task
    return traces, None


def play_batch(
    deals: Deals, entrants: Sequence[tuple[Rules, PluginSpec]], games: GameCache
) -> list[bytes]:
    """Return, for each entrant, the cards placed on each deal."""
    with scope_for(spec for _, spec in entrants):
        players = (games.player(spec, rules) for rules, spec in entrants)
        if isinstance(deals, range):
            return [bytes([player.play_number(deal)[0] for deal in deals]) for player in players]
        return [bytes([player.play(deal)[0] for deal in deals]) for player in players]


def record_batch(deals: Deals, rules: Rules, spec: PluginSpec, games: GameCache) -> list["Played"]:
    played = []
    with scope_for([spec]):
        player = games.player(spec, rules)
        for deal in each(deals):
            player.play(deal)
            played.append(player.dealer.played())
    return played
