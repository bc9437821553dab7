"""The integer programs: how many croupiers to put on each allowed shift."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy

from casino_sim.basics.errors import CasinoSimError
from casino_sim.plugins.isolation import prints_to_stderr
from casino_sim.stats.estimates import Counts, Floats
from casino_sim.studies.roster.problem import Problem, Roster, Rosters

# The solver's limit is on nodes. A limit on time would make answers depend on the machine.
_NODES = 50
# A small cost for each shift, in hours, so that one long one is preferred to two short.
_COST_OF_A_HANDOVER = 1e-3
# A small cost for service missed, in hours, so that the safer of two equal rosters wins.
_COST_OF_SLACK_USED = 0.1


class Curve(NamedTuple):
    """The share of a period's arrivals that is missed, by the croupiers on duty."""

    croupiers: Counts
    missed: Floats

    @property
    def least_missed(self) -> float:
        """Return the least share missed that the curve's lines allow."""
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
    """Solve an integer program at the least cost.

    Returns the value of each variable, as a whole number, and whether the solver proved that no
    other values cost less.
    """
    solve = functools.partial(
        scipy.optimize.milp, costs, constraints=constraints, options={"node_limit": _NODES}
    )
    with prints_to_stderr():  # HiGHS prints a line of its own now and then, whatever it is told.
        found = solve(integrality=is_whole)
        if found.x is not None:
            return np.round(found.x).astype(np.int64), bool(found.success)
        # The solver reached its limit. Rounding up is safe: more croupiers break no constraint.
        in_fractions = solve()
    if in_fractions.x is None:
        raise CasinoSimError(f"no roster could be worked out: {in_fractions.message}")
    return np.ceil(in_fractions.x.round(6)).astype(np.int64), False


class Needs(NamedTuple):
    """What one kind of night asks of its roster."""

    curves: Sequence[Curve]  # For each period.
    prices: Floats  # The price of each period's share missed, in hours' wages.
    limits: Floats  # Each row weighs those shares, and must come to at most 1.
    on_duty: Counts  # The least in each period.


class _Program:
    """An integer program over the shifts of a group of nights. Its costs are in hours' wages.

    It starts with variables for the croupiers who start each shift on each kind of night, and for
    those who are sure to be there from the day before. It has room for `more` for each kind.
    """

    def __init__(self, problem: Problem, group: Sequence[int], more: int = 0) -> None:
        runs_on = np.flatnonzero(problem.covers_next_day.any(axis=0))
        count = len(group) * (len(problem.shifts) + len(runs_on) + more)
        self._variables = scipy.sparse.eye_array(count, format="csr")
        self._used = 0
        self.constraints: list[Any] = []
        starting = {kind: self.take(len(problem.shifts)) for kind in group}
        self.starting = list(starting.values())
        self.running_on = [own[runs_on] for own in self.starting]
        self.at_work = []  # For each kind, the croupiers in each period.
        for kind in group:
            carried = self.take(len(runs_on))
            for eve in problem.eves[kind] if runs_on.size else ():
                self.keep(carried if eve is None else carried - starting[eve][runs_on], most=0)
            today = _sparse(problem.covers) @ starting[kind]
            self.at_work.append(today + _sparse(problem.covers_next_day[:, runs_on]) @ carried)
        nights = [len(problem.kinds[kind].nights) for kind in group]
        self._weights = np.divide(nights, max(nights))
        self._costs = np.zeros(count)

    def take(self, count: int) -> Any:
        """Return new variables, as the matrix that picks them from among all."""
        self._used += count
        return self._variables[self._used - count : self._used]

    def keep(self, amounts: Any, least: Any = -np.inf, most: Any = np.inf) -> None:
        self.constraints.append(scipy.optimize.LinearConstraint(amounts, least, most))

    def charge(self, place: int, prices: Floats, amounts: Any) -> None:
        """Add a cost for one kind of night, which counts for as often as that kind comes."""
        self._costs += self._weights[place] * prices @ amounts

    def solve(self, wanted: list[Any], also_whole: Sequence[Any] = ()) -> tuple[Counts, bool]:
        """Return each kind's `wanted` variables, all whole, and whether they are proven best."""
        is_whole = scipy.sparse.vstack([*wanted, *also_whole]).sum(axis=0) > 0
        values, is_proven = _solve(self._costs, is_whole, self.constraints)
        return np.array([each @ values for each in wanted], np.int64), is_proven


def _sparse(table: Any) -> Any:
    return scipy.sparse.csr_array(table)


def _hours(problem: Problem) -> Floats:
    return np.diff(problem.shifts).ravel() / 60


def least_cover(problem: Problem, group: Sequence[int], needed: Counts) -> Rosters:
    """Find the rosters with the fewest hours that keep enough croupiers on duty.

    `needed` has a row for each kind of night in the `group`, and in that row the number of
    croupiers for each period.
    """
    program = _Program(problem, group)
    for place, own in enumerate(needed):
        program.charge(place, _hours(problem) + _COST_OF_A_HANDOVER, program.starting[place])
        program.keep(program.at_work[place], least=own * problem.is_covered)
    croupiers, is_proven = program.solve(program.starting)
    rosters = problem.rosters_of(group, croupiers)
    return rosters if is_proven else tuple(map(UnprovenRoster, rosters))


def cheapest(problem: Problem, group: Sequence[int], needs: Sequence[Needs]) -> Rosters:
    """Find the rosters that cost least, in their hours and in the shares missed at their prices.

    Only the numbers on duty, and on the shifts that run past the day's end, are held to be whole.
    That is far quicker. The other shifts are unbroken, so whole croupiers then take no more hours.
    """
    periods = len(problem.hour_of)
    program = _Program(problem, group, more=2 * periods)
    on_duty = []
    for place, own in enumerate(needs):
        there, missed = program.take(periods), program.take(periods)
        slopes, intercepts = zip(*(curve.lines() for curve in own.curves), strict=True)
        period = np.repeat(np.arange(periods), list(map(len, slopes)))
        on_the_lines = there[period].multiply(np.concatenate(slopes)[:, None])
        program.keep(program.at_work[place] - there, least=0)
        program.keep(there, least=own.on_duty * problem.is_covered)
        program.keep(missed[period] - on_the_lines, least=np.concatenate(intercepts))
        program.keep(_sparse(own.limits) @ missed, most=1)
        program.charge(place, _hours(problem), program.starting[place])
        program.charge(place, own.prices, missed)
        on_duty.append(there)
    least, is_proven = program.solve(on_duty, also_whole=program.running_on)
    rosters = least_cover(problem, group, least)
    return rosters if is_proven else tuple(map(UnprovenRoster, rosters))


def for_service(
    problem: Problem, curves: Sequence[Curve], weights: Floats, needed: Counts
) -> Needs:
    """Ask that each hour's weighted shares missed come to at most 1."""
    by_hour = problem.by_hour(np.diag(weights)).T
    return Needs(curves, _COST_OF_SLACK_USED / len(by_hour) * weights, by_hour, needed)


def for_profit(curves: Sequence[Curve], stakes: Floats) -> Needs:
    """Ask for the most profit.

    `stakes` has what the house would win in each period if it missed nobody, in hours' wages.
    """
    return Needs(curves, stakes, np.empty((0, len(curves))), np.zeros(len(curves), np.int64))
