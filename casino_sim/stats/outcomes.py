"""A costly player's chances, known better by a cheap player's games on the same deals.

Deals are put in strata by the cards that the cheap player placed, and each stratum is weighted by
its share of a far larger sample (post-stratification). That takes out the luck of the deals, as a
regression would, but gives chances that are never negative and that serve for every paytable.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from casino_sim.stats import rare
from casino_sim.stats.estimates import Counts, Estimate, Floats, t_multiplier

_LEAST_IN_A_STRATUM = 30


@dataclass(frozen=True, eq=False)
class Outcomes:
    """How one player's games ended."""

    counts: Counts  # By stratum, and by the cards placed.
    control: Counts  # The cheap player's larger sample, by stratum.
    fewest_cards: int = 0  # The rules place so many before any choice.

    @classmethod
    def alone(cls, histogram: Counts, fewest_cards: int = 0) -> "Outcomes":
        return cls(histogram[np.newaxis], histogram.sum(keepdims=True), fewest_cards)

    @classmethod
    def paired(cls, pairs: Counts, control: Counts, fewest_cards: int = 0) -> "Outcomes":
        """`pairs` counts deals by the cheap player's cards, and then by this player's."""
        sizes = pairs.sum(axis=1)
        starts = [0]
        for cards in range(1, len(sizes)):
            if min(sizes[starts[-1] : cards].sum(), sizes[cards:].sum()) >= _LEAST_IN_A_STRATUM:
                starts.append(cards)
        return cls(np.add.reduceat(pairs, starts), np.add.reduceat(control, starts), fewest_cards)

    @property
    def deals(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def _sizes(self) -> Counts:
        return np.asarray(self.counts.sum(axis=1, keepdims=True))

    @cached_property
    def _weights(self) -> Floats:
        """Of one deal in each stratum."""
        return np.asarray(self.control[:, np.newaxis] / self.control.sum() / self._sizes)

    @cached_property
    def chances(self) -> Floats:
        """Of each number of cards."""
        return np.asarray((self._weights * self.counts).sum(axis=0))

    def spread(self, values: Floats) -> float:
        """The standard deviation of one game's value."""
        gaps = values - math.fsum(self.chances * values)
        return math.sqrt(math.fsum(self.chances * gaps**2))

    def mean(self, values: NDArray[Any]) -> Estimate:
        """Of whatever has these values, by the cards placed. Rare outcomes are allowed for."""
        possible = np.asarray(values, float)[self.fewest_cards :]
        counts = self.counts[:, self.fewest_cards :]
        if possible.min() == possible.max():
            return Estimate.certain(float(possible[0]))
        mean = math.fsum(self.chances * values)
        if self.deals == 1:
            return Estimate(mean, float(possible.min()), float(possible.max()))
        levels = (counts * possible).sum(axis=1, keepdims=True) / self._sizes
        shifts = self._weights * (possible - levels)
        within = (counts * shifts**2 * self._sizes / (self._sizes - 1)).sum()
        between = (self.control * (levels.ravel() - mean) ** 2).sum() / self.control.sum() ** 2
        half = t_multiplier(self.deals) * math.sqrt(within + between)
        wide = rare.allowance(shifts, counts).added_to(Estimate(mean, mean - half, mean + half))
        return wide.clipped(float(possible.min()), float(possible.max()))
