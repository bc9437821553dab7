"""Which points that a search has not tried look most promising, by a Gaussian process."""

import numpy as np
import scipy

from casino_sim.stats.estimates import Floats
from casino_sim.studies.optimise.space import DesignPoint, SearchSpace
from casino_sim.studies.optimise.standings import Standing
from casino_sim.studies.optimise.trials import Trials

# The length scales that are tried, as shares of a key's range.
_LENGTHS = (0.1, 0.25, 0.6, 1.5, 4.0)
_ROUGHNESS = 1e-4  # A share of the variance that no smooth surface explains.


class GaussianProcess:
    """A Gaussian process on points from 0 to 1 in each key. Names are all equally far apart."""

    def __init__(
        self, coordinates: Floats, is_ordered: list[bool], values: Floats, errors: Floats
    ) -> None:
        self._coordinates = coordinates
        self._is_ordered = is_ordered
        self._centre = values.mean()
        self._scale = values.std() or 1.0
        self._values = (values - self._centre) / self._scale
        self._noise = np.diag((errors / self._scale) ** 2 + _ROUGHNESS)
        gaps = self._squared_gaps(coordinates)
        self._lengths = np.full(len(is_ordered), _LENGTHS[2])
        for key in range(len(is_ordered)):
            choices = [
                np.where(np.arange(len(is_ordered)) == key, length, self._lengths)
                for length in _LENGTHS
            ]
            self._lengths = min(choices, key=lambda lengths: self._misfit(gaps, lengths))
        self._factor = np.linalg.cholesky(_matern(gaps, self._lengths) + self._noise)

    def at(self, coordinates: Floats) -> tuple[Floats, Floats]:
        """Predict the mean and the standard deviation at these points."""
        links = _matern(self._squared_gaps(coordinates), self._lengths)
        weights, values = (
            scipy.linalg.solve_triangular(self._factor, each, lower=True)
            for each in (links.T, self._values)
        )
        spread = np.sqrt(np.maximum(1 - (weights**2).sum(axis=0), _ROUGHNESS / 100))
        return self._centre + self._scale * (values @ weights), self._scale * spread

    def _squared_gaps(self, coordinates: Floats) -> Floats:
        gaps = coordinates[:, None] - self._coordinates
        return np.where(self._is_ordered, gaps**2, gaps != 0)

    def _misfit(self, gaps: Floats, lengths: Floats) -> float:
        """Return the negative log likelihood, leaving out a constant."""
        factor = np.linalg.cholesky(_matern(gaps, lengths) + self._noise)
        whitened = scipy.linalg.solve_triangular(factor, self._values, lower=True)
        return float(whitened @ whitened / 2 + np.log(factor.diagonal()).sum())


def _matern(squared_gaps: Floats, lengths: Floats) -> Floats:
    distance = np.sqrt(5 * squared_gaps @ lengths**-2.0)
    return np.asarray((1 + distance + distance**2 / 3) * np.exp(-distance))


_POINTS_FITTED = 120  # The process is fitted to this many points, those nearest to the leader.
_CANDIDATES = 1200
# How far candidates are drawn from the leader, as shares of each range.
_REACHES = (0.02, 0.06, 0.2, 1)


def _candidates(space: SearchSpace, leader: DesignPoint, turn: int) -> list[DesignPoint]:
    if space.size <= _CANDIDATES:
        return list(space.everywhere())
    draws = np.random.default_rng([space.given.seed, turn])
    sizes = np.array(space.sizes)
    reaches = draws.choice(_REACHES, (_CANDIDATES, 1)) * sizes + 0.5
    steps = draws.normal(size=reaches.shape) * reaches
    points = np.clip(np.round(leader + steps), 0, sizes - 1).astype(int)
    return list(dict.fromkeys([*space.around(leader), *map(tuple, points.tolist())]))


def _fitted(
    space: SearchSpace, known: list[Standing], figures: list[tuple[float, float]]
) -> GaussianProcess:
    """Fit the process, squeezing values far from zero so that a disaster sets no scale."""
    values, errors = np.array(figures).T
    is_known = np.isfinite(values)
    values = np.where(is_known, values, -np.abs(values[is_known]).max(initial=1))
    scale = np.quantile(np.abs(values), 0.5) or np.abs(values).max() or 1.0
    coordinates = space.coordinates([each.point for each in known])
    return GaussianProcess(
        coordinates, space.is_ordered, np.arcsinh(values / scale), errors / np.hypot(scale, values)
    )


def _expected_improvement(
    space: SearchSpace,
    known: list[Standing],
    leader: Standing,
    coordinates: Floats,
    with_margin: bool,
) -> Floats:
    """The expected improvement on the leader, times the chance of meeting each requirement."""
    improvement = np.ones(len(coordinates))
    if leader.qualifies():
        leads = [each.lead_over(leader) for each in known]
        mean, spread = _fitted(space, known, leads).at(coordinates)
        z = mean / spread
        improvement = spread * (z * scipy.special.ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
    for slacks in zip(*(each.slacks for each in known), strict=True):
        spare = [(own.mean - own.margin * with_margin, own.error) for own in slacks]
        mean, spread = _fitted(space, known, spare).at(coordinates)
        improvement = improvement * scipy.special.ndtr(mean / spread)
    return improvement


def most_promising(
    trials: Trials, standings: list[Standing], leader: Standing, with_margin: bool, count: int
) -> list[DesignPoint]:
    """Pick the points to try next. Unless the leader qualifies, any that would is promising."""
    space = trials.space
    centre = leader.point
    points = [
        point
        for point in _candidates(space, centre, trials.seasons_used)
        if point not in trials.tried
    ]
    if not points:
        return []
    tried = space.coordinates([each.point for each in standings])
    nearest = np.argsort(((tried - space.coordinates([centre])) ** 2).sum(axis=1), kind="stable")
    known = [standings[index] for index in nearest[:_POINTS_FITTED]]
    coordinates = space.coordinates(points)
    chosen = list[DesignPoint]()
    improvement = _expected_improvement(space, known, leader, coordinates, with_margin)
    while len(chosen) < count and improvement.max() > 0:
        best = int(improvement.argmax())
        if trials.is_allowed(points[best]):
            chosen.append(points[best])
            # Skip a point's close neighbours, which would tell us much the same.
            improvement *= 1 - np.exp(
                -((coordinates - coordinates[best]) ** 2).sum(axis=1) / _REACHES[1] ** 2
            )
        improvement[best] = 0
    return chosen
