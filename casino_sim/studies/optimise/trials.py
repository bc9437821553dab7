"""The points that a search has tried, what is known of each, and the seasons left to spend."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import scipy

from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.parlour.plans import paytable_of
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Floats
from casino_sim.stats.metrics import Figure
from casino_sim.stats.results import RunResults
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.optimise.requirements import Requirement
from casino_sim.studies.optimise.space import Place, Space

FEWER_CARDS_PAY_MORE = "51 cards would pay more than all 52, so a winner would stop short"


@dataclass(frozen=True)
class Aim:
    figure: Figure
    maximises: bool
    requirements: Sequence[Requirement]


@dataclass(frozen=True)
class Trial:
    """Every trial meets the same seasons in the same order, so any two can be paired."""

    place: Place
    results: RunResults
    aim: Aim

    @property
    def seasons(self) -> int:
        return len(self.results.nights)

    @cached_property
    def scores(self) -> Floats:
        """One a season, with more the better; none if the figure is undefined."""
        values = self.aim.figure.by_season(self.results).pseudo_values()
        return values if self.aim.maximises else -values

    @cached_property
    def rooms(self) -> list[tuple[float, float]]:
        return [requirement.room(self.results) for requirement in self.aim.requirements]

    @cached_property
    def chance_to_qualify(self) -> float:
        chances = (
            scipy.special.stdtr(self.seasons, room / error) if error else room >= 0
            for room, error in self.rooms
        )
        return float(math.prod(chances)) if self.scores.size else 0.0

    @cached_property
    def shortfall(self) -> float:
        """How far outside the bounds it seems to be, each as a share of the bound."""
        pairs = zip(self.rooms, self.aim.requirements, strict=True)
        misses = (max(0, -room) / (abs(own.bound) or 1) for (room, _), own in pairs)
        return sum(misses) if self.scores.size else math.inf

    def lead_over(self, other: "Trial") -> tuple[float, float, int]:
        """On the seasons that both have met: the mean, its standard error, and how many."""
        seasons = min(len(self.scores), len(other.scores))
        if not seasons:
            return 0.0, 0.0, 2
        gaps = self.scores[:seasons] - other.scores[:seasons]
        return float(gaps.mean()), float(gaps.std(ddof=1)) / math.sqrt(seasons), seasons


class Trials:
    def __init__(self, space: Space, aim: Aim, workers: Workers, first_season: int) -> None:
        self.space, self.aim, self.workers = space, aim, workers
        self.games = GameCache(remembers=True)
        self.tried: dict[Place, Trial] = {}
        self.passed_over: dict[Place, str] = {}  # With the reason.
        self.seasons_used = 0
        self._first_season = first_season
        self._settings: dict[Place, Settings] = {}

    def is_allowed(self, place: Place) -> bool:
        if place not in self._settings and place not in self.passed_over:
            try:
                settings = self.space.settings_at(place)
            except InputError as error:
                self.passed_over[place] = str(error).splitlines()[0]
                return False
            if paytable_of(settings.payouts).gain_from_stopping_short:
                self.passed_over[place] = FEWER_CARDS_PAY_MORE
            else:
                self._settings[place] = settings
        return place in self._settings

    def seasons_at(self, place: Place) -> int:
        return self.tried[place].seasons if place in self.tried else 0

    def bring_to(self, wanted: Mapping[Place, int], limit: int) -> bool:
        """Give places so many seasons in all, in order, as far as the limit on seasons used allows.

        Returns whether any season was run.
        """
        batches: dict[range, list[Place]] = defaultdict(list)
        spare = limit - self.seasons_used
        for place, seasons in wanted.items():
            more = range(self.seasons_at(place), seasons)
            if 0 < len(more) <= spare and self.is_allowed(place):
                batches[more].append(place)
                spare -= len(more)
        for more, places in batches.items():
            numbers = range(self._first_season + more.start, self._first_season + more.stop)
            points = [self._settings[place] for place in places]
            for place, new in zip(
                places, evaluate(points, self.workers, numbers, games=self.games), strict=True
            ):
                results = self.tried[place].results.followed_by(new) if more.start else new
                self.tried[place] = Trial(place, results, self.aim)
            self.seasons_used += len(more) * len(places)
        return bool(batches)
