"""The intervals of ruin and of the bankroll needed, which are not means across seasons."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import shares
from casino_sim.stats.cash import Figure
from casino_sim.stats.estimates import Estimate, Floats, Ratio, difference_of
from casino_sim.stats.falls import USUAL_HABITS, Habit, quantile
from casino_sim.stats.intervals import Mean, Sample
from casino_sim.stats.results import RunResults

_RESAMPLES = 999
_HIGHEST_CORRELATION = 0.9999


def _correlation(own: Floats, other: Floats) -> float:
    """Estimate how far two runs share their luck, less a standard error (by Fisher's z)."""
    seasons = len(own)
    if seasons != len(other) or seasons <= 3 or not (np.ptp(own) and np.ptp(other)):
        return 0
    own, other = (each - math.fsum(each) / seasons for each in (own, other))
    seen = math.fsum(own * other) / math.sqrt(math.fsum(own**2) * math.fsum(other**2))
    bounded = max(-_HIGHEST_CORRELATION, min(seen, _HIGHEST_CORRELATION))
    return round(math.tanh(math.atanh(bounded) - 1 / math.sqrt(seasons - 3)), 6)


@dataclass(frozen=True)
class OfCash(Mean):
    """The interval of a figure that depends on when the owner withdraws."""

    usual_habit: str | None = None  # One of USUAL_HABITS, or None for the scenario's own.

    def habit(self, settings: Settings) -> Habit:
        if self.usual_habit:
            return USUAL_HABITS[self.usual_habit]
        return settings.house.withdraw_every_nights

    def each_season(self, results: RunResults) -> Ratio:
        """Return what happened in each season as it was played."""
        raise NotImplementedError

    def figure(self, results: RunResults) -> Figure:
        raise NotImplementedError

    def between_seasons(self, own: Floats, other: Floats) -> Estimate:
        """Estimate the difference from whole seasons, given `each_season` of two runs."""
        raise NotImplementedError

    def of(self, sample: Sample) -> Estimate:
        return self.figure(sample.results).estimate

    def pseudo_values(self, sample: Sample) -> Floats:
        return self.figure(sample.results).pseudo_values

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        runs = mine.results, theirs.results
        if 1 < runs[0].seasons == runs[1].seasons and not any(
            run.cash.reuses_nights for run in runs
        ):
            return self.between_seasons(mine.ratio.numerator, theirs.ratio.numerator)
        own, other = map(self.figure, runs)
        correlation = _correlation(own.pseudo_values, other.pseudo_values)
        return difference_of(own.estimate, other.estimate, correlation)


@dataclass(frozen=True)
class OfRuin(OfCash):
    def each_season(self, results: RunResults) -> Ratio:
        falls = results.cash.falls(self.habit(results.settings))
        return Ratio(1.0 * (falls > results.settings.house.bankroll), np.ones(len(falls)))

    def figure(self, results: RunResults) -> Figure:
        return results.cash.risk(self.habit(results.settings)).ruin

    def between_seasons(self, own: Floats, other: Floats) -> Estimate:
        return shares.paired_difference(own > 0, other > 0)


@dataclass(frozen=True)
class OfBankroll(OfCash):
    share: float = 0.95  # Of seasons, that it survives.

    def each_season(self, results: RunResults) -> Ratio:
        falls = results.cash.falls(self.habit(results.settings))
        return Ratio(falls / 100, np.ones(len(falls)))

    def figure(self, results: RunResults) -> Figure:
        return results.cash.risk(self.habit(results.settings)).needed[self.share]

    def between_seasons(self, own: Floats, other: Floats) -> Estimate:
        def gap(*falls: Any, axis: int = -1) -> Any:
            return np.subtract(*quantile(np.array(falls), self.share))

        ends = scipy.stats.bootstrap(
            (own, other),
            gap,
            n_resamples=_RESAMPLES,
            batch=50,
            paired=True,
            method="percentile",
            random_state=0,
        ).confidence_interval
        return Estimate(float(gap(own, other)), *map(float, ends))
