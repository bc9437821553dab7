"""The best point of a space under some requirements, confirmed on seasons that it has not met."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from casino_sim.basics.errors import (
    bad_argument,
)
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.repricing import Repricing
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.demand import sample_of
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.optimise.requirements import MET, NOT_MET, Requirement
from casino_sim.studies.optimise.search import Search
from casino_sim.studies.optimise.space import DesignPoint, SearchSpace
from casino_sim.studies.optimise.trials import Objective, Trial, Trials

LEAST_BUDGET = 16
_STARTS = 1000  # Enough to find allowed points where most are not.
_SEASONS_FOR_A_TIE = 4
_NARROW = 0.01  # Or an interval this narrow, as a share of the figure.
_PLAUSIBLE = 0.2  # A chance of meeting the requirements.


class Judged(NamedTuple):
    requirement: Requirement
    estimate: Estimate
    verdict: str


@dataclass(frozen=True)
class Choice:
    """The point that the search ended on."""

    point: DesignPoint
    summary: Summary
    requirements: list[Judged]
    is_confirmed: bool  # If not, its figures are the search's own.
    gain: Estimate  # In the figure aimed at, over the scenario as given.
    edge_against_expert: Estimate


@dataclass(frozen=True)
class Rival:
    trial: Trial
    difference: Estimate  # From the choice, on the search's seasons.


@dataclass(frozen=True)
class Optimum:
    space: SearchSpace
    objective: Objective
    choice: Choice
    qualifies: bool
    rivals: dict[DesignPoint, Rival]  # Every point tried, the choice included.
    passed_over: Counter[str]  # By reason.
    seasons_used: int

    @property
    def values(self) -> dict[str, Any]:
        return self.space.values_at(self.choice.point)

    @property
    def at_edge(self) -> list[str]:
        keys = zip(
            self.space.axes, self.choice.point, self.space.sizes, self.space.is_ordered, strict=True
        )
        return [
            key
            for key, index, size, ordered in keys
            if ordered and size > 1 and index in (0, size - 1)
        ]

    @property
    def ties(self) -> list[Rival]:
        """Those that may well qualify, and that the search could not tell from the choice."""

        enough = min(_SEASONS_FOR_A_TIE, self.rivals[self.choice.point].trial.seasons)
        narrow = _NARROW * abs(self.choice.summary[self.objective.metric].mean or 0)

        def is_tie(rival: Rival) -> bool:
            worse = (
                judge(rival.difference, more_is_better=self.objective.maximises) is Verdict.WORSE
            )
            doubt = rival.difference.half_width
            # A glance at a poor point cannot tell it from anything.
            is_known = rival.trial.seasons >= enough or (doubt is not None and doubt <= narrow)
            return is_known and not worse and rival.trial.chance_to_qualify >= _PLAUSIBLE

        others = (rival for point, rival in self.rivals.items() if point != self.choice.point)
        tied = filter(is_tie, others) if self.qualifies else ()
        return sorted(tied, key=lambda rival: abs(rival.difference.mean or 0))


def seasons_to_confirm(settings: Settings, objective: Objective, budget: int) -> int:
    """For the winner, and as many again for the scenario as given."""
    wanted = max(
        [settings.replications, *(own.seasons_to_decide for own in objective.requirements)]
    )
    return max(budget // 8, min(wanted, budget // 4))


def starting_points(space: SearchSpace) -> Iterator[DesignPoint]:
    yield space.nearest_to_given()
    yield from space.scattered(min(_STARTS, 4 * space.size))
    yield from itertools.islice(space.everywhere(), _STARTS)


def check_some_allowed(space: SearchSpace, objective: Objective) -> None:
    trials = Trials(space, objective, Workers(jobs=1), 1)
    if not any(map(trials.is_allowed, starting_points(space))):
        reason = next(iter(trials.passed_over.values()))
        raise bad_argument("vary", f"leaves no point that could be recommended: {reason}")


def _choice(point: DesignPoint, results: RunResults, objective: Objective) -> Choice:
    summary = summarise(results)
    judged = [
        Judged(own, summary[own.metric], own.verdict(summary[own.metric]))
        for own in objective.requirements
    ]
    return Choice(point, summary, judged, False, Estimate(), Estimate())


def _so_far(trials: Trials, leader: Trial) -> Optimum:
    objective = trials.objective
    rivals = {}
    for point, trial in trials.tried.items():
        shared = min(trial.seasons, leader.seasons)
        gap = objective.metric.difference(trial.results.first(shared), leader.results.first(shared))
        rivals[point] = Rival(trial, gap)
    choice = _choice(leader.point, leader.results, objective)
    fails = any(judged.verdict == NOT_MET for judged in choice.requirements)
    qualifies = leader.chance_to_qualify >= _PLAUSIBLE and not fails
    passed_over = Counter(trials.passed_over.values())
    return Optimum(
        trials.space, objective, choice, qualifies, rivals, passed_over, trials.seasons_used
    )


def _edge_against_expert(results: RunResults, workers: Workers) -> Estimate:
    histogram = sample_of(read_strategy("expert"), results.settings.rules, workers, GameCache())
    paytable = results.settings.payouts.paytable
    return Repricing.of_deals(paytable, np.array(histogram)).edge(paytable)


def _confirmed(found: Optimum, trials: Trials, seasons: int) -> Optimum:
    both = [found.choice.summary.settings, found.space.given]
    results, given = evaluate(both, trials.workers, range(1, seasons + 1), games=trials.games)
    choice = replace(
        _choice(found.choice.point, results, found.objective),
        is_confirmed=True,
        gain=found.objective.metric.difference(results, given),
        edge_against_expert=_edge_against_expert(results, trials.workers),
    )
    holds = all(judged.verdict != NOT_MET for judged in choice.requirements)
    is_met = all(judged.verdict == MET for judged in choice.requirements)
    is_defined = choice.summary[found.objective.metric].mean is not None
    qualifies = is_defined and (is_met or (found.qualifies and holds))
    return replace(
        found, choice=choice, qualifies=qualifies, seasons_used=found.seasons_used + 2 * seasons
    )


def optimise(space: SearchSpace, objective: Objective, budget: int, workers: Workers) -> Optimum:
    # The winner is confirmed on the first seasons, so that `run` on it repeats the figures.
    confirming = seasons_to_confirm(space.given, objective, budget)
    trials = Trials(space, objective, workers, first_season=confirming + 1)

    def keep_best_so_far() -> None:
        leader = search.leader
        progress.keep(lambda: _so_far(trials, leader))

    search = Search(trials, budget - 2 * confirming, keep_best_so_far)
    with progress.as_one_stage("Searching", (budget - 2 * confirming) * space.given.nights):
        search.run(list(starting_points(space)))
    with progress.as_one_stage("Confirming", 2 * confirming * space.given.nights):
        return _confirmed(_so_far(trials, search.leader), trials, confirming)
