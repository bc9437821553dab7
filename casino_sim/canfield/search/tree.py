"""The positions that a search has reached: a table to spot repeats, and a queue by priority."""

from typing import TypeAlias

import numpy as np

from casino_sim.canfield.engine.bits import count
from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.splitmix import mix
from casino_sim.canfield.engine.state import (
    MAX_LEGAL_MOVES,
    POSITION,
    UNLIMITED,
    Buffer,
    Layout,
    Position,
)
from casino_sim.canfield.rules import MAX_PILES
from casino_sim.canfield.search.steps import stops_from, take_step, waste_size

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

_NODE_BITS = (1 << 32) - 1  # A slot holds a node's number below the top half of its hash.
_FIRST_SLOTS = 2048
_GROWTH = 4
_SCATTER = np.uint64(0x1E3779B97F4A7C15)  # Any large odd number would do.


def allocate(budget: int) -> tuple[Buffer, Buffer, Buffer]:
    """A tree, its nodes and its table. Memory is not touched until the search needs it."""
    room = budget + MAX_LEGAL_MOVES  # The last expansion may overshoot.
    slots = _FIRST_SLOTS
    while 2 * slots < 3 * room:
        slots *= _GROWTH
    return np.zeros(1, TREE), np.zeros(room, NODE), np.zeros(slots, np.int64)


@kernel
def _clear_slots(tree: Tree, slots: Buffer, size: int) -> None:
    for slot in range(size):
        slots[slot] = 0
    tree.slot_mask = size - 1


@kernel
def plant(tree: Tree, nodes: Buffer, slots: Buffer, position: Position) -> None:
    """Start afresh from a position."""
    _clear_slots(tree, slots, _FIRST_SLOTS)
    for priority in range(tree.first_priority, tree.last_priority + 1):
        tree.queues[priority] = NONE
    tree.first_priority = PRIORITIES
    tree.last_priority = 0
    nodes[ROOT].position = position
    tree.best = ROOT
    tree.size = ROOT + 1
    enqueue(tree, nodes, ROOT, 0)


@kernel
def enqueue(tree: Tree, nodes: Buffer, node: int, priority: int) -> None:
    nodes[node].next_in_queue = tree.queues[priority]
    tree.queues[priority] = node
    tree.first_priority = min(tree.first_priority, priority)
    tree.last_priority = max(tree.last_priority, priority)


@kernel
def dequeue(tree: Tree, nodes: Buffer) -> int:
    """The newest node of the lowest priority, or NONE."""
    while tree.first_priority <= tree.last_priority:
        node: int = tree.queues[tree.first_priority]
        if node != NONE:
            tree.queues[tree.first_priority] = nodes[node].next_in_queue
            return node
        tree.first_priority += 1
    return NONE


@kernel
def _board_hash(position: Position) -> int:
    """The same for every order of the piles, and wherever the cursor is."""
    # Unsigned, since the compiler takes it that signed numbers never overflow.
    total = np.uint64(position.talon << 5 | position.reserve)
    for index in range(MAX_PILES):  # Unused piles are empty, and a fixed loop is unrolled.
        product = np.uint64(position.piles[index]) * _SCATTER
        total += product ^ product >> np.uint64(29)
    return int(np.int64(mix(total)))


@kernel
def _covers(layout: Layout, old: Position, new: Position) -> bool:
    """Whether `old` can do all that `new` can.

    No rule tells piles apart by number, so their order is ignored. With the same cards in the
    same places, `old` covers `new` if turning alone gets it there in no more passes.
    """
    if old.talon != new.talon or old.placed != new.placed or old.reserve != new.reserve:
        return False
    for index in range(layout.piles):
        if old.piles[index] == new.piles[index]:
            continue
        found = new.piles[index] == 0
        for other in range(MAX_PILES):
            found |= old.piles[other] == new.piles[index]
        if not found:
            return False
    talon = count(old.talon)
    stops = stops_from(layout, waste_size(layout, old), talon) if old.redeals <= new.redeals else 0
    if layout.passes == UNLIMITED or old.redeals < new.redeals:
        stops |= stops_from(layout, 0, talon)
    return bool(stops >> waste_size(layout, new) & 1)


@kernel
def _grow_slots(tree: Tree, nodes: Buffer, slots: Buffer) -> None:
    """The table starts small, so that short searches stay in the processor's cache."""
    _clear_slots(tree, slots, _GROWTH * (tree.slot_mask + 1))
    for node in range(ROOT, tree.size):
        key = _board_hash(nodes[node].position)
        slot = key & tree.slot_mask
        while slots[slot]:
            slot = (slot + 1) & tree.slot_mask
        slots[slot] = key & ~_NODE_BITS | node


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
    key = _board_hash(position)
    tag = key & ~_NODE_BITS
    slot = key & tree.slot_mask
    while slots[slot]:
        if slots[slot] & ~_NODE_BITS == tag and _covers(
            layout, nodes[slots[slot] & _NODE_BITS].position, position
        ):
            return False
        slot = (slot + 1) & tree.slot_mask
    slots[slot] = tag | tree.size
    if count(position.placed) > count(nodes[tree.best].position.placed):
        tree.best = tree.size
    tree.size += 1
    if 3 * tree.size > 2 * (tree.slot_mask + 1):
        _grow_slots(tree, nodes, slots)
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
