"""Which of a scenario's assumptions its answer rests on."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import scipy

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import sobol
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.metrics import (
    PROFIT,
    Metric,
)
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies import grid
from casino_sim.studies.evaluate import evaluate, keeping_finished
from casino_sim.studies.factors import FactorRange

_RUNS_OF_WORK = 6  # What the whole tornado may take, in seasons, over one run of the scenario.
_LEAST_SEASONS = 10
_LEAST_ROWS = 32
_LEAST_POINTS = 512


@dataclass(frozen=True)
class Input:
    factor: FactorRange
    effect: Estimate  # The figure at the high value, less that at the low.
    change_at_low: Estimate  # From the scenario as given.
    change_at_high: Estimate
    profits: tuple[Estimate, Estimate]  # At each end.
    first_order: Estimate = field(default_factory=Estimate)
    total: Estimate = field(default_factory=Estimate)


@dataclass(frozen=True)
class Sensitivity:
    metric: Metric
    summary: Summary  # Of the scenario as given.
    inputs: list[Input]  # Largest first.
    samples: int = 0  # The rows of the design in which all vary at once, if there was one.
    chance_of_profit: Estimate | None = None

    def turns_to_loss(self, one: Input) -> bool | None:
        """None where a loss at one end can be neither shown nor ruled out."""
        if judge(self.summary[PROFIT]) is Verdict.WORSE:
            return False
        verdicts = set(map(judge, one.profits))
        if Verdict.WORSE in verdicts and (self.summary[PROFIT].mean or 0) > 0:
            return True
        return False if verdicts == {Verdict.BETTER} else None


def economical_seasons(settings: Settings, factors: int) -> int:
    """Paired effects need fewer seasons than a run does."""
    shared_out = _RUNS_OF_WORK * settings.replications // (2 * factors + 1)
    return min(settings.replications, max(shared_out, _LEAST_SEASONS))


def usual_samples(settings: Settings, factors: int) -> int:
    return max(_LEAST_ROWS, max(8 * settings.replications, _LEAST_POINTS) // (factors + 2))


def whole_sobol_size(samples: int) -> int:
    """A Sobol sequence is even only at powers of two."""
    return 1 << math.ceil(math.log2(samples))


def tornado_points(source: Source, factors: Sequence[FactorRange], seasons: int) -> list[Settings]:
    """The scenario as given, then each factor at its low and at its high."""
    changes = [[factor.change(end)] for factor in factors for end in (factor.low, factor.high)]
    return [point.with_seasons(seasons) for point in grid.varied(source, [[], *changes])]


def _tornado(
    factors: Sequence[FactorRange], metric: Metric, results: list[RunResults]
) -> Sensitivity:
    given = results[0]
    inputs = [
        Input(
            factor,
            metric.difference(high, low),
            metric.difference(low, given),
            metric.difference(high, given),
            (PROFIT.estimate(low), PROFIT.estimate(high)),
        )
        for factor, low, high in zip(factors, results[1::2], results[2::2], strict=True)
    ]
    inputs.sort(key=lambda one: -abs(one.effect.mean or 0))
    return Sensitivity(metric, summarise(given), inputs)


def one_at_a_time(
    points: list[Settings], factors: Sequence[FactorRange], metric: Metric, workers: Workers
) -> Sensitivity:
    conclude = functools.partial(_tornado, factors, metric)
    return conclude(evaluate(points, workers, watch=keeping_finished(conclude)))


def _row_points(source: Source, factors: Sequence[FactorRange], row: Floats) -> list[Settings]:
    """A, B, and A with each factor in turn from B."""
    a, b = (
        [factor.change(factor.at(quantile)) for factor, quantile in zip(factors, half, strict=True)]
        for half in row.reshape(2, -1).tolist()
    )
    mixed = [[*a[:index], b[index], *a[index + 1 :]] for index in range(len(factors))]
    return grid.varied(source, [a, b, *mixed])


def _each_season(metric: Metric, results: list[RunResults]) -> Floats:
    """By point and season, with NaN where the figure is undefined."""
    ratios = [metric.by_season(each) for each in results]
    return np.array(
        [
            ratio.numerator / np.where(ratio.denominator, ratio.denominator, np.nan)
            for ratio in ratios
        ]
    )


def all_at_once(found: Sensitivity, source: Source, samples: int, workers: Workers) -> Sensitivity:
    """Adds Sobol indices and the chance of profit to a tornado."""
    factors = [one.factor for one in found.inputs]
    games = GameCache(remembers=True)
    rows = scipy.stats.qmc.Sobol(2 * len(factors), seed=found.summary.settings.seed).random(samples)
    values = []
    profits = []
    with progress.as_one_stage(
        "All at once", 2 * samples * (len(factors) + 2) * found.summary.settings.nights
    ):
        for index, row in enumerate(rows):
            seasons = range(2 * index + 1, 2 * index + 3)
            results = evaluate(_row_points(source, factors, row), workers, seasons, games=games)
            values.append(_each_season(found.metric, results))
            profits.append(_each_season(PROFIT, results[:2]))
    inputs = [
        replace(one, first_order=first_order, total=total)
        for one, (first_order, total) in zip(
            found.inputs, sobol.indices(np.array(values)), strict=True
        )
    ]
    inputs.sort(key=lambda one: -(one.total.mean or 0))
    chance = sobol.chance_above_zero(np.array(profits))
    return replace(found, inputs=inputs, samples=samples, chance_of_profit=chance)
