"""The integer programs: how many croupiers to put on each allowed shift."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy

from casino_sim.plugins.isolation import prints_to_stderr
from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.stats.estimates import Counts, Floats
from casino_sim.studies.roster.problem import Problem, Roster

_NODES = 2000  # Not a limit on time, which would make the answer depend on the machine.
_COST_OF_A_HANDOVER = 1e-3  # In hours, so that one long shift is preferred to two short ones.
_COST_OF_SLACK_USED = 0.02  # So that croupiers who must be paid anyway go where they help most.


class Curve(NamedTuple):
    """The share of a period's arrivals that is missed, by the croupiers on duty."""

    croupiers: Counts
    missed: Floats

    @property
    def least_missed(self) -> float:
        """By its lines."""
        slopes, intercepts = self.lines()
        return float(np.max(intercepts + slopes * self.croupiers[-1]))

    def lines(self) -> tuple[Floats, Floats]:
        """Slopes and intercepts, whose highest is the curve from its steepest part on.

        It is convex there. With fewer croupiers it flattens, and the lines overstate it.
        """
        slopes = np.append(np.diff(self.missed) / np.diff(self.croupiers), 0)
        intercepts = self.missed - slopes * self.croupiers
        steepest = slopes.argmin()
        return slopes[steepest:], intercepts[steepest:]


def _solve(problem: Problem, costs: Floats, constraints: list[Any]) -> Roster:
    """The variables are the shifts' croupiers, and then any that need not be whole."""
    hours = np.diff(problem.shifts).ravel() / 60
    is_whole = np.arange(len(hours) + len(costs)) < len(hours)
    with prints_to_stderr():  # HiGHS prints a line of its own now and then, whatever it is told.
        found = scipy.optimize.milp(
            np.append(hours + _COST_OF_A_HANDOVER, costs),
            integrality=is_whole,
            constraints=constraints,
            options={"node_limit": _NODES, "mip_rel_gap": 1e-6},
        )
    staffed = zip(problem.shifts, np.round(found.x[is_whole]).astype(int).tolist(), strict=True)
    return tuple(ShiftPeriod(*shift, croupiers) for shift, croupiers in staffed if croupiers)


def _on_the_curves(problem: Problem, curves: Sequence[Curve]) -> Any:
    """One more variable for each period, the share missed, is held on or above its curve."""
    slopes, intercepts = zip(*(curve.lines() for curve in curves), strict=True)
    period = np.repeat(np.arange(len(curves)), list(map(len, slopes)))
    by_shift = -np.concatenate(slopes)[:, None] * problem.covers[period]
    rows = np.hstack([by_shift, np.eye(len(curves))[period]])
    return scipy.optimize.LinearConstraint(rows, np.concatenate(intercepts))


def least_cover(problem: Problem, needed: Counts) -> Roster:
    """The fewest hours that put so many on duty in each period."""
    return _solve(problem, np.empty(0), [scipy.optimize.LinearConstraint(problem.covers, needed)])


def fewest_hours(
    problem: Problem, curves: Sequence[Curve], weights: Floats, needed: Counts
) -> Roster:
    """Such that, in each hour, the shares missed times their weights come to at most 1."""
    periods = len(curves)
    by_hour = problem.by_hour(np.diag(weights)).T
    limit = scipy.optimize.LinearConstraint
    constraints = [
        _on_the_curves(problem, curves),
        limit(np.pad(by_hour, ((0, 0), (len(problem.shifts), 0))), ub=1),
        limit(np.pad(problem.covers, ((0, 0), (0, periods))), needed),
    ]
    return _solve(problem, _COST_OF_SLACK_USED / len(by_hour) * weights, constraints)


def most_profit(problem: Problem, curves: Sequence[Curve], stakes: Floats) -> Roster:
    """`stakes` are what the house would win in each period if it missed nobody, in hours' wages."""
    return _solve(problem, stakes, [_on_the_curves(problem, curves)])
