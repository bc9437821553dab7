"""What may move where, and what a move does to a position."""

from casino_sim.solitaire.engine.bits import (
    ALL_CARDS,
    CLUBS,
    ONE_RANK,
    count,
    highest,
    lowest,
    seldom,
)
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import (
    ALTERNATE,
    FOUNDATION,
    IN_SUIT,
    RESERVE,
    TURN,
    UNLIMITED,
    WASTE,
    Buffer,
    Layout,
    Position,
    card_of,
    move_of,
    source_of,
    target_of,
)
from casino_sim.solitaire.rules import MAX_PILES

_BLACK_SUITS = 0b1001
_RED_SUITS = 0b0110


@kernel
def wanted_after(placed: int) -> int:
    return (placed << 4 | ONE_RANK) & ~placed & ALL_CARDS


@kernel
def wanted(position: Position) -> int:
    """Return the cards that the foundations take next."""
    return wanted_after(position.placed)


@kernel
def _partners(layout: Layout, cards: int) -> int:
    """Return, for each card, those of its own rank whose suit it may be built with."""
    if layout.build == IN_SUIT:
        return cards
    black = (cards | cards >> 3) & CLUBS
    red = (cards >> 1 | cards >> 2) & CLUBS
    if layout.build == ALTERNATE:
        return black * _RED_SUITS | red * _BLACK_SUITS
    return (black | red) * ONE_RANK


@kernel
def fitting_on(layout: Layout, cards: int) -> int:
    """Return the cards that may lie on any of these."""
    return _partners(layout, cards) >> 4


@kernel
def holding(layout: Layout, cards: int) -> int:
    """Return the cards that any of these may lie on."""
    return _partners(layout, cards) << 4 & ALL_CARDS


@kernel
def top_of(pile: int) -> int:
    """Return a pile's top card as a mask, or 0 for a space."""
    return pile & -pile


@kernel
def bottom_of(pile: int) -> int:
    return pile & 1 << highest(pile | 1)


@kernel
def tops_of(position: Position) -> int:
    tops = 0
    for index in range(MAX_PILES):  # Unused piles are empty, and a fixed loop is unrolled.
        tops |= top_of(position.piles[index])
    return tops


@kernel
def bottoms_of(position: Position) -> int:
    bottoms = 0
    for index in range(MAX_PILES):
        bottoms |= bottom_of(position.piles[index])
    return bottoms


@kernel
def tableau_of(position: Position) -> int:
    cards = 0
    for index in range(MAX_PILES):
        cards |= position.piles[index]
    return cards


@kernel
def piles_with(position: Position, cards: int) -> int:
    """Return a bit for each pile that has any of these cards."""
    piles = 0
    for index in range(MAX_PILES):
        piles |= (position.piles[index] & cards != 0) << index
    return piles


@kernel
def face_down_of(layout: Layout, position: Position) -> int:
    if not seldom(layout.face_down):
        return 0
    return int(ALL_CARDS ^ (position.placed | position.talon | tableau_of(position)))


@kernel
def first_under(pile: int) -> int:
    """Return where a pile's face-down cards start in `layout.reserve`."""
    return pile * (pile - 1) >> 1


@kernel
def next_under(layout: Layout, pile: int, face_down: int) -> int:
    """Return the card that a pile turns up next as a mask, or 0 if it has none of these."""
    depth = count(face_down & layout.under[pile])
    return 1 << int(layout.reserve[first_under(pile) + depth - 1]) if depth else 0


@kernel
def lids_of(layout: Layout, position: Position) -> int:
    """Return the lids: the face-up cards that lie directly on a face-down one."""
    face_down = face_down_of(layout, position)
    lids = 0
    for index in range(layout.piles if face_down else 0):
        lids |= bottom_of(position.piles[index]) * (face_down & layout.under[index] != 0)
    return lids


@kernel
def lids_for_spaces(layout: Layout, position: Position) -> int:
    """Return the lids that a space would take."""
    if seldom(layout.face_down) and (layout.kings_only or layout.runs_to_spaces):
        return int(lids_of(layout, position) & layout.space_takes)
    return 0


@kernel
def reserve_top(layout: Layout, position: Position) -> int:
    """Return the card as a mask, or 0 when the reserve is gone."""
    return 1 << int(layout.reserve[position.reserve - 1]) if position.reserve else 0


@kernel
def waste_top(layout: Layout, position: Position) -> int:
    """Return the card as a mask, or 0 when the waste is empty."""
    return 1 << int(layout.talon[position.cursor - 1]) if position.cursor else 0


@kernel
def stock_of(layout: Layout, position: Position) -> int:
    return int(position.talon & ~layout.before[position.cursor])


@kernel
def may_redeal(layout: Layout, position: Position) -> bool:
    return bool(layout.passes == UNLIMITED or position.redeals + 1 < layout.passes)


@kernel
def may_turn(layout: Layout, position: Position) -> bool:
    if stock_of(layout, position):
        return True
    return position.talon != 0 and may_redeal(layout, position)


@kernel
def turn(layout: Layout, position: Position) -> None:
    if not stock_of(layout, position):
        position.cursor = 0
        position.redeals += 1
    cursor = int(position.cursor)
    taken = 0
    while taken < layout.draw and position.talon & ~layout.before[cursor]:
        taken += position.talon >> layout.talon[cursor] & 1
        cursor += 1
    position.cursor = cursor


@kernel
def _turn_up(layout: Layout, position: Position, pile: int, lifted: int) -> None:
    position.piles[pile] = next_under(layout, pile, face_down_of(layout, position) ^ lifted)


@kernel
def _fill(layout: Layout, position: Position, pile: int, lifted: int) -> None:
    """Give a pile its next card, if the table has one, now that all of its own are `lifted`."""
    if layout.table_fills and position.reserve:
        position.piles[pile] = reserve_top(layout, position)
        position.reserve -= 1
    elif seldom(layout.face_down):
        _turn_up(layout, position, pile, lifted)


@kernel
def move_card(layout: Layout, position: Position, move: int) -> None:
    """Move a card and any that lie on it. A talon card is taken as if it were just turned."""
    card = card_of(move)
    source = source_of(move)
    target = target_of(move)
    run = 1 << card
    if source == RESERVE:
        position.reserve -= 1
    elif source == WASTE:
        position.talon ^= run
        cursor = int(layout.slot[card])
        while cursor and not position.talon >> layout.talon[cursor - 1] & 1:
            cursor -= 1
        position.cursor = cursor
    else:
        run = position.piles[source] & (2 * run - 1)
        position.piles[source] ^= run
        if not position.piles[source]:
            _fill(layout, position, source, run)
    if target == FOUNDATION:
        position.placed |= run
    else:
        position.piles[target] |= run


@kernel
def movers_of(layout: Layout, pile: int) -> int:
    """Return the cards of a pile that may lead a move to another pile."""
    return pile if layout.any_run else bottom_of(pile)


@kernel
def _add_moves(
    layout: Layout,
    position: Position,
    cards: int,
    entering: int,
    source: int,
    moves: Buffer,
    size: int,
) -> int:
    """Append every legal move of `cards`, which all lie at `source`. A space takes `entering`."""
    for target in range(layout.piles):
        pile = position.piles[target]
        fitting = cards & (fitting_on(layout, top_of(pile)) if pile else entering)
        while fitting:
            moves[size] = move_of(lowest(fitting), source, target)
            size += 1
            fitting &= fitting - 1
    return size


@kernel
def list_moves(layout: Layout, position: Position, moves: Buffer) -> int:
    """Fill `moves` with the legal ones and return how many.

    The order is documented for plug-ins: to the foundations, then to the piles, each from
    the reserve, the piles and the waste in that order; then the turn.
    """
    size = 0
    next_up = wanted(position)
    reserve = reserve_top(layout, position)
    waste = waste_top(layout, position)
    if reserve & next_up:
        moves[size] = move_of(lowest(reserve), RESERVE, FOUNDATION)
        size += 1
    for source in range(layout.piles):
        if top_of(position.piles[source]) & next_up:
            moves[size] = move_of(lowest(position.piles[source]), source, FOUNDATION)
            size += 1
    if waste & next_up:
        moves[size] = move_of(lowest(waste), WASTE, FOUNDATION)
        size += 1
    size = _add_moves(layout, position, reserve, layout.space_takes, RESERVE, moves, size)
    entering = ALL_CARDS if layout.runs_to_spaces else lids_for_spaces(layout, position)
    for source in range(layout.piles):
        movers = movers_of(layout, position.piles[source])
        size = _add_moves(layout, position, movers, entering, source, moves, size)
    size = _add_moves(layout, position, waste, layout.space_takes, WASTE, moves, size)
    if may_turn(layout, position):
        moves[size] = TURN
        size += 1
    return size
