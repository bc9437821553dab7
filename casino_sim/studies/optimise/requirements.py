"""A bound that a figure must keep to, and whether it does."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import scipy

from casino_sim.basics import values
from casino_sim.basics.errors import bad_argument, brief, suggest
from casino_sim.basics.yaml_tree import fold
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.breakdown import read_metric
from casino_sim.stats.cash import Cash
from casino_sim.stats.cash_intervals import OfRuin
from casino_sim.stats.estimates import TAIL, Estimate, Floats, t_multiplier
from casino_sim.stats.falls import Habit
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import HOUSE_EDGE
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.bench import MARGIN
from casino_sim.studies.optimise.opponents import OPPONENTS, Opponents

MET = "met"
NOT_MET = "not met"
UNDECIDED = "undecided"

_FORM = re.compile(r"\s*(?P<figure>[^<>≤≥]+?)\s*(?P<sign>[<>]=?|[≤≥])\s*(?P<bound>[^<>=]+?)\s*")
_WORTH_OF_A_GUESS = 20  # A rough guess at the chance of ruin counts for this many seasons.
# The chance of the verdict "met", for a point that has no more slack than the margin.
_CHANCE_TO_SHOW = 0.55


class Slack(NamedTuple):
    """How far inside its bound a figure seems to be. It steers a search, and is never reported."""

    mean: float
    error: float  # The standard error of that slack.
    margin: float = 0  # The slack with which the seasons that confirm would likely say "met".
    # The slack in each season, if the figure is a mean across seasons.
    by_season: Floats = np.empty(0)


@dataclass(frozen=True)
class Requirement:
    metric: Metric
    is_ceiling: bool
    bound: float
    # The player whose edge is bounded, if any. The metric then lends only its name and unit.
    opponent: PluginSpec | None = None

    @classmethod
    def read(cls, text: str, settings: Settings) -> "Requirement":
        if not (form := _FORM.fullmatch(str(text))):
            cure = "in quotes, so that the shell leaves < and > alone"
            raise bad_argument(
                "require", f'{brief(text)}: write it as in "ruin_probability<=5%", {cure}'
            )
        name = fold(form["figure"])
        if opponent := OPPONENTS.get(name):
            label = f"house edge against {opponent.name}"
            metric = replace(HOUSE_EDGE, name=name, label=label, short="")
        elif name.startswith("edge_against"):
            raise bad_argument("require", f"{brief(text)}: {suggest(name, OPPONENTS)}")
        else:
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
        return cls(metric, form["sign"][0] in "<≤", bound, opponent)

    def __str__(self) -> str:
        """Put the bound in words, as in "at most 5%"."""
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
        """Return the fewest seasons that could show it to be met, even if no ruin is ever seen."""
        is_ruin = isinstance(self.metric.interval, OfRuin)
        if not is_ruin or not self.is_ceiling or not 0 < self.bound < 1:
            return 2
        return math.ceil(math.log(TAIL) / math.log1p(-self.bound))

    def figure_with(self, slack: float) -> float:
        return self.bound + (-slack if self.is_ceiling else slack)

    def slack(self, results: RunResults, confirming: int, opponents: Opponents) -> Slack:
        if self.opponent:
            return self._slack_of_edge(opponents.rough_edge(self.opponent, results.settings))
        figures = self.metric.pseudo_values(results)
        slacks = self.bound - figures if self.is_ceiling else figures - self.bound
        if not slacks.size:
            return Slack(-math.inf, 0)
        if isinstance(interval := self.metric.interval, OfRuin):
            return self._slack_of_ruin(results.cash, interval.habit(results.settings), confirming)
        spread = float(slacks.std(ddof=1))
        errors = t_multiplier(confirming) + float(scipy.special.ndtri(_CHANCE_TO_SHOW))
        return Slack(
            float(slacks.mean()),
            spread / math.sqrt(slacks.size),
            errors * spread / math.sqrt(confirming),
            slacks,
        )

    def _slack_of_edge(self, edge: Estimate) -> Slack:
        """Return an edge's slack. More seasons would not narrow it, so all its error is margin."""
        if edge.mean is None:
            return Slack(-math.inf, 0)
        slack = self.bound - edge.mean if self.is_ceiling else edge.mean - self.bound
        return Slack(slack, 0, MARGIN * (edge.margin or 0))

    def _slack_of_ruin(self, cash: Cash, habit: Habit, confirming: int) -> Slack:
        risk = cash.risk(habit)
        chance = risk.ruin.estimate.mean or 0
        weight = risk.seasons_worth
        confirming = round(confirming * weight / cash.seasons)
        if not cash.reuses_nights:
            # A few seasons seldom hold a ruin, but their nights already show how likely one is.
            guessed = cash.rough_ruin(habit) * _WORTH_OF_A_GUESS
            chance = (chance * weight + guessed) / (weight + _WORTH_OF_A_GUESS)
            weight += _WORTH_OF_A_GUESS
        error = math.sqrt(chance * (1 - chance) / weight)
        if not self.is_ceiling:
            return Slack(chance - self.bound, error)
        # "Met" takes fewer ruins than this. If even none would not do, no margin can help.
        too_many = int(
            (scipy.special.bdtr(np.arange(confirming), confirming, self.bound) < TAIL).sum()
        )
        if not too_many:
            return Slack(self.bound - chance, error)
        safe = float(scipy.special.bdtri(too_many - 1, confirming, _CHANCE_TO_SHOW))
        return Slack(self.bound - chance, error, self.bound - safe)
