"""`advantage`: an honest player who plays for the most money under the paytable in force."""

from collections.abc import Sequence

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine.state import Buffer
from casino_sim.canfield.strategies import Kernel
from casino_sim.canfield.strategies.advantage import network
from casino_sim.canfield.strategies.advantage.lines import new_planner
from casino_sim.canfield.strategies.advantage.player import (
    EFFORTS,
    TRIAL_BREADTH,
    WORKSPACE,
    Effort,
    play_some,
)


def _new_memory(effort: Effort, pays: Sequence[int]) -> tuple[Buffer, ...]:
    if len(pays) != DECK_SIZE + 1:
        raise ValueError(f"a paytable has {DECK_SIZE + 1} amounts, not {len(pays)}")
    workspaces = np.zeros(1, WORKSPACE)
    workspaces["stock_unseen"] = effort.stock_unseen
    workspaces["stock_known"] = effort.stock_known
    workspaces["base_guesses"] = effort.base_guesses
    own = new_planner(effort.breadth, pays)
    imagined = new_planner(TRIAL_BREADTH, pays)
    return workspaces, network.load_weights(), *own, *imagined


def _play(
    tables: Buffer, number: int, shuffled: bool, decisions: int, *memory: Buffer
) -> tuple[int, int]:
    over, outcome = play_some(tables, number, shuffled, True, decisions, *memory)
    while not over:
        over, outcome = play_some(tables, number, shuffled, False, decisions, *memory)
    return outcome


def kernel(effort: str, pays: Sequence[int]) -> Kernel:
    """For a `CompiledPlayer`. `pays` is the cents paid for each of 0 to 52 cards."""
    settings = EFFORTS[effort]
    return _play, (settings.decisions_per_call, *_new_memory(settings, pays))


def decide_once(tables: Buffer, effort: str, pays: Sequence[int]) -> None:
    """Take up the game on the table, and make the moves of one decision."""
    play_some(tables, 0, False, False, 1, *_new_memory(EFFORTS[effort], pays))
