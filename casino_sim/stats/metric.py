"""What a metric is: its words, its formula, and the kind of interval that it gets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.cash_intervals import OfCash
from casino_sim.stats.estimates import Estimate, Floats, Ratio
from casino_sim.stats.falls import habits_in_words
from casino_sim.stats.intervals import (
    Mean,
    Sample,
)
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import PERCENT, POINTS, Unit


class Topic(Enum):
    """The table of a run's report that shows a metric."""

    MONEY = auto()
    SERVICE = auto()
    WALK_OUTS = auto()
    GAMES = auto()
    SERVICE_BY_TYPE = auto()
    PEOPLE = auto()


@dataclass(frozen=True)
class Metric:
    name: str  # Its field in the JSON. A dot nests it.
    label: str = field(compare=False)  # As it reads in a sentence.
    unit: Unit
    formula: Callable[[RunResults], Ratio]  # Gives its totals for each season.
    interval: Mean = field(default_factory=Mean)
    topic: Topic | None = None
    row: str = ""  # Its row's heading in that table, if that is not the label. It may use {decks}.
    is_certain: Callable[[RunResults], bool] = lambda results: False
    applies: Callable[[Settings], object] = lambda settings: True
    more_is_better: bool = True  # Whether more of it is better for the house.
    short: str = ""  # For a heading, if the label is long.
    caption: str = ""  # For its chart.
    by_arrival: bool = False  # Whether it can also be given for those who arrive in one hour.
    gambler: str | None = None  # The type that it is about, if any.
    game: str | None = None  # The game that it is about, if any.

    @property
    def key(self) -> str:
        if self.game is not None:
            return f"games.{self.game}.{self.name}"
        return self.name if self.gambler is None else f"gamblers.{self.gambler}.{self.name}"

    @property
    def heading(self) -> str:
        return self.short or self.label[0].upper() + self.label[1:]

    @property
    def difference_unit(self) -> Unit:
        return POINTS if self.unit == PERCENT else self.unit

    def about(self, gambler: str) -> "Metric":
        return replace(self, label=f"{self.label} ({gambler})", short="", gambler=gambler)

    def of_game(self, game: str) -> "Metric":
        return replace(self, label=f"{self.label} ({game})", short="", game=game)

    def worded_for(self, points: Iterable[Settings]) -> "Metric":
        """Name these scenarios' habit of withdrawing, if the figure depends on it."""
        if not isinstance(self.interval, OfCash) or self.interval.usual_habit:
            return self
        return replace(self, label=f"{self.label} ({habits_in_words(points)})")

    def by_season(self, results: RunResults) -> Ratio:
        if self.applies(results.settings) and self.gambler in (None, *results.settings.gamblers):
            return self.formula(self._counted(results))
        return Ratio(np.zeros(results.seasons), np.zeros(results.seasons))

    def estimate(self, results: RunResults) -> Estimate:
        sample = self._sample(results)
        if not sample.ratio.denominator.any():
            return Estimate()
        return self._unless_certain(self.interval.of(sample), results)

    def pseudo_values(self, results: RunResults) -> Floats:
        """Return a value for each season, with the estimate's mean and error, to steer a search."""
        return self.interval.pseudo_values(self._sample(results))

    def difference(self, results: RunResults, baseline: RunResults) -> Estimate:
        gap = self.interval.between(self._sample(results), self._sample(baseline))
        return gap if gap.half_width is None else self._unless_certain(gap, results, baseline)

    def _counted(self, results: RunResults) -> RunResults:
        return results.only(self.gambler, self.game)

    def _sample(self, results: RunResults) -> Sample:
        return Sample(self.by_season(results), self._counted(results))

    def _unless_certain(self, estimate: Estimate, *runs: RunResults) -> Estimate:
        if estimate.mean is None or not all(self.is_certain(self._counted(run)) for run in runs):
            return estimate
        return Estimate.certain(estimate.mean)
