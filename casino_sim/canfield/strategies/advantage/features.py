"""What the network is told of a position: a list of the features that it has.

No feature names a suit or a pile, so what is learned of one holds for all. Most describe one
card, by where it lies and where the cards lie that it depends on.
"""

import itertools
from typing import TypeAlias

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine import positions, sight
from casino_sim.canfield.engine.bits import ALL_CARDS, CLUBS, ONE_RANK, count, highest, lowest
from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.state import (
    ANY_SUIT,
    IN_SUIT,
    UNLIMITED,
    Buffer,
    GameState,
    Layout,
    Position,
)
from casino_sim.canfield.rules import MAX_DRAW, MAX_PILES, MAX_RESERVE
from casino_sim.canfield.search.steps import stops_from, waste_size

# Where a card lies. UNSEEN is in the stock or the reserve; HIDDEN is known to be in the reserve.
# AT_HAND to BURIED say how hard a talon card is to get at.
_PLACES = 14
(
    _PLACED, _ALONE, _TOP, _BOTTOM, _MIDDLE, _RESERVE_TOP, _UNSEEN, _HIDDEN,
    _AT_HAND, _NEAR, _COMING, _NEXT_PASS, _FAR, _BURIED,
) = range(_PLACES)  # fmt: skip

# For each place, how soon a card there could be used, and how soon it could want a holder.
_GRADES = 8
_READINESS = np.array([7, 0, 0, 6, 6, 1, 4, 4, 2, 3, 3, 5, 5, 7], np.uint8)
_NEED = np.array([7, 1, 6, 1, 6, 0, 4, 4, 2, 3, 3, 5, 5, 7], np.uint8)
# A talon card's place: by how easily it is shifted into reach, or by its depth in the waste.
_BY_SHIFTS = np.array([_BURIED, _FAR, _COMING, _NEAR, _AT_HAND], np.uint8)
_BY_DEPTH = np.array([_AT_HAND, _NEAR, _FAR, _FAR], np.uint8)

_MARGIN = 4  # `places` has a rank beyond each end of the deck, whose cards count as placed.
_RANKS = 13
_OBSTACLES = 4
_EASES = 10
_NEXT_CARDS = 3
_PASSES_LEFT = 4
_PASSES_TO_SPARE = 30  # With more than these, turning is taken to cost nothing.

# Each kind of feature has a block of numbers. These are the blocks' starts, and their end.
(
    _HEIGHT, _HOLDERS, _FOLLOWERS, _EASE, _SUIT, _FOUNDATION, _PILE, _RESERVE, _STOCK, _TALON,
    _PASS, _PILES, _DRAW, _BUILD, _SPACES, FEATURES,
) = itertools.accumulate(
    [
        _PLACES * _RANKS * _OBSTACLES,
        _PLACES * _GRADES**2,
        _PLACES * _GRADES**2,
        _PLACES * _EASES,
        _GRADES**_NEXT_CARDS,
        (_RANKS + 1) ** 2,
        _RANKS**2 + 1,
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

DESCRIPTION = np.dtype(
    [("size", "u4"), ("features", "u2", 5 * DECK_SIZE), ("places", "u1", DECK_SIZE + 2 * _MARGIN)],
    align=True,
)
Description: TypeAlias = Buffer


@kernel
def has_passes_to_spare(layout: Layout) -> bool:
    return bool(layout.passes == UNLIMITED or layout.passes > _PASSES_TO_SPARE)


@kernel
def _add(description: Description, feature: int) -> None:
    description.features[description.size] = feature
    description.size += 1


@kernel
def _put(description: Description, card: int, place: int) -> None:
    # An unsigned index spares Numba a test for a negative one.
    description.places[np.uint64(card + _MARGIN)] = place


@kernel
def _place_of(description: Description, card: int) -> int:
    return int(description.places[np.uint64(card + _MARGIN)])


@kernel
def _mark(description: Description, cards: int, place: int) -> None:
    while cards:
        _put(description, lowest(cards), place)
        cards &= cards - 1


@kernel
def _add_piles(layout: Layout, position: Position, description: Description) -> None:
    """Mark the piles' cards, and add the ranks of each pile's ends."""
    for index in range(layout.piles):
        pile = position.piles[index]
        if not pile:
            _add(description, _PILE + _RANKS**2)
            continue
        _mark(description, pile, _MIDDLE)
        _put(description, highest(pile), _BOTTOM)
        _put(description, lowest(pile), _TOP if pile & (pile - 1) else _ALONE)
        _add(description, _PILE + (highest(pile) >> 2) * _RANKS + (lowest(pile) >> 2))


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
            _put(description, card, _BY_SHIFTS[max(ease, 4 * is_stop)])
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
    _mark(description, waste, _NEXT_PASS if positions.may_redeal(layout, position) else _BURIED)
    depth = int(turning)
    slot = int(position.cursor)
    near = 0
    while depth < len(_BY_DEPTH) and near != waste:
        slot -= 1
        card = layout.talon[slot]
        if waste >> card & 1:
            _put(description, card, _BY_DEPTH[depth])
            near |= 1 << card
            depth += 1
    stops = stops_from(layout, 0, count(position.talon ^ waste))
    number = 0
    waiting = waste ^ near
    for slot in range(position.cursor, view.slots_seen):
        card = layout.talon[slot]
        if position.talon >> card & 1:
            number += 1
            _put(description, card, _COMING if stops >> number & 1 else _FAR)
            waiting |= position.talon & layout.before[slot] & 1 << card + 4
    return near, waiting


@kernel
def _playable_after(layout: Layout, placed: int, tops: int, loose: int, rounds: int) -> int:
    """What could be played after rounds of playing loose cards, if none got in another's way."""
    for _ in range(rounds):
        placed |= (placed << 4 | ONE_RANK) & (loose | tops)
        tops |= positions.fitting_on(layout, tops) & loose
    return placed << 4 | ONE_RANK | positions.fitting_on(layout, tops)


@kernel
def _grade(grades: Buffer, description: Description, card: int) -> int:
    return int(grades[np.uint64(_place_of(description, card))])


@kernel
def _partner_grades(layout: Layout, grades: Buffer, description: Description, card: int) -> int:
    """The grades of two cards of this one's rank that its suit builds with, the better first."""
    if layout.build == IN_SUIT:
        return _grade(grades, description, card) * _GRADES + _GRADES - 1
    first = _grade(grades, description, card ^ 1)
    second = _grade(grades, description, card ^ 2)
    if layout.build == ANY_SUIT:
        first = min(first, _grade(grades, description, card))
        second = min(second, _grade(grades, description, card ^ 3))
    return min(first, second) * _GRADES + max(first, second)


@kernel
def _add_card(
    layout: Layout, placed: int, card: int, obstacles: int, description: Description
) -> None:
    """Its way up to its foundation, the cards that could hold it, and those that it could hold."""
    place = _place_of(description, card)
    way_up = CLUBS << (card & 3) & (1 << card) - 1 & ~placed
    in_the_way = min(count(way_up & obstacles), _OBSTACLES - 1)
    holders = _partner_grades(layout, _READINESS, description, card + 4)
    followers = _partner_grades(layout, _NEED, description, card - 4)
    _add(description, _HEIGHT + (place * _RANKS + count(way_up)) * _OBSTACLES + in_the_way)
    _add(description, _HOLDERS + place * _GRADES**2 + holders)
    _add(description, _FOLLOWERS + place * _GRADES**2 + followers)


@kernel
def _add_suit(position: Position, suit: int, obstacles: int, description: Description) -> None:
    """How far its foundation is, how ready the next cards are, and how far off an obstacle is."""
    cards = CLUBS << suit
    placed = count(position.placed & cards)
    next_cards = 0
    for rank in range(placed, placed + _NEXT_CARDS):
        card = 4 * min(rank, _RANKS) + suit
        next_cards = next_cards * _GRADES + _grade(_READINESS, description, card)
    clear_run = (lowest(obstacles & cards | 1 << DECK_SIZE) >> 2) - placed
    _add(description, _SUIT + next_cards)
    _add(description, _FOUNDATION + placed * (_RANKS + 1) + clear_run)


@kernel
def _add_counts(
    layout: Layout, position: Position, turning: bool, description: Description
) -> None:
    passes_left = _PASSES_LEFT if has_passes_to_spare(layout) else layout.passes - position.redeals
    stock = 0 if has_passes_to_spare(layout) else count(positions.stock_of(layout, position))
    _add(description, _RESERVE + position.reserve)
    _add(description, _STOCK + stock)
    _add(description, _TALON + count(position.talon))
    _add(description, _PASS + 2 * (min(passes_left, _PASSES_LEFT) - 1) + turning)
    _add(description, _PILES + layout.piles - 1)
    _add(description, _DRAW + layout.draw - 1)
    _add(description, _BUILD + 2 * layout.build + layout.any_run)
    _add(description, _SPACES + 2 * layout.table_fills + layout.runs_to_spaces)


@kernel
def describe(view: GameState, position: Position, turning: bool, description: Description) -> None:
    """Describe a position planned from `view`, before the turn or the card that it uncovers."""
    layout = view.layout
    placed = position.placed
    blind = sight.stock_is_unseen(view)
    description.size = 0
    for card in range(DECK_SIZE):
        _put(description, card, _UNSEEN if blind else _HIDDEN)
    _mark(description, placed, _PLACED)
    reserve = 0
    if position.reserve == view.position.reserve:
        reserve = positions.reserve_top(layout, position)
    _mark(description, reserve, _RESERVE_TOP)
    _add_piles(layout, position, description)
    tops = positions.tops_of(position)
    at_once = _playable_after(layout, placed, tops, 0, 0)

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
    next_round = _playable_after(layout, placed, tops, loose, 1)
    soon = _playable_after(layout, placed, tops, loose, 3)
    late = _playable_after(layout, placed, tops, loose, 7)
    by_near_cards = _playable_after(layout, placed, tops, near | reserve, 4)
    # Lost cards are left out for speed, and so are stock cards that could not soon be played.
    cards = ALL_CARDS & ~placed & ~lost & (soon | ~unseen if blind else ALL_CARDS)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        _add_card(layout, placed, card, obstacles, description)
        ease = (at_once >> card & 1) + (next_round >> card & 1)
        ease += (soon >> card & 1) + (late >> card & 1)
        ease = 2 * ease + (by_near_cards >> card & 1)
        _add(description, _EASE + _place_of(description, card) * _EASES + ease)
    for suit in range(4):
        _add_suit(position, suit, obstacles, description)
    _add_counts(layout, position, turning, description)
