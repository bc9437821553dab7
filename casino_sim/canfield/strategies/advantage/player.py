"""The player: the network's choice, checked by trials where lines are close.

All such lines meet the same guesses at the unseen cards, and the worse half drops out after each
round. Choices rest on `table.seen`, or on the cards that lie on top.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from casino_sim.canfield.engine import flow, sight
from casino_sim.canfield.engine.bits import count
from casino_sim.canfield.engine.compiled import entry, kernel
from casino_sim.canfield.engine.state import GAME, PLAYING, TABLE, Buffer, CardTable
from casino_sim.canfield.search import steps
from casino_sim.canfield.strategies.advantage import lines, network, trials
from casino_sim.canfield.strategies.advantage.lines import MAX_LINES, Breadth, Planning


class Contest(NamedTuple):
    lines: int  # How many of the best lines are tried. With one, the network decides alone.
    margin: float = 0  # How far one may trail the best, as a share of what that stands to gain.
    guesses: int = 0  # In the first round.
    length: int = 0  # Of a trial: decisions played, or nodes searched.
    trust: float = 0  # The network's estimate counts as this many trials.


class Effort(NamedTuple):
    breadth: Breadth
    stock_unseen: Contest  # Judged by playing on, since a search would gain too much by hindsight.
    stock_known: Contest  # Judged by searching.
    base_guesses: int
    decisions_per_call: int  # Few enough that Python notices Ctrl-C within a second.


# Tuned on deals below 100,000.
EFFORTS = {
    "low": Effort(Breadth(16, 500, 5_000), Contest(1), Contest(1), 8, 1000),
    "medium": Effort(Breadth(32, 2_000, 20_000), Contest(1), Contest(4, 0.3, 1, 250, 3), 32, 1000),
    "high": Effort(
        Breadth(96, 10_000, 400_000),
        Contest(3, 0.04, 16, 5, 16),
        Contest(20, 0.6, 7, 500, 4),
        256,
        1,
    ),
}
TRIAL_BREADTH = Breadth(lines=8, nodes=100, deep_nodes=1000)

_CONTEST = np.dtype(list(Contest.__annotations__.items()), align=True)
WORKSPACE = np.dtype(
    [
        ("stock_unseen", _CONTEST),
        ("stock_known", _CONTEST),
        ("base_guesses", "i8"),
        ("guess", GAME),
        ("trial", TABLE),
        ("order", "i8", MAX_LINES),
        ("scores", "f8", MAX_LINES),
    ],
    align=True,
)
Workspace: TypeAlias = Buffer


@kernel
def _guess(table: CardTable, workspace: Workspace) -> None:
    workspace.guess = table.seen
    sight.guess(workspace.guess, table.luck, table.spare)


@kernel
def _rotate(cards: Buffer, size: int) -> None:
    first = cards[0]
    for index in range(size - 1):
        cards[index] = cards[index + 1]
    cards[size - 1] = first


@kernel
def _rank(order: Buffer, scores: Buffer, size: int) -> None:
    """Sort indexes by their scores, best first; ties keep their order."""
    for start in range(1, size):
        index = order[start]
        place = start
        while place and scores[order[place - 1]] < scores[index]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = index


@kernel
def _best_line(
    table: CardTable, weights: Buffer, workspace: Workspace, own: Planning, imagined: Planning
) -> int:
    planner, nodes, _ = own
    view = table.seen
    blind = sight.stock_is_unseen(view)
    contest = workspace.stock_unseen if blind else workspace.stock_known
    best = lines.rate_lines(view, weights, planner, nodes)
    if contest.lines == 1:
        return best
    gain = planner.worths[best] - planner.pays[count(view.position.placed)]
    size = 0
    for index in range(planner.size):
        if planner.worths[best] - planner.worths[index] <= contest.margin * gain:
            workspace.order[size] = index
            workspace.scores[index] = contest.trust * planner.worths[index]
            size += 1
    _rank(workspace.order, planner.worths, size)
    size = min(size, contest.lines)
    # Where only the reserve is unseen, each shuffle is rotated, so that every card comes next once.
    rotations = 1 if blind else sight.hidden_in_reserve(view)
    guesses = contest.guesses
    trial = workspace.trial
    while size > 1:
        for _ in range(0, guesses, rotations):
            _guess(table, workspace)
            for _ in range(rotations):
                for index in workspace.order[:size]:
                    trial.game = workspace.guess
                    lines.play_line(trial, view, weights, planner, nodes, index)
                    if blind or trial.game.ending != PLAYING:
                        score = trials.play_on(trial, weights, imagined, contest.length)
                    else:
                        score = trials.search(trial.game, weights, imagined, contest.length)
                    workspace.scores[index] += score
                _rotate(workspace.guess.layout.reserve, rotations)
        _rank(workspace.order, workspace.scores, size)
        size = (size + 1) // 2
        guesses += guesses // 2
    return int(workspace.order[0])


@kernel
def _best_base(table: CardTable, weights: Buffer, workspace: Workspace, imagined: Planning) -> int:
    size = flow.legal_moves(table.seen, table.legal)
    for index in range(size):
        workspace.order[index] = index
        workspace.scores[index] = 0
    for _ in range(workspace.base_guesses):
        _guess(table, workspace)
        for index in range(size):
            workspace.trial.game = workspace.guess
            flow.make_move(workspace.trial, table.legal[index])
            workspace.scores[index] += trials.play_on(workspace.trial, weights, imagined, 0)
    _rank(workspace.order, workspace.scores, size)
    return int(table.legal[workspace.order[0]])


@kernel
def _send_up_safe_card(table: CardTable, pays: Buffer) -> bool:
    """Every line would begin with it, so this only saves time. Return whether there was one."""
    game = table.game
    placed = count(game.position.placed)
    step = steps.forced_step(
        game.layout, game.position, steps.safe_cards(game.layout, game.position)
    )
    if step < 0 or pays[placed + 1] < pays[placed] or not sight.stock_is_unseen(game):
        return False
    flow.make_move(table, step)
    return True


@entry
def play_some(
    tables: Buffer,
    number: int,
    shuffled: bool,
    deals: bool,
    decisions: int,
    workspaces: Buffer,
    networks: Buffer,
    planners: Buffer,
    nodes: Buffer,
    slots: Buffer,
    trial_planners: Buffer,
    trial_nodes: Buffer,
    trial_slots: Buffer,
) -> tuple[bool, tuple[int, int]]:
    """Make some decisions, in a new game if `deals`. Return whether it is over, and its outcome."""
    table = tables[0]
    workspace = workspaces[0]
    planner = planners[0]
    own = (planner, nodes, slots)
    imagined = (trial_planners[0], trial_nodes, trial_slots)
    if deals:
        flow.deal(table, number, shuffled)
    weights = networks[network.family_of(table.game.layout)]
    while decisions and table.game.ending == PLAYING:
        decisions -= 1
        if flow.is_choosing(table.game):
            sight.observe(table)
            flow.make_move(table, _best_base(table, weights, workspace, imagined))
        elif not (lines.make_plain_move(table, planner) or _send_up_safe_card(table, planner.pays)):
            sight.observe(table)
            lines.list_lines(table.seen, planner, nodes, slots)
            best = _best_line(table, weights, workspace, own, imagined) if planner.size > 1 else 0
            lines.play_line(table, table.seen, weights, planner, nodes, best)
    return table.game.ending != PLAYING, flow.outcome(table.game)
