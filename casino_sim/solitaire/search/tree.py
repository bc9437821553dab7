"""The positions that a search has reached: a table to spot repeats, and a queue by priority."""

from typing import TypeAlias

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.bits import ALL_CARDS, count, seldom
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.positions import bottoms_of, tableau_of
from casino_sim.solitaire.engine.splitmix import mix
from casino_sim.solitaire.engine.state import (
    MAX_LEGAL_MOVES,
    POSITION,
    UNLIMITED,
    Buffer,
    Layout,
    Position,
)
from casino_sim.solitaire.rules import MAX_PILES
from casino_sim.solitaire.search.steps import stops_from, take_step, waste_size

NODE = np.dtype(
    [("position", POSITION), ("parent", "i4"), ("step", "i4"), ("next_in_queue", "i4")], align=True
)
PRIORITIES = 512
MAX_LINE = 256
# Indexes are unsigned, which spares Numba a test for negative ones.
TREE = np.dtype(
    [
        ("size", "u4"),
        ("slot_mask", "u4"),
        ("first_priority", "i8"),
        ("last_priority", "i8"),
        ("best", "u4"),  # The node with most cards placed.
        ("queues", "u4", PRIORITIES),
        ("steps", "i2", MAX_LEGAL_MOVES),
        ("line", "i2", MAX_LINE),
    ],
    align=True,
)
Tree: TypeAlias = Buffer
NONE = 0  # Node 0 is never used, so that zeroed memory is empty.
ROOT = 1

_IN_RESERVE, _IN_TALON, _PLACED, _FIRST_PILE = range(4)  # Codes for where a card lies.
_SLOT_BITS = (1 << 32) - 1
_FIRST_SLOTS = 2048
_GROWTH = 4
_SCATTER = np.uint64(0x1E3779B97F4A7C15)  # Any large odd number would do.


def allocate(budget: int, node: Buffer = NODE) -> tuple[Buffer, Buffer, Buffer]:
    """Make a tree, its nodes and its table. Memory is not touched until the search needs it."""
    room = budget + MAX_LEGAL_MOVES  # The last expansion may overshoot.
    slots = _FIRST_SLOTS
    while 2 * slots < 3 * room:
        slots *= _GROWTH
    return np.zeros(1, TREE), np.zeros(room, node), np.zeros(slots, np.uint32)


@kernel
def _clear_slots(tree: Tree, slots: Buffer, size: int) -> None:
    for slot in range(size):
        slots[slot] = 0
    tree.slot_mask = size - 1


@kernel
def clear(tree: Tree, slots: Buffer) -> None:
    """Leave only the root, for the caller to fill and to queue."""
    _clear_slots(tree, slots, _FIRST_SLOTS)
    for priority in range(tree.first_priority, tree.last_priority + 1):
        tree.queues[priority] = NONE
    tree.first_priority = PRIORITIES
    tree.last_priority = 0
    tree.best = ROOT
    tree.size = ROOT + 1


@kernel
def plant(tree: Tree, nodes: Buffer, slots: Buffer, position: Position) -> None:
    """Start afresh from a position."""
    clear(tree, slots)
    nodes[ROOT].position = position
    enqueue(tree, nodes, ROOT, 0)


@kernel
def enqueue(tree: Tree, nodes: Buffer, node: int, priority: int) -> None:
    nodes[node].next_in_queue = tree.queues[priority]
    tree.queues[priority] = node
    tree.first_priority = min(tree.first_priority, priority)
    tree.last_priority = max(tree.last_priority, priority)


@kernel
def dequeue(tree: Tree, nodes: Buffer) -> int:
    """Take the newest node of the lowest priority, or NONE."""
    while tree.first_priority <= tree.last_priority:
        node: int = tree.queues[tree.first_priority]
        if node != NONE:
            tree.queues[tree.first_priority] = nodes[node].next_in_queue
            return node
        tree.first_priority += 1
    return NONE


def packed_type(piles: int) -> Buffer:
    """Return the type of a position in 24 bytes, or 32 with over five piles.

    Each card has a code for where it lies, and `planes[n]` is the cards whose code has bit n.
    """
    return np.dtype([("planes", "i8", 3 if _FIRST_PILE + piles <= 1 << 3 else 4)])


@kernel
def pack(position: Position, packed: Buffer) -> None:
    for bit in range(len(packed.planes)):
        plane = position.talon * (_IN_TALON >> bit & 1) | position.placed * (_PLACED >> bit & 1)
        for index in range(MAX_PILES):
            plane |= position.piles[index] * ((_FIRST_PILE + index) >> bit & 1)
        packed.planes[bit] = plane
    # The counts ride in the bits above the cards.
    packed.planes[0] |= position.cursor << DECK_SIZE
    packed.planes[1] |= position.reserve << DECK_SIZE
    packed.planes[2] |= position.redeals << DECK_SIZE


@kernel
def _cards_coded(packed: Buffer, code: int) -> int:
    cards = 0 if code >> len(packed.planes) else ALL_CARDS
    for bit in range(len(packed.planes)):
        cards &= packed.planes[bit] if code >> bit & 1 else ~packed.planes[bit]
    return cards


@kernel
def unpack(packed: Buffer, position: Position) -> Position:
    """Fill `position`, and return it."""
    for index in range(MAX_PILES):
        position.piles[index] = _cards_coded(packed, _FIRST_PILE + index)
    position.talon = _cards_coded(packed, _IN_TALON)
    position.placed = _cards_coded(packed, _PLACED)
    position.cursor = packed.planes[0] >> DECK_SIZE
    position.reserve = packed.planes[1] >> DECK_SIZE
    position.redeals = packed.planes[2] >> DECK_SIZE
    return position


@kernel
def board_hash(layout: Layout, position: Position) -> int:
    """Hash a position, alike for all that have the same board, wherever the cursor is."""
    # Unsigned, since the compiler takes it that signed numbers never overflow.
    total = np.uint64(position.talon << 5 | position.reserve)
    if seldom(layout.holders_alike):
        total += mix(tableau_of(position)) + np.uint64(bottoms_of(position)) * _SCATTER
        return int(np.int64(mix(total)))
    for index in range(MAX_PILES):  # Unused piles are empty, and a fixed loop is unrolled.
        product = np.uint64(position.piles[index]) * _SCATTER
        total += product ^ product >> np.uint64(29)
    return int(np.int64(mix(total)))


@kernel
def same_board(layout: Layout, old: Position, new: Position) -> bool:
    """Say whether the same cards lie in the same places, or in places that are as good.

    A pile's number matters only for the cards face down under it, and its bottom card tells that.

    Where any run may move, and never to a space, it does not matter which of its possible holders
    a run lies on. They take the same cards, and while one is bare any other can be freed by moving
    its run there. So it is enough to know the cards on the piles, and which are at the bottom.
    """
    if old.talon != new.talon or old.placed != new.placed or old.reserve != new.reserve:
        return False
    if seldom(layout.holders_alike):
        return tableau_of(old) == tableau_of(new) and bottoms_of(old) == bottoms_of(new)
    for index in range(layout.piles):
        if old.piles[index] == new.piles[index]:
            continue
        found = new.piles[index] == 0
        for other in range(MAX_PILES):
            found |= old.piles[other] == new.piles[index]
        if not found:
            return False
    return True


@kernel
def covers(layout: Layout, old: Position, new: Position) -> bool:
    """Say whether `old` can do all that `new` can: turning gets it there in no more passes."""
    if not same_board(layout, old, new):
        return False
    talon = count(old.talon)
    stops = stops_from(layout, waste_size(layout, old), talon) if old.redeals <= new.redeals else 0
    if layout.passes == UNLIMITED or old.redeals < new.redeals:
        stops |= stops_from(layout, 0, talon)
    return bool(stops >> waste_size(layout, new) & 1)


@kernel
def probe(tree: Tree, slots: Buffer, key: int, slot: int) -> tuple[int, int]:
    """Find the first node from this slot on that may have this hash, or NONE, and its slot.

    A slot holds a node's number in the bits of `slot_mask`, and part of its hash in the rest.
    """
    mask = int(tree.slot_mask)
    slot &= mask
    while slots[slot] and (slots[slot] ^ key) & _SLOT_BITS > mask:
        slot = (slot + 1) & mask
    return slots[slot] & mask, slot


@kernel
def enter(tree: Tree, slots: Buffer, key: int, slot: int, node: int) -> None:
    """Put a node in the first empty slot from this one on."""
    mask = int(tree.slot_mask)
    while slots[slot & mask]:
        slot += 1
    slots[slot & mask] = key & ~mask | node


@kernel
def grew(tree: Tree, slots: Buffer) -> bool:
    """Swap a crowded table for a larger, empty one. Small ones stay in the processor's cache."""
    crowded: bool = 3 * tree.size > 2 * (tree.slot_mask + 1)
    if crowded:
        _clear_slots(tree, slots, _GROWTH * (tree.slot_mask + 1))
    return crowded


@kernel
def add_step(
    layout: Layout, tree: Tree, nodes: Buffer, slots: Buffer, parent: int, step: int
) -> bool:
    """Add the node that a step leads to, unless an older one covers it."""
    child = nodes[tree.size]
    child.position = nodes[parent].position
    child.parent = parent
    child.step = step
    position = child.position
    take_step(layout, position, step)
    key = board_hash(layout, position)
    older, slot = probe(tree, slots, key, key)
    while older != NONE:
        if covers(layout, nodes[older].position, position):
            return False
        older, slot = probe(tree, slots, key, slot + 1)
    enter(tree, slots, key, slot, tree.size)
    if count(position.placed) > count(nodes[tree.best].position.placed):
        tree.best = tree.size
    tree.size += 1
    if grew(tree, slots):
        for node in range(ROOT, tree.size):
            key = board_hash(layout, nodes[node].position)
            enter(tree, slots, key, key, node)
    return True


@kernel
def trace(tree: Tree, nodes: Buffer, node: int) -> int:
    """Write the steps that led to a node into `tree.line`, last first, and return how many."""
    length = 0
    while node != ROOT:
        tree.line[length] = nodes[node].step
        length += 1
        node = nodes[node].parent
    return length
