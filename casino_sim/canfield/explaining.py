"""Why a move is not allowed, from what the player can see."""

import re

from casino_sim.canfield.cards import RANKS
from casino_sim.canfield.game import View
from casino_sim.canfield.moves import Card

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
        return f"Each foundation starts with {_a_rank(view.base or 0)}, the base rank of this deal."
    return f"Foundations go up in suit, so {placed[-1]} needs {_a_rank(placed[-1].rank + 1)} next."


def _to_pile(view: View, card: Card, pile: tuple[Card, ...], target: tuple[Card, ...]) -> str:
    if card in target:
        return f"{card} is already on that pile."
    if pile and card != pile[0] and view.rules.moves == "whole-pile":
        return f"Under these rules a pile moves only as a whole, from {pile[0]} down."
    if not target:
        return "Under these rules a card from a pile cannot fill a space."
    if target[-1].rank == view.base:
        return f"Nothing goes on {target[-1]}, since it is of the base rank."
    needed = _a_rank(target[-1].rank - 1) + _BUILDS[view.rules.build]
    return f"Piles go down, so {target[-1]} takes {needed}."


def why_not(view: View, move: str) -> str:
    """For a move that is not among the legal ones."""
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
        return (
            f"{name} is not free. Only the piles and the top cards of the reserve and waste play."
        )
    if place == "F":
        return _to_foundation(view, card, pile)
    if not 1 <= int(place) <= len(view.piles):
        return f"There is no pile {place}; they run from 1 to {len(view.piles)}."
    return _to_pile(view, card, pile, view.piles[int(place) - 1])
