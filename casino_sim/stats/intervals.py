"""How sure a metric is: the interval that suits what it counts, alone and as a difference."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy

from casino_sim.stats import shares
from casino_sim.stats.estimates import Estimate, Ratio, percentile, proportion
from casino_sim.stats.results import RunResults

_RESAMPLES = 999


class Sample(NamedTuple):
    """A metric season by season, and the run that it is from."""

    ratio: Ratio
    results: RunResults


def independent_nights(results: RunResults) -> int:
    """One night's events sway each other and, where people or a jackpot last, later nights too."""
    return results.seasons if results.settings.nights_are_linked else results.nights.size


@dataclass(frozen=True)
class Mean:
    """Student's t across seasons, held within what is possible."""

    least: float = -math.inf
    most: float = math.inf

    def of(self, sample: Sample) -> Estimate:
        return sample.ratio.estimate().clipped(self.least, self.most)

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        """Paired, if both have as many seasons."""
        own = mine.ratio
        other = theirs.ratio
        gap = own.minus(other)
        if mine.results.seasons != theirs.results.seasons:
            return gap
        differ = own.numerator * other.denominator != other.numerator * own.denominator
        return gap if differ.all() else shares.allowing_for_few(gap, int(differ.sum()))


@dataclass(frozen=True)
class Share(Mean):
    """Of things that come in so many independent groups. It holds for rare events too."""

    groups: Callable[[RunResults], int] = independent_nights
    is_of_time: bool = False  # Rather than of things that can be counted.

    def of(self, sample: Sample) -> Estimate:
        trials = math.inf if self.is_of_time else int(sample.ratio.denominator.sum())
        return shares.share(sample.ratio, int(min(self.groups(sample.results), trials)), trials)


class OnceASeason(Share):
    """Of the seasons in which something happened."""

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        own, other = (each.ratio.numerator > 0 for each in (mine, theirs))
        if min(len(own), len(other)) == 1:
            return mine.ratio.minus(theirs.ratio)
        is_paired = len(own) == len(other)
        return (shares.paired_difference if is_paired else shares.unpaired_difference)(own, other)


class MeanWait(Mean):
    """While most seasons have no wait, it allows for a night on which everyone waits all night."""

    def of(self, sample: Sample) -> Estimate:
        waits, results = sample
        wait = waits.estimate().clipped()
        if wait.high is None or 2 * np.count_nonzero(waits.numerator) >= results.seasons:
            return wait
        chance_unseen = proportion(0, independent_nights(results)).high or 0
        unseen = results.settings.house.minutes_open * chance_unseen
        return Estimate(wait.mean, wait.low, max(wait.high, unseen))


class DeepestFall(Mean):
    """Its 95th percentile, which is not a mean of anything."""

    def of(self, sample: Sample) -> Estimate:
        return percentile(sample.results.deepest_falls / 100, 0.95)

    def between(self, mine: Sample, theirs: Sample) -> Estimate:
        def gap(*falls: Any, axis: int = -1) -> Any:
            own, other = np.quantile(falls, 0.95, axis=-1, method="inverted_cdf")
            return (own - other) / 100

        falls = (mine.results.deepest_falls, theirs.results.deepest_falls)
        if mine.results.seasons == 1:
            return Estimate(float(gap(*falls)))
        ends = scipy.stats.bootstrap(
            falls,
            gap,
            n_resamples=_RESAMPLES,
            batch=50,
            paired=True,
            method="percentile",
            random_state=0,
        ).confidence_interval
        return Estimate(float(gap(*falls)), *map(float, ends))
