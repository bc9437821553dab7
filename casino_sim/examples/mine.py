"""Two plug-ins to start from. Try them with:

casino-sim odds --strategy greedy --strategy mine.py:Mine
casino-sim run scenarios/1890s.yaml --set gamblers.tourist.quit=mine.py:MyPolicy
"""

from collections.abc import Sequence

from casino_sim import RESIGN, Move, View, Visit


class Mine:
    """Like greedy, but builds from the waste only `depth` cards deep until it is stuck."""

    def __init__(self, depth: int = 2) -> None:
        self.depth = depth

    def choose(self, view: View, moves: Sequence[Move]) -> str:
        # Moves come best first by greedy's lights: to the foundations, to the piles, the turn.
        for move in moves:
            if move == "turn" and view.idle_passes and not view.stock:
                break  # A whole pass went by without a card moving.
            if move.splits_pile or (move.source == "pile" and move.target == "space"):
                continue  # These could go back and forth for ever.
            if move.source == "waste" and move.to_pile and not view.idle_passes:
                pile = view.piles[move.to_pile - 1]
                if len(pile) >= self.depth and view.reserve and "turn" in moves:
                    continue
            return move
        return RESIGN


class MyPolicy:
    """Leaves after `losses` losing decks in a row."""

    def __init__(self, losses: int = 3) -> None:
        self.losses = losses
        self.streak = 0
        self.net = 0.0

    def keep_playing(self, visit: Visit) -> bool:
        self.streak = self.streak + 1 if visit.net < self.net else 0
        self.net = visit.net
        return self.streak < self.losses
