"""Advice on somebody else's game: what `advantage` would do, and how a move plays out.

All of it starts from the player's view, so none of it can depend on a card that they have not seen.
"""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from casino_sim.solitaire.engine.dealer import MOVE_BITS, Dealer
from casino_sim.solitaire.engine.state import RESIGN_CODE
from casino_sim.solitaire.game import View, record_of_view
from casino_sim.solitaire.notation import MOVES
from casino_sim.solitaire.rules import RESIGN, Rules
from casino_sim.solitaire.strategies.advantage import TakingOver

_WORK_AROUND_A_GAME = 250  # In nodes searched: the deal, the moves, and Python's part.
_FEWEST_GUESSES = 2
_MOST_GUESSES = 5000


class Adviser:
    def __init__(self, rules: Rules, pays: Sequence[int], seed: int = 0) -> None:
        self._dealer = Dealer(rules)
        self._player = TakingOver(rules, pays)
        self._luck = random.Random(seed)

    def _line_from(self, view: View) -> list[str]:
        self._dealer.guess(record_of_view(view).tobytes(), 0)
        self._player.decide_once(self._dealer.tables)
        return self._dealer.played().moves[view.moves_made :] or [RESIGN]

    def own_moves(self, views: Sequence[View], moves: Sequence[str]) -> list[str]:
        """Return `advantage`'s move at each view of a game, in which these `moves` were made.

        It decides on a line of several moves. Asked afresh in mid-line it might go round in
        circles, so it keeps to its line until the player leaves it or a new card is seen.
        """
        advised = []
        line: list[str] = []
        for made, view in enumerate(views):
            is_on_line = (
                line and line[0] == moves[made - 1] and view.unseen == views[made - 1].unseen
            )
            line = (line[1:] if is_on_line else []) or self._line_from(view)
            advised.append(line[0])
        return advised

    def play_out(self, view: View, moves: Sequence[str], work: float) -> NDArray[np.int64]:
        """Make each move on the same guesses at the unseen cards, and let `advantage` finish.

        Returns the cards placed, with a row for each guess. It guesses until about so much `work`
        is done, which is a count and not a time, so that the same view gives the same figures.
        """
        dealer = self._dealer
        seen = record_of_view(view).tobytes()
        legal = {str(MOVES[code]): code & MOVE_BITS for code in dealer.guess(seen, 0)}
        codes = [RESIGN_CODE if move == RESIGN else legal[move] for move in moves]
        most = _MOST_GUESSES if len(view.unseen) > 1 else 1
        rows: list[list[int]] = []
        while len(rows) < most and (work > 0 or len(rows) < _FEWEST_GUESSES):
            dealer.guess(seen, self._luck.getrandbits(63))
            guess = dealer.save()
            rows.append([])
            for code in codes:
                dealer.restore(guess)
                dealer.move(code)
                cards, done = self._player.finish(dealer.tables)
                rows[-1].append(cards)
                work -= done + _WORK_AROUND_A_GAME
        return np.array(rows)
