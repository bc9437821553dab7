"""A scenario over a grid of settings: which points differ, and where the house breaks even."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from casino_sim.basics.values import is_numeric
from casino_sim.execution.workers import Workers
from casino_sim.scenario.yaml_tree import fold
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import (
    HOUSE_EDGE,
    PROFIT,
    Metric,
    differences,
)
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import judge
from casino_sim.studies.evaluate import evaluate, keeping_finished
from casino_sim.studies.grid import Grid


@dataclass(frozen=True)
class Point:
    settings: dict[str, Any]
    summary: Summary
    compared_with: int | None  # Another point's index: the best of its group, or the one before.
    difference: dict[str, Estimate] | None
    tie: bool | None  # In profit per night. None where there is no interval to tell by.


@dataclass(frozen=True)
class Best:
    """Among some points, the most profitable. Each field holds indexes of points."""

    point: int
    ties: list[int]
    smallest_staff: int | None


@dataclass(frozen=True)
class Crossing:
    metric: Metric
    key: str
    value: Estimate  # An end is None if the band crosses zero outside the values swept.
    given: dict[str, Any]


@dataclass(frozen=True)
class Sweep:
    grid: Grid
    points: list[Point]
    best: Best | None  # None if payouts vary and nobody minds.
    best_at_each_payout: list[Best]  # Only if payouts vary along with something else.
    crossings: list[Crossing]

    @property
    def varies_payouts(self) -> bool:
        return any(map(is_payout, self.grid.axes))


def is_payout(key: str) -> bool:
    return fold(key).startswith("payouts")


def lines_along(grid: Grid, key: str) -> list[list[int]]:
    """The points' indexes, in runs along which only this key changes."""
    everything = range(len(grid.points))
    size = len(grid.axes[key])
    others = len(everything) // size
    if key == next(iter(grid.axes)):
        return [list(everything[start::others]) for start in range(others)]
    return [list(everything[start * size : (start + 1) * size]) for start in range(others)]


def _zeros(xs: list[float], ys: list[float | None]) -> list[float]:
    """Where straight lines between neighbours cross zero."""
    known = [(x, y) for x, y in zip(xs, ys, strict=True) if y is not None]
    return [
        x0 + (x1 - x0) * y0 / (y0 - y1)
        for (x0, y0), (x1, y1) in itertools.pairwise(known)
        if (y0 > 0) != (y1 > 0)
    ]


def crossings_of(xs: list[float], estimates: list[Estimate]) -> Iterator[Estimate]:
    highs = [each.high for each in estimates]
    band = _zeros(xs, [each.low for each in estimates]) + _zeros(xs, highs)
    for zero in _zeros(xs, [each.mean for each in estimates]):
        before = max((x for x in band if x <= zero), default=None)
        yield Estimate(zero, before, min((x for x in band if x >= zero), default=None))


def _crossings(grid: Grid, points: list[Point]) -> list[Crossing]:
    numeric = [key for key, axis in grid.axes.items() if is_numeric(axis)]
    found = []
    for metric, key in itertools.product((PROFIT, HOUSE_EDGE), numeric):
        for line in lines_along(grid, key):
            given = {name: value for name, value in points[line[0]].settings.items() if name != key}
            xs, order = zip(*sorted(zip(grid.axes[key], line, strict=True)), strict=True)
            estimates = [points[index].summary[metric] for index in order]
            found += [Crossing(metric, key, zero, given) for zero in crossings_of([*xs], estimates)]
    return found


def _profit(studies: list[RunResults], index: int) -> float:
    return PROFIT.estimate(studies[index]).mean or 0


def _best(studies: list[RunResults], group: list[int]) -> Best:
    top = max(group, key=functools.partial(_profit, studies))
    ties = {
        index: judge(PROFIT.difference(studies[index], studies[top])).tie
        for index in group
        if index != top
    }
    level = [index for index, tie in ties.items() if tie]
    staff = {index: studies[index].settings.rostered_minutes for index in group}
    is_told = None not in ties.values() and len(set(staff.values())) > 1
    return Best(top, level, min([top, *level], key=staff.__getitem__) if is_told else None)


def _conclude(grid: Grid, studies: list[RunResults]) -> Sweep:
    everything = list(range(len(studies)))
    others = [key for key in grid.axes if not is_payout(key)]
    varies_payouts = len(others) < len(grid.axes)
    groups = lines_along(grid, others[0]) if others and varies_payouts else []
    at_each_payout = [_best(studies, group) for group in groups]
    # Payouts can be ranked only if the crowd answers to them.
    can_rank = not varies_payouts or all(settings.has_elasticity for settings in grid.points)
    best = _best(studies, everything) if can_rank else None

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
        gaps = None if other is None else differences(studies[index], studies[other])
        tie = None if gaps is None else judge(gaps[PROFIT.key]).tie
        settings = dict(zip(grid.axes, values, strict=True))
        points.append(Point(settings, summarise(studies[index]), other, gaps, tie))
    return Sweep(grid, points, best, at_each_payout, _crossings(grid, points))


def run_sweep(grid: Grid, workers: Workers) -> Sweep:
    conclude = functools.partial(_conclude, grid)
    return conclude(evaluate(grid.points, workers, watch=keeping_finished(conclude)))
