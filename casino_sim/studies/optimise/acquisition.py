"""Which points that a search has not tried look most promising, by a Gaussian process."""

import numpy as np
import scipy

from casino_sim.stats.estimates import Floats
from casino_sim.studies.optimise.space import Place, Space
from casino_sim.studies.optimise.trials import Trial, Trials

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


_POINTS_FITTED = 120  # The nearest to the leader.
_CANDIDATES = 1200
_REACHES = (0.02, 0.06, 0.2, 1)  # Of the candidates from the leader, as shares of each range.


def _candidates(space: Space, leader: Place, turn: int) -> list[Place]:
    if space.size <= _CANDIDATES:
        return list(space.everywhere())
    draws, sizes = np.random.default_rng([space.given.seed, turn]), np.array(space.sizes)
    reaches = draws.choice(_REACHES, (_CANDIDATES, 1)) * sizes + 0.5
    steps = draws.normal(size=reaches.shape) * reaches
    places = np.clip(np.round(leader + steps), 0, sizes - 1).astype(int)
    return list(dict.fromkeys([*space.around(leader), *map(tuple, places.tolist())]))


def _surface(space: Space, known: list[Trial], figures: list[tuple[float, float]]) -> Surface:
    """Values far from zero are squeezed, so that a disaster does not set the scale."""
    values, errors = np.array(figures).T
    is_known = np.isfinite(values)
    values = np.where(is_known, values, -np.abs(values[is_known]).max(initial=1))
    scale = np.quantile(np.abs(values), 0.5) or np.abs(values).max() or 1.0
    points = space.coordinates([trial.place for trial in known])
    return Surface(
        points, space.is_ordered, np.arcsinh(values / scale), errors / np.hypot(scale, values)
    )


def _lead(trial: Trial, leader: Trial) -> tuple[float, float]:
    return trial.lead_over(leader)[:2] if trial.scores.size else (-np.inf, 0)


def _promise(
    space: Space, known: list[Trial], leader: Trial, points: Floats, to_beat: bool
) -> Floats:
    """The expected improvement on the leader, times the chance of meeting each requirement."""
    promise = np.ones(len(points))
    if to_beat:
        mean, spread = _surface(space, known, [_lead(trial, leader) for trial in known]).at(points)
        z = mean / spread
        promise = spread * (z * scipy.special.ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
    for rooms in zip(*(trial.rooms for trial in known), strict=True):
        mean, spread = _surface(space, known, list(rooms)).at(points)
        promise = promise * scipy.special.ndtr(mean / spread)
    return promise


def most_promising(trials: Trials, leader: Trial, qualifies: bool, count: int) -> list[Place]:
    """Unless the leader `qualifies`, any point that would is promising."""
    space = trials.space
    places = [
        place
        for place in _candidates(space, leader.place, trials.seasons_used)
        if place not in trials.tried
    ]
    if not places:
        return []
    tried = list(trials.tried.values())
    gaps = space.coordinates([trial.place for trial in tried]) - space.coordinates([leader.place])
    known = [
        tried[index] for index in np.argsort((gaps**2).sum(axis=1), kind="stable")[:_POINTS_FITTED]
    ]
    points, chosen = space.coordinates(places), list[Place]()
    promise = _promise(space, known, leader, points, qualifies)
    while len(chosen) < count and promise.max() > 0:
        best = int(promise.argmax())
        if trials.is_allowed(places[best]):
            chosen.append(places[best])
            # Its close neighbours would tell us much the same.
            promise *= 1 - np.exp(-((points - points[best]) ** 2).sum(axis=1) / _REACHES[1] ** 2)
        promise[best] = 0
    return chosen
