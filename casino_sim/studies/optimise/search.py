"""The search for the best point: explore, then race. docs/model.md gives the reasons.

A general optimiser sees one noisy number for each point. This sees every season, paired across
points, and can come back to a close point for more. That is where its economy comes from.
"""

from collections.abc import Callable

import numpy as np
import scipy

from casino_sim.studies.optimise.acquisition import most_promising
from casino_sim.studies.optimise.space import DesignPoint
from casino_sim.studies.optimise.trials import Trial, Trials

# Shares of the search's seasons, by the end of each stage.
_SCATTERED_BY = 0.1
_EXPLORED_BY = 0.28
_FIRST_RACE_BY = 0.45
_POINTS_A_KEY = 75  # What the budget would buy at a first look; this sets that look's seasons.
_TRIED_AT_ONCE = 2
_RACED_AT_ONCE = 3
_QUIET_ROUNDS = 5  # With no race worth running, and none of the new points a rival.
_FINAL_RIVALS = (6, 3, 1)  # In each round.
_KEPT_FOR_CHARTS = 0.05
_VALUES_CHARTED = 5  # Along each key.

# Chances that a point meets every requirement.
_LIKELY = 0.7
_SETTLED = 0.995
_NEGLIGIBLE = 2e-4  # An expected gain, as a share of the leader's figure.


def _expected_gain(trial: Trial, leader: Trial) -> float:
    """From choosing rightly between the two, with Student's t for how little a few seasons say."""
    lead, error, seasons = trial.lead_over(leader)
    if not error:
        return max(lead, 0) * trial.chance_to_qualify
    freedom = seasons + 1
    z = lead / error
    density = scipy.stats.t.pdf(z, freedom)
    gain = z * scipy.special.stdtr(freedom, z) + (freedom + z * z) / (freedom - 1) * density
    return float(error * gain * trial.chance_to_qualify)


class Search:
    def __init__(self, trials: Trials, budget: int, on_step: Callable[[], None]) -> None:
        self._trials = trials
        self._space = trials.space
        self._budget = budget
        self._on_step = on_step
        self._first_look = max(2, budget // (_POINTS_A_KEY * len(self._space.sizes)))
        self._leader: DesignPoint | None = None

    @property
    def leader(self) -> Trial:
        """The best that seems to qualify or, if none does, the nearest."""
        assert self._leader is not None
        return self._trials.tried[self._leader]

    def run(self, starts: list[DesignPoint]) -> None:
        self._explore(starts)
        self._race(int(_FIRST_RACE_BY * self._budget))
        self._look_along_each_key()
        self._knock_out()
        self._look_along_each_key()

    def _spend(self, wanted: dict[DesignPoint, int], limit: int) -> bool:
        if spent := self._trials.bring_to(wanted, limit):
            self._choose_leader()
            self._on_step()
        return spent

    def _look_at(self, points: list[DesignPoint], limit: int) -> bool:
        return self._spend(dict.fromkeys(points, self._first_look), limit)

    def _explore(self, starts: list[DesignPoint]) -> None:
        limit = int(_EXPLORED_BY * self._budget)
        if self._space.size * self._first_look <= limit:
            self._look_at(list(self._space.everywhere()), limit)
            return
        self._look_at(starts, max(int(_SCATTERED_BY * self._budget), 2 * self._first_look))
        while self._look_further(limit):
            pass

    def _look_further(self, limit: int) -> bool:
        qualifies = self.leader.chance_to_qualify >= _LIKELY
        return self._look_at(
            most_promising(self._trials, self.leader, qualifies, _TRIED_AT_ONCE), limit
        )

    def _choose_leader(self) -> None:
        tried = list(self._trials.tried.values())
        likely = [trial for trial in tried if trial.chance_to_qualify >= _LIKELY]
        if not likely:
            nearest = min(tried, key=lambda trial: (trial.shortfall, -trial.chance_to_qualify))
            self._leader = nearest.point
            return
        # A point leads only by beating the leader on at least as many seasons.
        yardstick = max(tried, key=lambda trial: (trial.scores.size, trial.point == self._leader))
        if self._leader is not None and self.leader.chance_to_qualify >= _LIKELY:
            yardstick = self.leader
            likely = [trial for trial in likely if trial.seasons >= yardstick.seasons]
        best = max(likely, key=lambda trial: (trial.lead_over(yardstick)[0], trial is yardstick))
        self._leader = best.point

    def _worth_more_seasons(self, count: int) -> list[Trial]:
        """The leader's rivals, by what a closer look at each is expected to gain."""
        leader = self.leader
        others = [trial for trial in self._trials.tried.values() if trial is not leader]
        if leader.chance_to_qualify < _LIKELY:
            worth = [trial.chance_to_qualify for trial in others]
            least = 1 - _SETTLED
        else:
            worth = [_expected_gain(trial, leader) for trial in others]
            least = _NEGLIGIBLE * abs(leader.scores.mean())
        ranked = sorted(zip(others, worth, strict=True), key=lambda pair: -pair[1])
        return [trial for trial, gain in ranked if gain > least][:count]

    def _race(self, limit: int) -> None:
        """Double the seasons of the points that could change the answer, and try new ones."""
        quiet_rounds = 0
        while quiet_rounds < _QUIET_ROUNDS and self._trials.seasons_used < limit:
            leader = self.leader
            wanted = {
                trial.point: 2 * trial.seasons for trial in self._worth_more_seasons(_RACED_AT_ONCE)
            }
            own = max([leader.seasons, *wanted.values()])
            if self._leader_is_undecided and (not wanted or leader.seasons < self._budget // 16):
                own = max(own, 2 * leader.seasons)
            raced = self._spend({leader.point: own} | wanted, limit)
            self._look_further(limit)
            quiet_rounds = 0 if raced else quiet_rounds + 1

    def _knock_out(self) -> None:
        """Spend what is left on ever fewer rivals, since the last choice needs depth."""
        limit = int((1 - _KEPT_FOR_CHARTS) * self._budget)
        for played, count in enumerate(_FINAL_RIVALS):
            rivals = self._worth_more_seasons(count)
            if not rivals and not self._leader_is_undecided:
                return
            field = [self.leader, *rivals]
            spare = (limit - self._trials.seasons_used) // (len(_FINAL_RIVALS) - played)
            level = min(trial.seasons for trial in field)
            while sum(max(0, level + 1 - trial.seasons) for trial in field) <= spare:
                level += 1
            self._spend({trial.point: level for trial in field}, limit)

    @property
    def _leader_is_undecided(self) -> bool:
        return 1 - _SETTLED < self.leader.chance_to_qualify < _SETTLED

    def _look_along_each_key(self) -> None:
        """For the charts, and as a last chance to find a second hill."""
        points = [self.leader.point]
        self._look_at(self._space.around(self.leader.point), self._budget)
        for axis, size in enumerate(self._space.sizes):
            spread = np.linspace(0, size - 1, min(size, _VALUES_CHARTED)).round().astype(int)
            points += self._space.along(self.leader.point, axis, spread.tolist())
        self._spend(dict.fromkeys(points, self._first_look + 1), self._budget)
        self._look_at(points, self._budget)
