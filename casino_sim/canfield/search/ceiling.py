"""Upper bounds on the cards that can still be placed from a position.

They play an easier game, in which nothing is ever used up: a card that could ever top a pile
holds any number of others for good, a space that could ever open takes any number of kings, and a
talon card that could ever move is out of the way. Only three real limits stay. The reserve and
each pile's face-down cards open in order, a pile is blocked until its bottom card can leave, and
a waste card is buried until those on it can. Every real move is also a move of the easier game,
so no real line places a card that this does not.
"""

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine.bits import ONE_RANK, count
from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.positions import (
    bottoms_of,
    face_down_of,
    fitting_on,
    holding,
    next_under,
    tops_of,
)
from casino_sim.canfield.engine.state import Layout, Position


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
def _turned_up(layout: Layout, position: Position, face_down: int, staying: int) -> int:
    """Return the next face-down card of each pile that has none of `staying` on it."""
    at_first = face_down_of(layout, position)
    cards = 0
    for index in range(layout.piles):
        if not staying & (position.piles[index] | layout.under[index] & at_first):
            cards |= next_under(layout, index, face_down)
    return cards


@kernel
def ceiling_with_hand(layout: Layout, position: Position, hand: int) -> int:
    """The cards of `hand` may be played at any time; the rest of the talon has this pass only.

    It is turned one card at a time, and only when nothing else can be done, since in this game
    no move ever spoils another.
    """
    placed = position.placed
    reserve = int(position.reserve)
    cursor = int(position.cursor)
    in_order = position.talon & ~hand
    tops = tops_of(position)  # These two grow to hold every card that could come to be one.
    bottoms = bottoms_of(position)
    face_down = face_down_of(layout, position)
    entering = 0  # The kings, once there could be a space for them.
    while reserve or face_down or in_order & ~(placed | tops):
        fitting = fitting_on(layout, tops) | entering
        next_up = placed << 4 | ONE_RANK
        staying = bottoms & ~placed & ~fitting
        turned = _turned_up(layout, position, face_down, staying) if face_down else 0
        if turned:
            face_down ^= turned
            tops |= turned
            bottoms |= turned
            continue
        has_space = count(staying) < layout.piles and not entering
        if has_space and layout.kings_only:
            entering = layout.space_takes
            continue
        card = 1 << layout.reserve[reserve - 1] if reserve else 0
        if has_space or card & (fitting | next_up):
            if not reserve:
                break  # The space could take any card.
            reserve -= 1
            tops |= card
            bottoms |= card
            if has_space and not layout.table_fills:
                tops |= position.talon
            continue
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
                return count(placed)
            while not coming & layout.before[cursor]:
                cursor += 1
    return DECK_SIZE
