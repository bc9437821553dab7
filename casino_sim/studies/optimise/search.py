"""The search for the best point: explore, then race. docs/methods.md gives the reasons.

A general optimiser sees one noisy number for each point. This sees every season, paired across
points, and can come back to a close point for more. That is where its economy comes from.
"""

from collections.abc import Callable

import numpy as np

from casino_sim.studies.optimise.acquisition import most_promising
from casino_sim.studies.optimise.space import DesignPoint
from casino_sim.studies.optimise.standings import Standing, standings_of
from casino_sim.studies.optimise.trials import Trials

# Shares of the search's seasons, by the end of each stage.
_SCATTERED_BY = 0.1
_EXPLORED_BY = 0.24
_NEW_POINTS_BY = 0.8
_RACED_BY = 0.95  # The race ends at this share of the seasons. The rest fill in the charts.
_ROUNDS = 6  # The rounds of the race.

# A point's first seasons are so few that the budget would buy this many points for each key.
_POINTS_A_KEY = 75
_STEPS = 36  # In one step, the race gives a point at most the budget divided by this.
_TRIED_AT_ONCE = 2
_RACED_AT_ONCE = 3
_VALUES_CHARTED = 5  # The charts show this many values along each key.

_SETTLED = 0.995  # A point is settled if its chance of qualifying, or of failing to, is above this.
_TO_SETTLE = 0.2  # At most this share of the seasons used may go to a leader that is not settled.
# The search does not stop until the leader has this many seasons. Fewer may agree by luck.
_FEWEST_TO_STOP = 10
_CLEAR = 3  # A lead is clear at this many standard errors.
# A step is not taken if it is expected to gain less than this share of the leader's figure.
_NEGLIGIBLE = 2e-4


class Search:
    leader: Standing  # The best that seems to qualify or, if none does, the nearest.
    standings: list[Standing]  # Of every point tried.
    with_margin: bool  # Whether the leader must have the margin, since some point has it.

    def __init__(self, trials: Trials, budget: int, on_step: Callable[[], None]) -> None:
        self._trials = trials
        self._space = trials.space
        self._budget = budget
        self._on_step = on_step
        self._first_look = max(2, budget // (_POINTS_A_KEY * len(self._space.sizes)))
        self._step = max(2, budget // _STEPS)

    def run(self, starts: list[DesignPoint]) -> None:
        self._explore(starts)
        for share in np.linspace(_EXPLORED_BY, _RACED_BY, _ROUNDS + 1)[1:]:
            self._look_around(share)
            if share < _NEW_POINTS_BY:
                self._look_further(share)
            while self._race(share):
                pass
            # With no race worth running, the seasons are better spent on new points.
            while share < _NEW_POINTS_BY and self._is_idle(share) and self._look_further(share):
                pass
        self._look_along_each_key()

    def _is_idle(self, share: float) -> bool:
        return self._trials.seasons_used + self._step < share * self._budget and not self._rivals()

    def _spend(self, wanted: dict[DesignPoint, int], share: float) -> bool:
        """Run seasons until at most that share of the budget is used."""
        limit = max(int(share * self._budget), 2 * self._first_look)
        if spent := self._trials.bring_to(wanted, limit):
            self._choose_leader()
            self._on_step()
        return spent

    def _choose_leader(self) -> None:
        self.standings = standings_of(self._trials)
        safe = [each for each in self.standings if each.qualifies(with_margin=True)]
        self.with_margin = bool(safe)
        if likely := safe or [each for each in self.standings if each.qualifies()]:
            self.leader = max(likely, key=lambda each: each.sure_score)
        else:
            bounds = [own.bound for own in self._trials.objective.requirements]
            self.leader = min(
                self.standings, key=lambda each: (each.shortfall(bounds), -each.chance())
            )

    def _look_at(self, points: list[DesignPoint], share: float) -> bool:
        return self._spend(dict.fromkeys(points, self._first_look), share)

    def _explore(self, starts: list[DesignPoint]) -> None:
        if self._space.size * self._first_look <= _EXPLORED_BY * self._budget:
            self._look_at(list(self._space.everywhere()), _EXPLORED_BY)
            return
        self._look_at(starts, _SCATTERED_BY)
        while self._look_further(_EXPLORED_BY):
            pass

    def _look_further(self, share: float) -> bool:
        points = most_promising(
            self._trials, self.standings, self.leader, self.with_margin, _TRIED_AT_ONCE
        )
        return self._look_at(points, share)

    def _look_around(self, share: float) -> None:
        """Try the neighbours of points just past a bound, where the best allowed one often is."""
        most_raced = self.standings[:_RACED_AT_ONCE]
        centres = [self.leader, *(each for each in most_raced if each.score > self.leader.score)]
        self._look_at([near for each in centres for near in self._space.around(each.point)], share)

    def _more(self, standing: Standing) -> int:
        return min(standing.trial.seasons, self._step)

    def _rivals(self) -> list[Standing]:
        """Pick the rivals from which one more season is expected to gain most."""
        others = [each for each in self.standings if each is not self.leader]
        worth = [each.chance(self.with_margin) for each in others]
        least = 1 - _SETTLED
        if self.leader.qualifies():
            worth = [
                chance * each.expected_gain(self.leader) / self._more(each)
                for each, chance in zip(others, worth, strict=True)
            ]
            least = _NEGLIGIBLE * abs(self.leader.score) / self._step
        ranked = sorted(zip(others, worth, strict=True), key=lambda pair: -pair[1])
        return [each for each, gain in ranked if gain > least][:_RACED_AT_ONCE]

    def _race(self, share: float) -> bool:
        """Give more seasons to the points that could still change the answer."""
        field = self._rivals()
        if self._leader_needs_more(field):
            field.insert(0, self.leader)
        wanted = {each.point: each.trial.seasons + self._more(each) for each in field}
        return self._spend(wanted, share)

    def _leader_needs_more(self, rivals: list[Standing]) -> bool:
        """Whether the leader needs seasons, to pair with a close rival or to show it qualifies."""
        seasons = self.leader.trial.seasons
        for rival in rivals:
            lead, error = rival.lead_over(self.leader)
            if lead < _CLEAR * error and rival.trial.seasons + self._more(rival) > seasons:
                return True
        if not rivals and seasons < _FEWEST_TO_STOP:
            return True
        if seasons < _TO_SETTLE * self._trials.seasons_used or not rivals:
            return 1 - _SETTLED < self.leader.chance(self.with_margin) < _SETTLED
        return False

    def _look_along_each_key(self) -> None:
        """Try points along each key, for the charts and as a last chance to find a second hill."""
        points = self._space.around(self.leader.point)
        for axis, size in enumerate(self._space.sizes):
            spread = np.linspace(0, size - 1, min(size, _VALUES_CHARTED)).round().astype(int)
            points += self._space.along(self.leader.point, axis, spread.tolist())
        self._look_at(points, 1)
        while self._race(1):
            pass
