"""An upper bound on the cards that can still be placed from a position.

It plays an easier game, in which nothing is ever used up: every talon card is always to hand,
and a card that could ever top a pile holds any number of others for good. Only two real limits
stay. The reserve opens in order, and a pile is blocked until its bottom card can leave. Every
real move is also a move of the easier game, so no real line places a card that this does not.
"""

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine.bits import ONE_RANK, count
from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.positions import bottoms_of, fitting_on, holding, tops_of
from casino_sim.canfield.engine.state import Layout, Position


@kernel
def ceiling(layout: Layout, position: Position) -> int:
    placed = position.placed
    talon = position.talon
    reserve = int(position.reserve)
    tops = tops_of(position)  # These two grow to hold every card that could come to be one.
    bottoms = bottoms_of(position)
    while reserve:
        fitting = fitting_on(layout, tops)
        next_up = placed << 4 | ONE_RANK
        has_space = count(bottoms & ~placed & ~fitting) < layout.piles
        card = 1 << layout.reserve[reserve - 1]
        if has_space or card & (fitting | next_up):
            reserve -= 1
            tops |= card
            bottoms |= card
            if has_space and not layout.table_fills:
                tops |= talon
            continue
        before = placed + tops
        placed |= next_up & (talon | tops)
        tops |= fitting & talon
        leaving = placed | fitting if layout.any_run else placed
        for index in range(layout.piles):
            pile = position.piles[index]
            tops |= pile & holding(layout, pile & leaving)
        if placed + tops == before:
            return count(placed)
    return DECK_SIZE  # Piles descend, so without a reserve the lowest card is always free.
