"""Sobol indices of a noisy simulation, kept apart from its noise.

Each row of the design has two points A and B and, for each input, A with that input taken from B.
All of a row's points meet the same two seasons. The product of a difference on one season and a
difference on the other has no noise in its expectation, since the seasons are independent.
SciPy's `sobol_indices` takes one value a point, and would count the noise as interaction.

`values` is always by row, point and season, with NaN where the figure is undefined.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from casino_sim.stats.estimates import Estimate, Floats, mean_of, proportion, t_multiplier
from casino_sim.stats.verdicts import Verdict, judge

LEAST_ROWS = 32  # Fewer rows than this say too little of the tails for an interval to be trusted.
# The number of rows that is advised would give the variance to within this share.
_WANTED_PRECISION = 1 / 3


class Indices(NamedTuple):
    first_order: Estimate = Estimate()
    total: Estimate = Estimate()
    # Whether the first-order estimate came out above the total, and was cut to it.
    was_capped: bool = False


def design(inputs: int, rows: int, seed: int) -> Floats:
    """Draw the design's quantiles, by row, point (A or B) and input.

    A Sobol sequence with many columns and few rows has columns that are nearly alike. So each few
    inputs get a sequence of their own, in a random order of rows (Latin supercube sampling).
    """
    luck = np.random.default_rng(seed)
    together = max(1, int(math.log2(rows)) // 2)
    sizes = [min(together, inputs - start) for start in range(0, inputs, together)]
    blocks = [
        luck.permutation(scipy.stats.qmc.Sobol(2 * size, seed=luck).random(rows)) for size in sizes
    ]
    return np.hstack(blocks).reshape(rows, inputs, 2).transpose(0, 2, 1)


def defined_rows(values: Floats) -> Floats:
    return np.asarray(values[~np.isnan(values).any(axis=(1, 2))])


def _products(first: Floats, second: Floats) -> Floats:
    """Multiply each season of the first by each of the second, row by row."""
    return first[:, :, None] * second[:, None, :]


def _without_noise(products: Floats) -> Floats:
    return (products[:, 0, 1] + products[:, 1, 0]) / 2


def _squares(values: Floats, point: int) -> Floats:
    """Return Jansen's terms for the variance that lies between A and this point."""
    change = values[:, point] - values[:, 0]
    return _products(change, change) / 2


def _variance(values: Floats) -> Estimate:
    """Estimate the variance of the figure's expectation over the inputs."""
    return mean_of(_without_noise(_squares(values, 1)))


def _fieller(part: Floats, whole: Floats) -> tuple[float, float]:
    """Return Fieller's interval: the ratios at which `part - ratio * whole` may be zero."""
    means = np.array([part.mean(), whole.mean()])
    doubt = t_multiplier(len(part)) ** 2 * np.cov(part, whole) / len(part)
    (constant, linear), (_, square) = (np.outer(means, means) - doubt).tolist()
    if square <= 0:
        return -math.inf, math.inf
    reach = math.sqrt(max(linear**2 - square * constant, 0))
    return (linear - reach) / square, (linear + reach) / square


def _share(part_terms: Floats, whole_terms: Floats) -> list[float]:
    """Return the part's share of the whole: its estimate, low and high, each from 0 to 1.

    The terms have long tails, which a few rows mostly miss. So each end allows for one more row,
    in which both seasons are as far out as any season seen.
    """
    part = _without_noise(part_terms)
    whole = _without_noise(whole_terms)
    share = part.mean() / whole.mean()
    farthest = np.abs(part_terms - share * whole_terms).max()
    one_more = np.append(whole, whole.mean())
    low, _ = _fieller(np.append(part, part.mean() - farthest), one_more)
    _, high = _fieller(np.append(part, part.mean() + farthest), one_more)
    return [min(max(float(each), 0.0), 1.0) for each in (share, min(low, share), max(high, share))]


def _allowing_for(share: list[float], own: float, everyone: float) -> Estimate:
    """Widen a share's interval to allow for rare events that were not seen.

    `own` and `everyone` are the errors that those could make in the input's standard deviation and
    in the figure's. Both are given as shares of the figure's.
    """
    mean, low, high = share
    least = max(math.sqrt(low) - own, 0) / (1 + everyone)
    most = (math.sqrt(high) + own) / (1 - everyone) if everyone < 1 else 1
    return Estimate(mean, min(least**2, mean), max(min(most**2, 1), mean))


def indices(values: Floats, unseen: Sequence[float]) -> list[Indices] | None:
    """Estimate each input's indices, by Saltelli's and Jansen's estimators.

    Returns None if the rows are too few to tell.

    `unseen` is how far events too rare for these rows could move each input's standard deviation.
    The intervals treat rows as independent, which errs on the wide side.
    """
    known = defined_rows(values)
    variance = _variance(known)
    if len(known) < LEAST_ROWS or judge(variance) is not Verdict.BETTER:
        return None
    doubts = [each / math.sqrt(variance.mean or 0) for each in unseen]
    whole = _squares(known, 1)
    found = []
    for point, doubt in enumerate(doubts, 2):
        squares = _squares(known, point)
        with_all = _products(known[:, point] - known[:, 0], known[:, 1] - known[:, 0])
        alone = _share(with_all - squares, whole)
        total = _share(squares, whole)
        # The total includes the first order, and is the better known.
        capped = list(map(min, alone, total))
        first_order, total_order = (
            _allowing_for(each, doubt, math.hypot(*doubts)) for each in (capped, total)
        )
        found.append(Indices(first_order, total_order, was_capped=alone[0] > total[0]))
    return found


def rows_needed(values: Floats, variance: float) -> float:
    """Estimate the rows that would give indices, if the inputs' variance is about this."""
    known = defined_rows(values)
    # Even with no noise, a row's term varies by more than the variance itself.
    spread = math.sqrt(2) * variance
    if len(known) > 1:
        spread = max(spread, float(_without_noise(_squares(known, 1)).std(ddof=1)))
    wanted = (t_multiplier(LEAST_ROWS) * spread / (_WANTED_PRECISION * variance)) ** 2
    return max(wanted * len(values) / max(len(known), 1), 2 * len(values))


def chance_above_zero(values: Floats, unseen: float) -> Estimate:
    """Estimate the chance, over the inputs, that the figure's expectation is above zero.

    Noise spreads the points' means, so they are first drawn in to the inputs' own variance. That
    cannot restore their shape, so each end allows for half of the points that are within the noise
    of zero to be on its other side. `unseen` is how far rare events could move them all.
    """
    means = values[:, :2].mean(axis=2)
    centre = means.mean()
    spread = means.var()
    shrink = math.sqrt(min(1, max(0, _variance(values).mean or 0) / spread)) if spread else 1
    expected = centre + shrink * (means - centre)
    noise = (values[:, :2, 0] - values[:, :2, 1]) / 2
    doubt = unseen + (mean_of(noise.mean(axis=1)).half_width or 0)
    misplaced = float((means**2 < (noise**2).mean()).mean()) / 2

    def chance(shift: float) -> Estimate:
        return proportion(float((expected + shift > 0).mean()) * len(values), len(values))

    low = chance(-doubt).scaled(1, -misplaced).low
    high = chance(doubt).scaled(1, misplaced).high
    return Estimate(chance(0).mean, low, high).clipped(0, 1)
