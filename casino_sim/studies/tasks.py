"""The tasks that a worker is given: a batch of deals, or the next few nights of a season.

Kept apart from the statistics so that workers start quickly.
"""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from casino_sim.canfield.cards import Deals, each
from casino_sim.canfield.rules import Rules
from casino_sim.execution.workers import TASK_SECONDS
from casino_sim.parlour.books import Books
from casino_sim.parlour.events import Observer, all_of
from casino_sim.parlour.records import RECORDERS, Values
from casino_sim.parlour.season import Season
from casino_sim.parlour.trace import NightTrace
from casino_sim.plugins.games import GameCache, scope_for
from casino_sim.plugins.spec import PluginSpec

if TYPE_CHECKING:
    from casino_sim.canfield.engine.dealer import Played

Seasons = dict[int, Season]  # One replication, by the index of the scenario.


class Chunk(NamedTuple):
    books: dict[int, Books]  # By the index of the scenario.
    records: dict[str, Any]  # The first scenario's rows, by table, as `encode` gave them.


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
                season.play_night(games, reports[point])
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
            season.play_night(games, report)
            if time.monotonic() > deadline:
                return traces, task
    return traces, None


def play_batch(
    deals: Deals, entrants: Sequence[tuple[Rules, PluginSpec]], games: GameCache
) -> list[bytes]:
    """For each entrant, the cards placed on each deal."""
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
