"""Seasons of one or more scenarios, on the same random numbers. All studies use it."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.plans import plan_season
from casino_sim.parlour.records import Values
from casino_sim.parlour.season import Season
from casino_sim.plugins.games import GameCache, setup_for
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.results import Accumulator, RunResults
from casino_sim.studies.demand import check_size, demand_response
from casino_sim.studies.tasks import Chunk, play_chunk


class Records(NamedTuple):
    """Which of the first scenario's records to keep, and where they go as they are made."""

    tables: Sequence[str] = ()
    encode: Callable[[list[Values]], Any] = list  # Called in the worker, on each batch of rows.
    keep: Callable[[str, Any], None] = lambda table, batch: None


NO_RECORDS = Records()


def _count_nights(chunk: Chunk) -> None:
    progress.advance(sum(len(books.nights) for books in chunk.books.values()))


def keeping_finished(
    conclude: Callable[[list[RunResults]], object],
) -> Callable[[list[Accumulator]], None]:
    """Make a `watch` that keeps the finished seasons' answer, in case of an interruption."""

    def watch(results: list[Accumulator]) -> None:
        if all(each.seasons_done for each in results):
            progress.keep(lambda: conclude([each.results() for each in results]))

    return watch


def evaluate(
    points: Sequence[Settings],
    workers: Workers,
    seasons: range | None = None,
    *,
    games: GameCache | None = None,
    records: Records = NO_RECORDS,
    watch: Callable[[list[Accumulator]], None] = lambda results: None,
) -> list[RunResults]:
    """Simulate some scenarios, and return each one's results, season by season.

    `seasons` are the replications to run; by default, each scenario's own, from 1. Pass `games`
    to share costly games with other calls. `watch` is shown the results whenever they grow.
    """
    own_seasons = [seasons or range(1, settings.replications + 1) for settings in points]
    games = games or GameCache(remembers=len(points) > 1)
    sized = [each.with_seasons(len(own)) for each, own in zip(points, own_seasons, strict=True)]
    demands = [demand_response(settings, workers, games) for settings in points]
    check_size(sized, [demand.multiples for demand in demands])
    growing = list(map(Accumulator, sized, demands))
    plans = [plan_season(each, demand.curves) for each, demand in zip(points, demands, strict=True)]
    # A season's points go to one worker, to share its games, unless that would leave some idle.
    replications = max(own_seasons, key=len)
    groups = min(len(points), max(1, workers.jobs // len(replications)))
    tasks = (
        {
            point: Season(plans[point], replication)
            for point in range(group, len(points), groups)
            if replication in own_seasons[point]
        }
        for replication in replications
        for group in range(groups)
    )
    step = functools.partial(
        play_chunk,
        games=games,
        tables=records.tables,
        encode=records.encode,
    )
    setup = setup_for(
        (player for plan in plans for player in plan.players),
        (spec for plan in plans for spec in plan.policies),
    )
    progress.begin(
        "Nights",
        sum(len(own) * len(plan.nights) for own, plan in zip(own_seasons, plans, strict=True)),
    )
    for chunk in workers.follow(step, filter(None, tasks), setup, _count_nights):
        for point, books in chunk.books.items():
            growing[point].add(books)
        for table, batch in chunk.records.items():
            records.keep(table, batch)
        watch(growing)
    return [each.results() for each in growing]
