"""`advantage`: an honest player who plays for the most money under the paytable in force."""

import functools
import threading
from collections.abc import Sequence

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine.state import Buffer
from casino_sim.canfield.search import tree
from casino_sim.canfield.strategies import Kernel
from casino_sim.canfield.strategies.advantage import network
from casino_sim.canfield.strategies.advantage.player import (
    EFFORTS,
    TRIAL_BREADTH,
    TRIAL_NODES,
    WORKSPACE,
    Effort,
    play_some,
)


class _Memory(threading.local):
    """One for each effort and thread, since a study may seat hundreds of players in turn.

    Nothing in it outlasts a decision.
    """

    def __init__(self, effort: Effort) -> None:
        workspaces = np.zeros(1, WORKSPACE)
        workspaces["stock_unseen"] = effort.stock_unseen
        workspaces["stock_known"] = effort.stock_known
        workspaces["base_guesses"] = effort.base_guesses
        workspaces["own"]["breadth"] = effort.breadth
        workspaces["imagined"]["breadth"] = TRIAL_BREADTH
        _, nodes, slots = tree.allocate(effort.breadth.deep_nodes)
        _, trial_nodes, _ = tree.allocate(TRIAL_NODES)
        self.buffers = network.load_weights(), workspaces, nodes, trial_nodes, slots


_memory_for = functools.cache(_Memory)


def _amounts(pays: Sequence[int]) -> Buffer:
    if len(pays) != DECK_SIZE + 1:
        raise ValueError(f"a paytable has {DECK_SIZE + 1} amounts, not {len(pays)}")
    return np.array(pays, float)


def _play(
    tables: Buffer, number: int, shuffled: bool, decisions: int, pays: Buffer, memory: _Memory
) -> tuple[int, int]:
    over, outcome = play_some(tables, number, shuffled, True, decisions, pays, *memory.buffers)
    while not over:
        over, outcome = play_some(tables, number, shuffled, False, decisions, pays, *memory.buffers)
    return outcome


def kernel(effort: str, pays: Sequence[int]) -> Kernel:
    """For a `CompiledPlayer`. `pays` is the cents paid for each of 0 to 52 cards."""
    settings = EFFORTS[effort]
    return _play, (settings.decisions_per_call, _amounts(pays), _memory_for(settings))


def decide_once(tables: Buffer, effort: str, pays: Sequence[int]) -> None:
    """Take up the game on the table, and make the moves of one decision."""
    play_some(tables, 0, False, False, 1, _amounts(pays), *_memory_for(EFFORTS[effort]).buffers)
