"""What `expert` and `advantage` do alike. `expert` is released, so none of it may change a move."""

from casino_sim.solitaire.engine import positions, sight
from casino_sim.solitaire.engine.bits import count
from casino_sim.solitaire.engine.compiled import kernel, kernel_apart
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    Buffer,
    GameState,
    Layout,
    Position,
    target_of,
)
from casino_sim.solitaire.search import best_first, steps, tree
from casino_sim.solitaire.search.tree import Tree

_COST_OF_GOING_UP = 1
_COST_OF_BUILDING = 2


@kernel
def is_forced(layout: Layout, position: Position) -> bool:
    return steps.forced_step(layout, position, steps.safe_cards(layout, position)) >= 0


@kernel
def cost_after(cost: int, step: int, forced: bool) -> int:
    """Return a line's priority. Short ones come first, as an unforced step gives up choices."""
    extra = _COST_OF_GOING_UP if target_of(step) == FOUNDATION else _COST_OF_BUILDING
    return min(cost if forced else cost + extra, tree.PRIORITIES - 1)


@kernel
def knows_every_card(view: GameState) -> bool:
    face_down = count(positions.face_down_of(view.layout, view.position))
    return not sight.stock_is_unseen(view) and sight.hidden_in_reserve(view) + face_down <= 1


@kernel_apart
def solve(view: GameState, plans: Tree, nodes: Buffer, slots: Buffer, limit: int) -> None:
    """With every card known, search for a win, and failing that for most cards."""
    for win_only in (True, False):
        tree.plant(plans, nodes, slots, view.position)
        result = best_first.advance(view.layout, plans, nodes, slots, limit, win_only)
        if result == best_first.FOUND_WIN:
            break
