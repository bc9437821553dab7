"""How a position is scored, in money, once the unseen cards are guessed."""

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.bits import count
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import PLAYING, Buffer, CardTable, GameState
from casino_sim.solitaire.search import best_first, tree
from casino_sim.solitaire.strategies.advantage import lines, network
from casino_sim.solitaire.strategies.advantage.lines import Planning

# How a trial ended. One that has SUCCEEDED reached the best pay, and one CUT_SHORT still might.
SUCCEEDED, FINISHED, CUT_SHORT = range(3)

# A search sees the guess, so it is given only a share of what it promises: less for a slow win,
# which a player who cannot see is less likely to find.
_SLOWEST_WIN_LOSES = 0.3
_NODES_TO_LOSE_HALF_OF_THAT = 500
_CREDIT_FOR_ESTIMATE = 0.65
_TALON_AS_GOOD_AS_WON = 12  # Cards, once the reserve is gone.


@kernel
def play_on(table: CardTable, weights: Buffer, planning: Planning, decisions: int) -> float:
    """Let the network make some decisions, and return its estimate at the next."""
    planner, nodes, slots = planning
    game = table.game
    while game.ending == PLAYING:
        if lines.make_plain_move(table, planner):
            continue
        lines.list_lines(game, planner, nodes, slots)
        best = 0
        if planner.size > 1:
            best = lines.rate_lines(game, weights, planner, nodes)
            if not decisions:
                return float(planner.worths[best])
            decisions -= 1
        lines.play_line(table, game, weights, planner, nodes, best)
    return float(planner.pays[count(game.position.placed)])


@kernel
def search(game: GameState, weights: Buffer, planning: Planning, limit: int) -> tuple[float, int]:
    """Search briefly for the best pay. If that is undecided, the network rates the headway made."""
    planner, nodes, slots = planning
    layout = game.layout
    found = planner.tree
    pays = planner.pays
    placed = count(game.position.placed)
    goal = lines.best_stop(pays, placed, DECK_SIZE)
    tree.plant(found, nodes, slots, game.position)
    farthest = tree.ROOT
    least_distance = tree.PRIORITIES
    while found.size < limit:
        node = tree.dequeue(found, nodes)
        most = count(nodes[found.best].position.placed)
        if node == tree.NONE:
            stop = lines.best_stop(pays, placed, most)
            return float(pays[stop]), SUCCEEDED if stop == goal else FINISHED
        position = nodes[node].position
        if most >= goal or (
            not position.reserve and count(position.talon) <= _TALON_AS_GOOD_AS_WON
        ):
            lost = _SLOWEST_WIN_LOSES * found.size / (found.size + _NODES_TO_LOSE_HALF_OF_THAT)
            return float(pays[goal] - lost * (pays[goal] - pays[placed])), SUCCEEDED
        if node != tree.ROOT and found.first_priority < least_distance:
            least_distance = found.first_priority
            farthest = node
        best_first.expand(layout, found, nodes, slots, node)
    sure = pays[lines.best_stop(pays, placed, count(nodes[found.best].position.placed))]
    position = nodes[farthest].position
    network.estimate_chances(weights, game, position, False, planner.estimate)
    hoped = network.expected_pay(planner.estimate, count(position.placed), pays)
    return float(sure + _CREDIT_FOR_ESTIMATE * max(hoped - sure, 0.0)), CUT_SHORT
