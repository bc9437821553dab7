"""With every card known: could a game have been won, and which move threw that away?"""

from collections.abc import Sequence
from dataclasses import dataclass

from casino_sim.solitaire.cards import DECK_SIZE, Deal, parse_deck
from casino_sim.solitaire.engine.dealer import Played
from casino_sim.solitaire.game import replaying
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.search.best_first import FOUND_WIN, OUT_OF_BUDGET
from casino_sim.solitaire.search.solver import Solver, Verdict


@dataclass(frozen=True)
class Hindsight:
    """Moves are counted from 1. Only a winnable deal that was not won has more than a verdict."""

    verdict: Verdict  # On the deal.
    winnable_after: int | None = None  # So many moves, at least.
    instead: str | None = None  # A move that would have kept the win then.
    lost_after: int | None = None  # None if it was never shown to be lost.

    @property
    def losing_move(self) -> int | None:
        """Return the move, or None if the budget ran out or the player stopped with a win left."""
        is_pinned = self.winnable_after is not None and self.lost_after == self.winnable_after + 1
        return self.lost_after if is_pinned else None


def look_back(games: Sequence[Played], rules: Rules, budget: int) -> list[Hindsight]:
    solver = Solver(rules, budget)
    return [_hindsight(game, solver) for game in games]


def _hindsight(game: Played, solver: Solver) -> Hindsight:
    """A game once lost stays lost, so go back from its end until it can be won."""
    if game.cards == DECK_SIZE:
        return Hindsight("won")
    deal = Deal(0, parse_deck(game.deck))
    stages = [solver.dealer.save() for _ in replaying(solver.dealer, deal, game.moves)]
    first = 1 if solver.dealer.rules.base == "chosen" else 0  # Only `solve` can choose a base.
    lost_stages, is_winnable = solver.count_lost(stages[first:][::-1])
    if lost_stages == len(stages):
        return Hindsight("lost")
    doubtful = len(stages) - lost_stages
    lost = doubtful if lost_stages else None
    if is_winnable:
        return Hindsight("won", doubtful - 1, solver.dealer.played().moves[0], lost)
    solution = solver.solve(deal)
    if solution.verdict != "won":
        return Hindsight(solution.verdict)
    # If the walk back ran out of budget, bisect the moves that it did not reach.
    winnable = 0
    instead = solution.line.moves[0]
    while winnable + 1 < doubtful:
        made = (winnable + doubtful) // 2
        solver.dealer.resume(stages[made])
        result, _ = solver.search(True, solver.budget)
        if result == FOUND_WIN:
            winnable = made
            instead = solver.dealer.played().moves[0]
        else:
            doubtful = made
            lost = lost if result == OUT_OF_BUDGET else made
    return Hindsight("won", winnable, instead, lost)
