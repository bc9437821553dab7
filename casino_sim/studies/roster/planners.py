"""From the forecast for one kind of night to its next roster: for a target, or for profit."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.stats.estimates import Floats, mean_of
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.roster import cover
from casino_sim.studies.roster.forecast import Forecast
from casino_sim.studies.roster.problem import Problem, Roster, ServiceTarget, rostered_hours
from casino_sim.studies.roster.trials import StaffTrial

# In standard errors of the fresh seasons: two for their interval, and one for luck.
_MARGIN = 3
_MOST_MARGIN = 0.25  # Of the share that may be missed, lest few seasons should cost many shifts.
_SECOND_THOUGHTS = 3
_LEEWAYS = (1.15, 1.3, 1.5, 1.8)  # Times the share that may be missed.
_HAIR = 1e-3  # For the solver's tolerance.
_LEAST_WAGE = 0.01  # In cents an hour, so that even unpaid croupiers must be of some use.


class ServicePlanner:
    def __init__(self, forecast: Forecast, target: ServiceTarget, confirming: int) -> None:
        """`confirming` is the number of fresh seasons on which the target must be shown."""
        self._forecast = forecast
        self._share = target.share
        self._confirming = confirming

    def propose(self) -> Roster:
        """The fewest hours. If the trials most like that roster speak against it, they prevail."""
        forecast = self._forecast
        factors = forecast.factors_near(forecast.latest)
        for _ in range(_SECOND_THOUGHTS):
            roster = self._fewest_hours(factors)
            own = forecast.factors_near(roster)
            if self._suffices(roster, own):
                break
            factors = np.maximum(factors, own)
        return roster

    def next_to_try(self, tried: list[Roster]) -> Roster:
        """The proposal or, if that is among those `tried`, the likeliest with fewer hours.

        The formula is only right near the trials, so it may wrongly rule that one out.
        """
        proposal = self.propose()
        if proposal not in tried:
            return proposal
        factors = self._forecast.factors_near(proposal)
        bolder = (self._fewest_hours(factors, leeway) for leeway in _LEEWAYS)
        leaner = (each for each in bolder if rostered_hours(each) < rostered_hours(proposal))
        return next(leaner, proposal)

    def choose(self, tried: list[Roster]) -> Roster:
        enough = [each for each in tried if self._suffices(each, self._forecast.factors_near(each))]
        return min(enough, key=rostered_hours) if enough else self.propose()

    def could_do_more(self, roster: Roster) -> NDArray[np.bool_]:
        """Say, for each hour, whether any table ever lacks a croupier."""
        problem = self._forecast.problem
        return np.asarray(problem.by_hour(problem.on_duty(roster) < self._forecast.full_staff) > 0)

    def _allowed(self) -> Floats:
        """The share that each hour may miss, less a margin."""
        share = self._share
        trials = self._confirming * self._forecast.independent_arrivals()
        error = np.sqrt(share * (1 - share) / np.maximum(trials, 1))
        margin = np.minimum(_MARGIN * error, _MOST_MARGIN * min(share, 1 - share))
        return np.asarray(1 - share - margin)

    def _suffices(self, roster: Roster, factors: Floats) -> bool:
        forecast = self._forecast
        missed = forecast.missed_by_hour(forecast.problem.on_duty(roster), factors)
        return not np.any((missed > (1 + _HAIR) * self._allowed()) & self.could_do_more(roster))

    def _fewest_hours(self, factors: Floats, leeway: float = 1) -> Roster:
        forecast = self._forecast
        problem = forecast.problem
        curves = list(forecast.curves(factors))
        weights = forecast.parts / (leeway * self._allowed()[problem.hour_of])
        # An hour that no staff could serve well gets all that its tables can use.
        at_best = problem.by_hour(weights * [curve.least_missed for curve in curves])
        is_beyond = (at_best > 1 - _HAIR)[problem.hour_of]
        needed = np.where(is_beyond, [curve.croupiers[-1] for curve in curves], 0)
        return cover.fewest_hours(problem, curves, np.where(is_beyond, 0, weights), needed)


def win_a_minute(trials: list[StaffTrial]) -> float:
    """The house's, in cents, at a table in use."""
    takings, payouts, owed, minutes = (
        sum(trial.results.total(name).sum() for trial in trials)
        for name in ("takings", "payouts", "jackpot_growth", "busy_minutes")
    )
    return float((takings - payouts - owed) / max(minutes, 1e-9))


def most_profitable(forecast: Forecast, win: float) -> Roster:
    """Find the roster forecast to earn most, if a table in use wins so many cents a minute."""
    problem = forecast.problem
    factors = forecast.factors_near(forecast.latest)
    at_stake = max(win, 0) * forecast.load * np.diff(problem.period_edges)
    wage = max(forecast.night.wage_per_hour, _LEAST_WAGE)
    return cover.most_profit(problem, list(forecast.curves(factors)), at_stake / wage)


def delayed(problem: Problem, roster: Roster) -> Roster:
    """Each shift at its next start, if any. Those who wait carry the load later than forecast."""
    croupiers: Counter[tuple[int, int]] = Counter()
    for start, end, count, *_ in roster:
        later = (each for each in problem.shifts if each[0] - start == each[1] - end > 0)
        croupiers[next(later, (start, end))] += count
    return tuple(ShiftPeriod(*shift, count) for shift, count in sorted(croupiers.items()))


def unless_beaten(kind: int, favourite: StaffTrial, rivals: list[StaffTrial]) -> StaffTrial:
    """Keep the favourite, unless a rival is shown to earn more on the same seasons."""
    gains = {rival: mean_of(rival.profits(kind) - favourite.profits(kind)) for rival in rivals}
    better = [rival for rival in rivals if judge(gains[rival]) is Verdict.BETTER]
    return max(better, key=lambda rival: gains[rival].mean or 0, default=favourite)
