"""The points that a search has tried, what is known of each, and the seasons left to spend."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.breakdown import read_metric
from casino_sim.stats.estimates import Floats
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import PROFIT
from casino_sim.stats.results import RunResults
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.optimise.opponents import Opponents
from casino_sim.studies.optimise.requirements import Requirement, Slack
from casino_sim.studies.optimise.space import DesignPoint, SearchSpace

FEWER_CARDS_PAY_MORE = "51 cards would pay more than all 52, so a winner would stop short"


@dataclass(frozen=True)
class Objective:
    metric: Metric
    maximises: bool
    requirements: Sequence[Requirement]

    @classmethod
    def read(
        cls, maximise: str | None, minimise: str | None, require: Sequence[str], settings: Settings
    ) -> "Objective":
        if maximise and minimise:
            raise InputError(
                "give `maximise` or `minimise`, not both; `require` bounds other figures"
            )
        argument = "minimise" if minimise else "maximise"
        metric = read_metric(minimise or maximise or PROFIT.key, settings, argument)
        return cls(metric, not minimise, [Requirement.read(text, settings) for text in require])

    def worded_for(self, points: Sequence[Settings]) -> "Objective":
        """Name the habit of withdrawing, in each figure that depends on it."""
        bounds = [replace(own, metric=own.metric.worded_for(points)) for own in self.requirements]
        return Objective(self.metric.worded_for(points), self.maximises, bounds)


@dataclass(frozen=True, eq=False)
class Trial:
    """A point that has been tried. All meet the same seasons in order, so any two can be paired."""

    point: DesignPoint
    results: RunResults
    # The figure in each season, signed so that more is better. It is empty if undefined.
    scores: Floats
    slacks: list[Slack]  # By requirement.

    @property
    def seasons(self) -> int:
        return self.results.seasons


class Trials:
    def __init__(
        self, space: SearchSpace, objective: Objective, workers: Workers, confirming: int
    ) -> None:
        """Start with no trials. The first `confirming` seasons are kept for the winner."""
        self.space = space
        self.objective = objective
        self.workers = workers
        self.games = GameCache(remembers=True)
        self.opponents = Opponents(workers)
        self.tried: dict[DesignPoint, Trial] = {}
        self.passed_over: dict[DesignPoint, str] = {}  # With the reason.
        self.seasons_used = 0
        self._confirming = confirming
        self._settings: dict[DesignPoint, Settings] = {}

    def is_allowed(self, point: DesignPoint) -> bool:
        if point not in self._settings and point not in self.passed_over:
            try:
                settings = self.space.settings_at(point)
            except InputError as error:
                self.passed_over[point] = error.faults[0].worded({})
                return False
            if any(game.paytable.gain_from_stopping_short for game in settings.games_played):
                self.passed_over[point] = FEWER_CARDS_PAY_MORE
            else:
                self._settings[point] = settings
        return point in self._settings

    def seasons_at(self, point: DesignPoint) -> int:
        return self.tried[point].seasons if point in self.tried else 0

    def bring_to(self, wanted: Mapping[DesignPoint, int], limit: int) -> bool:
        """Give points so many seasons in all, in order, as far as the limit on seasons used allows.

        Returns whether any season was run.
        """
        batches: dict[range, list[DesignPoint]] = defaultdict(list)
        spare = limit - self.seasons_used
        for point, seasons in wanted.items():
            more = range(self.seasons_at(point), seasons)
            if 0 < len(more) <= spare and self.is_allowed(point):
                batches[more].append(point)
                spare -= len(more)
        for more, points in batches.items():
            numbers = range(self._confirming + 1 + more.start, self._confirming + 1 + more.stop)
            settings = [self._settings[point] for point in points]
            for point, new in zip(
                points, evaluate(settings, self.workers, numbers, games=self.games), strict=True
            ):
                results = self.tried[point].results.followed_by(new) if more.start else new
                self.tried[point] = self._trial(point, results)
            self.seasons_used += len(more) * len(points)
        return bool(batches)

    def _trial(self, point: DesignPoint, results: RunResults) -> Trial:
        objective = self.objective
        values = objective.metric.pseudo_values(results)
        slacks = [
            own.slack(results, self._confirming, self.opponents) for own in objective.requirements
        ]
        return Trial(point, results, values if objective.maximises else -values, slacks)
