"""Estimates with 95% intervals, and the spread of many paths."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy  # Its submodules load on first use, so a worker that only draws never pays for them.
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

TAIL = 0.025


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. None stands for what cannot be computed."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def half_width(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2

    @property
    def margin(self) -> float | None:
        """The distance from the mean to the further end, since an interval may be lopsided."""
        if self.mean is None or self.low is None or self.high is None:
            return None
        return max(self.mean - self.low, self.high - self.mean)

    @classmethod
    def certain(cls, value: float | None) -> "Estimate":
        return cls(value, value, value)

    def scaled(self, factor: float, shift: float = 0) -> "Estimate":
        ends = (self.low, self.high) if factor >= 0 else (self.high, self.low)
        return Estimate(*(None if x is None else x * factor + shift for x in (self.mean, *ends)))

    def clipped(self, low: float = 0, high: float = math.inf) -> "Estimate":
        if self.low is None or self.high is None:
            return self
        return Estimate(self.mean, max(self.low, low), min(self.high, high))


def t_multiplier(size: int) -> float:
    return float(scipy.special.stdtrit(size - 1, 1 - TAIL))


def mean_of(values: ArrayLike, counts: ArrayLike | None = None) -> Estimate:
    """Estimate a mean by Student's t. With `counts`, each value occurred that many times."""
    numbers = np.ravel(np.asarray(values, float))
    weights = np.ones(numbers.size) if counts is None else np.ravel(counts)
    size = int(weights.sum())
    if not size:
        return Estimate()
    # `fsum` is exact, so it gives the same mean on every processor.
    mean = math.fsum(numbers * weights) / size
    if size == 1:
        return Estimate(mean)
    variance = math.fsum(weights * (numbers - mean) ** 2) / (size - 1)
    half = t_multiplier(size) * math.sqrt(variance / size)
    return Estimate(mean, mean - half, mean + half)


def proportion(successes: float, trials: float) -> Estimate:
    """Estimate a chance, with Clopper and Pearson's interval."""
    if not trials:
        return Estimate()
    failures = trials - successes
    low = scipy.special.betaincinv(successes, failures + 1, TAIL) if successes else 0
    high = scipy.special.betaincinv(successes + 1, failures, 1 - TAIL) if failures > 0 else 1
    return Estimate(successes / trials, float(low), float(high))


def percentile(values: Floats, share: float) -> Estimate:
    """Estimate a percentile by order statistics. An end is None if too few values bound it."""
    ordered = np.sort(values)
    size = len(values)
    point = float(ordered[math.ceil(share * size) - 1])
    if size == 1:
        return Estimate(point)
    # For each k, the chance that at most k of the values lie below the true percentile.
    at_most = scipy.special.bdtr(np.arange(size), size, share)
    lows = ordered[at_most <= TAIL]
    highs = ordered[at_most >= 1 - TAIL]
    low = float(lows[-1]) if lows.size else None
    high = float(highs[0]) if highs.size else None
    return Estimate(point, low, high)


def difference_of(own: Estimate, other: Estimate, correlation: float) -> Estimate:
    """Estimate a difference from two intervals, which may be lopsided, as Newcombe does."""
    if own.mean is None or other.mean is None:
        return Estimate()
    gap = own.mean - other.mean

    def reach(own_end: float | None, other_end: float | None, way: int) -> float | None:
        if own_end is None or other_end is None:
            return None
        first = abs(own_end - (own.mean or 0))
        second = abs(other_end - (other.mean or 0))
        return gap + way * math.sqrt(first**2 + second**2 - 2 * correlation * first * second)

    return Estimate(gap, reach(own.low, other.high, -1), reach(own.high, other.low, 1))


@dataclass(frozen=True)
class Ratio:
    """A ratio of two totals, each kept by replication. For a plain mean the divisors are 1."""

    numerator: NDArray[Any]
    denominator: NDArray[Any]

    def pseudo_values(self) -> Floats:
        """Return a value for each replication, whose mean and variance are those of the ratio.

        This is the delta method.
        """
        if not (total := math.fsum(self.denominator)):
            return np.empty(0)
        ratio = math.fsum(self.numerator) / total
        samples = len(self.numerator)
        return np.asarray(ratio + (self.numerator - ratio * self.denominator) * (samples / total))

    def estimate(self) -> Estimate:
        if abs(total := math.fsum(self.denominator)) < 1e-9:
            return Estimate()
        ratio = math.fsum(self.numerator) / total
        half = mean_of(self.pseudo_values()).half_width
        if half is None or np.count_nonzero(self.denominator) < 2:
            return Estimate(ratio)
        return Estimate(ratio, ratio - half, ratio + half)

    def minus(self, other: "Ratio") -> Estimate:
        """Estimate the difference, paired by replication if both have as many."""
        mine = self.estimate()
        theirs = other.estimate()
        if mine.mean is None or theirs.mean is None:
            return Estimate()
        gap = mine.mean - theirs.mean
        if mine.half_width is None or theirs.half_width is None:
            return Estimate(gap)
        if len(self.numerator) == len(other.numerator):
            half = mean_of(self.pseudo_values() - other.pseudo_values()).half_width or 0.0
        else:
            half = math.hypot(mine.half_width, theirs.half_width)
        return Estimate(gap, gap - half, gap + half)


class Fan(NamedTuple):
    """Percentiles of many paths at each step."""

    p5: Floats
    p25: Floats
    median: Floats
    p75: Floats
    p95: Floats


def fan(paths: Floats) -> Fan:
    return Fan(*np.percentile(paths, [5, 25, 50, 75, 95], axis=0))
