"""Any estimate of a run's summary, by its dotted name, for the studies that let a user choose."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from casino_sim.basics.errors import bad_argument, brief, suggest
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import fold
from casino_sim.stats.differences import differences
from casino_sim.stats.estimates import TAIL, Counts, Estimate, Ratio, percentile
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, floor_ratios, ratios, type_ratios
from casino_sim.stats.trend import nights_at_each_end

PROFIT = "profit_per_night"
RUIN = "ruin_probability"
BANKROLL_NEEDED = "bankroll_for_95_percent"
_PERCENTILE_ERROR = 2.1  # Of a normal sample's 95th percentile, over that of its mean.
_RESAMPLES = 999


def _house_ratios(results: RunResults) -> dict[str, Ratio]:
    settings = results.settings
    ones = np.ones(len(results.nights))
    profits = results.nights["profit"] / 100
    falls = results.deepest_falls() / 100
    needed = (percentile(falls, 0.95).mean or 0) + _PERCENTILE_ERROR * (falls - falls.mean())
    found = ratios(results) | {
        "season_profit": Ratio(profits.sum(axis=1), ones),
        "losing_night_probability": Ratio((profits < 0).mean(axis=1), ones),
        BANKROLL_NEEDED: Ratio(needed, ones),
    }
    found |= floor_ratios(results)
    if factor := settings.todays_dollars_factor:
        found["profit_per_night_today"] = Ratio(factor * profits.mean(axis=1), ones)
        found["season_profit_today"] = Ratio(factor * profits.sum(axis=1), ones)
    if nights := nights_at_each_end(settings):
        early = profits[:, :nights].mean(axis=1)
        late = profits[:, -nights:].mean(axis=1)
        ends = {"early": early, "late": late, "change": late - early}
        found |= {f"trend.{name}": Ratio(profit, ones) for name, profit in ends.items()}
    return found


def _type_ratios(results: RunResults, index: int) -> dict[str, Ratio]:
    wins = results.types[:, index]["house_win"]
    ones = np.ones(len(results.nights))
    nightly = Ratio(wins, 100 * results.settings.nights * ones)
    return type_ratios(results, index) | {"house_win_per_night": nightly}


def _bankroll_difference(mine: Counts, theirs: Counts) -> Estimate:
    """By a paired bootstrap, since a percentile is not a mean of anything."""

    def gap(seasons: Any) -> Any:
        own, other = (
            np.quantile(each[seasons], 0.95, method="inverted_cdf") for each in (mine, theirs)
        )
        return (own - other) / 100

    draws = np.random.default_rng(0)
    size = len(mine)
    gaps = [gap(draws.integers(size, size=size)) for _ in range(_RESAMPLES)]
    ends = np.quantile(gaps, [TAIL, 1 - TAIL]).tolist() if size > 1 else []
    return Estimate(float(gap(slice(None))), *ends)


@dataclass(frozen=True)
class Figure:
    name: str
    gambler: str | None = None  # The type that it is about, if any.

    @property
    def key(self) -> str:
        return self.name if self.gambler is None else f"gamblers.{self.gambler}.{self.name}"

    @classmethod
    def read(cls, text: Any, settings: Settings, option: str) -> "Figure":
        blank = RunResults(settings, 1)
        known = [cls(name) for name in _house_ratios(blank)]
        known += [cls(name, kind) for kind in settings.gamblers for name in _type_ratios(blank, 0)]
        for figure in known:
            if fold(figure.key) == fold(text):
                return figure
        near = [figure.key for figure in known if fold(text) in figure.key] or [
            each.key for each in known
        ]
        cure = (
            f"did you mean {' or '.join(near[:3])}?"
            if len(near) < len(known)
            else suggest(str(text), near)
        )
        raise bad_argument(option, f"there is no figure {brief(text)}; {cure}")

    def of(self, summary: Summary) -> Estimate:
        found: Any = summary if self.gambler is None else summary.gamblers.get(self.gambler)
        for part in self.name.split("."):
            found = found[part] if isinstance(found, dict) else getattr(found, part, None)
        return found or Estimate()

    def by_season(self, results: RunResults) -> Ratio:
        types = list(results.settings.gamblers)
        nothing = np.zeros(len(results.nights))
        if self.gambler in types:
            return _type_ratios(results, types.index(self.gambler))[self.name]
        return _house_ratios(results).get(self.key, Ratio(nothing, nothing))

    def difference(self, results: RunResults, baseline: RunResults) -> Estimate:
        """Paired. Both must hold the same seasons."""
        if self.name == BANKROLL_NEEDED:
            return _bankroll_difference(results.deepest_falls(), baseline.deepest_falls())
        usual = differences(results, baseline).get(self.key)
        return usual or self.by_season(results).minus(self.by_season(baseline))
