"""Intervals for shares and their differences, which hold their 95% for rare events too."""

import math

import numpy as np
import scipy
from numpy.typing import NDArray

from casino_sim.stats.estimates import TAIL, Estimate, Ratio, proportion, t_multiplier

# A difference needs this many pairs, since five all lean one way by chance one time in 16.
FEWEST_TO_DIFFER = 6


def share(ratio: Ratio, independent: int, trials: float = math.inf) -> Estimate:
    """Estimate a share of `trials`, which fall into at least so many independent groups.

    This is Korn and Graubard's interval: Clopper-Pearson's, on the number of independent trials
    that would vary as much between seasons as these did. It always allows for one more group
    unlike any seen, so that it never narrows when an event is first seen.
    """
    estimate = ratio.estimate()
    mean = estimate.mean
    half_width = estimate.half_width
    if mean is None or half_width is None:
        return estimate
    effective = min(trials, independent)
    if independent < trials and half_width > 1e-12:
        spread = t_multiplier(len(ratio.numerator))
        equivalent = min(trials, mean * (1 - mean) * (spread / half_width) ** 2)
        effective = max(1, equivalent * (scipy.special.ndtri(1 - TAIL) / spread) ** 2)
    bounds = proportion(mean * effective, effective)
    unseen = proportion(0, independent).high or 0
    return Estimate(mean, min(bounds.low or 0, 1 - unseen), max(bounds.high or 0, unseen))


def paired_difference(first: NDArray[np.bool_], second: NDArray[np.bool_]) -> Estimate:
    """Estimate the difference of two chances from pairs, agreeing with McNemar's exact test.

    The difference is the chance that a pair disagrees, times the lean of those that do.
    """
    pairs = len(first)
    ahead = int((first & ~second).sum())
    behind = int((second & ~first).sum())
    mean = (ahead - behind) / pairs
    if pairs == 1:
        return Estimate(mean)
    disagree = proportion(ahead + behind, pairs)
    lean = proportion(ahead, ahead + behind).scaled(2, -1) if ahead + behind else Estimate(0, -1, 1)
    ends = [
        (chance or 0) * (way or 0)
        for chance in (disagree.low, disagree.high)
        for way in (lean.low, lean.high)
    ]
    return Estimate(mean, min(ends), max(ends))


def allowing_for_few(difference: Estimate, differing_pairs: int) -> Estimate:
    """Widen a difference's interval to include zero, if it rests on only a handful of pairs."""
    if differing_pairs >= FEWEST_TO_DIFFER or difference.low is None or difference.high is None:
        return difference
    return Estimate(difference.mean, min(difference.low, 0), max(difference.high, 0))
