"""The service that any roster would give on one kind of night, by formula.

Each period is taken as a steady queue, but at the load that the simulation shows, which lags the
door. What that still gets wrong is put right by a factor on each hour's load, which is fitted to
the rosters that have been simulated.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.scenario.quantities import ENDURANCE_MINUTES
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Counts, Floats
from casino_sim.studies.roster.cover import Curve
from casino_sim.studies.roster.erlang import ImpatientQueue
from casino_sim.studies.roster.problem import Roster
from casino_sim.studies.roster.trials import StaffTrial

_PATIENCES = 200
_LEAST_LOAD = 1e-3
_LOG_FACTORS = 3.0  # The log of an hour's factor is kept within this distance of zero.
_HALVINGS = 15
_DOUBT = 3  # A factor of e is believed only if it explains this many more people missed.
_FADING = 4  # A trial counts so many times less for each croupier by which it differs.


def mean_visit(unhindered: StaffTrial) -> float:
    """The mean length of a visit in minutes, which is never 0."""
    total = unhindered.results.total
    return max(float(total("busy_minutes").sum() / max(total("played").sum(), 1)), 1e-6)


def _patience(settings: Settings) -> Floats:
    """Return even quantiles of each type's patience, which closing cuts short."""
    endless = ENDURANCE_MINUTES if settings.house.never_closes else math.inf

    def sample() -> Iterator[float]:
        for kind in settings.present_types:
            size = math.ceil(_PATIENCES * settings.share_of(kind))
            for word in (2**63 * odd // size for odd in range(1, 2 * size, 2)):
                yield kind.patience_minutes.sample(word) if kind.patience_minutes else endless

    return np.minimum(list(sample()), settings.house.minutes_open, dtype=float)


class Evidence(NamedTuple):
    roster: Roster
    on_duty: Counts  # The croupiers on duty in each period.
    wanting: Floats  # The arrivals who wanted a croupier, by season and hour.
    missed: Floats

    @property
    def share_missed(self) -> Floats:
        return np.asarray(self.missed.sum(axis=0) / np.maximum(self.wanting.sum(axis=0), 1))

    @property
    def variance_seen(self) -> Floats:
        """Return the variance of the number who were missed in all its seasons."""
        surprises = self.missed - self.share_missed * self.wanting
        return np.asarray(len(surprises) * surprises.var(axis=0, ddof=1))

    @property
    def variance_if_independent(self) -> Floats:
        return np.asarray(self.missed.sum(axis=0) * (1 - self.share_missed))


class Forecast:
    def __init__(self, kind: int, unhindered: StaffTrial) -> None:
        """Start from `unhindered`, a trial in which everyone had a table and a croupier."""
        problem = unhindered.problem
        settings = problem.settings
        self.problem = problem
        self.kind = kind
        self.night = problem.kinds[kind].plan
        self.load = np.maximum(unhindered.tables_in_use(kind), _LEAST_LOAD)
        self.latest: Roster = ()  # The roster that was simulated last.
        self._tables = settings.house.tables or math.inf
        self._queue = ImpatientQueue(
            mean_visit(unhindered), _patience(settings), settings.house.max_queue
        )
        self._evidence: dict[tuple[Roster, range], Evidence] = {}
        arrivals = problem.newcomers(problem.kinds[kind])
        # With no newcomers, those who return come evenly through the night.
        if settings.has_returns and not arrivals.any():
            arrivals = np.diff(problem.period_edges)
        in_the_hour = problem.by_hour(arrivals)[problem.hour_of]
        # Each period's part of its hour's arrivals.
        self.parts = unhindered.wanting.any() * arrivals / np.where(in_the_hour, in_the_hour, 1)

    @property
    def full_staff(self) -> float:
        """The croupiers on duty with whom no table is ever without one."""
        breaks = self.night.breaks
        return float(np.ceil((self._tables + bool(breaks.minutes)) / breaks.share_on_floor))

    def learn(self, roster: Roster, trial: StaffTrial) -> None:
        wanting = trial.wanting[:, self.kind]
        missed = wanting - trial.in_time[:, self.kind]
        on_duty = self.problem.on_duty(roster)
        self._evidence[roster, trial.seasons] = Evidence(roster, on_duty, wanting, missed)
        self.latest = roster

    def missed_by_hour(self, on_duty: NDArray[np.number], factors: Floats) -> Floats:
        missed = self._missed(on_duty, self.load * factors[self.problem.hour_of])
        return self.problem.by_hour(self.parts * missed)

    def curves(self, factors: Floats) -> Iterator[Curve]:
        """Forecast each period's share missed, from far too few croupiers to more than help."""
        for load in self.load * factors[self.problem.hour_of]:
            middle = min(load, self._tables)
            dealing = middle + np.linspace(-5, 7, 60) * (math.sqrt(middle) + 1)
            on_duty = np.ceil(dealing / self.night.breaks.share_on_floor).clip(0, self.full_staff)
            croupiers = np.union1d(0, on_duty).astype(np.int64)
            yield Curve(croupiers, self._missed(croupiers, load))

    def factors_near(self, roster: Roster) -> Floats:
        """Find each hour's factor, at which the formula misses as many as similar trials did."""
        low = np.full(self.problem.hours, -_LOG_FACTORS)
        high = -low
        if not self._evidence:
            return np.ones_like(low)
        evidence = self._evidence.values()
        likeness = self._likeness(roster)
        on_duty = np.array([each.on_duty for each in evidence])
        wanting = likeness * [each.wanting.sum(axis=0) for each in evidence]
        missed = likeness * [each.missed.sum(axis=0) for each in evidence]
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            excess = (wanting * self.missed_by_hour(on_duty, np.exp(middle)) - missed).sum(axis=0)
            is_over = excess + _DOUBT * middle > 0
            low = np.where(is_over, low, middle)
            high = np.where(is_over, middle, high)
        return np.asarray(np.exp((low + high) / 2))

    def independent_arrivals(self) -> Floats:
        """Return the effective number of arrivals in each hour of a season.

        One busy night misses many people at once, so they count for fewer than really came.
        """
        evidence = self._evidence.values()
        seen = sum(each.variance_seen for each in evidence)
        if_independent = sum(each.variance_if_independent for each in evidence)
        design_effect = np.maximum(seen / np.maximum(if_independent, 1), 1)
        arrivals = sum(
            (each.wanting.sum(axis=0) for each in evidence), np.zeros(self.problem.hours)
        )
        seasons = sum(len(each.wanting) for each in evidence)
        return np.asarray(arrivals / max(seasons, 1) / design_effect)

    def _likeness(self, roster: Roster) -> Floats:
        """Rate how like this roster each trial was, by hour, up to 1.

        The hour before counts too.
        """
        problem = self.problem
        evidence = self._evidence.values()
        gaps = np.abs([each.on_duty for each in evidence] - problem.on_duty(roster))
        noticed = gaps / np.maximum(1, np.sqrt(self.load) / 2)
        apart = problem.by_hour(noticed) / problem.by_hour(np.ones_like(self.load))
        apart[:, 1:] += apart[:, :-1] / 2
        if self.night.breaks.minutes:  # Any change of shifts may move the timetable of breaks.
            apart += [[each.roster != roster] for each in evidence]
        return np.asarray(_FADING ** (apart.min(axis=0) - apart))

    def _missed(self, on_duty: NDArray[np.number], load: Floats) -> Floats:
        breaks = self.night.breaks
        within = self.problem.within
        if not breaks.minutes:
            return self._queue.missed(np.minimum(on_duty, self._tables), load, within)
        # Breaks overlap and run late, so the number on the floor is spread about its mean.
        mean = on_duty * breaks.share_on_floor
        nearest = np.round(mean)
        lean = mean - nearest
        chances = {-1: (0.5 - lean) ** 2 / 2, 0: 0.75 - lean**2, 1: (0.5 + lean) ** 2 / 2}
        most = np.minimum(on_duty, self._tables)
        spread = [
            chance * self._queue.missed((nearest + step).clip(0, most), load, within)
            for step, chance in chances.items()
        ]
        return np.asarray(np.sum(spread, axis=0))
