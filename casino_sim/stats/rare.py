"""Allowing for outcomes that are rare and large, such as a jackpot, and may not have been seen.

Student's t takes the spread that was seen for all the spread there is. Here the count of the
outcomes at least as large as each one gets Poisson's upper limit instead, and the largest excess of
that over the normal margin is added in quadrature (the method of variance estimates recovery). With
none seen that allows for 3.7 of them, and with many it comes to almost nothing.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from casino_sim.stats.estimates import Estimate, Floats

_Z = 1.96


class Allowance(NamedTuple):
    """How much lower, and how much higher, a figure may be than its interval says."""

    below: float
    above: float

    def added_to(self, estimate: Estimate, scale: float = 1) -> Estimate:
        mean = estimate.mean
        if mean is None or estimate.low is None or estimate.high is None:
            return estimate
        return Estimate(
            mean,
            mean - math.hypot(mean - estimate.low, scale * self.below),
            mean + math.hypot(estimate.high - mean, scale * self.above),
        )


def most_expected(seen: ArrayLike) -> Floats:
    """The upper end of a Poisson count's 95% interval, by Byar's formula."""
    more = np.add(seen, 1.0)
    return np.asarray(more * (1 - 1 / (9 * more) + _Z / (3 * np.sqrt(more))) ** 3)


def allowance(shifts: ArrayLike, seen: ArrayLike, most: ArrayLike = math.inf) -> Allowance:
    """Work out the allowance, from each outcome's effect on a figure and how often it came.

    `most` is how often each can be expected at the most, where something else says so.
    """
    table = np.stack(np.broadcast_arrays(shifts, seen, most), axis=-1).reshape(-1, 3)
    largest_last = table[np.argsort(table[:, 0], kind="stable")]
    return Allowance(_reach(largest_last * [-1, 1, 1]), _reach(largest_last[::-1]))


def _reach(largest_first: Floats) -> float:
    shifts, seen, most = largest_first[largest_first[:, 0] > 0].T
    return math.sqrt((shifts**2 * excess(seen.cumsum(), most.cumsum())).max(initial=0))


def excess(seen: ArrayLike, most: ArrayLike = math.inf) -> Floats:
    """Return the square of a count's upper margin, less the square of its normal margin."""
    more = np.clip(most, seen, most_expected(seen)) - seen
    return np.asarray(more**2 - _Z**2 * np.asarray(seen))
