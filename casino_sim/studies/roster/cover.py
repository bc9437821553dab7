"""The integer programs: how many croupiers to put on each allowed shift."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy

from casino_sim.basics.errors import CasinoSimError
from casino_sim.plugins.isolation import prints_to_stderr
from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.stats.estimates import Counts, Floats
from casino_sim.studies.roster.problem import Problem, Roster

_NODES = 50  # Not a limit on time, which would make the answer depend on the machine.
_COST_OF_A_HANDOVER = 1e-3  # In hours, so that one long shift is preferred to two short ones.
_COST_OF_SLACK_USED = 0.1  # In hours, so that of two equal rosters the safer is preferred.


class Curve(NamedTuple):
    """The share of a period's arrivals that is missed, by the croupiers on duty."""

    croupiers: Counts
    missed: Floats

    @property
    def least_missed(self) -> float:
        """The least share that its lines allow to be missed."""
        slopes, intercepts = self.lines()
        return float(np.max(intercepts + slopes * self.croupiers[-1]))

    def lines(self) -> tuple[Floats, Floats]:
        """Return lines whose highest is the curve, from its steepest part on.

        It is convex there. With fewer croupiers it flattens, and the lines overstate it.
        """
        slopes = np.append(np.diff(self.missed) / np.diff(self.croupiers), 0)
        intercepts = self.missed - slopes * self.croupiers
        steepest = slopes.argmin()
        return slopes[steepest:], intercepts[steepest:]


class UnprovenRoster(Roster):
    """A roster that the solver stopped at, before it had ruled out a cheaper one."""


def _solve(costs: Floats, is_whole: Any, constraints: list[Any]) -> tuple[Counts, bool]:
    """Return the values of the variables that must be whole, and whether they are proven best."""
    solve = functools.partial(
        scipy.optimize.milp, costs, constraints=constraints, options={"node_limit": _NODES}
    )
    with prints_to_stderr():  # HiGHS prints a line of its own now and then, whatever it is told.
        found = solve(integrality=is_whole)
        if found.x is not None:
            return np.round(found.x[is_whole]).astype(np.int64), bool(found.success)
        in_fractions = solve()  # It met the limit first. More croupiers never break a constraint.
    if in_fractions.x is None:
        raise CasinoSimError(f"no roster could be worked out: {in_fractions.message}")
    return np.ceil(in_fractions.x[is_whole].round(6)).astype(np.int64), False


def _hours(problem: Problem) -> Floats:
    return np.diff(problem.shifts).ravel() / 60


def least_cover(problem: Problem, needed: Counts) -> Roster:
    """The fewest hours that put so many on duty in each period that a shift covers."""
    costs = _hours(problem) + _COST_OF_A_HANDOVER
    covered = scipy.optimize.LinearConstraint(problem.covers, needed * problem.is_covered)
    croupiers, is_proven = _solve(costs, np.full(len(costs), True), [covered])
    staffed = zip(problem.shifts, croupiers.tolist(), strict=True)
    roster = tuple(ShiftPeriod(*shift, count) for shift, count in staffed if count)
    return roster if is_proven else UnprovenRoster(roster)


def _cheapest(
    problem: Problem, curves: Sequence[Curve], prices: Floats, limits: Floats, needed: Any = 0
) -> Roster:
    """Find the roster that costs least, in its hours and the shares missed at their prices.

    Each row of `limits` weighs those shares, and must come to at most 1. The variables are each
    shift's croupiers, the number on duty in each period, and its share missed. Only the numbers
    on duty are held to be whole, which is far quicker. Shifts are unbroken, so a cover in whole
    croupiers then takes no more hours.
    """
    sizes = [len(problem.shifts), len(curves), len(curves)]
    shifts, on_duty, missed = np.split(np.eye(sum(sizes)), np.cumsum(sizes)[:-1])
    slopes, intercepts = zip(*(curve.lines() for curve in curves), strict=True)
    period = np.repeat(np.arange(len(curves)), list(map(len, slopes)))
    above_the_lines = missed[period] - np.concatenate(slopes)[:, None] * on_duty[period]
    between = scipy.optimize.LinearConstraint
    constraints = [
        between(problem.covers @ shifts - on_duty, 0),
        between(on_duty, needed * problem.is_covered),
        between(above_the_lines, np.concatenate(intercepts)),
        between(limits @ missed, ub=1),
    ]
    costs = _hours(problem) @ shifts + prices @ missed
    least, is_proven = _solve(costs, on_duty.any(axis=0), constraints)
    roster = least_cover(problem, least)
    return roster if is_proven else UnprovenRoster(roster)


def fewest_hours(
    problem: Problem, curves: Sequence[Curve], weights: Floats, needed: Counts
) -> Roster:
    """Find the fewest hours at which each hour's weighted shares missed come to at most 1."""
    by_hour = problem.by_hour(np.diag(weights)).T
    return _cheapest(problem, curves, _COST_OF_SLACK_USED / len(by_hour) * weights, by_hour, needed)


def most_profit(problem: Problem, curves: Sequence[Curve], stakes: Floats) -> Roster:
    """`stakes` are what the house would win in each period if it missed nobody, in hours' wages."""
    return _cheapest(problem, curves, stakes, np.empty((0, len(curves))))
