"""A game looked back on: beside other players' games of the same deck, and beside the solver."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from casino_sim.basics.constants import HINDSIGHT_BUDGET
from casino_sim.canfield.engine.dealer import Played
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.search.hindsight import Hindsight, look_back
from casino_sim.canfield.search.solver import use_solver
from casino_sim.canfield.strategies import advice
from casino_sim.execution import progress
from casino_sim.execution.workers import Needs, Workers
from casino_sim.plugins.games import needs_of
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.studies.replay import play_games

_OTHER_PLAYERS = ("casual", "greedy", "tips", "expert")


@dataclass(frozen=True)
class Review:
    game: Played
    others: dict[str, Played]
    hindsight: Hindsight


def moves_in_common(first: Played, second: Played) -> int:
    pairs = zip(first.moves, second.moves, strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))


def hindsight_on(
    games: Sequence[Played], rules: Rules, budget: int, workers: Workers
) -> list[Hindsight]:
    task, found = functools.partial(look_back, rules=rules, budget=budget), []
    progress.begin("Looking back", len(games))
    for hindsight in workers.map(task, games, Needs([use_solver])):
        found.append(hindsight)
        progress.advance()
    return found


def review(game: Played, deal: int, rules: Rules, workers: Workers) -> Review:
    others = {
        name: play_games(rules, read_strategy(name), range(deal, deal + 1), workers)[0]
        for name in _OTHER_PLAYERS
    }
    return Review(game, others, *hindsight_on([game], rules, HINDSIGHT_BUDGET, workers))


def hint(rules: Rules, deal: int, moves: Sequence[str], workers: Workers) -> str:
    task = functools.partial(advice.hint, rules, deal)
    [move] = workers.map(task, [moves], needs_of([read_strategy("expert")]))
    return move
