"""A person's game at the table. The terminal and the app both play through this."""

import re
import secrets
from collections.abc import Sequence

from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import RANKS, Deal
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import Card, View, start_game
from casino_sim.solitaire.rules import RESIGN
from casino_sim.studies import replay

_NOTATION = re.compile(r"([A2-9TJQK][CDHS])>(F|\d)")
_BUILDS = {"alternate": " of the other colour", "suit": " of the same suit", "any": ""}
_RANK_NAMES = {
    "A": "an ace",
    "8": "an 8",
    "T": "a 10",
    "J": "a jack",
    "Q": "a queen",
    "K": "a king",
}


def _a_rank(rank: int) -> str:
    letter = RANKS[(rank - 1) % len(RANKS)]
    return _RANK_NAMES.get(letter, f"a {letter}")


def _to_foundation(view: View, card: Card, pile: tuple[Card, ...]) -> str:
    if pile and card != pile[-1]:
        return f"Only the top card of a pile can go to a foundation, and {pile[-1]} lies on {card}."
    placed = view.foundations[card.suit]
    if not placed:
        remark = "" if view.rules.base == "aces" else ", the base rank of this deal"
        return f"Each foundation starts with {_a_rank(view.base or 0)}{remark}."
    return f"Foundations go up in suit, so {placed[-1]} needs {_a_rank(placed[-1].rank + 1)} next."


def _to_pile(view: View, card: Card, pile: tuple[Card, ...], target: tuple[Card, ...]) -> str:
    if card in target:
        return f"{card} is already on that pile."
    if pile and card != pile[0] and view.rules.moves == "whole-pile":
        return f"Under these rules a pile moves only as a whole, from {pile[0]} down."
    if not target and view.rules.spaces == "kings":
        if card[0] == "K":
            return f"{card} has no card face down under it, so it stays where it is."
        return "Only a king may fill a space."
    if not target:
        return "Under these rules a card from a pile cannot fill a space."
    if target[-1].rank == view.base:
        return f"Nothing goes on {target[-1]}, since it is of the base rank."
    needed = _a_rank(target[-1].rank - 1) + _BUILDS[view.rules.build]
    return f"Piles go down, so {target[-1]} takes {needed}."


def why_not(view: View, move: str) -> str:
    """Say why a move is not among the legal ones."""
    if view.offer:
        return f"First choose the base, by moving one of {' '.join(view.offer)} to a foundation."
    if move == "turn":
        return "The stock cannot be turned: " + (
            "that was the last pass." if view.waste else "it is empty."
        )
    if not (written := _NOTATION.fullmatch(move)):
        return "That is not a move. Name a card and where it goes, as in 7H>F or 7H>2."
    name, place = written.groups()
    pile = next((pile for pile in view.piles if name in pile), ())
    card = next(
        (card for card in (*view.reserve[-1:], *view.waste[-1:], *pile) if card == name), None
    )
    if card is None:
        tops = "cards of the reserve and waste" if view.rules.reserve else "card of the waste"
        piles = "face-up cards of the piles" if view.rules.face_down else "piles"
        return f"{name} is not free. Only the {piles} and the top {tops} play."
    if place == "F":
        return _to_foundation(view, card, pile)
    if not 1 <= int(place) <= len(view.piles):
        return f"There is no pile {place}; they run from 1 to {len(view.piles)}."
    return _to_pile(view, card, pile, view.piles[int(place) - 1])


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
        for move in moves:
            if refusal := self.play(move):
                raise InputError(
                    f"move {len(self.moves) + 1} of this game was not legal. {refusal}"
                )

    @property
    def payout(self) -> int:
        """Return what the game would pay if it ended now."""
        return self.paytable.pays[self.game.view.cards_placed]

    def play(self, move: str) -> str | None:
        """Make a move, or return why it is not allowed."""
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
        return replay.hint(self.one_game, self.deal, self.moves, workers)

    def review(self, workers: Workers) -> replay.Review:
        if not self.game.ending:
            raise InputError("a review would give away hidden cards; finish the game first")
        return replay.review(self._dealer.played(), self.deal, self.one_game, workers)
