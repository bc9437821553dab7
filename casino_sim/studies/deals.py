"""Playing a run of deals with some players. Every study of the game alone goes through here."""

import functools
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import TypeVar

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.plugins.games import GameCache, setup_for
from casino_sim.plugins.spec import PluginSpec
from casino_sim.solitaire.cards import Deals, batches
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.estimates import Counts
from casino_sim.stats.outcomes import CARD_COUNTS
from casino_sim.studies.tasks import play_batch

Output = TypeVar("Output")
Player = tuple[Rules, PluginSpec]

_MOST_AT_ONCE = 5000  # The most games whose moves are held in memory at once.
_BACKLOG = 40  # One hard deal may take the solver as long as hundreds of others.


class Block(IntEnum):
    """The first deal of each fixed sample. DEMAND must never change, or stored books would."""

    DEMAND = 500_000_000
    CONFIRMING = 600_000_000
    STEERING = 700_000_000
    AUDIT = 800_000_000


def in_batches(
    task: Callable[[Deals], Output],
    players: Sequence[Player],
    deals: Deals,
    workers: Workers,
    keeps_moves: bool = False,
) -> Iterator[Output]:
    """Do a task for each batch of the deals, in order. A batch takes these players a moment."""
    size = batch_size(sum(spec.seconds_under(rules) for rules, spec in players))
    size = min(size, _MOST_AT_ONCE) if keeps_moves else size
    setup = setup_for(players)
    return workers.map(task, batches(deals, size), setup, _BACKLOG)


def cards_placed(
    players: Sequence[Player], deals: Deals, workers: Workers, games: GameCache | None = None
) -> Iterator[Counts]:
    """Yield, for each batch in order, the cards that each player placed on each deal."""
    task = functools.partial(play_batch, entrants=players, games=games or GameCache())
    for batch in in_batches(task, players, deals, workers):
        yield np.array([np.frombuffer(own, np.uint8) for own in batch], np.int64)
        progress.advance(len(batch[0]))


def joint_histogram(
    players: Sequence[Player], deals: Deals, workers: Workers, games: GameCache | None = None
) -> Counts:
    """Count the deals by the cards placed, with an axis for each player."""
    counts = np.zeros([len(CARD_COUNTS)] * len(players), np.int64)
    for cards in cards_placed(players, deals, workers, games):
        np.add.at(counts, tuple(cards), 1)
    return counts
