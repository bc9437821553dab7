"""The search itself: always expand the position that looks nearest to a win."""

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import flow, positions
from casino_sim.solitaire.engine.bits import ALL_CARDS, count
from casino_sim.solitaire.engine.compiled import kernel, kernel_apart
from casino_sim.solitaire.engine.state import (
    PLAYING,
    TURN,
    UNLIMITED,
    WASTE,
    Buffer,
    CardTable,
    Layout,
    Position,
    card_of,
    source_of,
)
from casino_sim.solitaire.search import steps
from casino_sim.solitaire.search.ceiling import ceiling
from casino_sim.solitaire.search.tree import NONE, Tree, add_step, dequeue, enqueue, trace

FOUND_WIN, EXHAUSTED, OUT_OF_BUDGET = range(3)
_ALL_PASSES_SPENT = 40


@kernel
def distance(layout: Layout, position: Position) -> int:
    """Say how far a win looks. A talon card counts less than one on a pile, which may block it."""
    talon = count(position.talon)
    tableau = DECK_SIZE - count(position.placed) - talon - position.reserve
    total = 5 * position.reserve + talon + 2 * tableau
    total += 3 * count(positions.face_down_of(layout, position))
    if layout.passes != UNLIMITED:  # Turning spends the passes that a win will need.
        spent = position.redeals * layout.talon_size + position.cursor
        total += _ALL_PASSES_SPENT * spent // (layout.passes * layout.talon_size)
    return int(total)


@kernel
def expand(layout: Layout, tree: Tree, nodes: Buffer, slots: Buffer, parent: int) -> None:
    for index in range(steps.list_steps(layout, nodes[parent].position, True, tree.steps)):
        if add_step(layout, tree, nodes, slots, parent, tree.steps[index]):
            child = tree.size - 1
            enqueue(tree, nodes, child, distance(layout, nodes[child].position))


@kernel_apart
def advance(
    layout: Layout, tree: Tree, nodes: Buffer, slots: Buffer, limit: int, win_only: bool
) -> int:
    """Search until the tree has `limit` nodes. A later call with a higher limit goes on."""
    while tree.size < limit:
        if nodes[tree.best].position.placed == ALL_CARDS:
            return FOUND_WIN
        parent = dequeue(tree, nodes)
        if parent == NONE:
            return EXHAUSTED
        to_beat = DECK_SIZE - 1 if win_only else count(nodes[tree.best].position.placed)
        if ceiling(layout, nodes[parent].position) > to_beat:
            expand(layout, tree, nodes, slots, parent)
    return FOUND_WIN if nodes[tree.best].position.placed == ALL_CARDS else OUT_OF_BUDGET


@kernel
def play_step(table: CardTable, step: int) -> None:
    """Make the real moves that a step stands for."""
    game = table.game
    if source_of(step) == WASTE:
        card = 1 << card_of(step)
        while game.ending == PLAYING and positions.waste_top(game.layout, game.position) != card:
            flow.make_move(table, TURN)
    splits = steps.splits_pile(game.position, step)
    if game.ending == PLAYING:
        flow.make_move(table, step)
    if splits and game.ending == PLAYING:
        flow.make_move(table, steps.send_up(game.position, source_of(step)))


@kernel
def play_line(table: CardTable, tree: Tree, nodes: Buffer, node: int) -> None:
    """Make the real moves that lead from the root to a node."""
    for index in range(trace(tree, nodes, node) - 1, -1, -1):
        play_step(table, int(tree.line[index]))
