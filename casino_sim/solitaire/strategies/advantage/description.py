"""A description of a position for the network, and what Canfield's and Klondike's have in common.

It is a list of the features that the position has. No feature names a suit or a pile, so what is
learned of one holds for all. Most describe one card, by its place and by the places of the cards
that it depends on. A place's grade says how soon a card there could be of use.
"""

from typing import TypeAlias

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import positions
from casino_sim.solitaire.engine.bits import ONE_RANK, lowest
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import ANY_SUIT, IN_SUIT, UNLIMITED, Buffer, Layout

GRADES = 8
RANKS = 13
NEXT_CARDS = 3
PASSES_TO_SPARE = 30  # With more than these, turning is taken to cost nothing.
_MARGIN = 4  # `places` has a rank beyond each end of the deck, whose cards count as placed.

DESCRIPTION = np.dtype(
    [("size", "u4"), ("features", "u2", 7 * DECK_SIZE), ("places", "u1", DECK_SIZE + 2 * _MARGIN)],
    align=True,
)
Description: TypeAlias = Buffer


@kernel
def has_passes_to_spare(layout: Layout) -> bool:
    return bool(layout.passes == UNLIMITED or layout.passes > PASSES_TO_SPARE)


@kernel
def add(description: Description, feature: int) -> None:
    description.features[description.size] = feature
    description.size += 1


@kernel
def put(description: Description, card: int, place: int) -> None:
    # An unsigned index spares Numba a test for a negative one.
    description.places[np.uint64(card + _MARGIN)] = place


@kernel
def place_of(description: Description, card: int) -> int:
    return int(description.places[np.uint64(card + _MARGIN)])


@kernel
def mark(description: Description, cards: int, place: int) -> None:
    while cards:
        put(description, lowest(cards), place)
        cards &= cards - 1


@kernel
def playable_after(layout: Layout, placed: int, tops: int, loose: int, rounds: int) -> int:
    """Return what could be played after rounds of loose cards, if none got in another's way."""
    for _ in range(rounds):
        placed |= (placed << 4 | ONE_RANK) & (loose | tops)
        tops |= positions.fitting_on(layout, tops) & loose
    return placed << 4 | ONE_RANK | positions.fitting_on(layout, tops)


@kernel
def grade_of(grades: Buffer, description: Description, card: int) -> int:
    return int(grades[np.uint64(place_of(description, card))])


@kernel
def next_grades(grades: Buffer, description: Description, suit: int, height: int) -> int:
    """Grade the next few cards that a foundation of this height takes."""
    total = 0
    for rank in range(height, height + NEXT_CARDS):
        total = total * GRADES + grade_of(grades, description, 4 * min(rank, RANKS) + suit)
    return total


@kernel
def partner_grades(layout: Layout, grades: Buffer, description: Description, card: int) -> int:
    """Grade two cards of this one's rank that its suit builds with, the better first."""
    if layout.build == IN_SUIT:
        return grade_of(grades, description, card) * GRADES + GRADES - 1
    first = grade_of(grades, description, card ^ 1)
    second = grade_of(grades, description, card ^ 2)
    if layout.build == ANY_SUIT:
        first = min(first, grade_of(grades, description, card))
        second = min(second, grade_of(grades, description, card ^ 3))
    return min(first, second) * GRADES + max(first, second)
