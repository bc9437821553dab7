"""The player: the network's choice, checked by trials where lines are close.

All such lines meet the same guesses at the unseen cards. After each round, a line stays only if
it might yet beat the leader by enough to matter. Choices rest on `table.seen`, or on the cards
that lie on top.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from casino_sim.solitaire.engine import flow, positions, sight
from casino_sim.solitaire.engine.bits import count
from casino_sim.solitaire.engine.compiled import entry, kernel
from casino_sim.solitaire.engine.state import GAME, PLAYING, TABLE, Buffer, CardTable, GameState
from casino_sim.solitaire.rules import MAX_RESERVE
from casino_sim.solitaire.search import steps
from casino_sim.solitaire.strategies import planning
from casino_sim.solitaire.strategies.advantage import lines, trials
from casino_sim.solitaire.strategies.advantage.lines import MAX_LINES, Breadth, Planning
from casino_sim.solitaire.strategies.contests import new_guess, rank


class Contest(NamedTuple):
    lines: int  # How many of the best lines are tried. With one, the network decides alone.
    margin: float = 0  # How far one may trail the best, as a share of what that stands to gain.
    rounds: int = 0
    guesses: int = 0  # In the first round. Each round has half as many again.
    length: int = 0  # Of a trial: decisions played, or nodes searched.
    second_length: int = 0  # Of a search that was cut short where another line's succeeded.
    trust: float = 0  # The network's estimate counts as this many trials.
    plays_on: bool = False  # Whether a trial is played by the network, rather than searched.


class Effort(NamedTuple):
    breadth: Breadth
    stock_unseen: Contest  # It plays on, since a search would gain too much by hindsight.
    stock_known: Contest
    base_guesses: int
    decisions_per_call: int  # Few enough that Python notices Ctrl-C within a second.


# Tuned on deals below 100,000.
EFFORTS = {
    "low": Effort(Breadth(16, 500, 5_000), Contest(1), Contest(1), 8, 1000),
    "medium": Effort(
        Breadth(32, 2_000, 20_000),
        Contest(1),
        Contest(4, margin=0.3, rounds=2, guesses=1, length=200, second_length=600, trust=5),
        base_guesses=32,
        decisions_per_call=1000,
    ),
    "high": Effort(
        Breadth(64, 8_000, 400_000),
        Contest(3, margin=0.04, rounds=2, guesses=16, length=5, trust=16, plays_on=True),
        Contest(20, margin=0.6, rounds=6, guesses=11, length=400, second_length=1500, trust=5),
        base_guesses=256,
        decisions_per_call=1,
    ),
}
# With cards face down a search gains too much by hindsight, even once the stock is known.
_BRIEF = Contest(3, margin=0.05, rounds=2, guesses=8, length=3, trust=10, plays_on=True)
_THOROUGH = Contest(5, margin=0.1, rounds=4, guesses=16, length=4, trust=12, plays_on=True)
FACE_DOWN_EFFORTS = {
    "low": EFFORTS["low"],
    "medium": Effort(Breadth(48, 3_000, 20_000), _BRIEF, _BRIEF, 0, 1000),
    "high": Effort(Breadth(64, 8_000, 100_000), _THOROUGH, _THOROUGH, 0, 1),
}
_NODES_A_RATING = 15  # The network takes about as long over a line as a search over so many nodes.
_NODES_A_SOLVED_NODE = 3  # With every card known, the search does more at each node.
TRIAL_BREADTH = Breadth(lines=8, nodes=100, deep_nodes=1000)
TRIAL_NODES = max(
    TRIAL_BREADTH.deep_nodes, *(effort.stock_known.second_length for effort in EFFORTS.values())
)

# Who stays for another round. Money is in shares of what the network's choice stands to gain.
_SHARE_KEPT = 0.6  # At most.
_STANDARD_ERRORS = 1.75
_WORTH_FINDING = 0.005
_UNSEEN_UPSET = 0.6  # Lines that have fared alike so far may yet differ by this on some guess.

# A round may overshoot its guesses, to finish a rotation.
_MAX_GUESSES = max(
    sum(int(contest.guesses * 1.5**played) + MAX_RESERVE for played in range(contest.rounds))
    for effort in (*EFFORTS.values(), *FACE_DOWN_EFFORTS.values())
    for contest in (effort.stock_unseen, effort.stock_known)
)
_CONTEST = np.dtype(list(Contest.__annotations__.items()), align=True)
WORKSPACE = np.dtype(
    [
        ("stock_unseen", _CONTEST),
        ("stock_known", _CONTEST),
        ("base_guesses", "i8"),
        ("work", "i8"),  # A running count of the positions searched, with more for those rated.
        ("own", lines.PLANNER),
        ("imagined", lines.PLANNER),
        ("guess", GAME),
        ("trial", TABLE),
        ("order", "i8", MAX_LINES),
        ("scores", "f8", MAX_LINES),
        ("endings", "i8", MAX_LINES),  # Of each line's last trial.
        ("results", "f8", (MAX_LINES, _MAX_GUESSES)),
    ],
    align=True,
)
Workspace: TypeAlias = Buffer


@kernel
def _rotate(cards: Buffer, size: int) -> None:
    first = cards[0]
    for index in range(size - 1):
        cards[index] = cards[index + 1]
    cards[size - 1] = first


@kernel
def _try_lines(
    view: GameState,
    weights: Buffer,
    workspace: Workspace,
    own: Planning,
    imagined: Planning,
    contest: Buffer,
    size: int,
    guess: int,
) -> None:
    """Try each line that is still in on one guess.

    Where all searches fail, longer ones seldom tell the lines apart. Where only some do, it may
    be the searches' luck, so those are given longer.
    """
    planner, nodes, _ = own
    trial = workspace.trial
    for index in workspace.order[:size]:
        workspace.endings[index] = trials.CUT_SHORT
    for length in (contest.length, contest.second_length):
        one_succeeded = False
        for index in workspace.order[:size]:
            if workspace.endings[index] != trials.CUT_SHORT:
                continue
            trial.game = workspace.guess
            lines.play_line(trial, view, weights, planner, nodes, index)
            if contest.plays_on or trial.game.ending != PLAYING:
                result = trials.play_on(trial, weights, imagined, length)
                ending = trials.FINISHED
            else:
                result, ending = trials.search(trial.game, weights, imagined, length)
            workspace.results[index, guess] = result
            workspace.endings[index] = ending
            one_succeeded |= ending == trials.SUCCEEDED
        if not one_succeeded:
            break


@kernel
def _keep_contenders(workspace: Workspace, size: int, guesses: int, gain: float) -> int:
    """Rank the lines, drop those with no real hope of beating the first, and count the rest."""
    order = workspace.order
    rank(order, workspace.scores, size)
    leader = order[0]
    kept = 1
    for index in order[1 : max(2, int(_SHARE_KEPT * size))]:
        squares = (_UNSEEN_UPSET * gain) ** 2
        for guess in range(guesses):
            squares += (workspace.results[index, guess] - workspace.results[leader, guess]) ** 2
        lead = workspace.scores[leader] - workspace.scores[index]
        if _STANDARD_ERRORS * math.sqrt(squares) - lead > _WORTH_FINDING * gain * guesses:
            order[kept] = index
            kept += 1
    return kept


@kernel
def _best_line(
    table: CardTable, weights: Buffer, workspace: Workspace, own: Planning, imagined: Planning
) -> int:
    planner, nodes, _ = own
    view = table.seen
    blind = sight.stock_is_unseen(view)
    contest = workspace.stock_unseen if blind else workspace.stock_known
    best = lines.rate_lines(view, weights, planner, nodes)
    # With no turn left, trials gain too little for their time.
    if contest.lines == 1 or not positions.may_turn(view.layout, view.position):
        return best
    gain = planner.worths[best] - planner.pays[count(view.position.placed)]
    size = 0
    for index in range(planner.size):
        if planner.worths[best] - planner.worths[index] <= contest.margin * gain:
            workspace.order[size] = index
            workspace.scores[index] = contest.trust * planner.worths[index]
            size += 1
    rank(workspace.order, planner.worths, size)
    size = min(size, contest.lines)
    # Where only the reserve is unseen, each shuffle is rotated, so that every card comes next once.
    rotations = 1 if blind or view.layout.face_down else sight.hidden_in_reserve(view)
    guesses = contest.guesses
    tried = 0
    for _ in range(contest.rounds):
        if size == 1:
            break
        for _ in range(0, guesses, rotations):
            new_guess(table, workspace)
            for _ in range(rotations):
                _try_lines(view, weights, workspace, own, imagined, contest, size, tried)
                for index in workspace.order[:size]:
                    workspace.scores[index] += workspace.results[index, tried]
                tried += 1
                _rotate(workspace.guess.layout.reserve, rotations)
        size = _keep_contenders(workspace, size, tried, gain)
        guesses += guesses // 2
    return int(workspace.order[0])


@kernel
def _best_base(table: CardTable, weights: Buffer, workspace: Workspace, imagined: Planning) -> int:
    size = flow.legal_moves(table.seen, table.legal)
    for index in range(size):
        workspace.order[index] = index
        workspace.scores[index] = 0
    for _ in range(workspace.base_guesses):
        new_guess(table, workspace)
        for index in range(size):
            workspace.trial.game = workspace.guess
            flow.make_move(workspace.trial, table.legal[index])
            workspace.scores[index] += trials.play_on(workspace.trial, weights, imagined, 0)
    rank(workspace.order, workspace.scores, size)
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
    pays: Buffer,
    weights: Buffer,
    workspaces: Buffer,
    nodes: Buffer,
    trial_nodes: Buffer,
    slots: Buffer,
) -> tuple[bool, tuple[int, int]]:
    """Make some decisions, in a new game if `deals`. Return whether it is over, and its outcome."""
    table = tables[0]
    workspace = workspaces[0]
    planner = workspace.own
    own = (planner, nodes, slots)
    imagined = (workspace.imagined, trial_nodes, slots)
    for cards in range(len(pays)):
        planner.pays[cards] = pays[cards]
        workspace.imagined.pays[cards] = pays[cards]
    if deals:
        flow.deal(table, number, shuffled)
    while decisions and table.game.ending == PLAYING:
        decisions -= 1
        if flow.is_choosing(table.game):
            sight.observe(table)
            flow.make_move(table, _best_base(table, weights, workspace, imagined))
        elif not (lines.make_plain_move(table, planner) or _send_up_safe_card(table, planner.pays)):
            sight.observe(table)
            lines.list_lines(table.seen, planner, nodes, slots)
            each = _NODES_A_SOLVED_NODE if planning.knows_every_card(table.seen) else 1
            workspace.work += each * planner.tree.size + _NODES_A_RATING * planner.size
            best = _best_line(table, weights, workspace, own, imagined) if planner.size > 1 else 0
            lines.play_line(table, table.seen, weights, planner, nodes, best)
    return table.game.ending != PLAYING, flow.outcome(table.game)
