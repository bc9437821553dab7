"""A person's game at the table. The terminal and the app both play through this."""

import dataclasses
import secrets
from collections.abc import Sequence

from casino_sim.basics.errors import InputError
from casino_sim.commands.refusals import why_not
from casino_sim.execution.workers import Workers
from casino_sim.report.pages.games import DEAD
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.engine.dealer import Dealer, Played
from casino_sim.solitaire.game import game_after, start_game
from casino_sim.solitaire.rules import RESIGN
from casino_sim.solitaire.search import outlook
from casino_sim.studies import sitting
from casino_sim.studies.coaching import Hint

TAKE_BACK = "undo"
SEND_UP = "up"
_SHORT_DEALS = 10**9  # Few enough digits to read out to a friend.


def any_deal() -> int:
    return secrets.randbelow(_SHORT_DEALS)


class Seat:
    def __init__(self, one_game: OneGame, deal: int, moves: Sequence[str] = ()) -> None:
        """Deal a game, and make any `moves` that have been made already."""
        self.rules = one_game.rules
        self.paytable = one_game.paytable
        self.deal = deal
        self.one_game = one_game
        self._dealer = Dealer(one_game.rules)
        self.game = start_game(self._dealer, Deal(deal))
        self.moves: list[str] = []
        self._before = self.game.view  # The last move.
        for move in moves:
            if refusal := self._make(move):
                raise InputError(
                    f"move {len(self.moves) + 1} of this game was not legal. {refusal}"
                )

    @property
    def payout(self) -> int:
        """Return what the game would pay if it ended now."""
        return self.paytable.pays[self.game.view.cards_placed]

    @property
    def is_dead(self) -> bool:
        """Whether no more cards can be placed, whatever the unseen ones are."""
        return self.game.ending != "won" and outlook.is_dead(self.game.view)

    @property
    def may_gain(self) -> bool:
        """Whether playing on might pay more than stopping."""
        more = self.paytable.pays[self.game.view.cards_placed :]
        return max(more) > self.payout and not self.is_dead

    @property
    def sure_win(self) -> list[str]:
        """The moves that finish the game, if a win is certain and nothing pays more."""
        return [] if self.paytable.gain_from_stopping_short else outlook.sure_win(self.game)

    @property
    def why_not_take_back(self) -> str | None:
        if not self.moves:
            return "There is no move to take back."
        if self._before.unseen != self.game.view.unseen:
            return (
                "That move showed you a new card, so it stands. If it could be taken back, you "
                "could look at every card before you played."
            )
        return None

    def play(self, move: str) -> str | None:
        """Make a move, or TAKE_BACK, or SEND_UP. If that is not allowed, return why."""
        if self.game.ending or move not in (TAKE_BACK, SEND_UP):
            return self._make(move)
        return self._take_back() if move == TAKE_BACK else self._send_up()

    def _make(self, move: str) -> str | None:
        if self.game.ending:
            return "The game is over."
        if move != RESIGN and move not in self.game.moves:
            return why_not(self.game.view, move)
        self._before = self.game.view
        self.game.play(move)
        self.moves.append(move)
        return None

    def _take_back(self) -> str | None:
        if refusal := self.why_not_take_back:
            return refusal
        self.moves.pop()
        self._before = game_after(self._dealer, Deal(self.deal), self.moves[:-1]).view
        self.game = game_after(self._dealer, Deal(self.deal), self.moves)
        return None

    def _send_up(self) -> str | None:
        """Send up every card that can go, but none that comes into view on the way."""
        view = self.game.view
        in_view = {*view.reserve[-1:], *view.waste[-1:], *(x for pile in view.piles for x in pile)}
        made = len(self.moves)
        while self.may_gain:
            going_up = (
                x for x in self.game.moves if x.target == "foundation" and x.card in in_view
            )
            if not (move := next(going_up, None)):
                break
            self._make(str(move))
        if len(self.moves) > made:
            return None
        return "No card can go up." if self.may_gain or self.is_dead else "That would pay no more."

    def played(self) -> Played:
        """Return the finished game. To stop when no more can be placed is not to give up."""
        game = self._dealer.played()
        is_spent = game.ending in ("resigned", "stuck") and self.is_dead
        return dataclasses.replace(game, ending=DEAD) if is_spent else game

    def hint(self, workers: Workers) -> Hint:
        if self.game.ending:
            raise InputError("the game is over, so there is no move to hint at")
        return sitting.hint(self.one_game, self.deal, self.moves, workers)

    def _check_is_over(self) -> None:
        if not self.game.ending:
            raise InputError("that would give away hidden cards; finish the game first")

    def result(self, workers: Workers) -> sitting.DeckResult:
        self._check_is_over()
        return sitting.result_of(self.one_game, self.deal, self.payout, workers)

    def review(self, workers: Workers) -> sitting.Review:
        self._check_is_over()
        return sitting.review(self.one_game, self.deal, self.moves, self.played(), workers)
