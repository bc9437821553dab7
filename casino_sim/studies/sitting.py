"""A person's sitting at the table: hints, the review of each game, and their running total."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from casino_sim.basics.constants import HINDSIGHT_BUDGET
from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.plugins.games import setup_for
from casino_sim.plugins.spec import PlaybookSpec, PluginSpec
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.engine.dealer import Played
from casino_sim.solitaire.playbooks.files import best_shipped_for
from casino_sim.solitaire.search.hindsight import Hindsight
from casino_sim.solitaire.search.solver import Solution, solve_batch, use_solver
from casino_sim.solitaire.strategies.registry import BUILT_IN
from casino_sim.stats.estimates import Estimate, mean_of
from casino_sim.stats.rare import allowance
from casino_sim.stats.shares import allowing_for_few
from casino_sim.stats.verdicts import widened
from casino_sim.studies import coaching
from casino_sim.studies.bench import ADVANTAGE
from casino_sim.studies.playbook.examples import use_examples
from casino_sim.studies.replay import hindsight_on, play_games

PLAYBOOK = "the playbook"
_LOOKS = 20  # A total is looked at after every deck, so luck has many chances to seem like skill.


class DeckResult(NamedTuple):
    """The price of a deck, and what it paid to each of three players, in cents."""

    price: int
    you: int
    advantage: int
    playbook: int


@dataclass(frozen=True)
class Review:
    game: Played
    others: dict[str, Played]
    costly: list[coaching.CostlyDecision]
    # With every card known: the win that was lost or, where no win is special, the most cards.
    hindsight: Hindsight | Solution


def _setup(one_game: OneGame) -> WorkerSetup:
    player = one_game.rules, ADVANTAGE.at(one_game.paytable.pays)
    return WorkerSetup([*setup_for([player]).first_calls, use_examples])


def _so_far(one_game: OneGame, deal: int, moves: Sequence[str]) -> list[coaching.GameSoFar]:
    return [coaching.GameSoFar(one_game.rules, one_game.paytable, Deal(deal), moves)]


def hint(one_game: OneGame, deal: int, moves: Sequence[str], workers: Workers) -> coaching.Hint:
    [found] = workers.map(coaching.hint, _so_far(one_game, deal, moves), _setup(one_game))
    return found


def _playbook(one_game: OneGame) -> PluginSpec:
    return PlaybookSpec(PLAYBOOK, playbook=best_shipped_for(one_game.rules))


def _game_of(spec: PluginSpec, one_game: OneGame, deal: int, workers: Workers) -> Played:
    return play_games(one_game, spec, range(deal, deal + 1), workers)[0]


def result_of(one_game: OneGame, deal: int, payout: int, workers: Workers) -> DeckResult:
    paytable = one_game.paytable
    games = (_game_of(spec, one_game, deal, workers) for spec in (ADVANTAGE, _playbook(one_game)))
    return DeckResult(paytable.deck_price, payout, *(paytable.pays[game.cards] for game in games))


def review(
    one_game: OneGame, deal: int, moves: Sequence[str], game: Played, workers: Workers
) -> Review:
    """Review a finished game. `moves` includes the decision to stop, if there was one."""
    players = [*map(read_strategy, BUILT_IN), _playbook(one_game)]
    others = {spec.name: _game_of(spec, one_game, deal, workers) for spec in players}
    so_far = _so_far(one_game, deal, moves)
    [costly] = workers.map(coaching.costly_decisions, so_far, _setup(one_game))
    if one_game.paytable.has_jackpot:
        return Review(
            game, others, costly, *hindsight_on([game], one_game.rules, HINDSIGHT_BUDGET, workers)
        )
    solve = functools.partial(
        solve_batch, rules=one_game.rules, most_cards=True, budget=HINDSIGHT_BUDGET
    )
    [[solution]] = workers.map(solve, [range(deal, deal + 1)], WorkerSetup([use_solver]))
    return Review(game, others, costly, solution)


def lead_over(rival: Sequence[int], own: Sequence[int], top_award: int) -> Estimate:
    """Estimate a player's lead a deck. It allows for wins, either way, that have not yet come."""
    gaps = np.subtract(own, rival)
    lead = mean_of(gaps)
    shifts = (np.append(gaps, [top_award, -top_award]) - gaps.mean()) / len(gaps)
    lead = allowance(shifts, [1] * len(gaps) + [0, 0]).added_to(lead)
    return allowing_for_few(widened(lead, len(gaps), _LOOKS), int(np.count_nonzero(gaps)))
