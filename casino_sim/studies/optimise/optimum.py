"""What `optimise` found: the choice, its rivals, and how they meet the requirements."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from casino_sim.basics.values import clock_text
from casino_sim.scenario.loading.python_values import as_cell
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.optimise.requirements import MET, NOT_MET, Requirement
from casino_sim.studies.optimise.space import DesignPoint, SearchSpace
from casino_sim.studies.optimise.standings import Standing
from casino_sim.studies.optimise.trials import Objective
from casino_sim.studies.optimise.worst import Worst

_SEASONS_FOR_A_TIE = 6
NEAR = 0.05  # A tie's interval is at most this far either way, as a share of the figure.


class Judged(NamedTuple):
    requirement: Requirement
    estimate: Estimate
    verdict: str
    worst: Sequence[Worst] = ()


@dataclass(frozen=True)
class Caution:
    """A point that seemed better than the choice, but too near a bound to be shown to qualify."""

    point: DesignPoint
    cost: Estimate  # How much better it is, in the figure aimed at.
    requirements: list[Judged]


@dataclass(frozen=True)
class Choice:
    """The point that the search ended on."""

    point: DesignPoint
    summary: Summary
    requirements: list[Judged]
    # Whether it was run on fresh seasons. If not, its figures are the search's own.
    is_confirmed: bool = False
    gain: Estimate = field(default_factory=Estimate)  # Its gain over the scenario as given.
    as_given: Sequence[Judged] = ()  # How the scenario as given meets the requirements.
    caution: Caution | None = None
    edge_against_expert: Estimate = field(default_factory=Estimate)


@dataclass(frozen=True)
class Rival:
    standing: Standing
    difference: Estimate  # Its difference from the choice, on the search's seasons.
    is_as_safe: bool  # Whether it seems as far inside the bounds as the choice had to be.

    @property
    def point(self) -> DesignPoint:
        return self.standing.point

    @property
    def results(self) -> RunResults:
        return self.standing.trial.results

    @property
    def seems_to_fail(self) -> bool:
        return any(slack.mean < 0 for slack in self.standing.slacks)


@dataclass(frozen=True)
class Optimum:
    space: SearchSpace
    objective: Objective
    choice: Choice
    qualifies: bool
    rivals: dict[DesignPoint, Rival]  # Every point tried, the choice included.
    passed_over: Counter[str]  # The points that could not be run, counted by the reason.
    seasons_used: int

    @property
    def values(self) -> dict[str, Any]:
        return self.space.values_at(self.choice.point)

    @property
    def at_edge(self) -> list[str]:
        """The keys whose value is at an end of its range, and could go further."""
        indexes = zip(self.space.axes, self.choice.point, strict=True)
        return [key for key, index in indexes if self.space.could_go_past(key, index)]

    def makes_no_difference(self, key: str) -> bool:
        """Whether the choice's figure stayed exactly the same at the key's other values tried."""
        axis = list(self.space.axes).index(key)
        line = self.space.along(self.choice.point, axis, range(self.space.sizes[axis]))
        gaps = [self.rivals[point].difference for point in line if point in self.rivals]
        return len(gaps) > 1 and all(gap == Estimate.certain(0) for gap in gaps)

    @property
    def ties(self) -> list[Rival]:
        """The rivals that seem as safe as the choice, and cannot be told from it."""
        near = NEAR * abs(self.choice.summary[self.objective.metric].mean or 0)

        def is_tie(rival: Rival) -> bool:
            doubt = rival.difference.half_width
            if doubt is None or judge(rival.difference) is not Verdict.TIE:
                return False
            # A few seasons often agree by luck, but hardly ever exactly.
            is_known = rival.results.seasons >= _SEASONS_FOR_A_TIE or not doubt
            return is_known and doubt <= near and rival.is_as_safe

        others = (rival for point, rival in self.rivals.items() if point != self.choice.point)
        tied = filter(is_tie, others) if self.qualifies else ()
        return sorted(tied, key=lambda rival: abs(rival.difference.mean or 0))

    @property
    def binding(self) -> list[Judged]:
        """List the requirements that the choice fails or, if none, those not shown to be met."""
        judged = self.choice.requirements
        failed = [each for each in judged if each.verdict == NOT_MET]
        return failed or [each for each in judged if each.verdict != MET]

    def json(self) -> dict[str, Any]:
        ties = [
            {
                "settings": self.space.values_at(tie.point),
                "difference": tie.difference,
                "seasons": tie.results.seasons,
            }
            for tie in self.ties
        ]
        binding = [] if self.qualifies else self.binding
        return summary_of(
            {
                "figure": self.objective.metric.key,
                "maximised": self.objective.maximises,
                "best": _choice_fields(self) if self.qualifies else None,
                "nearest": None if self.qualifies else _choice_fields(self),
                "binding": [each.requirement.metric.key for each in binding],
                "ties": ties,
                "points_tried": len(self.rivals),
                "seasons_used": self.seasons_used,
            }
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        return {"optimise": _rows(self)}


def _judged_fields(judged: Judged) -> dict[str, Any]:
    return {
        "figure": judged.requirement.metric.key,
        "operator": "<=" if judged.requirement.is_ceiling else ">=",
        "bound": judged.requirement.bound,
        "estimate": judged.estimate,
        "verdict": judged.verdict,
    }


def _worst_fields(worst: Worst) -> dict[str, Any]:
    return worst._asdict() | {"hour": None if worst.hour is None else clock_text(worst.hour)}


def _choice_fields(optimum: Optimum) -> dict[str, Any]:
    choice = optimum.choice
    return {
        "settings": optimum.values,
        "summary": summary_of(choice.summary),
        "confirmed": choice.is_confirmed,
        "gain": choice.gain,
        "at_edge": optimum.at_edge,
        "requirements": [
            _judged_fields(judged) | {"worst": list(map(_worst_fields, judged.worst))}
            for judged in choice.requirements
        ],
        "caution": choice.caution
        and {
            "settings": optimum.space.values_at(choice.caution.point),
            "cost": choice.caution.cost,
            "requirements": list(map(_judged_fields, choice.caution.requirements)),
        },
        "edge_against_expert": choice.edge_against_expert,
    }


def _rows(optimum: Optimum) -> Iterator[Row]:
    figures = dict.fromkeys(
        [optimum.objective.metric, *(own.metric for own in optimum.objective.requirements)]
    )
    for point, rival in optimum.rivals.items():
        values = optimum.space.values_at(point).items()
        row = {key: as_cell(value) for key, value in values}
        row |= {"seasons": rival.results.seasons, "chosen": point == optimum.choice.point}
        row |= {metric.key: metric.estimate(rival.results).mean for metric in figures}
        for own, slack in zip(optimum.objective.requirements, rival.standing.slacks, strict=True):
            if own.opponent:
                is_known = math.isfinite(slack.mean)
                row[own.metric.key] = own.figure_with(slack.mean) if is_known else None
        yield row | flat({"difference": rival.difference})
