"""Figures whose Sobol indices are known exactly, and noisy seasons of them on the real design."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from casino_sim.stats import sobol

_QUANTILES = (np.arange(20_000) + 0.5) / 20_000
_RARE = 0.1


class Model(NamedTuple):
    figure: Callable  # Of quantiles, with the inputs along the last axis. Its variance is 1.
    first_order: np.ndarray
    total: np.ndarray


def sum_of(terms):
    variances = np.array([term(_QUANTILES).var() for term in terms])
    shares = variances / variances.sum()

    def figure(quantiles):
        parts = (term(quantiles[..., index]) for index, term in enumerate(terms))
        return sum(parts) / variances.sum() ** 0.5

    return Model(figure, shares, shares)


def linear(slopes):
    return sum_of([lambda quantile, slope=slope: slope * quantile for slope in slopes])


def product(slopes):
    own = np.square(slopes) / 12
    whole = np.prod(1 + own) - 1
    return Model(
        lambda quantiles: np.prod(1 + np.array(slopes) * (quantiles - 0.5), axis=-1) / whole**0.5,
        own / whole,
        own * (1 + whole) / (1 + own) / whole,
    )


MANY = linear(0.85 ** np.arange(24))
INTERACTING = product([3, 2, 2, 1, 0.5])
CURVED = sum_of([lambda q: np.exp(6 * q) / 100, lambda q: q, lambda q: 2.0 * (q > 0.9)])


def seasons_of(model, rows, seed, noise, lumpy=False):
    """By row, point and season. Each input scales luck of its own, which is `lumpy` like awards."""
    inputs = len(model.total)
    a, b = sobol.design(inputs, rows, seed).transpose(1, 0, 2)
    mixed = [np.where(np.arange(inputs) == index, b, a) for index in range(inputs)]
    points = np.stack([a, b, *mixed], axis=1)
    luck = np.random.default_rng([seed, 1])
    shape = (rows, 1, 2, inputs)
    draws = (_RARE - luck.poisson(_RARE, shape)) / _RARE**0.5 if lumpy else luck.normal(size=shape)
    stirred = (points[:, :, None] * draws).sum(axis=-1) * (3 / inputs) ** 0.5
    return model.figure(points)[..., None] + noise * stirred
