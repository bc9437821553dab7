"""How the expert scores a position once it has guessed the unseen cards."""

from casino_sim.canfield.engine import flow, positions
from casino_sim.canfield.engine.bits import ALL_CARDS, count
from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.state import RESIGN_CODE, TURN, Buffer, GameState
from casino_sim.canfield.search import best_first, tree
from casino_sim.canfield.strategies.plain import greedy_move
from casino_sim.canfield.strategies.workspace import Workspace

_WIN = 1000
_SLOWEST_WIN_LOSES = 300
_PER_CARD_PLAYED_OUT = 10
_PER_CARD_SEARCHED = 5
_PER_RESERVE_CARD = 60


@kernel
def play_out(guess: GameState) -> int:
    """Finish the game as `greedy` would. It cannot see ahead, so the score is not flattered."""
    guess.idle_passes = 0
    move = greedy_move(guess, True)
    while move != RESIGN_CODE:
        if move == TURN:
            guess.idle_passes += flow.begins_pass(guess)
            positions.turn(guess.layout, guess.position)
        else:
            positions.move_card(guess.layout, guess.position, move)
            guess.idle_passes = 0
        move = greedy_move(guess, True)
    placed = guess.position.placed
    return _WIN if placed == ALL_CARDS else _PER_CARD_PLAYED_OUT * count(placed)


@kernel
def search_briefly(guess: GameState, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
    """Look for a win. A quick one scores more: a player who cannot see will find it too."""
    trial = workspace.trials
    limit = workspace.effort.trial_nodes
    tree.plant(trial, nodes, slots, guess.position)
    least_reserve = guess.position.reserve
    while trial.size < limit:
        node = tree.dequeue(trial, nodes)
        if node == tree.NONE:
            break
        position = nodes[node].position
        if position.reserve == 0 and position.talon == 0:  # The piles go up by themselves.
            return int(_WIN - _SLOWEST_WIN_LOSES * trial.size // limit)
        least_reserve = min(least_reserve, position.reserve)
        best_first.expand(guess.layout, trial, nodes, slots, node)
    opened = guess.position.reserve - least_reserve
    placed = count(nodes[trial.best].position.placed)
    return int(_PER_CARD_SEARCHED * placed + _PER_RESERVE_CARD * opened)
