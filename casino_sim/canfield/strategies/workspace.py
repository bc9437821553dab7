"""The expert's settings and working memory."""

from typing import NamedTuple, TypeAlias

import numpy as np

from casino_sim.canfield.engine.state import GAME, MAX_LEGAL_MOVES, Buffer
from casino_sim.canfield.search import tree


class Effort(NamedTuple):
    ways: int  # How many ways to compare.
    way_nodes: int  # How far to look for more ways, once there is one.
    deep_nodes: int  # How far to look for the first way, or for a win with all cards known.
    guesses: int  # In the first round of trials.
    trial_nodes: int


# Tuned under `classic` on deals 0 to 9,999.
EFFORTS = {
    "low": Effort(ways=3, way_nodes=200, deep_nodes=5_000, guesses=1, trial_nodes=100),
    "medium": Effort(ways=8, way_nodes=1_000, deep_nodes=20_000, guesses=2, trial_nodes=280),
    "high": Effort(ways=32, way_nodes=10_000, deep_nodes=400_000, guesses=8, trial_nodes=550),
}

_MAX_WAYS = max(effort.ways for effort in EFFORTS.values()) + MAX_LEGAL_MOVES
MIND = np.dtype(
    [
        ("effort", [(name, "i8") for name in Effort._fields]),
        ("guess", GAME),
        ("ways", "i8", _MAX_WAYS),
        ("scores", "i8", _MAX_WAYS),
        ("plans", tree.TREE),
        ("trials", tree.TREE),
    ],
    align=True,
)
Mind: TypeAlias = Buffer


def new_mind(effort: Effort) -> tuple[Buffer, Buffer, Buffer, Buffer]:
    """A mind, nodes for its plans and for its trials, and the table that the two share."""
    minds = np.zeros(1, MIND)
    minds["effort"] = effort
    _, plans, slots = tree.allocate(effort.deep_nodes)
    _, trials, _ = tree.allocate(effort.trial_nodes)
    return minds, plans, trials, slots
