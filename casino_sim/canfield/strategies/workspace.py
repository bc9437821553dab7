"""The expert's settings and working memory."""

from typing import NamedTuple, TypeAlias

import numpy as np

from casino_sim.canfield.engine.state import GAME, MAX_LEGAL_MOVES, Buffer
from casino_sim.canfield.search import tree


class Effort(NamedTuple):
    candidates: int  # How many candidates to compare.
    candidate_nodes: int  # How far to look for more candidates, once there is one.
    deep_nodes: int  # How far to look for the first candidate, or for a win with all cards known.
    guesses: int  # In the first round of trials.
    trial_nodes: int


# Tuned under `classic` on deals 0 to 9,999.
EFFORTS = {
    "low": Effort(candidates=3, candidate_nodes=200, deep_nodes=5_000, guesses=1, trial_nodes=100),
    "medium": Effort(
        candidates=8, candidate_nodes=1_000, deep_nodes=20_000, guesses=2, trial_nodes=280
    ),
    "high": Effort(
        candidates=32, candidate_nodes=10_000, deep_nodes=400_000, guesses=8, trial_nodes=550
    ),
}

_MAX_CANDIDATES = max(effort.candidates for effort in EFFORTS.values()) + MAX_LEGAL_MOVES
WORKSPACE = np.dtype(
    [
        ("effort", [(name, "i8") for name in Effort._fields]),
        ("advises", "?"),  # Take up the game on the table, and make one decision only.
        ("guess", GAME),
        ("candidates", "i8", _MAX_CANDIDATES),
        ("scores", "i8", _MAX_CANDIDATES),
        ("plans", tree.TREE),
        ("trials", tree.TREE),
    ],
    align=True,
)
Workspace: TypeAlias = Buffer


def new_workspace(effort: Effort) -> tuple[Buffer, Buffer, Buffer, Buffer]:
    """A workspace, nodes for its plans and for its trials, and the table that the two share."""
    workspaces = np.zeros(1, WORKSPACE)
    workspaces["effort"] = effort
    _, plans, slots = tree.allocate(effort.deep_nodes)
    _, trials, _ = tree.allocate(effort.trial_nodes)
    return workspaces, plans, trials, slots
