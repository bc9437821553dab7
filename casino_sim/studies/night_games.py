"""The games of the nights that are played back, written down move by move."""

import functools
from collections.abc import Iterable, Sequence

from casino_sim.execution import progress
from casino_sim.execution.abandoning import stop_if_abandoned
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.trace import NightTrace
from casino_sim.plugins.game_records import GameRecord, record_of
from casino_sim.plugins.games import GameCache, setup_for, use_python_game
from casino_sim.plugins.spec import PluginSpec
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import Rules
from casino_sim.studies.tasks import record_batch

GAMES_A_NIGHT = 1000
_SECONDS_A_RECORD = 1e-3

Seating = tuple[PluginSpec, Rules, int]  # A player, their rules, and the number of a deal.


def _records_of(seatings: Sequence[Seating], games: GameCache) -> list[GameRecord]:
    records = []
    for spec, rules, deal in seatings:
        stop_if_abandoned()
        [played] = record_batch([Deal(deal)], rules, spec, games)
        records.append(record_of(played, rules))
    return records


def _seatings(trace: NightTrace, plan: SeasonPlan) -> list[Seating]:
    types = {visit.gambler: visit.type_index for visit in trace.visits}
    choices = {(own.index, each.game.name): each for own in plan.profiles for each in own.choices}
    sales = ((choices[types[x.gambler], x.game], x) for x in trace.sales[:GAMES_A_NIGHT])
    return [(own.strategies[sale.strategy], own.game.rules, sale.deal) for own, sale in sales]


def add_games(traces: Iterable[NightTrace], plan: SeasonPlan, workers: Workers) -> None:
    setup = setup_for(plan.players)
    setup = setup._replace(first_calls=[*setup.first_calls, use_python_game])
    size = batch_size(_SECONDS_A_RECORD + max(spec.cost.seconds for spec in plan.strategies))
    task = functools.partial(_records_of, games=GameCache())
    distinct = {id(trace): trace for trace in traces}  # One night may be both typical and best.
    owners, batches = [], []
    for trace in distinct.values():
        seatings = _seatings(trace, plan)
        for start in range(0, len(seatings), size):
            owners.append(trace)
            batches.append(seatings[start : start + size])
    for trace, records in zip(owners, workers.map(task, batches, setup), strict=True):
        trace.games += records
        progress.advance(0)  # A chance for whoever listens to stop the work.
