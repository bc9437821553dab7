"""How each point tried seems to stand. It steers the search, and none of it is reported.

A point's few seasons may have been lucky ones. The nearest point with more seasons shows how lucky,
so each figure is taken as that point's, plus the difference on the seasons that they share.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import scipy

from casino_sim.stats.estimates import Floats
from casino_sim.studies.optimise.requirements import Slack
from casino_sim.studies.optimise.space import DesignPoint
from casino_sim.studies.optimise.trials import Trial, Trials

_SURE = 0.85  # How sure a point with few seasons must be of a figure, to lead on it.
# The usual spread of a paired difference, as a share of the spread of the figure itself.
_USUAL_SPREAD = 0.4
_WORTH_OF_USUAL = 3  # That usual spread counts for this many seasons.


def paired(own: Floats, other: Floats) -> tuple[float, float]:
    """The mean difference on the seasons that both have met, and its standard error.

    Two or three differences often agree by luck, so their spread is blended with a usual one.
    """
    seasons = min(len(own), len(other))
    if not seasons:
        return 0, 0
    gaps = own[:seasons] - other[:seasons]
    if not gaps.any():
        return 0, 0
    usual = _USUAL_SPREAD**2 * _squares(other) / (len(other) - 1)
    variance = (_squares(gaps) + _WORTH_OF_USUAL * usual) / (seasons - 1 + _WORTH_OF_USUAL)
    return float(gaps.sum()) / seasons, math.sqrt(variance / seasons)


def _squares(values: Floats) -> float:
    deviations = values - values.sum() / len(values)
    return float(deviations @ deviations)


def _freedom(trial: Trial) -> int:
    return trial.seasons - 1 + _WORTH_OF_USUAL


@dataclass(frozen=True)
class Standing:
    trial: Trial
    score: float
    slacks: list[Slack]
    # What the seasons that others have met, and it has not, might take from each of those.
    score_at_risk: float
    slacks_at_risk: list[float]

    @property
    def point(self) -> DesignPoint:
        return self.trial.point

    @property
    def sure_score(self) -> float:
        return self.score - self.score_at_risk

    @classmethod
    def alone(cls, trial: Trial) -> "Standing":
        score = float(trial.scores.mean()) if trial.scores.size else -math.inf
        return cls(trial, score, trial.slacks, 0, [0] * len(trial.slacks))

    @classmethod
    def beside(cls, trial: Trial, deeper: "Standing") -> "Standing":
        unseen = 1 - trial.seasons / deeper.trial.seasons
        errors = float(scipy.special.stdtrit(_freedom(trial), _SURE)) * math.sqrt(unseen)
        slacks = []
        at_risk = []
        for own, other, its_risk in zip(
            trial.slacks, deeper.slacks, deeper.slacks_at_risk, strict=True
        ):
            if not (own.by_season.size and other.by_season.size):
                slacks.append(own)
                at_risk.append(errors * own.error)
                continue
            gap, error = paired(own.by_season, other.by_season)
            in_all = math.sqrt(other.error**2 + unseen * error**2)
            margin = own.margin + unseen * (other.margin - own.margin)
            slacks.append(Slack(other.mean + gap, in_all, margin, own.by_season))
            at_risk.append(math.hypot(its_risk, errors * error))
        gap, error = paired(trial.scores, deeper.trial.scores)
        score_at_risk = math.hypot(deeper.score_at_risk, errors * error)
        return cls(trial, deeper.score + gap, slacks, score_at_risk, at_risk)

    def lead_over(self, other: "Standing") -> tuple[float, float]:
        """Return this point's lead over another, and its standard error."""
        if not self.trial.scores.size:
            return -math.inf, 0
        return self.score - other.score, paired(self.trial.scores, other.trial.scores)[1]

    def expected_gain(self, leader: "Standing") -> float:
        """Return the gain from choosing rightly between two. Student's t allows for few seasons."""
        lead, error = self.lead_over(leader)
        if not error:
            return max(lead, 0)
        freedom = _freedom(self.trial)
        z = lead / error
        # The density is written out, since scipy.stats.t.pdf would take most of a search's time.
        scale = math.sqrt(freedom) * scipy.special.beta(0.5, freedom / 2)
        density = (1 + z * z / freedom) ** (-(freedom + 1) / 2) / scale
        gain = z * scipy.special.stdtr(freedom, z) + (freedom + z * z) / (freedom - 1) * density
        return float(error * gain)

    def chance(self, with_margin: bool = False) -> float:
        """Return the chance that it meets every requirement."""
        chance = float(self.trial.scores.size > 0)
        for slack in self.slacks:
            spare = slack.mean - slack.margin * with_margin
            if slack.error:
                chance *= float(scipy.special.stdtr(_freedom(self.trial), spare / slack.error))
            elif spare < 0:
                return 0
        return chance

    def qualifies(self, with_margin: bool = False) -> bool:
        """Whether it seems to meet every requirement, and would with as many seasons as any."""
        return self.trial.scores.size > 0 and all(
            slack.mean - slack.margin * with_margin >= at_risk
            for slack, at_risk in zip(self.slacks, self.slacks_at_risk, strict=True)
        )

    def shortfall(self, bounds: Sequence[float]) -> float:
        """How far outside the bounds it seems to be, each as a share of the bound."""
        pairs = zip(self.slacks, bounds, strict=True)
        misses = (max(0, -slack.mean) / (abs(bound) or 1) for slack, bound in pairs)
        return sum(misses) if self.trial.scores.size else math.inf


def standings_of(trials: Trials) -> list[Standing]:
    """Work out the standing of each trial, taking first those with the most seasons."""
    tried = sorted(trials.tried.values(), key=lambda trial: -trial.scores.size)
    coordinates = trials.space.coordinates([trial.point for trial in tried])
    standings: list[Standing] = []
    deeper = 0  # How many have more seasons.
    for index, trial in enumerate(tried):
        if trial.scores.size < tried[deeper].scores.size:
            deeper = index
        if deeper and trial.scores.size:
            nearest = ((coordinates[:deeper] - coordinates[index]) ** 2).sum(axis=1).argmin()
            standings.append(Standing.beside(trial, standings[nearest]))
        else:
            standings.append(Standing.alone(trial))
    return standings
