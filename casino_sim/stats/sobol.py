"""Sobol indices of a noisy simulation, kept apart from its noise.

Each row of the design has two points A and B and, for each input, A with that input taken from B.
All of a row's points meet the same two seasons. The product of a difference on one season and a
difference on the other has no noise in its expectation, since the seasons are independent.
SciPy's `sobol_indices` takes one value a point, and would count the noise as interaction.
"""

import math

import numpy as np

from casino_sim.stats.estimates import Estimate, Floats, Ratio, mean_of, proportion
from casino_sim.stats.verdicts import judge


def _product(first: Floats, second: Floats) -> Floats:
    """Both are by row and season."""
    return np.asarray((first * second[:, ::-1]).mean(axis=1))


def _variances(values: Floats) -> Floats:
    spread = values[:, 1] - values[:, 0]
    return _product(spread, spread) / 2


def indices(values: Floats) -> list[tuple[Estimate, Estimate]]:
    """Each input's first-order and total index. `values` is by row, point and season.

    The estimators are Saltelli's and Jansen's. The intervals treat rows as independent, which
    errs on the wide side. There are no indices if the inputs' variance is lost in the noise.
    """
    known = values[~np.isnan(values).any(axis=(1, 2))]
    variances = _variances(known)
    found = []
    if not judge(mean_of(variances)).is_clear or variances.sum() <= 0:
        return [(Estimate(), Estimate())] * (values.shape[1] - 2)
    for mixed in range(2, known.shape[1]):
        own = known[:, mixed] - known[:, 0]
        all_inputs = known[:, 1] - known[:, 0]
        total = _product(own, own) / 2
        first, whole = (
            _share(each, variances) for each in (_product(own, all_inputs) - total, total)
        )
        found.append((first, whole))
    return found


def _share(part: Floats, whole: Floats) -> Estimate:
    estimate = Ratio(part, whole).estimate()
    ends = (estimate.mean, estimate.low, estimate.high)
    return Estimate(*(None if end is None else min(max(end, 0.0), 1.0) for end in ends))


def chance_above_zero(values: Floats) -> Estimate:
    """That the figure's expectation is above zero, over the inputs.

    Noise spreads the points' means, so they are first drawn in to the inputs' own variance.
    """
    means = values[:, :2].mean(axis=2)
    centre = means.mean()
    spread = means.var()
    shrink = math.sqrt(min(1, max(0, _variances(values).mean()) / spread)) if spread else 1
    expected = centre + shrink * (means - centre)
    doubt = mean_of((values[:, :2, 0] - values[:, :2, 1]).mean(axis=1) / 2).half_width or 0

    def chance(shift: float) -> Estimate:
        return proportion(float((expected + shift > 0).mean()) * len(values), len(values))

    return Estimate(chance(0).mean, chance(-doubt).low, chance(doubt).high)
