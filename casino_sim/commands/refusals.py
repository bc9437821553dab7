"""Why a move that a person tried is not allowed."""

import re

from casino_sim.solitaire.cards import RANKS
from casino_sim.solitaire.game import Card, View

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
        what = "an ace" if view.rules.base == "aces" else "of the rank that starts the foundations"
        return f"Nothing goes on {target[-1]}, since it is {what}."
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
    if name in view.foundations[name[1]]:
        return "No card comes back from a foundation."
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
