"""Whether a game is as good as over, judged only by the cards that its player has seen."""

from casino_sim.solitaire.engine import flow, positions, sight
from casino_sim.solitaire.engine.compiled import entry
from casino_sim.solitaire.engine.state import Buffer
from casino_sim.solitaire.game import Game, View, record_of_view
from casino_sim.solitaire.search import steps, tree

_NODES = 5000


@entry
def _is_dead(views: Buffer, trees: Buffer, nodes: Buffer, slots: Buffer) -> bool:
    view = views[0]
    layout = view.layout
    found = trees[0]
    if flow.is_choosing(view) or sight.stock_is_unseen(view):
        return False
    face_down = positions.face_down_of(layout, view.position)
    tree.plant(found, nodes, slots, view.position)
    while found.size < _NODES:
        node = tree.dequeue(found, nodes)
        if node == tree.NONE:
            return True
        position = nodes[node].position
        shows_a_card = positions.face_down_of(layout, position) != face_down or (
            position.reserve < view.position.reserve and sight.hidden_in_reserve(view) > 0
        )
        if shows_a_card or position.placed != view.position.placed:
            return False
        for index in range(steps.list_steps(layout, position, True, found.steps)):
            if tree.add_step(layout, found, nodes, slots, node, found.steps[index]):
                tree.enqueue(found, nodes, found.size - 1, 0)
    return False


def is_dead(view: View) -> bool:
    """Say whether no line of play can place another card, or show one that is not yet seen."""
    return _is_dead(record_of_view(view), *tree.allocate(_NODES))


def sure_win(game: Game) -> list[str]:
    """Return the moves that win, if every card is seen and they need only be sent up."""
    if game.view.unseen:
        return []
    trial = game.copy()
    line = []
    while trial.moves and trial.view.idle_passes < 2:
        move = next((move for move in trial.moves if move.target == "foundation"), "turn")
        if move not in trial.moves:
            break
        trial.play(move)
        line.append(str(move))
    return line if trial.ending == "won" else []
