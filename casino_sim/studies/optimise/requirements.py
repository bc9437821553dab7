"""A bound that a figure must keep to, and whether it does."""

import math
import re
from dataclasses import dataclass

import scipy

from casino_sim.basics import values
from casino_sim.basics.errors import (
    bad_argument,
    brief,
)
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import TAIL, Estimate, Ratio, t_multiplier
from casino_sim.stats.metrics import (
    RUIN,
    Metric,
    read_metric,
)
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge

MET = "met"
NOT_MET = "not met"
UNDECIDED = "undecided"

_FORM = re.compile(r"\s*(?P<figure>[^<>≤≥]+?)\s*(?P<sign>[<>]=?|[≤≥])\s*(?P<bound>[^<>=]+?)\s*")
_WORTH_OF_A_GUESS = 20  # Seasons.


def _rough_chance_of_ruin(results: RunResults) -> float:
    """That of a Brownian motion with the nights' mean and variance.

    A few seasons seldom hold a ruin, but their nights already show how likely one is.
    """
    profits = results.nights["profit"]
    bankroll = results.settings.house.bankroll
    mean = float(profits.mean())
    spread = float(profits.std())
    nights = profits.shape[1]
    if not spread:
        return float(bankroll + mean * nights < 0)
    reach = spread * math.sqrt(nights)
    log_chance = scipy.special.log_ndtr
    ends_ruined = log_chance((-bankroll - mean * nights) / reach)
    recovers = log_chance((-bankroll + mean * nights) / reach) - 2 * mean * bankroll / spread**2
    return min(1.0, math.exp(ends_ruined) + math.exp(min(recovers, 0)))


def mean_and_error(ratio: Ratio) -> tuple[float | None, float]:
    """With its standard error."""
    estimate = ratio.estimate()
    if estimate.half_width is None:
        return estimate.mean, abs(estimate.mean or 0)
    return estimate.mean, estimate.half_width / t_multiplier(len(ratio.numerator))


@dataclass(frozen=True)
class Requirement:
    metric: Metric
    is_ceiling: bool
    bound: float

    @classmethod
    def read(cls, text: str, settings: Settings) -> "Requirement":
        if not (form := _FORM.fullmatch(str(text))):
            cure = "in quotes, so that the shell leaves < and > alone"
            raise bad_argument(
                "require", f'{brief(text)}: write it as in "ruin_probability<=5%", {cure}'
            )
        metric = read_metric(form["figure"], settings, "require")
        written = form["bound"]
        try:
            bound = values.fraction(written.replace("$", "", 1), -(10**12), 10**12)
        except ValueError as error:
            raise bad_argument("require", f"{brief(text)}: {error}") from None
        is_a_share = metric.unit == PERCENT
        if is_a_share and bound > 1 and not values.is_percent(written):
            raise bad_argument(
                "require", f"{brief(text)}: write {written.strip('$')}%, or a fraction such as 0.05"
            )
        if not is_a_share and values.is_percent(written):
            raise bad_argument(
                "require", f"{brief(text)}: {metric.key} is an amount, not a percentage"
            )
        return cls(metric, form["sign"][0] in "<≤", bound)

    def __str__(self) -> str:
        """As in "at most 5%"."""
        unit = self.metric.unit
        amount = f"{unit.prefix}{abs(self.bound) * unit.scale:,.10g}{unit.suffix}"
        return f"at {'most' if self.is_ceiling else 'least'} {'-' * (self.bound < 0)}{amount}"

    def verdict(self, estimate: Estimate) -> str:
        if estimate.low == estimate.high == self.bound:
            return MET
        judged = judge(estimate, self.bound, more_is_better=not self.is_ceiling)
        return {Verdict.BETTER: MET, Verdict.WORSE: NOT_MET}.get(judged, UNDECIDED)

    @property
    def seasons_to_decide(self) -> int:
        """The fewest with which it could be met: a ruin never seen is still only bounded."""
        if self.metric != RUIN or not self.is_ceiling or not 0 < self.bound < 1:
            return 2
        return math.ceil(math.log(TAIL) / math.log1p(-self.bound))

    def slack(self, results: RunResults) -> tuple[float, float]:
        """How far inside the bound the figure seems to be, and the standard error of that.

        It steers a search. Nothing that is reported rests on it.
        """
        mean, error = mean_and_error(self.metric.by_season(results))
        if mean is None:
            return -math.inf, 0
        if self.metric == RUIN:
            weight = results.seasons + _WORTH_OF_A_GUESS
            mean = (
                mean * results.seasons + _rough_chance_of_ruin(results) * _WORTH_OF_A_GUESS
            ) / weight
            error = math.sqrt(mean * (1 - mean) / weight)
        return (self.bound - mean if self.is_ceiling else mean - self.bound), error
