"""The expert's candidates: lines of play that end when there is something new to see."""

from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.state import (
    FOUNDATION,
    TURN,
    UNLIMITED,
    Buffer,
    GameState,
    Layout,
    Position,
    target_of,
)
from casino_sim.canfield.search import steps, tree
from casino_sim.canfield.strategies.plain import turn_or_resign
from casino_sim.canfield.strategies.workspace import Workspace

# Short candidates come first, since each step that is not forced gives up some other choice.
_COST_OF_GOING_UP = 1
_COST_OF_BUILDING = 2


@kernel
def stock_is_unseen(view: GameState) -> bool:
    return bool(view.slots_seen < view.layout.talon_size)


@kernel
def goes_turn_by_turn(view: GameState) -> bool:
    """Whether each turn is a decision: it shows new cards, or spends a card's few chances."""
    layout = view.layout
    if stock_is_unseen(view):
        return True
    return bool(layout.passes != UNLIMITED and layout.draw == 1 and turn_or_resign(view) == TURN)


@kernel
def _is_forced(layout: Layout, position: Position) -> bool:
    return steps.forced_step(layout, position, steps.safe_cards(layout, position)) >= 0


@kernel
def list_next_steps(view: GameState, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
    """Going turn by turn, the candidates are single steps, and the root, which means a turn."""
    layout = view.layout
    plans = workspace.plans
    tree.plant(plans, nodes, slots, view.position)
    found = 0
    for index in range(steps.list_steps(layout, view.position, False, plans.steps)):
        if tree.add_step(layout, plans, nodes, slots, tree.ROOT, plans.steps[index]):
            workspace.candidates[found] = plans.size - 1
            found += 1
    if not _is_forced(layout, view.position):
        workspace.candidates[found] = tree.ROOT
        found += 1
    return found


@kernel
def list_openings(view: GameState, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
    """List the lines that open the reserve as candidates, shortest first; return how many.

    Each ends before any unseen card matters, so it is legal whatever those cards are.
    """
    layout = view.layout
    plans = workspace.plans
    effort = workspace.effort
    tree.plant(plans, nodes, slots, view.position)
    found = 0
    while found < effort.candidates and plans.size < (
        effort.candidate_nodes if found else effort.deep_nodes
    ):
        node = tree.dequeue(plans, nodes)
        if node == tree.NONE:
            break
        position = nodes[node].position
        cost = plans.first_priority
        forced = _is_forced(layout, position)
        for index in range(steps.list_steps(layout, position, True, plans.steps)):
            step = plans.steps[index]
            if not tree.add_step(layout, plans, nodes, slots, node, step):
                continue
            child = plans.size - 1
            if nodes[child].position.reserve < view.position.reserve:
                workspace.candidates[found] = child
                found += 1
            else:
                extra = _COST_OF_GOING_UP if target_of(step) == FOUNDATION else _COST_OF_BUILDING
                priority = min(cost if forced else cost + extra, tree.PRIORITIES - 1)
                tree.enqueue(plans, nodes, child, priority)
    return found
