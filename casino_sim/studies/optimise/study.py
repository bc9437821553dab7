"""The best point of a space under some requirements, confirmed on seasons that it has not met."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from casino_sim.basics import limits
from casino_sim.basics.errors import bad_argument
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.loading import size
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import summarise
from casino_sim.studies.bench import EXPERT
from casino_sim.studies.demand import check_size_ahead
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.optimise.optimum import Caution, Choice, Judged, Optimum, Rival
from casino_sim.studies.optimise.requirements import MET, NOT_MET
from casino_sim.studies.optimise.search import Search
from casino_sim.studies.optimise.space import DesignPoint, SearchSpace
from casino_sim.studies.optimise.standings import Standing
from casino_sim.studies.optimise.trials import Objective, Trials
from casino_sim.studies.optimise.worst import worst_times

LEAST_BUDGET = 16
_RUNS_IN_A_BUDGET = 8
_USUAL_BUDGET_AT_LEAST = 200
# The fewest seasons that confirm a winner. Half as many must still give an interval.
_LEAST_TO_CONFIRM = 4
_STARTS = 1000  # This many starting points are drawn, to find allowed ones even where most are not.
_PLAUSIBLE = 0.2  # A point is plausible if it has this chance of meeting the requirements.


def seasons_to_confirm(settings: Settings, objective: Objective, budget: int) -> int:
    """Return the winner's fresh seasons. As many again go to what it is compared with."""
    wanted = max(
        [settings.replications, *(own.seasons_to_decide for own in objective.requirements)]
    )
    return max(budget // 8, min(wanted, budget // 4), _LEAST_TO_CONFIRM)


def starting_points(space: SearchSpace) -> Iterator[DesignPoint]:
    yield space.nearest_to_given()
    yield from space.scattered(min(_STARTS, 4 * space.size))
    yield from itertools.islice(space.everywhere(), _STARTS)


def usual_budget(settings: Settings) -> int:
    seasons = max(_RUNS_IN_A_BUDGET * settings.replications, _USUAL_BUDGET_AT_LEAST)
    return min(seasons, limits.REPLICATIONS)


def check_search(space: SearchSpace, objective: Objective, budget: int) -> None:
    """Refuse a search that could recommend nothing, or that is too much work at any corner."""
    trials = Trials(space, objective, Workers(jobs=1), 1)
    if not any(map(trials.is_allowed, starting_points(space))):
        reason = next(iter(trials.passed_over.values()))
        raise bad_argument("vary", f"leaves no point that could be recommended: {reason}")
    for corner in space.corners:  # The search may spend nearly all of its budget on any one point.
        subject = f"the {budget:,} seasons of the `budget`, at the largest point,"
        size.check_total([corner.with_seasons(budget)], subject)


def _judged(
    results: RunResults, objective: Objective, edge: Callable[[PluginSpec, Settings], Estimate]
) -> list[Judged]:
    judged = []
    for own in objective.requirements:
        found = (
            edge(own.opponent, results.settings) if own.opponent else own.metric.estimate(results)
        )
        judged.append(Judged(own, found, own.verdict(found)))
    return judged


def _difference(objective: Objective, own: RunResults, other: RunResults) -> Estimate:
    shared = min(own.seasons, other.seasons)
    return objective.metric.difference(own.first(shared), other.first(shared))


def _so_far(
    trials: Trials, standings: list[Standing], leader: Standing, with_margin: bool
) -> Optimum:
    objective = trials.objective
    results = leader.trial.results
    rivals = {
        each.point: Rival(
            each, _difference(objective, each.trial.results, results), each.qualifies(with_margin)
        )
        for each in standings
    }
    choice = Choice(
        leader.point, summarise(results), _judged(results, objective, trials.opponents.rough_edge)
    )
    fails = any(judged.verdict == NOT_MET for judged in choice.requirements)
    return Optimum(
        trials.space,
        objective,
        choice,
        leader.chance() >= _PLAUSIBLE and not fails,
        {point: rivals[point] for point in trials.tried if point in rivals},
        Counter(trials.passed_over.values()),
        sum(each.trial.seasons for each in standings),
    )


def _best_that_might_qualify(found: Optimum) -> DesignPoint | None:
    """The best point that might qualify, if that is not the choice."""
    chosen = found.rivals[found.choice.point].standing
    might = [
        each.standing for each in found.rivals.values() if each.standing.chance() >= _PLAUSIBLE
    ]
    best = max([chosen, *might], key=lambda standing: standing.sure_score)
    return best.point if best is not chosen and chosen.qualifies() else None


def _confirmed(found: Optimum, trials: Trials, seasons: int) -> Optimum:
    objective = found.objective
    point = found.choice.point
    riskier = _best_that_might_qualify(found)
    others = [found.space.given, *([found.space.settings_at(riskier)] if riskier else [])]
    points = [
        found.choice.summary.settings.with_seasons(seasons),
        *(settings.with_seasons(seasons // len(others)) for settings in others),
    ]
    results, given, *riskier_run = evaluate(points, trials.workers, games=trials.games)
    fresh_edge = trials.opponents.fresh_edge
    caution = None
    if riskier:
        cost = _difference(objective, riskier_run[0], results).scaled(
            1 if objective.maximises else -1
        )
        caution = Caution(riskier, cost, _judged(riskier_run[0], objective, fresh_edge))
    searched = found.rivals[point].results
    choice = Choice(
        point,
        summarise(results),
        [
            judged._replace(worst=worst_times(judged.requirement, searched, results))
            for judged in _judged(results, objective, fresh_edge)
        ],
        is_confirmed=True,
        gain=_difference(objective, results, given),
        as_given=_judged(given, objective, fresh_edge),
        caution=caution,
        edge_against_expert=fresh_edge(
            EXPERT,
            results.settings,
            with_fewer_deals=all(own.opponent != EXPERT for own in objective.requirements),
        ),
    )
    holds = all(judged.verdict != NOT_MET for judged in choice.requirements)
    is_met = all(judged.verdict == MET for judged in choice.requirements)
    is_defined = choice.summary[objective.metric].mean is not None
    return replace(
        found,
        choice=choice,
        qualifies=is_defined and (is_met or (found.qualifies and holds)),
        seasons_used=found.seasons_used + sum(settings.replications for settings in points),
    )


def optimise(space: SearchSpace, objective: Objective, budget: int, workers: Workers) -> Optimum:
    for corner in space.corners:
        check_size_ahead([corner.with_seasons(budget)], workers)
    objective = objective.worded_for(space.corners)
    # The winner is confirmed on the first seasons, so that `run` on it repeats the figures.
    confirming = seasons_to_confirm(space.given, objective, budget)
    trials = Trials(space, objective, workers, confirming)

    def so_far() -> Callable[[], Optimum]:
        """Return a way to get the findings so far, which are seldom asked for."""
        return partial(_so_far, trials, search.standings, search.leader, search.with_margin)

    search = Search(trials, budget - 2 * confirming, lambda: progress.keep(so_far()))
    with progress.as_one_stage("Searching", (budget - 2 * confirming) * space.given.nights):
        search.run(list(starting_points(space)))
    with progress.as_one_stage("Confirming", 2 * confirming * space.given.nights):
        conclude = so_far()
        return _confirmed(conclude(), trials, confirming)
