"""Which of a scenario's assumptions its answer rests on."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.loading.size import check_total
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import sobol
from casino_sim.stats.breakdown import read_metric
from casino_sim.stats.cash_intervals import OfBankroll, OfRuin
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import PROFIT, RUIN
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies import grid
from casino_sim.studies.compare import one_of_many
from casino_sim.studies.demand import check_size_ahead
from casino_sim.studies.evaluate import evaluate, keeping_finished
from casino_sim.studies.factors import FactorRange, chosen_factors

_RUNS_OF_WORK = 6  # All the points of a tornado together may take this many runs' seasons.
_LEAST_SEASONS = 10
_LEAST_POINTS = 512
_POINTS_SIZED = 16
_EVEN_SD = 1 / math.sqrt(12)  # The standard deviation of a uniform draw, as a share of its range.


@dataclass(frozen=True)
class Input:
    factor: FactorRange
    effect: Estimate  # The figure at the high value, less that at the low.
    # The same with a wider interval, which holds even if it was picked as the largest.
    effect_if_picked: Estimate
    change_at_low: Estimate  # The change from the scenario as given.
    change_at_high: Estimate
    profits: tuple[Estimate, Estimate]  # The profit at the low value, and at the high.
    no_effect: bool  # It changed the figure in no season that was run.
    unseen: float  # What the effect's interval allows for rare events.
    indices: sobol.Indices = field(default_factory=sobol.Indices)


@dataclass(frozen=True)
class Sensitivity:
    metric: Metric
    summary: Summary  # Of the scenario as given.
    inputs: list[Input]  # Largest first.
    unseen_profit: float  # The most that any point's interval on profit allows for rare events.
    samples: int = 0  # The rows of the design in which all vary at once, if there was one.
    samples_undefined: int = 0  # The rows in which the figure was undefined at some point.
    samples_needed: int | None = None  # The rows that should give indices, if these could not.
    chance_of_profit: Estimate | None = None

    @property
    def largest(self) -> list[Input]:
        """List the largest effect that was shown, if any, and then all that may be as large."""
        shown = [one for one in self.inputs if judge(one.effect_if_picked).is_clear]
        if not shown:
            return []
        top = max(shown, key=lambda one: abs(one.effect.mean or 0))
        least = min(_sizes(top))
        rivals = [one for one in self.inputs if one is not top and max(_sizes(one)) >= least]
        return [top, *rivals]

    @property
    def is_largest_in_doubt(self) -> bool:
        """Whether some effect seems larger than any that was shown, but may be only noise."""
        sizes = [abs(one.effect.mean or 0) for one in self.largest]
        return bool(sizes) and max(sizes) > sizes[0]

    def turns_to_loss(self, one: Input) -> bool | None:
        """Whether this input can turn profit into loss, or None if that cannot be told."""
        given = self.summary[PROFIT]
        if judge(given) is Verdict.WORSE or set(map(judge, one.profits)) == {Verdict.BETTER}:
            return False
        # Losses are looked for at both ends of every input, but only on one side of zero.
        seasons = self.summary.settings.replications
        ends = [judge(widened(profit, seasons, len(self.inputs))) for profit in one.profits]
        return True if Verdict.WORSE in ends and judge(given) is Verdict.BETTER else None

    def _fields_of(self, one: Input) -> dict[str, Any]:
        indices = {"first_order": one.indices.first_order, "total": one.indices.total}
        return {
            "key": one.factor.key,
            "label": Settings.describe(one.factor.key).label,
            "low": one.factor.low,
            "high": one.factor.high,
            "effect": one.effect,
            "change_at_low": one.change_at_low,
            "change_at_high": one.change_at_high,
            **(indices if self.samples else {}),
            "turns_to_loss": self.turns_to_loss(one),
            "no_effect": one.no_effect,
        }

    def json(self) -> dict[str, Any]:
        at_once = ("chance_of_profit", "samples", "samples_needed") if self.samples else ()
        return summary_of(
            {
                "figure": self.metric.key,
                "inputs": list(map(self._fields_of, self.inputs)),
                "largest": [one.factor.key for one in self.largest],
                "summary": summary_of(self.summary),
            },
            {name: getattr(self, name) for name in at_once},
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        rows = map(self._fields_of, self.inputs)
        return {
            "sensitivity": (flat(row) | {"turns_to_loss": row["turns_to_loss"]} for row in rows)
        }


def _sizes(one: Input) -> list[float]:
    ends = (one.effect_if_picked.low, one.effect_if_picked.high)
    return [math.inf if end is None else abs(end) for end in ends]


def economical_seasons(settings: Settings, factors: int) -> int:
    """Choose the seasons for each point. Paired effects need fewer than a run does."""
    shared_out = _RUNS_OF_WORK * settings.replications // (2 * factors + 1)
    return min(settings.replications, max(shared_out, _LEAST_SEASONS))


def usual_samples(settings: Settings, factors: int) -> int:
    return max(sobol.LEAST_ROWS, max(8 * settings.replications, _LEAST_POINTS) // (factors + 2))


def whole_sobol_size(samples: float) -> int:
    """Round a number of samples to a power of two, where a Sobol sequence is evenly spread."""
    return 1 << math.ceil(math.log2(samples))


def tornado_points(source: Source, factors: Sequence[FactorRange], seasons: int) -> list[Settings]:
    """List the scenario as given, and then each factor at its low and at its high."""
    changes = [[factor.change(end)] for factor in factors for end in (factor.low, factor.high)]
    return [point.with_seasons(seasons) for point in grid.varied(source, [[], *changes])]


def _allowance(estimate: Estimate, plain: Estimate) -> float:
    """Return how much an interval was widened to allow for rare events."""
    if estimate.low is None or estimate.high is None or plain.low is None or plain.high is None:
        return 0
    return max(plain.low - estimate.low, estimate.high - plain.high, 0)


def _each_season(metric: Metric, results: list[RunResults]) -> Floats:
    """Return the figure by point and season, with NaN where it is undefined."""
    ratios = [metric.by_season(each) for each in results]
    return np.array(
        [
            ratio.numerator / np.where(ratio.denominator, ratio.denominator, np.nan)
            for ratio in ratios
        ]
    )


def _tornado(
    factors: Sequence[FactorRange], metric: Metric, results: list[RunResults]
) -> Sensitivity:
    given = results[0]
    inputs = []
    for factor, low, high in zip(factors, results[1::2], results[2::2], strict=True):
        effect = metric.difference(high, low)
        seasons = _each_season(metric, [given, low, high])
        is_same = all(np.array_equal(end, seasons[0], equal_nan=True) for end in seasons[1:])
        inputs.append(
            Input(
                factor,
                effect,
                effect_if_picked=one_of_many(metric, high, low, len(factors)),
                change_at_low=metric.difference(low, given),
                change_at_high=metric.difference(high, given),
                profits=(PROFIT.estimate(low), PROFIT.estimate(high)),
                no_effect=is_same and effect.mean == 0,
                unseen=_allowance(effect, metric.by_season(high).minus(metric.by_season(low))),
            )
        )
    inputs.sort(key=lambda one: -abs(one.effect.mean or 0))
    unseen = (_allowance(PROFIT.estimate(run), PROFIT.by_season(run).estimate()) for run in results)
    return Sensitivity(metric, summarise(given), inputs, max(unseen))


def one_at_a_time(
    points: list[Settings], factors: Sequence[FactorRange], metric: Metric, workers: Workers
) -> Sensitivity:
    conclude = functools.partial(_tornado, factors, metric)
    return conclude(evaluate(points, workers, watch=keeping_finished(conclude)))


def _row_points(source: Source, factors: Sequence[FactorRange], row: Floats) -> list[Settings]:
    """Return the points of one row of the design: A, B, and A with each factor from B."""
    a, b = (
        [factor.change(factor.at(quantile)) for factor, quantile in zip(factors, half, strict=True)]
        for half in row.tolist()
    )
    mixed = [[*a[:index], b[index], *a[index + 1 :]] for index in range(len(factors))]
    return grid.varied(source, [a, b, *mixed])


def checked_sample(source: Source, factors: Sequence[FactorRange], samples: int) -> list[Settings]:
    """Refuse ranges that clash at a corner, or whose nights are too large there.

    Returns a few points from all over the ranges, which share the seasons of the real ones.
    """
    ends = {each.key: [each.change(end)[1] for end in (each.low, each.high)] for each in factors}
    grid.varied(source.with_changes([("replications", 1)]), grid.corners(ends))
    rows = sobol.design(len(factors), _POINTS_SIZED, seed=0)[:, 0].tolist()
    changes = (
        [each.change(each.at(x)) for each, x in zip(factors, row, strict=True)] for row in rows
    )
    seasons = 2 * samples * (len(factors) + 2) // _POINTS_SIZED
    return [point.with_seasons(seasons) for point in grid.varied(source, changes)]


def _samples_needed(found: Sensitivity, values: Floats) -> int | None:
    """Estimate the samples needed from the tornado's effects. With none, none may be enough."""
    if not found.largest:
        return None
    effects = [one.effect.mean or 0 for one in found.inputs if judge(one.effect).is_clear]
    return whole_sobol_size(sobol.rows_needed(values, (_EVEN_SD * math.hypot(*effects)) ** 2))


def _with_indices(found: Sensitivity, values: Floats, profits: Floats) -> Sensitivity:
    # The design has more seasons than the tornado, as a rule, so less can have gone unseen.
    still_unseen = min(1, found.summary.settings.replications / (2 * len(values)))
    known = sobol.defined_rows(values)
    indices = sobol.indices(values, [still_unseen * _EVEN_SD * one.unseen for one in found.inputs])
    inputs = [
        replace(
            one,
            indices=indices[index] if indices else one.indices,
            no_effect=one.no_effect and np.array_equal(known[:, 2 + index], known[:, 0]),
        )
        for index, one in enumerate(found.inputs)
    ]
    return replace(
        found,
        inputs=sorted(inputs, key=lambda one: -(one.indices.total.mean or 0)),
        samples=len(values),
        samples_undefined=len(values) - len(known),
        samples_needed=None if indices else _samples_needed(found, values),
        chance_of_profit=sobol.chance_above_zero(profits, still_unseen * found.unseen_profit),
    )


def all_at_once(found: Sensitivity, source: Source, samples: int, workers: Workers) -> Sensitivity:
    """Add Sobol indices and the chance of profit to a tornado."""
    factors = [one.factor for one in found.inputs]
    games = GameCache(remembers=True)
    rows = sobol.design(len(factors), samples, found.summary.settings.seed)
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
    return _with_indices(found, np.array(values), np.array(profits))


def planned(
    source: Source,
    ranges: Sequence[tuple[str, Any]],
    by: Any,
    figure: str | None,
    seasons: int | None,
    is_global: bool,
    samples: int | None,
) -> Callable[[Workers], Sensitivity]:
    """Check the whole study before any of it is done, and return the function that does it."""
    settings = source.validate()
    metric = read_metric(figure or PROFIT.key, settings, "figure")
    is_ruin = isinstance(metric.interval, OfRuin)
    factors = chosen_factors(source, ranges, by, ["house.bankroll"] if is_ruin else [])
    is_given = ranges or source.is_typed("replications")
    usual = settings.replications if is_given else economical_seasons(settings, len(factors))
    points = tornado_points(source, factors, seasons or usual)
    check_total(points)
    metric = metric.worded_for(points)
    if not is_global:
        return functools.partial(one_at_a_time, points, factors, metric)
    if isinstance(metric.interval, OfBankroll):
        raise InputError(f"`global_` needs a figure that one season has; use {RUIN.key}")
    rows = whole_sobol_size(
        samples or min(usual_samples(settings, len(factors)), limits.SOBOL_SAMPLES)
    )
    whole_study = points + checked_sample(source, factors, rows)
    check_total(whole_study, "with these `samples`, the seasons")

    def study(workers: Workers) -> Sensitivity:
        check_size_ahead(whole_study, workers)
        return all_at_once(one_at_a_time(points, factors, metric, workers), source, rows, workers)

    return study
