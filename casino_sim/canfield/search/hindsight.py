"""With every card known: could a game have been won, and which move threw that away?"""

from dataclasses import dataclass

from casino_sim.canfield.cards import DECK_SIZE, Deal, parse_deck
from casino_sim.canfield.engine.dealer import Played
from casino_sim.canfield.game import game_after
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.search.best_first import FOUND_WIN, OUT_OF_BUDGET
from casino_sim.canfield.search.solver import Solver, Verdict


@dataclass(frozen=True)
class Hindsight:
    """Moves are counted from 1. Only a winnable deal that was not won has more than a verdict."""

    verdict: Verdict  # On the deal.
    winnable_after: int | None = None  # So many moves, at least.
    instead: str | None = None  # A move that would have kept the win then.
    lost_after: int | None = None  # None if it was never shown to be lost.

    @property
    def losing_move(self) -> int | None:
        """None if the budget ran out, or if the player stopped with the win still there."""
        is_pinned = self.winnable_after is not None and self.lost_after == self.winnable_after + 1
        return self.lost_after if is_pinned else None


def look_back(game: Played, rules: Rules, budget: int) -> Hindsight:
    """By bisection, since a game once lost stays lost."""
    if game.cards == DECK_SIZE:
        return Hindsight("won")
    solver = Solver(rules, budget)
    deal = Deal(0, parse_deck(game.deck))
    solution = solver.solve(deal)
    if solution.verdict != "won":
        return Hindsight(solution.verdict)
    winnable = 0
    instead = solution.line.moves[0]
    lost = None
    doubtful = len(game.moves) + 1
    while winnable + 1 < doubtful:
        made = (winnable + doubtful) // 2
        game_after(solver.dealer, deal, game.moves[:made])
        solver.dealer.forget_moves()
        result, _ = solver.search(True, budget)
        if result == FOUND_WIN:
            winnable = made
            instead = solver.dealer.played().moves[0]
        else:
            doubtful = made
            lost = lost if result == OUT_OF_BUDGET else made
    return Hindsight("won", winnable, instead, lost)
