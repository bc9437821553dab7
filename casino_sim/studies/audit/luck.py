"""How far luck alone can move the house's edge over so many decks.

Luck includes who happens to come, and one skilled player buys many decks. So simulated decks are
resampled in long blocks that keep each person's together: a moving-block bootstrap.
"""

import math
from typing import NamedTuple

import numpy as np

from casino_sim.stats.estimates import TAIL, Counts, Estimate, Floats, Ratio, percentile
from casino_sim.studies.audit.decks import Decks

_SHUFFLES = 10
_RUNS_A_SHUFFLE = 400
_LEAST_BLOCK = 1000
_MOST_BLOCKS = 30
_POINTS_CHARTED = 40
_Z = 1.96


class EdgePath(NamedTuple):
    """The house's edge as decks are sold, beside the limits within which luck keeps it."""

    decks: Counts
    actual: Floats
    expected: list[Estimate]


def long_run_edge(decks: Decks) -> Estimate:
    kept, takings = (np.bincount(decks.owners, decks[field]) for field in ("kept", "price"))
    return Ratio(kept, takings).estimate()


def limits(simulated: Decks, sizes: list[int]) -> list[Estimate]:
    """For each number of decks, return the mean edge and the range of 95% of houses.

    The range also allows for the error of the simulation, and for that of resampling.
    """
    mean = long_run_edge(simulated)
    if mean.half_width is None:
        return [mean] * len(sizes)
    luck = np.random.RandomState(0)  # Unlike a Generator, it draws alike in every NumPy.
    owners = simulated.owners
    edges: list[list[Floats]] = [[] for _ in sizes]
    for _ in range(_SHUFFLES):
        order = np.argsort(luck.permutation(owners[-1] + 1)[owners], kind="stable")
        totals = [np.r_[0, simulated[field][order].cumsum()] for field in ("kept", "price")]
        for drawn, size in zip(edges, sizes, strict=True):
            blocks = min(math.ceil(size / _LEAST_BLOCK), _MOST_BLOCKS)
            blocks = max(
                blocks, math.ceil(10 * size / len(order))
            )  # A long block is like them all.
            length = max(size // blocks, 1)
            starts = luck.randint(0, len(order) - length + 1, (_RUNS_A_SHUFFLE, blocks))
            kept, takings = ((each[starts + length] - each[starts]).sum(axis=1) for each in totals)
            error = luck.normal(0, mean.half_width / _Z, _RUNS_A_SHUFFLE)
            drawn.append(kept / np.maximum(takings, 1) + error)
    return [_middle(np.concatenate(drawn), mean) for drawn in edges]


def _middle(edges: Floats, mean: Estimate) -> Estimate:
    high = percentile(edges, 1 - TAIL).high
    return Estimate(mean.mean, percentile(edges, TAIL).low, high and min(high, 1))


def edge_path(books: Decks, simulated: Decks) -> EdgePath:
    in_time = books.rows[np.lexsort([books.clock, books["season"]])]
    sizes = np.unique(np.ceil(np.linspace(0, len(books), _POINTS_CHARTED + 1)[1:]).astype(int))
    kept, takings = (in_time[field].cumsum()[sizes - 1] for field in ("kept", "price"))
    return EdgePath(sizes, kept / np.maximum(takings, 1), limits(simulated, sizes.tolist()))
