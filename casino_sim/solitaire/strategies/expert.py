"""`expert`: lists the lines that show one more card, and takes the one that plays out best.

Each such candidate is judged by guessing the unseen cards and trying it. All meet the same
guesses, and the worse half drops out after each round. Decisions rest on `table.seen` alone.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from casino_sim.solitaire.engine import flow, positions, sight
from casino_sim.solitaire.engine.bits import ALL_CARDS, count
from casino_sim.solitaire.engine.compiled import entry, kernel, kernel_apart
from casino_sim.solitaire.engine.state import (
    GAME,
    MAX_LEGAL_MOVES,
    PLAYING,
    RESIGN_CODE,
    TURN,
    UNLIMITED,
    Buffer,
    CardTable,
    GameState,
)
from casino_sim.solitaire.playbooks import moves
from casino_sim.solitaire.playbooks.files import shipped
from casino_sim.solitaire.search import best_first, steps, tree
from casino_sim.solitaire.strategies import planning
from casino_sim.solitaire.strategies.contests import new_guess, rank


class SearchEffort(NamedTuple):
    candidates: int  # How many candidates to compare.
    candidate_nodes: int  # How far to look for more candidates, once there is one.
    deep_nodes: int  # How far to look for the first candidate, or for a win with all cards known.
    guesses: int  # In the first round of trials.
    trial_nodes: int


# Tuned under `classic` on deals 0 to 9,999.
EFFORTS = {
    "low": SearchEffort(
        candidates=3, candidate_nodes=200, deep_nodes=5_000, guesses=1, trial_nodes=100
    ),
    "medium": SearchEffort(
        candidates=8, candidate_nodes=1_000, deep_nodes=20_000, guesses=2, trial_nodes=280
    ),
    "high": SearchEffort(
        candidates=32, candidate_nodes=10_000, deep_nodes=400_000, guesses=8, trial_nodes=550
    ),
}

_MAX_CANDIDATES = max(effort.candidates for effort in EFFORTS.values()) + MAX_LEGAL_MOVES
_GREEDY = moves.coded(shipped("greedy"))
WORKSPACE = np.dtype(
    [
        ("effort", [(name, "i8") for name in SearchEffort._fields]),
        ("guess", GAME),
        ("candidates", "i8", _MAX_CANDIDATES),
        ("order", "i8", _MAX_CANDIDATES),  # The places of the candidates, best first.
        ("scores", "i8", _MAX_CANDIDATES),
        ("plans", tree.TREE),
        ("trials", tree.TREE),
    ],
    align=True,
)
Workspace: TypeAlias = Buffer


def new_workspace(effort: SearchEffort) -> tuple[Buffer, Buffer, Buffer, Buffer]:
    """Make a workspace, nodes for its plans and for its trials, and the table that they share."""
    workspaces = np.zeros(1, WORKSPACE)
    workspaces["effort"] = effort
    _, plans, slots = tree.allocate(effort.deep_nodes)
    _, trials, _ = tree.allocate(effort.trial_nodes)
    return workspaces, plans, trials, slots


# The points that a trial scores.
_WIN = 1000
_SLOWEST_WIN_LOSES = 300
_PER_CARD_PLAYED_OUT = 10
_PER_CARD_SEARCHED = 5
_PER_RESERVE_CARD = 60

# Head starts, in the points of a trial, which keep a few lucky guesses from overruling sense.
_PER_PLACE_IN_LIST = 60
_PER_CARD_MOVED = 30
_PLAY_OUTS_PER_SEARCH = 4  # Playing out is far cheaper, and noisier.


@kernel
def _goes_turn_by_turn(view: GameState) -> bool:
    """Say whether each turn is a decision: it shows new cards, or spends a card's few chances."""
    layout = view.layout
    if sight.stock_is_unseen(view):
        return True
    return bool(
        layout.passes != UNLIMITED and layout.draw == 1 and flow.turn_or_resign(view) == TURN
    )


@kernel
def _list_next_steps(view: GameState, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
    """Going turn by turn, the candidates are single steps, and the root, which means a turn."""
    layout = view.layout
    plans = workspace.plans
    tree.plant(plans, nodes, slots, view.position)
    found = 0
    for index in range(steps.list_steps(layout, view.position, False, plans.steps)):
        if tree.add_step(layout, plans, nodes, slots, tree.ROOT, plans.steps[index]):
            workspace.candidates[found] = plans.size - 1
            found += 1
    if not planning.is_forced(layout, view.position):
        workspace.candidates[found] = tree.ROOT
        found += 1
    return found


@kernel
def _list_openings(view: GameState, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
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
        forced = planning.is_forced(layout, position)
        for index in range(steps.list_steps(layout, position, True, plans.steps)):
            step = plans.steps[index]
            if not tree.add_step(layout, plans, nodes, slots, node, step):
                continue
            child = plans.size - 1
            if nodes[child].position.reserve < view.position.reserve:
                workspace.candidates[found] = child
                found += 1
            else:
                tree.enqueue(plans, nodes, child, planning.cost_after(cost, step, forced))
    return found


@kernel
def _greedy_move(game: GameState) -> int:
    """Follow `greedy`'s playbook. It has no conditions, which would be slow to compile in here."""
    options = moves.options_of(game, True)
    for line in _GREEDY:
        cards = moves.named_by(line, options)
        if cards:
            return moves.move_for(game, line, options, cards)
    return flow.turn_or_resign(game)


@kernel
def _play_out(guess: GameState) -> int:
    """Finish the game as `greedy` would. It cannot see ahead, so the score is not flattered."""
    guess.idle_passes = 0
    move = _greedy_move(guess)
    while move != RESIGN_CODE:
        if move == TURN:
            guess.idle_passes += flow.begins_pass(guess)
            positions.turn(guess.layout, guess.position)
        else:
            positions.move_card(guess.layout, guess.position, move)
            guess.idle_passes = 0
        move = _greedy_move(guess)
    placed = guess.position.placed
    return _WIN if placed == ALL_CARDS else _PER_CARD_PLAYED_OUT * count(placed)


@kernel_apart
def _search_briefly(guess: GameState, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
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


@kernel
def _best_candidate(
    table: CardTable, workspace: Workspace, size: int, plans: Buffer, nodes: Buffer, slots: Buffer
) -> int:
    view = table.seen
    by_turn = _goes_turn_by_turn(view)
    seen_cards = view.layout.before[view.slots_seen]
    for index in range(size):
        end = plans[workspace.candidates[index]].position
        workspace.order[index] = index
        headway = count(end.placed) - count(end.talon) - 2 * end.reserve
        workspace.scores[index] = (
            _PER_CARD_MOVED * headway if by_turn else -_PER_PLACE_IN_LIST * index
        )
    guesses = workspace.effort.guesses * (_PLAY_OUTS_PER_SEARCH if by_turn else 1)
    while size > 1:
        for _ in range(guesses):
            guess = new_guess(table, workspace)
            guessed_stock = guess.position.talon & ~seen_cards
            for index in workspace.order[:size]:
                guess.position = plans[workspace.candidates[index]].position
                guess.position.talon = guess.position.talon & seen_cards | guessed_stock
                if workspace.candidates[index] == tree.ROOT:
                    positions.turn(guess.layout, guess.position)
                if by_turn:
                    workspace.scores[index] += _play_out(guess)
                else:
                    workspace.scores[index] += _search_briefly(guess, workspace, nodes, slots)
        rank(workspace.order, workspace.scores, size)
        size = (size + 1) // 2
        guesses += (guesses + 1) // 2
    return int(workspace.candidates[workspace.order[0]])


@kernel
def _best_base(table: CardTable, workspace: Workspace, nodes: Buffer, slots: Buffer) -> int:
    size = flow.legal_moves(table.seen, workspace.candidates)
    for index in range(size):
        workspace.order[index] = index
        workspace.scores[index] = 0
        for _ in range(_PLAY_OUTS_PER_SEARCH * workspace.effort.guesses):
            guess = new_guess(table, workspace)
            flow.choose_base(guess, workspace.candidates[index])
            workspace.scores[index] += _search_briefly(guess, workspace, nodes, slots)
    rank(workspace.order, workspace.scores, size)
    return int(workspace.candidates[workspace.order[0]])


@kernel
def _play_on(
    table: CardTable, workspace: Workspace, plans: Buffer, nodes: Buffer, slots: Buffer
) -> None:
    """Decide on a line of play and make its moves."""
    view = table.seen
    size = 0
    if planning.knows_every_card(view):
        planning.solve(view, workspace.plans, plans, slots, workspace.effort.deep_nodes)
    elif _goes_turn_by_turn(view):
        size = _list_next_steps(view, workspace, plans, slots)
    else:
        size = _list_openings(view, workspace, plans, slots)
    # With no way to learn more, take the line that places most cards.
    end = (
        _best_candidate(table, workspace, size, plans, nodes, slots)
        if size
        else workspace.plans.best
    )
    if end == tree.ROOT:
        flow.make_move(table, TURN if size else RESIGN_CODE)
    else:
        best_first.play_line(table, workspace.plans, plans, end)


@entry
def play_expert(
    tables: Buffer,
    number: int,
    shuffled: bool,
    workspaces: Buffer,
    plans: Buffer,
    nodes: Buffer,
    slots: Buffer,
) -> tuple[int, int]:
    table = tables[0]
    workspace = workspaces[0]
    flow.deal(table, number, shuffled)
    while table.game.ending == PLAYING:
        sight.observe(table)
        view = table.seen
        choosing = flow.is_choosing(view)
        # With passes unlimited, learning the stock costs nothing.
        if choosing or (sight.stock_is_unseen(view) and view.layout.passes == UNLIMITED):
            flow.make_move(table, _best_base(table, workspace, nodes, slots) if choosing else TURN)
        else:
            _play_on(table, workspace, plans, nodes, slots)
    return flow.outcome(table.game)
