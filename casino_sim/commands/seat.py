"""A person's game at the table. The terminal and the app both play through this."""

import secrets
from collections.abc import Sequence

from casino_sim.basics.errors import InputError
from casino_sim.canfield.cards import Deal
from casino_sim.canfield.engine.dealer import Dealer
from casino_sim.canfield.explaining import why_not
from casino_sim.canfield.game import start_game
from casino_sim.canfield.rules import RESIGN
from casino_sim.execution.workers import Workers
from casino_sim.parlour.planning import paytable_of
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies import review

_SHORT_DEALS = 10**9  # Few enough digits to read out to a friend.


def any_deal() -> int:
    return secrets.randbelow(_SHORT_DEALS)


class Seat:
    def __init__(self, settings: Settings, deal: int, moves: Sequence[str] = ()) -> None:
        """With `moves`, a game that is under way."""
        self.rules, self.paytable, self.deal = settings.rules, paytable_of(settings.payouts), deal
        self.settings, self._dealer = settings, Dealer(settings.rules)
        self.game = start_game(self._dealer, Deal(deal))
        self.moves: list[str] = []
        for move in moves:
            if refusal := self.play(move):
                raise InputError(
                    f"move {len(self.moves) + 1} of this game was not legal. {refusal}"
                )

    @property
    def payout(self) -> int:
        """If the game ended now."""
        return self.paytable.pays[self.game.view.cards_placed]

    def play(self, move: str) -> str | None:
        """Returns why not, if the move is not allowed."""
        if self.game.ending:
            return "The game is over."
        if move != RESIGN and move not in self.game.moves:
            return why_not(self.game.view, move)
        self.game.play(move)
        self.moves.append(move)
        return None

    def hint(self, workers: Workers) -> str:
        if self.game.ending:
            raise InputError("the game is over, so there is no move to hint at")
        return review.hint(self.rules, self.deal, self.moves, workers)

    def review(self, workers: Workers) -> review.Review:
        if not self.game.ending:
            raise InputError("a review would give away hidden cards; finish the game first")
        return review.review(self._dealer.played(), self.deal, self.rules, workers)
