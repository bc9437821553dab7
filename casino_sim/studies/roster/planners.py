"""From the forecasts to the next rosters to try: for a target, or for profit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from casino_sim.stats.estimates import Floats, mean_of
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.roster import cover
from casino_sim.studies.roster.forecast import Forecast
from casino_sim.studies.roster.problem import (
    Problem,
    Roster,
    Rosters,
    ServiceTarget,
    own_shifts,
    rostered_hours,
)
from casino_sim.studies.roster.trials import StaffTrial

# The margin is in standard errors of the fresh seasons: two for their interval, and one for luck.
_MARGIN = 3
# The margin takes at most this part of the share that may be missed, or few seasons would cost many
# shifts.
_MOST_MARGIN = 0.25
_SECOND_THOUGHTS = 3
# Leaner rosters are proposed by allowing this many times the share to be missed.
_LEEWAYS = (1.15, 1.3, 1.5, 1.8)
_HAIR = 1e-3  # This much is allowed for the solver's tolerance.
# The least wage assumed, in cents an hour, so that even unpaid croupiers must be of some use.
_LEAST_WAGE = 0.01


class _NightTarget:
    """What the target asks of one kind of night, as its forecast stands."""

    def __init__(self, forecast: Forecast, target: ServiceTarget, confirming: int) -> None:
        self.forecast = forecast
        self._share = target.share
        self._confirming = confirming

    def could_do_more(self, roster: Roster) -> NDArray[np.bool_]:
        """Say, for each hour, whether any table ever lacks a croupier."""
        problem = self.forecast.problem
        return np.asarray(problem.by_hour(problem.on_duty(roster) < self.forecast.full_staff) > 0)

    def _allowed(self) -> Floats:
        """The share that each hour may miss, less a margin."""
        share = self._share
        trials = self._confirming * self.forecast.independent_arrivals()
        error = np.sqrt(share * (1 - share) / np.maximum(trials, 1))
        margin = np.minimum(_MARGIN * error, _MOST_MARGIN * min(share, 1 - share))
        return np.asarray(1 - share - margin)

    def is_met(self, roster: Roster, factors: Floats) -> bool:
        forecast = self.forecast
        missed = forecast.missed_by_hour(forecast.problem.on_duty(roster), factors)
        return not np.any((missed > (1 + _HAIR) * self._allowed()) & self.could_do_more(roster))

    def needs(self, factors: Floats, leeway: float) -> cover.Needs:
        forecast = self.forecast
        problem = forecast.problem
        curves = list(forecast.curves(factors))
        weights = forecast.parts / (leeway * self._allowed()[problem.hour_of])
        # An hour that no staff could serve well gets all that its tables can use.
        at_best = problem.by_hour(weights * [curve.least_missed for curve in curves])
        is_beyond = (at_best > 1 - _HAIR)[problem.hour_of]
        needed = np.where(is_beyond, [curve.croupiers[-1] for curve in curves], 0)
        return cover.for_service(problem, curves, np.where(is_beyond, 0, weights), needed)


class ServicePlanner:
    """Plans the rosters of one group of nights. Each list here has an item for each of them."""

    def __init__(self, forecasts: list[Forecast], target: ServiceTarget, confirming: int) -> None:
        """Plan for a target that must be shown to be met on `confirming` fresh seasons."""
        self.group = [forecast.kind for forecast in forecasts]
        self._problem = forecasts[0].problem
        self._nights = [_NightTarget(forecast, target, confirming) for forecast in forecasts]

    def propose(self) -> Rosters:
        """Find the rosters with the fewest hours. The most similar trials overrule the formula."""
        factors = self._factors_near([night.forecast.latest for night in self._nights])
        for _ in range(_SECOND_THOUGHTS):
            rosters = self._fewest_hours(factors)
            if self._suffice(rosters):
                break
            factors = np.maximum(factors, self._factors_near(rosters))
        return rosters

    def next_to_try(self, tried: list[Rosters]) -> Rosters:
        """Return the proposal or, if that has been `tried`, the likeliest roster with fewer hours.

        The formula is only right near the trials, so it may wrongly rule that one out.
        """
        proposal = self.propose()
        if proposal not in tried:
            return proposal
        factors = self._factors_near(proposal)
        bolder = (self._fewest_hours(factors, leeway) for leeway in _LEEWAYS)
        return next(
            (each for each in bolder if self._hours(each) < self._hours(proposal)), proposal
        )

    def choose(self, tried: list[Rosters]) -> Rosters:
        enough = list(filter(self._suffice, tried))
        return min(enough, key=self._hours) if enough else self.propose()

    def could_mend(self, rosters: Rosters, short: Sequence[Sequence[bool]]) -> bool:
        """Say whether more croupiers could improve the service.

        Only the hours that missed the target, which `short` marks, are considered.
        """
        nights = zip(self._nights, rosters, short, strict=True)
        return any(any(night.could_do_more(roster) & hours) for night, roster, hours in nights)

    def _hours(self, rosters: Rosters) -> float:
        kinds = (self._problem.kinds[kind] for kind in self.group)
        return sum(
            len(x.nights) * rostered_hours(own) for x, own in zip(kinds, rosters, strict=True)
        )

    def _factors_near(self, rosters: Sequence[Roster]) -> Floats:
        nights = zip(self._nights, rosters, strict=True)
        return np.array([night.forecast.factors_near(roster) for night, roster in nights])

    def _suffice(self, rosters: Rosters) -> bool:
        nights = zip(self._nights, rosters, self._factors_near(rosters), strict=True)
        return all(night.is_met(roster, factors) for night, roster, factors in nights)

    def _fewest_hours(self, factors: Floats, leeway: float = 1) -> Rosters:
        needs = [night.needs(own, leeway) for night, own in zip(self._nights, factors, strict=True)]
        return cover.cheapest(self._problem, self.group, needs)


def win_a_minute(trials: list[StaffTrial]) -> float:
    """Return what the house wins in a minute at a table that is in use, in cents."""
    takings, payouts, owed, minutes = (
        sum(trial.results.total(name).sum() for trial in trials)
        for name in ("takings", "payouts", "jackpot_growth", "busy_minutes")
    )
    return float((takings - payouts - owed) / max(minutes, 1e-9))


def most_profitable(forecasts: list[Forecast], win: float) -> Rosters:
    """Find a group's best rosters by forecast, if a table in use wins so many cents a minute."""
    problem = forecasts[0].problem

    def needs(forecast: Forecast) -> cover.Needs:
        factors = forecast.factors_near(forecast.latest)
        at_stake = max(win, 0) * forecast.load * np.diff(problem.period_edges)
        wage = max(forecast.night.wage_per_hour, _LEAST_WAGE)
        return cover.for_profit(list(forecast.curves(factors)), at_stake / wage)

    return cover.cheapest(problem, [each.kind for each in forecasts], list(map(needs, forecasts)))


def delayed(problem: Problem, rosters: Rosters) -> Rosters:
    """Move each shift to its next allowed start, if it has one.

    Those who wait make the real load come later than the forecast does.
    """
    croupiers = np.zeros((len(rosters), len(problem.shifts)), np.int64)
    for own, roster in zip(croupiers, rosters, strict=True):
        for start, end, count, *_ in own_shifts(roster):
            later = (each for each in problem.shifts if each[0] - start == each[1] - end > 0)
            own[problem.shifts.index(next(later, (start, end)))] += count
    return problem.rosters_of(range(len(rosters)), croupiers)


def unless_beaten(group: list[int], favourite: StaffTrial, rivals: list[StaffTrial]) -> StaffTrial:
    """Keep the favourite, unless a rival is shown to earn more on that group of nights."""
    gains = {rival: mean_of(rival.profits(group) - favourite.profits(group)) for rival in rivals}
    better = [rival for rival in rivals if judge(gains[rival]) is Verdict.BETTER]
    return max(better, key=lambda rival: gains[rival].mean or 0, default=favourite)
