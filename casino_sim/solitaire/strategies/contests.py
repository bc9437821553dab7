"""What both strong players need in order to try their choices on guesses at the unseen cards."""

from casino_sim.solitaire.engine import sight
from casino_sim.solitaire.engine.compiled import kernel, kernel_apart
from casino_sim.solitaire.engine.state import Buffer, CardTable, GameState


@kernel_apart
def new_guess(table: CardTable, workspace: Buffer) -> GameState:
    """Deal the unseen cards at random, into the workspace's `guess`."""
    workspace.guess = table.seen
    sight.guess(workspace.guess, table.luck, table.spare)
    return workspace.guess


@kernel
def rank(order: Buffer, scores: Buffer, size: int) -> None:
    """Sort the first `size` indexes in `order` by their scores, best first. Ties stay in order."""
    for start in range(1, size):
        index = order[start]
        place = start
        while place and scores[order[place - 1]] < scores[index]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = index
