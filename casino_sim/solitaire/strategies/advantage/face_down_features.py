"""What the network is told of a position with cards face down."""

import itertools

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import positions, sight
from casino_sim.solitaire.engine.bits import ALL_CARDS, CLUBS, count, lowest
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import ALTERNATE, GameState, Layout, Position
from casino_sim.solitaire.rules import MAX_DRAW, MAX_PILES
from casino_sim.solitaire.search.steps import waste_size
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

# A card on a pile has a role and a cover. SHARED is for two cards of one rank and colour, of which
# one is bare: either can be freed by moving a run across.
_ROLES = 3
_LID, _BOTTOM, _UPPER = range(_ROLES)
_COVERS = 3
_BARE, _SHARED, _COVERED = range(_COVERS)
# A talon card is so hard to get at in this pass, and so hard in the next.
_REACHES = 4
_SHOWS, _EASY, _HARD, _LOST = range(_REACHES)

_PLACED, _UNSEEN, _FACE_DOWN, _ON_PILE = range(4)  # UNSEEN may be in the stock, or face down.
_IN_TALON = _ON_PILE + _ROLES * _COVERS
_PLACES = _IN_TALON + _REACHES**2

# For each place, how soon a card there could be used, and how soon it could want a holder.
_BY_REACH = [(2, 3, 5, 7)[min(pair)] for pair in itertools.product(range(_REACHES), repeat=2)]
_READINESS = np.array([7, 4, 4, *[0, 1, 6] * 3, *_BY_REACH], np.uint8)
_NEED = np.array([7, 4, 4, *[0] * 3, *[1] * 3, *[6] * 3, *_BY_REACH], np.uint8)

_OBSTACLES = 4
_EASES = 5
_DEPTHS = 8
_FEW = 3  # A count of this kind is none, one, or more.
_PASSES_LEFT = 4
_TURNS, _UNCOVERS, _RESTS = range(3)  # How a line ends.

# Each kind of feature has a block of numbers. These are the blocks' starts, and their end.
(
    _HEIGHT, _HOLDERS, _FOLLOWERS, _EASE, _LID_HOLDERS, _LID_HEIGHT, _LID_EASE, _THIS_PASS,
    _NEXT_PASS, _SUIT, _TO_HARD, _TO_UNSEEN, _KINGS, _HIDDEN, _STOCK, _TALON, _UNCOVERED, _PILES,
    _DRAW, _BUILD, _SPACES, FEATURES,
) = itertools.accumulate(
    [
        _PLACES * RANKS * _OBSTACLES,
        _PLACES * GRADES**2,
        _PLACES * GRADES**2,
        _PLACES * _EASES * RANKS,
        _DEPTHS * GRADES**2,
        _DEPTHS * RANKS * _OBSTACLES,
        _DEPTHS * _EASES * RANKS,
        2 * 2 * _DEPTHS * _FEW * _EASES,
        _PASSES_LEFT * 2 * _FEW**3 * _EASES,
        GRADES**NEXT_CARDS,
        (RANKS + 1) ** 2,
        (RANKS + 1) ** 2,
        _FEW**5,
        DECK_SIZE,
        _PASSES_LEFT * 3 * DECK_SIZE,
        DECK_SIZE,
        _DEPTHS,
        MAX_PILES,
        MAX_DRAW,
        3 * 2,
        2 * 2,
    ],
    initial=0,
)  # fmt: skip

Eases = tuple[int, int, int, int]  # The cards that could be played at once, and ever less soon.


@kernel
def _few(number: int) -> int:
    return min(number, _FEW - 1)


@kernel
def _ease_of(eases: Eases, card: int) -> int:
    at_once, next_round, soon, late = eases
    return (
        (at_once >> card & 1) + (next_round >> card & 1) + (soon >> card & 1) + (late >> card & 1)
    )


@kernel
def _twins(cards: int) -> int:
    """Return, for each card, the other of its rank and colour."""
    return (
        (cards & CLUBS) << 3
        | cards >> 3 & CLUBS
        | (cards & CLUBS << 1) << 1
        | (cards & CLUBS << 2) >> 1
    )


@kernel
def _mark_piles(layout: Layout, position: Position, cards: int, description: Description) -> None:
    tops = positions.tops_of(position) & cards
    bottoms = positions.bottoms_of(position)
    lids = positions.lids_of(layout, position)
    shared = 0
    if layout.holders_alike and layout.build == ALTERNATE:
        shared = cards & _twins(cards) & (tops ^ _twins(tops))
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        role = _UPPER - (bottoms >> card & 1) - (lids >> card & 1)
        cover = _SHARED if shared >> card & 1 else _BARE if tops >> card & 1 else _COVERED
        put(description, card, _ON_PILE + role * _COVERS + cover)


@kernel
def _reach(above: int, blocking: int) -> int:
    """Say how hard a card is to get at, from the cards on it and those that cannot soon leave."""
    if not above:
        return _SHOWS
    if not blocking and above < _DEPTHS // 2:
        return _EASY
    return _HARD if blocking < _FEW else _LOST


@kernel
def _passes_left(layout: Layout, position: Position) -> int:
    """Count the passes after this one, with a number of its own for passes to spare."""
    if has_passes_to_spare(layout):
        return _PASSES_LEFT - 1
    return int(min(layout.passes - position.redeals - 1, _PASSES_LEFT - 2))


@kernel
def _add_talon(
    view: GameState, position: Position, turning: bool, eases: Eases, description: Description
) -> tuple[int, int]:
    """Mark and add the talon cards seen. Return those that are hard to get at, and those lost."""
    layout = view.layout
    seen = position.talon & layout.before[view.slots_seen]
    size = count(position.talon)
    waste = waste_size(layout, position)
    shown = min(waste + layout.draw * turning, size)
    passes = _passes_left(layout, position)
    number = stubborn = 0  # A bit for each card that cannot soon be played, in the talon's order.
    for slot in range(view.slots_seen):
        card = layout.talon[slot]
        stubborn |= ((seen & ~eases[1]) >> card & 1) << number
        number += seen >> card & 1
    number = shifts = hard = lost = 0
    this_stop = shown
    next_stop = 0
    for slot in range(view.slots_seen):
        card = layout.talon[slot]
        if not seen >> card & 1:
            continue
        number += 1
        if number > this_stop:
            this_stop = min(this_stop + layout.draw, size)
        if number > next_stop:
            next_stop = min(next_stop + layout.draw, size)
        ease = _ease_of(eases, card)
        zone = int(number > waste)
        above = this_stop - number
        blocking = count((stubborn & (1 << this_stop) - 1) >> number)
        now = _reach(above, blocking)
        kind = ((passes > 0) * 2 + zone) * _DEPTHS + min(above, _DEPTHS - 1)
        add(description, _THIS_PASS + (kind * _FEW + _few(blocking)) * _EASES + ease)
        later = _LOST
        if passes:
            above = next_stop - number
            blocking = count((stubborn & (1 << next_stop) - 1) >> number)
            later = _reach(above, blocking if shifts < above else 0)
            kind = ((passes * 2 + zone) * _FEW + _few(above)) * _FEW + _few(blocking)
            add(description, _NEXT_PASS + (kind * _FEW + _few(shifts)) * _EASES + ease)
        put(description, card, _IN_TALON + now * _REACHES + later)
        reach = min(now, later)
        shifts += (reach == _SHOWS) & eases[0] >> card
        hard |= (reach >= _HARD) << card
        lost |= (reach == _LOST) << card
    return hard, lost


@kernel
def _add_card(
    layout: Layout,
    card: int,
    height: int,
    ease: int,
    depth: int,
    description: Description,
) -> None:
    """Add its way up and the cards that it could be built with, and again if it is a lid."""
    place = place_of(description, card)
    holders = partner_grades(layout, _READINESS, description, card + 4)
    followers = partner_grades(layout, _NEED, description, card - 4)
    ease_and_rank = ease * RANKS + (card >> 2)
    add(description, _HEIGHT + place * RANKS * _OBSTACLES + height)
    add(description, _HOLDERS + place * GRADES**2 + holders)
    add(description, _FOLLOWERS + place * GRADES**2 + followers)
    add(description, _EASE + place * _EASES * RANKS + ease_and_rank)
    if depth:
        add(description, _LID_HEIGHT + depth * RANKS * _OBSTACLES + height)
        add(description, _LID_HOLDERS + depth * GRADES**2 + holders)
        add(description, _LID_EASE + depth * _EASES * RANKS + ease_and_rank)


@kernel
def _add_suit(placed: int, suit: int, hard: int, unseen: int, description: Description) -> None:
    """Add how ready its next cards are, and how far it can go before a hard or an unseen one."""
    cards = CLUBS << suit
    height = count(placed & cards)
    add(description, _SUIT + next_grades(_READINESS, description, suit, height))
    row = height * (RANKS + 1)
    add(description, _TO_HARD + row + (lowest(hard & cards | 1 << DECK_SIZE) >> 2))
    add(description, _TO_UNSEEN + row + (lowest(unseen & cards | 1 << DECK_SIZE) >> 2))


@kernel
def _add_counts(layout: Layout, position: Position, ending: int, description: Description) -> None:
    stock = count(positions.stock_of(layout, position))
    add(description, _HIDDEN + count(positions.face_down_of(layout, position)))
    add(description, _STOCK + (_passes_left(layout, position) * 3 + ending) * DECK_SIZE + stock)
    add(description, _TALON + count(position.talon))
    add(description, _PILES + layout.piles - 1)
    add(description, _DRAW + layout.draw - 1)
    add(description, _BUILD + 2 * layout.build + layout.any_run)
    add(description, _SPACES + 2 * layout.kings_only + layout.runs_to_spaces)


@kernel
def describe(view: GameState, position: Position, turning: bool, description: Description) -> None:
    """Describe a position planned from `view`, before the turn or the card that it uncovers."""
    layout = view.layout
    placed = position.placed
    blind = sight.stock_is_unseen(view)
    face_down = positions.face_down_of(layout, view.position)
    talon = position.talon & layout.before[view.slots_seen]
    unseen = face_down | position.talon ^ talon
    tableau = positions.tableau_of(position) & ~face_down
    uncovered = positions.tableau_of(position) ^ tableau
    description.size = 0
    for card in range(DECK_SIZE):
        put(description, card, _UNSEEN if blind else _FACE_DOWN)
    mark(description, placed, _PLACED)
    _mark_piles(layout, position, tableau, description)

    spaces = layout.piles - count(positions.tops_of(position))
    entering = layout.space_takes if spaces else 0
    tops = positions.tops_of(position) & tableau
    loose = talon
    if not positions.may_redeal(layout, position):  # Of the waste, only the top is much use.
        loose &= ~layout.before[max(position.cursor - _FEW, 0)]
    opened = tops | entering & loose
    eases = (
        playable_after(layout, placed, tops, 0, 0) | entering,
        playable_after(layout, placed, opened, loose, 1) | entering,
        playable_after(layout, placed, opened, loose, 3) | entering,
        playable_after(layout, placed, opened, loose | unseen, 1) | entering,
    )
    hard, lost = _add_talon(view, position, turning, eases, description)
    obstacles = hard if blind else hard | unseen

    # For speed, cards are left out that are lost, or unseen and of no use for some time.
    cards = ALL_CARDS & ~(placed | lost | unseen & ~(eases[2] | eases[3]))
    lids = positions.lids_of(layout, position) & tableau
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        way_up = CLUBS << (card & 3) & (1 << card) - 1 & ~placed
        height = count(way_up) * _OBSTACLES + min(count(way_up & obstacles), _OBSTACLES - 1)
        depth = 0
        if lids >> card & 1:
            depth = count(
                face_down & layout.under[lowest(positions.piles_with(position, 1 << card))]
            )
        _add_card(layout, card, height, _ease_of(eases, card), depth, description)
    for suit in range(4):
        _add_suit(placed, suit, hard, unseen, description)

    kings = layout.space_takes
    freeable = positions.bottoms_of(position) & tableau & ~(lids | kings)
    wanting = (_few(count(lids & kings)) * _FEW + _few(count(unseen & kings))) * _FEW
    wanting += _few(count(talon & ~hard & kings))
    add(description, _KINGS + (wanting * _FEW + _few(spaces)) * _FEW + _few(count(freeable)))
    if uncovered:
        pile = lowest(positions.piles_with(position, uncovered))
        add(description, _UNCOVERED + count(face_down & layout.under[pile]))
    _add_counts(
        layout, position, _UNCOVERS if uncovered else _TURNS if turning else _RESTS, description
    )
