"""The textbook's roster: Erlang C for each hour by itself, covered by the same shifts."""

import math

import numpy as np

from casino_sim.stats.estimates import Counts
from casino_sim.studies.roster.cover import least_cover
from casino_sim.studies.roster.erlang import erlang_c_servers
from casino_sim.studies.roster.forecast import mean_visit
from casino_sim.studies.roster.problem import Roster, Rosters, ServiceTarget
from casino_sim.studies.roster.trials import StaffTrial


def _needed(kind: int, target: ServiceTarget, unhindered: StaffTrial) -> Counts:
    """Return the croupiers that Erlang C asks for, with the usual allowance for breaks.

    It is told the true arrival rates, and the true length of a visit.
    """
    problem = unhindered.problem
    night = problem.kinds[kind]
    arrivals = problem.by_hour(problem.newcomers(night))
    if problem.settings.crowd_may_differ:
        arrivals = unhindered.wanting[:, kind].sum(axis=0) / unhindered.nights_of(kind)
    visit = mean_visit(unhindered)
    tables = problem.settings.house.tables or math.inf
    breaks = night.plan.breaks

    def on_duty(load: float) -> int:
        dealing = min(erlang_c_servers(load, visit, *target), tables) if load else 0
        return math.ceil(dealing * breaks.cycle / breaks.every)

    loads = arrivals / np.diff(problem.hour_edges) * visit
    return np.asarray(np.array(list(map(on_duty, loads)))[problem.hour_of])


def textbook_rosters(target: ServiceTarget, unhindered: StaffTrial) -> Rosters:
    rosters: list[Roster] = []
    for group in unhindered.problem.groups:
        needed = np.array([_needed(kind, target, unhindered) for kind in group])
        rosters += least_cover(unhindered.problem, group, needed)
    return tuple(rosters)
