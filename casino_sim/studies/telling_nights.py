"""A run's typical, best and worst nights, played again to be watched.

Random numbers are keyed, so a night played again is the very same night. That spares the run from
keeping the events of every night in case it should prove the best.
"""

import functools
from typing import NamedTuple

import numpy as np

from casino_sim.basics import limits
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.planning import plan_season
from casino_sim.parlour.season import Season
from casino_sim.parlour.trace import Story
from casino_sim.plugins.games import needs_of
from casino_sim.stats.results import RunResults
from casino_sim.studies.tasks import Retelling, retell_stretch


class TellingNight(NamedTuple):
    kind: str  # Typical, best or worst.
    replication: int
    night: int


def telling_nights(results: RunResults) -> list[TellingNight]:
    """By profit, among the open nights. The typical one is the median."""
    is_open = np.array([night.is_open for night in results.settings.schedule])
    places = np.argwhere(np.broadcast_to(is_open, results.nights.shape))
    order = np.argsort(results.nights["profit"][:, is_open].ravel(), kind="stable")
    ranks = {"typical": len(order) // 2, "best": -1, "worst": 0} if len(order) else {}
    return [TellingNight(kind, *(places[order[rank]] + 1).tolist()) for kind, rank in ranks.items()]


def can_be_watched(results: RunResults, chosen: TellingNight) -> bool:
    totals = results.nights[chosen.replication - 1, chosen.night - 1]
    roster = results.settings.schedule[chosen.night - 1].roster
    return bool(
        totals["arrivals"] + totals["decks"] <= limits.DECKS_WATCHED
        and sum(duty.croupiers for duty in roster) <= limits.TABLES_WATCHED
    )


def _retellings(results: RunResults, chosen: list[TellingNight]) -> list[Retelling]:
    plan = plan_season(results.settings, results.responses)
    tasks: dict[object, Retelling] = {}
    for _, replication, night in chosen:
        season = Season(plan, replication)
        if results.settings.nights_are_linked:
            tasks.setdefault(replication, Retelling(season, [])).nights.append(night)
        else:
            totals = results.nights[replication - 1, night - 1]
            season.skip_to(night, int(totals["balance"] - totals["profit"]))
            tasks[replication, night] = Retelling(season, [night])
    return list(tasks.values())


def stories_of(results: RunResults, workers: Workers) -> dict[TellingNight, Story]:
    """Without any night that is too large, or that a plug-in did not play the same way twice."""
    chosen = [night for night in telling_nights(results) if can_be_watched(results, night)]
    tasks = _retellings(results, chosen)
    if not tasks:
        return {}
    plan = tasks[0].season.plan
    told: dict[tuple[int, int], Story] = {}
    step = functools.partial(retell_stretch, games=GameCache(remembers=False))
    for stories in workers.follow(step, tasks, needs_of(plan.strategies, plan.policies)):
        told |= stories
        progress.advance(0)  # A chance for whoever listens to stop the work.

    def repeats(night: TellingNight) -> bool:
        story = told[night.replication, night.night]
        totals = results.nights[night.replication - 1, night.night - 1]
        return (story.closing_balance, len(story.sales)) == (totals["balance"], totals["decks"])

    return {night: told[night.replication, night.night] for night in chosen if repeats(night)}
