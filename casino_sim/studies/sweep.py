"""A scenario over a grid of settings: which points differ, and where the house breaks even."""

import functools
import itertools
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics.values import is_numeric
from casino_sim.execution.workers import Workers
from casino_sim.scenario.loading.python_values import as_cell
from casino_sim.scenario.schema.games import is_payout
from casino_sim.scenario.schema.keys import Kind
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import COMPARED, HOUSE_EDGE, NO_DIFFERENCES, PROFIT
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import judge, widened
from casino_sim.studies.compare import most_profitable, one_of_many, pairs_among
from casino_sim.studies.evaluate import evaluate, keeping_finished
from casino_sim.studies.grid import Grid
from casino_sim.studies.run_rows import tidy_tables


@dataclass(frozen=True)
class Point:
    settings: dict[str, Any]
    summary: Summary
    compared_with: int | None  # Another point's index: the best of its group, or the one before.
    difference: dict[str, Estimate] | None
    tie: bool | None  # Whether the profits tie. It is None where there is no interval to tell by.


@dataclass(frozen=True)
class Best:
    """The most profitable of some points. Each field holds indexes of points."""

    point: int
    ties: list[int]
    smallest_staff: int | None


@dataclass(frozen=True)
class Crossing:
    metric: Metric
    key: str
    value: Estimate  # See `crossings_of`.
    given: dict[str, Any]


@dataclass(frozen=True)
class Sweep:
    grid: Grid
    points: list[Point]
    runs: list[RunResults]  # One for each point.
    best: Best | None  # It is None if the payouts vary but the crowd does not respond to them.
    best_at_each_payout: list[Best]  # Only if payouts vary along with something else.
    crossings: list[Crossing]

    @property
    def varies_payouts(self) -> bool:
        return any(map(is_payout, self.grid.axes))

    def json(self) -> dict[str, Any]:
        return summary_of(
            {
                "points": [
                    vars(each) | {"summary": summary_of(each.summary)} for each in self.points
                ],
                "best": [self.best] if self.best else [],
                "best_at_each_payout": self.best_at_each_payout,
                "crossings": [vars(each) | {"metric": each.metric.key} for each in self.crossings],
            }
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        settings = [point.settings for point in self.points]
        tidy = tidy_tables(settings, [point.summary for point in self.points], self.runs)
        return {"sweep": itertools.starmap(_row, enumerate(self.points)), **tidy}


def _row(index: int, point: Point) -> Row:
    values = {key: as_cell(value) for key, value in point.settings.items()}
    figures = {key: x for key, x in flat(point.summary.fields()).items() if key not in values}
    pairing = {"point": index, "compared_with": point.compared_with, "tie": point.tie}
    return values | figures | pairing | flat(point.difference or NO_DIFFERENCES, "difference_")


def lines_along(grid: Grid, key: str) -> list[list[int]]:
    """Group the points' indexes into lines, along each of which only this key changes."""
    everything = range(len(grid.points))
    size = len(grid.axes[key])
    others = len(everything) // size
    if key == next(iter(grid.axes)):
        return [list(everything[start::others]) for start in range(others)]
    return [list(everything[start * size : (start + 1) * size]) for start in range(others)]


def _zeros(xs: Sequence[float], estimates: Sequence[Estimate]) -> list[float]:
    """Find where straight lines between neighbours cross zero. Touching it is not crossing."""
    known = [(x, each.mean) for x, each in zip(xs, estimates, strict=True) if each.mean]
    return [
        x0 + (x1 - x0) * y0 / (y0 - y1)
        for (x0, y0), (x1, y1) in itertools.pairwise(known)
        if (y0 > 0) != (y1 > 0)
    ]


def crossings_of(
    xs: Sequence[float], estimates: Sequence[Estimate], seasons: int
) -> Iterator[Estimate]:
    """Find where a figure crosses zero.

    Each crossing is bracketed by the nearest values that are shown to lie on either side.

    Nothing is known of the curve between them, so the mean, from straight lines, is only a guess.
    An end is None if no value was shown to lie on that side. Then there may be no crossing at all.
    """
    sides = [judge(widened(each, seasons, len(xs))) for each in estimates]
    clear = [index for index, side in enumerate(sides) if side.is_clear]
    for before, after in itertools.pairwise([None, *clear, None]):
        if before is not None and after is not None and sides[before] is sides[after]:
            continue
        span = slice(before, None if after is None else after + 1)
        if zeros := _zeros(xs[span], estimates[span]):
            ends = (None if index is None else xs[index] for index in (before, after))
            yield Estimate(statistics.median(zeros), *ends)


def _crossings(grid: Grid, points: list[Point]) -> list[Crossing]:
    keys = [
        key
        for key, axis in grid.axes.items()
        if is_numeric(axis) and Settings.describe(key).key.kind is not Kind.LUCK
    ]
    found = []
    for metric, key in itertools.product((PROFIT, HOUSE_EDGE), keys):
        for line in lines_along(grid, key):
            given = {name: value for name, value in points[line[0]].settings.items() if name != key}
            xs, order = zip(*sorted(zip(grid.axes[key], line, strict=True)), strict=True)
            estimates = [points[index].summary[metric] for index in order]
            seasons = min(points[index].summary.settings.replications for index in line)
            found += [
                Crossing(metric, key, zero, given) for zero in crossings_of(xs, estimates, seasons)
            ]
    return found


def _best(studies: list[RunResults], group: list[int], pairs: int) -> Best:
    top = most_profitable(studies, group)
    ties = {
        index: judge(one_of_many(PROFIT, studies[index], studies[top], pairs)).tie
        for index in group
        if index != top
    }
    level = [index for index, tie in ties.items() if tie]
    staff = {index: studies[index].settings.rostered_minutes for index in group}
    if None in ties.values() or len(set(staff.values())) == 1:
        return Best(top, level, None)
    least = min(staff[index] for index in (top, *level))
    smallest = (index for index in (top, *level) if staff[index] == least)
    return Best(top, level, most_profitable(studies, smallest))


def _differences(run: RunResults, baseline: RunResults, pairs: int) -> dict[str, Estimate]:
    return {metric.key: one_of_many(metric, run, baseline, pairs) for metric in COMPARED}


def _conclude(grid: Grid, studies: list[RunResults]) -> Sweep:
    everything = list(range(len(studies)))
    others = [key for key in grid.axes if not is_payout(key)]
    varies_payouts = len(others) < len(grid.axes)
    groups = lines_along(grid, others[0]) if others and varies_payouts else []
    # Payouts can be ranked only if the crowd answers to them.
    can_rank = all(settings.crowd_answers_to(grid.axes) for settings in grid.points)
    # All pairs share one widening, so that each has one verdict. Neighbours need none, as they are
    # not picked for their size.
    pairs = pairs_among(len(studies) if can_rank else max(map(len, groups), default=2))
    best = _best(studies, everything, pairs) if can_rank else None
    at_each_payout = [_best(studies, group, pairs) for group in groups]

    if best:
        references = dict.fromkeys(everything, best.point)
    elif groups:
        references = {
            i: top.point for top, group in zip(at_each_payout, groups, strict=True) for i in group
        }
    else:
        lines = (line for key in grid.axes for line in lines_along(grid, key))
        references = {after: before for line in lines for before, after in itertools.pairwise(line)}
    points = []
    for index, values in enumerate(itertools.product(*grid.axes.values())):
        other = None if references.get(index) == index else references.get(index)
        gaps = None if other is None else _differences(studies[index], studies[other], pairs)
        tie = None if gaps is None else judge(gaps[PROFIT.key]).tie
        settings = dict(zip(grid.axes, values, strict=True))
        points.append(Point(settings, summarise(studies[index]), other, gaps, tie))
    return Sweep(grid, points, studies, best, at_each_payout, _crossings(grid, points))


def run_sweep(grid: Grid, workers: Workers) -> Sweep:
    conclude = functools.partial(_conclude, grid)
    return conclude(evaluate(grid.points, workers, watch=keeping_finished(conclude)))
