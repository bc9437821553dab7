"""Batches of deals for a worker. Kept apart from the statistics so that workers start quickly."""

from collections.abc import Sequence

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.deals import Deals, each
from casino_sim.canfield.engine import compiled
from casino_sim.canfield.engine.dealer import Played
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.search.solver import Solution, Solver
from casino_sim.plugins.loading import StrategySpec
from casino_sim.plugins.players import new_player


def play_batch(deals: Deals, entrants: Sequence[tuple[Rules, StrategySpec]]) -> list[bytes]:
    """For each entrant, the cards placed on each deal."""
    plays = (new_player(choice, rules).play for rules, choice in entrants)
    return [bytes([play(deal)[0] for deal in each(deals)]) for play in plays]


def record_batch(deals: Deals, rules: Rules, choice: StrategySpec) -> list[Played]:
    player, games = new_player(choice, rules), []
    for deal in each(deals):
        player.play(deal)
        games.append(player.dealer.played())
    return games


def solve_batch(deals: Deals, rules: Rules, most_cards: bool, budget: int) -> list[Solution]:
    solver = Solver(rules, budget)
    return [solver.solve(deal, most_cards) for deal in each(deals)]


def compile_solver() -> None:
    compiled.prepare(lambda: Solver(Rules(), 10).solve(Deal(0)))
