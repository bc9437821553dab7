"""One night on the floor, from opening until the last game is paid."""

from collections.abc import Iterable

import simpy

from casino_sim.parlour.clock import ARRIVAL, PriorityTimeout, Process
from casino_sim.parlour.evening import evening
from casino_sim.parlour.events import Observer
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.house import House, Till
from casino_sim.parlour.leaving import Leaving
from casino_sim.parlour.plans import NightPlan, SeasonPlan
from casino_sim.parlour.visit import VisitState


def run_night(
    plan: SeasonPlan,
    tonight: NightPlan,
    crowd: Iterable[VisitState],
    till: Till,
    games: GameCache,
    report: Observer,
) -> None:
    env = simpy.Environment()
    floor = Floor(env, tonight.roster, plan.closing, plan.max_queue, report)
    house = House(env, plan, till, games, report)
    leaving = Leaving(plan, games)

    def door() -> Process:
        for visit in crowd:
            yield PriorityTimeout(env, visit.arrives - env.now, ARRIVAL)
            simpy.Process(env, evening(visit, floor, house, leaving))

    env.process(door())
    env.run()
    house.pay_costs(floor.paid_time)
