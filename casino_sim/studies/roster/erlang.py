"""Queues in a steady state, with Poisson arrivals and visits of exponential length.

A load is in erlangs: the tables that would be in use if nobody had to wait. Times are in minutes.
"""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from casino_sim.stats.estimates import Floats

_WAITS = 160  # Points at which the wait's density is taken.


def _log_odds_free(servers: ArrayLike, load: ArrayLike) -> Floats:
    """Return the log of the chance that some server is free, over that of just one being free."""
    special = scipy.special
    just_one = special.xlogy(np.subtract(servers, 1), load) - load - special.gammaln(servers)
    # Far into overload the first term underflows, which rightly gives odds of 0.
    with np.errstate(divide="ignore"):
        return np.asarray(np.maximum(np.log(special.gammaincc(servers, load)) - just_one, 0))


def erlang_c_servers(load: float, visit: float, share: float, within: float) -> int:
    """Return the fewest servers who seat that share in time, if nobody ever gives up."""
    servers = math.floor(load) + 1
    while True:
        spare = servers - load
        waits = scipy.special.expit(math.log(load / spare) - _log_odds_free(servers, load))
        if waits * math.exp(-spare * within / visit) <= 1 - share:
            return servers
        servers += 1


class ImpatientQueue:
    """M/M/c/K+G: arrivals balk at a full queue, and renege with any kind of patience.

    It is worked out from the density of the wait that an endlessly patient arrival would have, as
    Baccelli and Hebuterne did. With no limit to patience or the queue it is Erlang C.
    """

    def __init__(self, visit: float, patience: Floats, max_queue: int | None) -> None:
        """Describe a queue. `patience` is a sample of how long people will wait, all finite."""
        self._visit = visit
        self._max_queue = max_queue
        self._waits = np.geomspace(1e-5 * visit, patience.max() + 30 * visit, _WAITS)
        self._step = math.log(self._waits[1] / self._waits[0])
        self._stays = (patience > self._waits[:, None]).mean(axis=1)
        self._time_queued = np.minimum(patience, self._waits[:, None]).mean(axis=1)

    def missed(self, servers: ArrayLike, load: ArrayLike, within: float) -> Floats:
        """The share who are not seated within so long."""
        some = np.maximum(servers, 1)
        log_free = _log_odds_free(some, load)[..., None]
        log_joining, log_balking = self._log_chances(some[..., None], np.asarray(load)[..., None])
        largest = np.maximum(log_free, np.maximum(log_joining, log_balking).max(-1, keepdims=True))
        free, joining, balking = (np.exp(x - largest) for x in (log_free, log_joining, log_balking))
        total = free[..., 0] + (joining + balking).sum(axis=-1)
        # The rate of sitting down equals the rate of standing up, even in overload.
        if math.isinf(within):
            two_free = (free - np.exp(-largest))[..., 0]
            seated = two_free + some / load * (total - free[..., 0])
        else:
            in_time = (np.log(max(within, 1e-300) / self._waits) / self._step + 0.5).clip(0, 1)
            seated = free[..., 0] + joining @ (self._stays * in_time)
        return np.where(np.equal(servers, 0), 1, (1 - seated / total).clip(0, 1))

    def _log_chances(self, servers: Floats, load: Floats) -> tuple[Floats, Floats]:
        """Return the log chances of queueing and of balking, relative to one free server."""
        rate = load / self._visit
        ahead = rate * self._time_queued
        base = np.log(rate * self._waits * self._step) - servers * self._waits / self._visit
        room = self._max_queue
        if room is None:
            return base + ahead, base - np.inf
        with np.errstate(divide="ignore"):
            has_room = np.log(scipy.special.gammaincc(room, ahead)) if room else -np.inf
        is_full = scipy.special.xlogy(room, ahead) - math.lgamma(room + 1)
        return base + ahead + has_room, base + is_full
