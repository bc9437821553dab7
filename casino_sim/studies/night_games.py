"""The games of the nights that are played back, each with a brief search for its losing move."""

import functools
from collections.abc import Iterable, Sequence

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.rules import Rules
from casino_sim.execution import progress
from casino_sim.execution.abandoning import stop_if_abandoned
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.trace import NightTrace
from casino_sim.plugins.game_records import GameRecord, record_of
from casino_sim.plugins.games import GameCache, setup_for, use_python_game
from casino_sim.plugins.spec import PluginSpec
from casino_sim.studies.tasks import record_batch

GAMES_A_NIGHT = 1000
# There are hundreds of games. This settles about nineteen in twenty, at 3 ms each.
_BUDGET = 10_000
_SECONDS_A_SEARCH = 3e-3

Seating = tuple[PluginSpec, int]  # A player, and the number of a deal.


def _use_solver() -> None:
    from casino_sim.canfield.search.solver import use_solver

    use_solver()


LOOKING_BACK = (_use_solver, use_python_game)  # Its first calls.


def _look_back_on(seatings: Sequence[Seating], rules: Rules, games: GameCache) -> list[GameRecord]:
    from casino_sim.canfield.search.hindsight import look_back

    played = []
    for spec, deal in seatings:
        stop_if_abandoned()
        played += record_batch([Deal(deal)], rules, spec, games)
    hindsights = look_back(played, rules, _BUDGET)
    return [record_of(game, rules, found) for game, found in zip(played, hindsights, strict=True)]


def _seatings(trace: NightTrace, plan: SeasonPlan) -> list[Seating]:
    profiles = {visit.gambler: plan.profiles[visit.type_index] for visit in trace.visits}
    return [
        (profiles[sale.gambler].strategies[sale.strategy], sale.deal)
        for sale in trace.sales[:GAMES_A_NIGHT]
    ]


def add_games(traces: Iterable[NightTrace], plan: SeasonPlan, workers: Workers) -> None:
    setup = setup_for(plan.strategies)
    setup = setup._replace(first_calls=[*setup.first_calls, *LOOKING_BACK])
    size = batch_size(_SECONDS_A_SEARCH + max(spec.cost.seconds for spec in plan.strategies))
    task = functools.partial(_look_back_on, rules=plan.rules, games=GameCache())
    for trace in traces:
        seatings = _seatings(trace, plan)
        if trace.games or not seatings:  # One night may be both the typical one and the best.
            continue
        batches = (seatings[start : start + size] for start in range(0, len(seatings), size))
        progress.begin("Looking back", len(seatings))
        for records in workers.map(task, batches, setup):
            trace.games += records
            progress.advance(len(records))
