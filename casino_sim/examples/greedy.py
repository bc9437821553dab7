"""The built-in `greedy`, written as a plug-in."""

from collections.abc import Sequence

from casino_sim import RESIGN, Move, View


class Greedy:
    def choose(self, view: View, moves: Sequence[Move]) -> str:
        # Moves are listed in greedy's order, except that it prefers a pile to a space.
        wanted = [m for m in moves if not m.splits_pile and not self.is_pointless(view, m)]
        if not wanted:
            return RESIGN
        first = wanted[0]
        if first.target == "space":
            return next((m for m in wanted if m.card == first.card and m.target == "pile"), first)
        if first == "turn" and view.idle_passes and not view.stock:
            return RESIGN
        return first

    def is_pointless(self, view: View, move: Move) -> bool:
        """Say whether a pile would go to a space without turning up a card."""
        pile = move.from_pile
        return bool(pile and move.target == "space" and not view.face_down[pile - 1])
