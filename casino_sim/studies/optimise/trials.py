"""The points that a search has tried, what is known of each, and the seasons left to spend."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import scipy

from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Floats
from casino_sim.stats.metrics import (
    Metric,
)
from casino_sim.stats.results import RunResults
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.optimise.requirements import Requirement
from casino_sim.studies.optimise.space import DesignPoint, SearchSpace

FEWER_CARDS_PAY_MORE = "51 cards would pay more than all 52, so a winner would stop short"


@dataclass(frozen=True)
class Objective:
    metric: Metric
    maximises: bool
    requirements: Sequence[Requirement]


@dataclass(frozen=True)
class Trial:
    """Every trial meets the same seasons in the same order, so any two can be paired."""

    point: DesignPoint
    results: RunResults
    objective: Objective

    @property
    def seasons(self) -> int:
        return self.results.seasons

    @cached_property
    def scores(self) -> Floats:
        """One a season, with more the better; none if the figure is undefined."""
        values = self.objective.metric.by_season(self.results).pseudo_values()
        return values if self.objective.maximises else -values

    @cached_property
    def slacks(self) -> list[tuple[float, float]]:
        return [requirement.slack(self.results) for requirement in self.objective.requirements]

    @cached_property
    def chance_to_qualify(self) -> float:
        chances = (
            scipy.special.stdtr(self.seasons, slack / error) if error else slack >= 0
            for slack, error in self.slacks
        )
        return float(math.prod(chances)) if self.scores.size else 0.0

    @cached_property
    def shortfall(self) -> float:
        """How far outside the bounds it seems to be, each as a share of the bound."""
        pairs = zip(self.slacks, self.objective.requirements, strict=True)
        misses = (max(0, -slack) / (abs(own.bound) or 1) for (slack, _), own in pairs)
        return sum(misses) if self.scores.size else math.inf

    def lead_over(self, other: "Trial") -> tuple[float, float, int]:
        """On the seasons that both have met: the mean, its standard error, and how many."""
        seasons = min(len(self.scores), len(other.scores))
        if not seasons:
            return 0.0, 0.0, 2
        gaps = self.scores[:seasons] - other.scores[:seasons]
        return float(gaps.mean()), float(gaps.std(ddof=1)) / math.sqrt(seasons), seasons


class Trials:
    def __init__(
        self, space: SearchSpace, objective: Objective, workers: Workers, first_season: int
    ) -> None:
        self.space = space
        self.objective = objective
        self.workers = workers
        self.games = GameCache(remembers=True)
        self.tried: dict[DesignPoint, Trial] = {}
        self.passed_over: dict[DesignPoint, str] = {}  # With the reason.
        self.seasons_used = 0
        self._first_season = first_season
        self._settings: dict[DesignPoint, Settings] = {}

    def is_allowed(self, point: DesignPoint) -> bool:
        if point not in self._settings and point not in self.passed_over:
            try:
                settings = self.space.settings_at(point)
            except InputError as error:
                self.passed_over[point] = error.faults[0].worded({})
                return False
            if settings.payouts.paytable.gain_from_stopping_short:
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
            numbers = range(self._first_season + more.start, self._first_season + more.stop)
            settings = [self._settings[point] for point in points]
            for point, new in zip(
                points, evaluate(settings, self.workers, numbers, games=self.games), strict=True
            ):
                results = self.tried[point].results.followed_by(new) if more.start else new
                self.tried[point] = Trial(point, results, self.objective)
            self.seasons_used += len(more) * len(points)
        return bool(batches)
