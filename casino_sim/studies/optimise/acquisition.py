"""Which points that a search has not tried look most promising."""

import numpy as np
import scipy

from casino_sim.stats.estimates import Floats
from casino_sim.stats.surface import Surface
from casino_sim.studies.optimise.space import Place, Space
from casino_sim.studies.optimise.trials import Trial, Trials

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
