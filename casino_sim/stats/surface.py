"""A smooth guess at a figure between the points tried: a Gaussian process, to steer a search."""

import numpy as np
import scipy

from casino_sim.stats.estimates import Floats

_LENGTHS = (0.1, 0.25, 0.6, 1.5, 4.0)  # Over which the figure may change, as shares of a range.
_ROUGHNESS = 1e-4  # A share of the variance that no smooth surface explains.


class Surface:
    """Points have a coordinate from 0 to 1 for each key. A name is as far from each other name."""

    def __init__(
        self, points: Floats, is_ordered: list[bool], values: Floats, errors: Floats
    ) -> None:
        self._points, self._is_ordered = points, is_ordered
        self._centre, self._scale = values.mean(), values.std() or 1.0
        self._values = (values - self._centre) / self._scale
        self._noise = np.diag((errors / self._scale) ** 2 + _ROUGHNESS)
        gaps = self._squared_gaps(points)
        self._lengths = np.full(len(is_ordered), _LENGTHS[2])
        for key in range(len(is_ordered)):
            choices = [
                np.where(np.arange(len(is_ordered)) == key, length, self._lengths)
                for length in _LENGTHS
            ]
            self._lengths = min(choices, key=lambda lengths: self._misfit(gaps, lengths))
        self._factor = np.linalg.cholesky(_matern(gaps, self._lengths) + self._noise)

    def at(self, points: Floats) -> tuple[Floats, Floats]:
        """The mean and standard deviation."""
        links = _matern(self._squared_gaps(points), self._lengths)
        weights, values = (
            scipy.linalg.solve_triangular(self._factor, each, lower=True)
            for each in (links.T, self._values)
        )
        spread = np.sqrt(np.maximum(1 - (weights**2).sum(axis=0), _ROUGHNESS / 100))
        return self._centre + self._scale * (values @ weights), self._scale * spread

    def _squared_gaps(self, points: Floats) -> Floats:
        gaps = points[:, None] - self._points
        return np.where(self._is_ordered, gaps**2, gaps != 0)

    def _misfit(self, gaps: Floats, lengths: Floats) -> float:
        """The negative logarithm of the likelihood, but for a constant."""
        factor = np.linalg.cholesky(_matern(gaps, lengths) + self._noise)
        whitened = scipy.linalg.solve_triangular(factor, self._values, lower=True)
        return float(whitened @ whitened / 2 + np.log(factor.diagonal()).sum())


def _matern(squared_gaps: Floats, lengths: Floats) -> Floats:
    distance = np.sqrt(5 * squared_gaps @ lengths**-2.0)
    likeness: Floats = (1 + distance + distance**2 / 3) * np.exp(-distance)
    return likeness
