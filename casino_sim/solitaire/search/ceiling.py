"""Upper bounds on the cards that can still be placed from a position.

They play an easier game, in which nothing is ever used up: a card that could ever top a pile
holds any number of others for good, a space that could ever open takes any number of kings, and a
talon card that could ever move is out of the way. Only three real limits stay. The reserve and
each pile's face-down cards open in order, a pile is blocked until its bottom card can leave, and
a waste card is buried until those on it can. Every real move is also a move of the easier game,
so no real line places a card that this does not.
"""

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.bits import ONE_RANK, count, seldom
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.positions import (
    bottoms_of,
    face_down_of,
    fitting_on,
    holding,
    next_under,
    tops_of,
)
from casino_sim.solitaire.engine.state import Layout, Position

_STUCK = -1


@kernel
def ceiling(layout: Layout, position: Position) -> int:
    """Return the bound with every talon card always to hand."""
    return ceiling_with_hand(layout, position, position.talon)


@kernel
def _uncovered(layout: Layout, cursor: int, staying: int) -> int:
    """Return the cards before the cursor that have none of `staying` on them."""
    slot = max(cursor - 1, 0)
    while slot and not staying >> layout.talon[slot] & 1:
        slot -= 1
    return int(layout.before[cursor] ^ layout.before[slot])


@kernel
def _play_a_round(
    layout: Layout, position: Position, hand: int, placed: int, tops: int, cursor: int, fitting: int
) -> tuple[int, int, int]:
    """Play all that can be played, or else turn. Return `placed`, `tops` and `cursor` or _STUCK."""
    in_order = position.talon & ~hand
    next_up = placed << 4 | ONE_RANK
    showing = hand
    if in_order:
        showing |= in_order & _uncovered(layout, cursor, in_order & ~(placed | tops))
    before = placed + tops
    placed |= next_up & (showing | tops)
    tops |= fitting & showing
    leaving = placed | fitting if layout.any_run else placed
    for index in range(layout.piles):
        pile = position.piles[index]
        tops |= pile & holding(layout, pile & leaving)
    if placed + tops == before:
        coming = in_order & ~layout.before[cursor] & (fitting | next_up)
        if not coming:
            return placed, tops, _STUCK
        while not coming & layout.before[cursor]:
            cursor += 1
    return placed, tops, cursor


@kernel
def _ceiling_with_reserve(layout: Layout, position: Position, hand: int) -> int:
    placed = position.placed
    reserve = int(position.reserve)
    cursor = int(position.cursor)
    tops = tops_of(position)  # These two grow to hold every card that could come to be one.
    bottoms = bottoms_of(position)
    while reserve or position.talon & ~(hand | placed | tops):
        fitting = fitting_on(layout, tops)
        has_space = count(bottoms & ~placed & ~fitting) < layout.piles
        card = 1 << layout.reserve[reserve - 1] if reserve else 0
        if has_space or card & (fitting | placed << 4 | ONE_RANK):
            if not reserve:
                break  # The space could take any card.
            reserve -= 1
            tops |= card
            bottoms |= card
            if has_space and not layout.table_fills:
                tops |= position.talon
            continue
        placed, tops, cursor = _play_a_round(layout, position, hand, placed, tops, cursor, fitting)
        if cursor == _STUCK:
            return count(placed)
    return DECK_SIZE


@kernel
def _ceiling_face_down(layout: Layout, position: Position, hand: int) -> int:
    placed = position.placed
    cursor = int(position.cursor)
    tops = tops_of(position)
    bottoms = bottoms_of(position)
    face_down = at_first = face_down_of(layout, position)
    entering = 0  # The kings, once there could be a space for them.
    while face_down or position.talon & ~(hand | placed | tops):
        fitting = fitting_on(layout, tops) | entering
        staying = bottoms & ~placed & ~fitting
        turned = 0
        for index in range(layout.piles):
            if not staying & (position.piles[index] | layout.under[index] & at_first):
                turned |= next_under(layout, index, face_down)
        if turned:
            face_down ^= turned
            tops |= turned
            bottoms |= turned
        elif count(staying) < layout.piles and not entering:
            if not layout.kings_only:
                break  # The space could take any card.
            entering = layout.space_takes
        else:
            placed, tops, cursor = _play_a_round(
                layout, position, hand, placed, tops, cursor, fitting
            )
            if cursor == _STUCK:
                return count(placed)
    return DECK_SIZE


@kernel
def ceiling_with_hand(layout: Layout, position: Position, hand: int) -> int:
    """The cards of `hand` may be played at any time; the rest of the talon has this pass only.

    It is turned one card at a time, and only when nothing else can be done, since in this game
    no move ever spoils another.
    """
    if seldom(layout.face_down):
        return _ceiling_face_down(layout, position, hand)
    return _ceiling_with_reserve(layout, position, hand)
