"""What the network is told of a Canfield position."""

import itertools

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import positions, sight
from casino_sim.solitaire.engine.bits import ALL_CARDS, CLUBS, count, highest, lowest
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import (
    GameState,
    Layout,
    Position,
)
from casino_sim.solitaire.rules import MAX_DRAW, MAX_PILES, MAX_RESERVE
from casino_sim.solitaire.search.steps import stops_from, waste_size
from casino_sim.solitaire.strategies.advantage.description import (
    GRADES,
    NEXT_CARDS,
    RANKS,
    Description,
    add,
    has_passes_to_spare,
    mark,
    next_grades,
    partner_grades,
    place_of,
    playable_after,
    put,
)

# Where a card lies. UNSEEN is in the stock or the reserve; HIDDEN is known to be in the reserve.
# AT_HAND to BURIED say how hard a talon card is to get at.
_PLACES = 14
(
    _PLACED, _ALONE, _TOP, _BOTTOM, _MIDDLE, _RESERVE_TOP, _UNSEEN, _HIDDEN,
    _AT_HAND, _NEAR, _COMING, _NEXT_PASS, _FAR, _BURIED,
) = range(_PLACES)  # fmt: skip

# For each place, how soon a card there could be used, and how soon it could want a holder.
_READINESS = np.array([7, 0, 0, 6, 6, 1, 4, 4, 2, 3, 3, 5, 5, 7], np.uint8)
_NEED = np.array([7, 1, 6, 1, 6, 0, 4, 4, 2, 3, 3, 5, 5, 7], np.uint8)
# A talon card's place: by how easily it is shifted into reach, or by its depth in the waste.
_BY_SHIFTS = np.array([_BURIED, _FAR, _COMING, _NEAR, _AT_HAND], np.uint8)
_BY_DEPTH = np.array([_AT_HAND, _NEAR, _FAR, _FAR], np.uint8)

_OBSTACLES = 4
_EASES = 10
_PASSES_LEFT = 4

# Each kind of feature has a block of numbers. These are the blocks' starts, and their end.
(
    _HEIGHT, _HOLDERS, _FOLLOWERS, _EASE, _SUIT, _FOUNDATION, _PILE, _RESERVE, _STOCK, _TALON,
    _PASS, _PILES, _DRAW, _BUILD, _SPACES, FEATURES,
) = itertools.accumulate(
    [
        _PLACES * RANKS * _OBSTACLES,
        _PLACES * GRADES**2,
        _PLACES * GRADES**2,
        _PLACES * _EASES,
        GRADES**NEXT_CARDS,
        (RANKS + 1) ** 2,
        RANKS**2 + 1,
        MAX_RESERVE + 1,
        DECK_SIZE,
        DECK_SIZE,
        _PASSES_LEFT * 2,
        MAX_PILES,
        MAX_DRAW,
        3 * 2,
        2 * 2,
    ],
    initial=0,
)  # fmt: skip


@kernel
def _add_piles(layout: Layout, position: Position, description: Description) -> None:
    """Mark the piles' cards, and add the ranks of each pile's ends."""
    for index in range(layout.piles):
        pile = position.piles[index]
        if not pile:
            add(description, _PILE + RANKS**2)
            continue
        mark(description, pile, _MIDDLE)
        put(description, highest(pile), _BOTTOM)
        put(description, lowest(pile), _TOP if pile & (pile - 1) else _ALONE)
        add(description, _PILE + (highest(pile) >> 2) * RANKS + (lowest(pile) >> 2))


@kernel
def _locate_by_shifts(
    layout: Layout, position: Position, playable: int, description: Description
) -> int:
    """Mark the talon, given passes to spare, and return the cards that turning reaches.

    Another card comes into reach when enough of the cards before it are played.
    """
    talon = count(position.talon)
    stops = stops_from(layout, waste_size(layout, position), talon) | stops_from(layout, 0, talon)
    number = needed = shifts = reached = 0
    for slot in range(layout.talon_size):
        card = layout.talon[slot]
        if position.talon >> card & 1:
            number += 1
            needed = needed + 1 if needed + 1 < layout.draw else 0
            is_stop = stops >> number & 1
            ease = (shifts > 0) + (shifts >= needed) + (shifts > needed)
            put(description, card, _BY_SHIFTS[max(ease, 4 * is_stop)])
            shifts += is_stop & playable >> card
            reached |= is_stop << card
    return reached


@kernel
def _locate_by_order(
    view: GameState, position: Position, turning: bool, description: Description
) -> tuple[int, int]:
    """Mark the talon cards seen, given few passes. Return those near, and those that must wait.

    A card waits for another pass if it is deep in the waste, or comes before the one it follows.
    """
    layout = view.layout
    waste = position.talon & layout.before[position.cursor]
    mark(description, waste, _NEXT_PASS if positions.may_redeal(layout, position) else _BURIED)
    depth = int(turning)
    slot = int(position.cursor)
    near = 0
    while depth < len(_BY_DEPTH) and near != waste:
        slot -= 1
        card = layout.talon[slot]
        if waste >> card & 1:
            put(description, card, _BY_DEPTH[depth])
            near |= 1 << card
            depth += 1
    stops = stops_from(layout, 0, count(position.talon ^ waste))
    number = 0
    waiting = waste ^ near
    for slot in range(position.cursor, view.slots_seen):
        card = layout.talon[slot]
        if position.talon >> card & 1:
            number += 1
            put(description, card, _COMING if stops >> number & 1 else _FAR)
            waiting |= position.talon & layout.before[slot] & 1 << card + 4
    return near, waiting


@kernel
def _add_card(
    layout: Layout, placed: int, card: int, obstacles: int, description: Description
) -> None:
    """Add its way up to its foundation, the cards that could hold it, and those it could hold."""
    place = place_of(description, card)
    way_up = CLUBS << (card & 3) & (1 << card) - 1 & ~placed
    in_the_way = min(count(way_up & obstacles), _OBSTACLES - 1)
    holders = partner_grades(layout, _READINESS, description, card + 4)
    followers = partner_grades(layout, _NEED, description, card - 4)
    add(description, _HEIGHT + (place * RANKS + count(way_up)) * _OBSTACLES + in_the_way)
    add(description, _HOLDERS + place * GRADES**2 + holders)
    add(description, _FOLLOWERS + place * GRADES**2 + followers)


@kernel
def _add_suit(position: Position, suit: int, obstacles: int, description: Description) -> None:
    """Add its foundation's height, how ready the next cards are, and how far an obstacle is."""
    cards = CLUBS << suit
    placed = count(position.placed & cards)
    clear_run = (lowest(obstacles & cards | 1 << DECK_SIZE) >> 2) - placed
    add(description, _SUIT + next_grades(_READINESS, description, suit, placed))
    add(description, _FOUNDATION + placed * (RANKS + 1) + clear_run)


@kernel
def _add_counts(
    layout: Layout, position: Position, turning: bool, description: Description
) -> None:
    passes_left = _PASSES_LEFT if has_passes_to_spare(layout) else layout.passes - position.redeals
    stock = 0 if has_passes_to_spare(layout) else count(positions.stock_of(layout, position))
    add(description, _RESERVE + position.reserve)
    add(description, _STOCK + stock)
    add(description, _TALON + count(position.talon))
    add(description, _PASS + 2 * (min(passes_left, _PASSES_LEFT) - 1) + turning)
    add(description, _PILES + layout.piles - 1)
    add(description, _DRAW + layout.draw - 1)
    add(description, _BUILD + 2 * layout.build + layout.any_run)
    add(description, _SPACES + 2 * layout.table_fills + layout.runs_to_spaces)


@kernel
def describe(view: GameState, position: Position, turning: bool, description: Description) -> None:
    """Describe a position planned from `view`, before the turn or the card that it uncovers."""
    layout = view.layout
    placed = position.placed
    blind = sight.stock_is_unseen(view)
    description.size = 0
    for card in range(DECK_SIZE):
        put(description, card, _UNSEEN if blind else _HIDDEN)
    mark(description, placed, _PLACED)
    reserve = 0
    if position.reserve == view.position.reserve:
        reserve = positions.reserve_top(layout, position)
    mark(description, reserve, _RESERVE_TOP)
    _add_piles(layout, position, description)
    tops = positions.tops_of(position)
    at_once = playable_after(layout, placed, tops, 0, 0)

    talon = position.talon & layout.before[view.slots_seen]
    waiting = 0
    if has_passes_to_spare(layout):
        near = _locate_by_shifts(layout, position, at_once, description)
    else:
        near, waiting = _locate_by_order(view, position, turning, description)
    lost = 0
    if not positions.may_redeal(layout, position):
        lost = talon & layout.before[position.cursor] & ~near
    unseen = ALL_CARDS & ~(placed | talon | reserve | positions.tableau_of(position))
    obstacles = waiting if blind else waiting | unseen

    loose = talon ^ lost | reserve
    next_round = playable_after(layout, placed, tops, loose, 1)
    soon = playable_after(layout, placed, tops, loose, 3)
    late = playable_after(layout, placed, tops, loose, 7)
    by_near_cards = playable_after(layout, placed, tops, near | reserve, 4)
    # Lost cards are left out for speed, and so are stock cards that could not soon be played.
    cards = ALL_CARDS & ~placed & ~lost & (soon | ~unseen if blind else ALL_CARDS)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        _add_card(layout, placed, card, obstacles, description)
        ease = (at_once >> card & 1) + (next_round >> card & 1)
        ease += (soon >> card & 1) + (late >> card & 1)
        ease = 2 * ease + (by_near_cards >> card & 1)
        add(description, _EASE + place_of(description, card) * _EASES + ease)
    for suit in range(4):
        _add_suit(position, suit, obstacles, description)
    _add_counts(layout, position, turning, description)
