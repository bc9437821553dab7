"""`advantage`: an honest player who plays for the most money under the paytable in force."""

import functools
import threading
from collections.abc import Sequence

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.state import Buffer
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.search import tree
from casino_sim.solitaire.strategies import Kernel
from casino_sim.solitaire.strategies.advantage import network
from casino_sim.solitaire.strategies.advantage.player import (
    EFFORTS,
    FACE_DOWN_EFFORTS,
    TRIAL_BREADTH,
    TRIAL_NODES,
    WORKSPACE,
    Effort,
    play_some,
)


class _Memory(threading.local):
    """Players of one effort and thread share this, since a study may seat hundreds in turn.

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
        self.buffers = workspaces, nodes, trial_nodes, slots


_memory_for = functools.cache(_Memory)


def _amounts(pays: Sequence[int]) -> Buffer:
    if len(pays) != DECK_SIZE + 1:
        raise ValueError(f"a paytable has {DECK_SIZE + 1} amounts, not {len(pays)}")
    return np.array(pays, float)


def _play(
    tables: Buffer,
    number: int,
    shuffled: bool,
    decisions: int,
    pays: Buffer,
    weights: Buffer,
    memory: _Memory,
    deals: bool = True,
) -> tuple[int, int]:
    over, outcome = play_some(
        tables, number, shuffled, deals, decisions, pays, weights, *memory.buffers
    )
    while not over:
        over, outcome = play_some(
            tables, number, shuffled, False, decisions, pays, weights, *memory.buffers
        )
    return outcome


def kernel(rules: Rules, effort: str, pays: Sequence[int]) -> Kernel:
    """Make the kernel of a `CompiledPlayer`. `pays` is the cents for each of 0 to 52 cards."""
    settings = (FACE_DOWN_EFFORTS if rules.face_down else EFFORTS)[effort]
    weights = network.load_weights(rules.face_down, network.family_of(rules))
    return _play, (settings.decisions_per_call, _amounts(pays), weights, _memory_for(settings))


class TakingOver:
    """`advantage` at low effort, for games that somebody else has begun."""

    def __init__(self, rules: Rules, pays: Sequence[int]) -> None:
        _, self._arguments = kernel(rules, "low", pays)
        self._work = self._arguments[-1].buffers[0]["work"]

    def decide_once(self, tables: Buffer) -> None:
        """Make the moves of one decision."""
        _, pays, weights, memory = self._arguments
        play_some(tables, 0, False, False, 1, pays, weights, *memory.buffers)

    def finish(self, tables: Buffer) -> tuple[int, int]:
        """Play to the end. Return the cards placed, and the work that took, in nodes searched."""
        before = int(self._work[0])
        decisions, pays, weights, memory = self._arguments
        cards, _ = _play(tables, 0, False, decisions, pays, weights, memory, deals=False)
        return cards, int(self._work[0]) - before
