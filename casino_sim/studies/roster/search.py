"""The search: propose a roster for each kind of night, simulate them, and propose again.

It goes in stages of ever more seasons. Within a stage every roster meets the same seasons, and the
stage ends when there is nothing new to try.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from casino_sim.basics import limits
from casino_sim.studies.roster import planners
from casino_sim.studies.roster.forecast import Forecast
from casino_sim.studies.roster.planners import ServicePlanner
from casino_sim.studies.roster.problem import Roster, Rosters
from casino_sim.studies.roster.staffing import with_every_table_open, with_rosters
from casino_sim.studies.roster.trials import Simulator, StaffTrial

Item = TypeVar("Item")
Stage = dict[Rosters, StaffTrial]

# Seasons, as a share of those that confirm the answer.
_FOR_THE_LOAD = 0.06
# Each stage's share of the seasons, and the most trials that it may have.
_STAGES = {0.05: 4, 0.18: 2, 0.38: 2}
# The race's share of the seasons. Its four trials take as long as the last stage.
_FOR_THE_RACE = 0.19
_RIVALS = (0.5, 2)  # The race includes the best rosters if a table won this many times as much.

_AMPLE_AT_FIRST = 32
_HARDLY_ANY = 0.001


def _seasons(share: float, confirming: int) -> int:
    return max(2, math.ceil(share * confirming))


def _of(group: list[int], by_kind: Sequence[Item]) -> list[Item]:
    return [by_kind[kind] for kind in group]


def _joined(by_group: Iterable[Sequence[Roster]]) -> Rosters:
    return tuple(itertools.chain(*by_group))


def most_seasons(confirming: int) -> int:
    """Return the most seasons that a search is likely to take."""
    stages = sum(trials * _seasons(share, confirming) for share, trials in _STAGES.items())
    return _seasons(_FOR_THE_LOAD, confirming) + stages


class RosterSearch:
    def __init__(
        self, simulator: Simulator, confirming: int, watch: Callable[["RosterSearch", Stage], None]
    ) -> None:
        """The first `confirming` seasons are left for the answer. `watch` is shown each trial."""
        self._simulator = simulator
        self._problem = simulator.problem
        self._confirming = confirming
        self._last_season = confirming
        self._watch = watch
        self.unhindered = self._without_waiting()
        self._trials = [self.unhindered]
        self._forecasts = [
            Forecast(kind, self.unhindered) for kind in range(len(self._problem.kinds))
        ]
        target = self._problem.target
        self._planners = [
            ServicePlanner(_of(group, self._forecasts), target, confirming)
            for group in self._problem.groups
            if target
        ]

    def best(self) -> Rosters:
        return self._fewest_hours() if self._problem.target else self._most_profit()

    def mended(self, rosters: Rosters, trial: StaffTrial, short: list[list[bool]]) -> Rosters:
        """Mend the rosters after a trial. `short` marks, by kind and hour, what fell short."""
        self._learn(rosters, trial)
        mended: list[Roster] = []
        for planner in self._planners:
            own = tuple(_of(planner.group, rosters))
            can_mend = planner.could_mend(own, _of(planner.group, short))
            mended += planner.propose() if can_mend else own
        return tuple(mended)

    def unseen_seasons(self, share: float) -> range:
        first = self._last_season + 1
        self._last_season += _seasons(share, self._confirming)
        return range(first, self._last_season + 1)

    def _without_waiting(self) -> StaffTrial:
        """Run a trial in which hardly anyone waits, to learn the load and the length of a visit."""
        seasons = self.unseen_seasons(_FOR_THE_LOAD)
        tables = _AMPLE_AT_FIRST
        while True:
            trial = self._simulator.run(with_every_table_open(self._problem, tables), seasons)
            waited = trial.results.total("waited").sum()
            if waited <= _HARDLY_ANY * trial.wanting.sum() or tables == limits.CROUPIERS:
                return trial
            tables = min(8 * tables, limits.CROUPIERS)

    def _fewest_hours(self) -> Rosters:
        def ask(
            question: Callable[[ServicePlanner, list[Rosters]], Rosters], stage: Stage
        ) -> Rosters:
            return _joined(
                question(planner, [tuple(_of(planner.group, rosters)) for rosters in stage])
                for planner in self._planners
            )

        for share, most in _STAGES.items():
            stage = self._stage(partial(ask, ServicePlanner.next_to_try), share, most)
        return ask(ServicePlanner.choose, stage)

    def _most_profit(self) -> Rosters:
        """The last stage is a race with later, leaner and richer rosters, on the money won."""

        def propose(scale: float = 1) -> Rosters:
            win = scale * planners.win_a_minute(self._trials)
            groups = (_of(group, self._forecasts) for group in self._problem.groups)
            return _joined(planners.most_profitable(group, win) for group in groups)

        for share, most in list(_STAGES.items())[:-1]:
            self._stage(lambda _: propose(), share, most)
        proposal = propose()
        later = planners.delayed(self._problem, proposal)
        entrants = list(dict.fromkeys([proposal, later, *map(propose, _RIVALS)]))
        race = self._stage(lambda stage: entrants[len(stage)], _FOR_THE_RACE, len(entrants))
        favourite, *rivals = race.values()
        rosters_of = {trial: rosters for rosters, trial in race.items()}
        return _joined(
            _of(group, rosters_of[planners.unless_beaten(group, favourite, rivals)])
            for group in self._problem.groups
        )

    def _stage(self, propose: Callable[[Stage], Rosters], share: float, most: int) -> Stage:
        seasons = self.unseen_seasons(share)
        stage: Stage = {}
        while len(stage) < most and (rosters := propose(stage)) not in stage:
            stage[rosters] = self._simulator.run(with_rosters(self._problem, rosters), seasons)
            self._learn(rosters, stage[rosters])
            self._watch(self, dict(stage))
        return stage

    def _learn(self, rosters: Rosters, trial: StaffTrial) -> None:
        self._trials.append(trial)
        for forecast, roster in zip(self._forecasts, rosters, strict=True):
            forecast.learn(roster, trial)
