"""Proof that a position is a dead end, by searching a relaxed game to its end.

The real search is large because the order of taking talon cards decides which others show. In
the relaxed game a few talon cards stay stacked as the waste, and the rest, the hand, may be
played at any time. Every real line is a line of it, so what it cannot place, no real line can.

It is small because a card in the hand loses nothing by waiting there. So one goes up only just
before a higher card of its suit from elsewhere, and is built only as a link in a chain that at
once takes a card from elsewhere. A chain starts in a space only if that needs a king: otherwise
the card takes the space itself, as here any may that gains by it. For the rest, the moves and their
arguments are those of steps.py.
"""

from typing import TypeAlias

import numpy as np

from casino_sim.solitaire.engine import positions
from casino_sim.solitaire.engine.bits import CLUBS, count, lowest, seldom
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    MAX_LEGAL_MOVES,
    POSITION,
    RESERVE,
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
from casino_sim.solitaire.search import steps, tree
from casino_sim.solitaire.search.ceiling import ceiling_with_hand

# One position on the path of a depth-first search.
_FRAME = np.dtype(
    [
        ("position", POSITION),
        ("slot", "i8"),  # Its place in the memo, or _MID_CHAIN.
        ("tried", "i8"),
        ("size", "i8"),
        ("steps", "i4", MAX_LEGAL_MOVES),
    ],
    align=True,
)
_PROVER = np.dtype(
    [
        ("search", "i4"),  # Counts searches, so that the memo never needs clearing.
        ("slot_mask", "i8"),
        ("stored", "i8"),
        ("fuel", "i8"),  # How many more steps may be tried.
        ("recalled", POSITION),
        ("takes", "i8", MAX_PILES),  # The cards that each pile can take, through chains.
        ("frames", _FRAME, tree.MAX_LINE),
    ],
    align=True,
)
Prover: TypeAlias = Buffer

_DEAD, _ALIVE, _OPEN = range(3)
_BEATS_NOTHING = -1
_MID_CHAIN = -1
_LINK_SHIFT = 16  # A step is a move, below any card that must first go from the hand to its pile.
_MOVE_MASK = (1 << _LINK_SHIFT) - 1

_FIRST_MEMO = 1 << 10  # It starts small, so that short searches stay in the processor's cache.
_LARGEST_MEMO = 1 << 18
# Where the relaxed game is itself large, fuel bounds the time wasted: it is earned back slowly by
# positions that the real search takes up, and faster by proofs.
_MOST_FUEL = 500_000
_FUEL_A_POSITION = 4
_FUEL_A_PROOF = 32


def allocate(packed: Buffer) -> tuple[Buffer, Buffer]:
    """Make a prover, and its memo of positions that it has judged."""
    judged = np.dtype([("packed", packed), ("search", "i4"), ("beats", "i4")])
    return np.zeros(1, _PROVER), np.zeros(_LARGEST_MEMO, judged)


@kernel
def forget(prover: Prover) -> None:
    """Call this for a new deal, and whenever the number of cards to beat falls."""
    prover.search += 1
    prover.slot_mask = _FIRST_MEMO - 1
    prover.stored = 0
    prover.fuel = _MOST_FUEL


@kernel
def _relax(layout: Layout, position: Position) -> None:
    """Leave in the waste only cards that can never be played before the ones on them.

    In the last pass that is all of it. Otherwise it is the talon's first `draw` cards, which
    every pass turns together, unless the waste now ends among them.
    """
    waste = steps.waste_size(layout, position)
    if not waste or (waste > layout.draw and positions.may_redeal(layout, position)):
        position.cursor = 0
        positions.turn(layout, position)


@kernel
def _play_from_hand(position: Position, cards: int) -> None:
    position.talon &= ~cards
    position.placed |= cards


@kernel
def _make_safe_moves(layout: Layout, position: Position) -> None:
    """Here taking a talon card shifts no other, so every safe card goes up."""
    while True:
        if steps.waste_size(layout, position) <= 1:
            position.cursor = 0  # A card that covers nothing is as good as in the hand.
        safe = steps.safe_cards(layout, position)
        in_hand = safe & positions.stock_of(layout, position)
        if in_hand:
            _play_from_hand(position, in_hand)
            continue
        waste = safe & positions.waste_top(layout, position)
        forced = steps.forced_step(layout, position, safe)
        move = move_of(lowest(waste), WASTE, FOUNDATION) if waste else forced
        if move < 0:
            return
        positions.move_card(layout, position, move)


@kernel
def _placed_with(hand: int, position: Position) -> int:
    """Return the foundations, once they have taken all that they can from the hand."""
    placed: int = position.placed
    while positions.wanted_after(placed) & hand:
        placed |= positions.wanted_after(placed) & hand
    return placed


@kernel
def _move_to(position: Position, card: int, target: int) -> int:
    piles = positions.piles_with(position, 1 << card)
    loose = WASTE if position.talon >> card & 1 else RESERVE
    return move_of(card, lowest(piles) if piles else loose, target)


@kernel
def _add_step(frame: Buffer, step: int) -> None:
    frame.steps[frame.size] = step
    frame.size += 1


@kernel
def _first_links(layout: Layout, pile: int) -> int:
    """Return the cards that can start a chain on a pile."""
    if pile or not seldom(layout.kings_only):
        return positions.fitting_on(layout, positions.top_of(pile))
    return int(layout.space_takes)


@kernel
def _add_build(layout: Layout, frame: Buffer, move: int) -> None:
    """Append the move if it is legal now, and otherwise each choice of its chain's next link."""
    fitting = _first_links(layout, frame.position.piles[target_of(move)])
    if not fitting or fitting >> card_of(move) & 1:
        _add_step(frame, move)
        return
    links = fitting & positions.stock_of(layout, frame.position)
    while links:
        _add_step(frame, lowest(links) << _LINK_SHIFT | move)
        links &= links - 1


@kernel
def _list_steps(layout: Layout, prover: Prover, frame: Buffer, next_up: int) -> None:
    """Moves that open the reserve or the waste come first, since they end the search soonest."""
    position = frame.position
    hand = positions.stock_of(layout, position)
    loose = positions.reserve_top(layout, position) | positions.waste_top(layout, position)
    splitting = 0  # Cards that lead part of a pile, and so free one for its foundation.
    for index in range(layout.piles if layout.any_run else 0):
        pile = position.piles[index]
        splitting |= pile & positions.fitting_on(layout, pile & next_up)
    lids = positions.lids_of(layout, position) if seldom(layout.face_down) else 0
    entering = (loose | splitting | lids) & layout.space_takes
    has_space = False
    taken = 0
    for index in range(layout.piles):
        fitting = _first_links(layout, position.piles[index])
        takes = 0
        while fitting:
            takes |= fitting
            fitting = positions.fitting_on(layout, fitting & hand)
        if not position.piles[index]:
            takes = 0 if has_space else entering | takes & ~layout.space_takes
            has_space = True  # All spaces are alike.
        prover.takes[index] = takes
        taken |= takes
    going_up = (loose | positions.tops_of(position)) & next_up
    while going_up:
        _add_step(frame, _move_to(position, lowest(going_up), FOUNDATION))
        going_up &= going_up - 1
    for movers in (positions.bottoms_of(position), loose, splitting):
        cards = movers & taken
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            for target in range(layout.piles):
                if prover.takes[target] >> card & 1:
                    _add_build(layout, frame, _move_to(position, card, target))


@kernel
def _send_up(layout: Layout, position: Position, move: int) -> None:
    """Send a card up, after the lower ones of its suit from the hand."""
    card = card_of(move)
    _play_from_hand(position, CLUBS << (card & 3) & (1 << card) - 1)
    positions.move_card(layout, position, move)


@kernel
def _make_move(layout: Layout, position: Position, move: int) -> None:
    if target_of(move) == FOUNDATION:
        _send_up(layout, position, move)
        return
    splits = steps.splits_pile(position, move)
    positions.move_card(layout, position, move)
    if splits:
        _send_up(layout, position, steps.send_up(position, source_of(move)))


@kernel
def _judge(layout: Layout, prover: Prover, memo: Buffer, frame: Buffer, to_beat: int) -> int:
    """Judge a frame's position at sight, or else list its steps and return _OPEN."""
    position = frame.position
    _make_safe_moves(layout, position)
    if not (position.reserve or position.cursor or positions.face_down_of(layout, position)):
        return _ALIVE  # Piles descend, so the lowest card left is always free.
    frame.slot = (tree.board_hash(layout, position) ^ position.cursor) & prover.slot_mask
    known = memo[frame.slot]
    if known.search == prover.search and (known.beats == _BEATS_NOTHING or known.beats == to_beat):
        recalled = tree.unpack(known.packed, prover.recalled)
        if recalled.cursor == position.cursor and tree.same_board(layout, recalled, position):
            return _ALIVE if known.beats == to_beat else _DEAD
    hand = positions.stock_of(layout, position)
    placed = _placed_with(hand, position)
    if count(placed) > to_beat:
        return _ALIVE
    if ceiling_with_hand(layout, position, hand) > to_beat:
        _list_steps(layout, prover, frame, positions.wanted_after(placed))
    return _OPEN


@kernel
def _remember(prover: Prover, memo: Buffer, frame: Buffer, beats: int) -> None:
    if frame.slot == _MID_CHAIN:
        return
    known = memo[frame.slot]
    tree.pack(frame.position, known.packed)
    known.search = prover.search
    known.beats = beats
    prover.stored += 1
    if 4 * prover.stored > prover.slot_mask:
        prover.slot_mask = min(2 * prover.slot_mask + 1, _LARGEST_MEMO - 1)


@kernel
def is_dead_end(
    layout: Layout, position: Position, to_beat: int, prover: Prover, memo: Buffer
) -> bool:
    """Try to prove that no line from here ends with more than `to_beat` cards placed."""
    prover.fuel = min(prover.fuel + _FUEL_A_POSITION, _MOST_FUEL)
    frames = prover.frames
    frames[0].position = position
    _relax(layout, frames[0].position)
    depth = 0
    step = 0
    while prover.fuel:
        prover.fuel -= 1
        frame = frames[depth]
        frame.tried = 0
        frame.size = 0
        link = step >> _LINK_SHIFT
        if link:
            frame.position.talon ^= 1 << link
            frame.position.piles[target_of(step & _MOVE_MASK)] |= 1 << link
            frame.slot = _MID_CHAIN
            _add_build(layout, frame, step & _MOVE_MASK)
        else:
            if depth:
                _make_move(layout, frame.position, step)
            verdict = _judge(layout, prover, memo, frame, to_beat)
            if verdict == _ALIVE:
                for earlier in range(depth):
                    _remember(prover, memo, frames[earlier], to_beat)
                return False
            if verdict == _DEAD:
                depth -= 1
        while depth >= 0 and frames[depth].tried == frames[depth].size:
            _remember(prover, memo, frames[depth], _BEATS_NOTHING)
            depth -= 1
        if depth < 0:
            prover.fuel += _FUEL_A_PROOF
            return True
        frame = frames[depth]
        step = frame.steps[frame.tried]
        frame.tried += 1
        depth += 1
        frames[depth].position = frame.position
    return False
