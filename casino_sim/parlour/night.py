"""One night on the floor, from opening until the last game is paid."""

import functools
from collections.abc import Callable, Iterable

import simpy

from casino_sim.parlour.clock import ARRIVAL, PriorityTimeout, Process
from casino_sim.parlour.evening import evening
from casino_sim.parlour.events import Observer
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.house import House, Till
from casino_sim.parlour.leaving import Leaving
from casino_sim.parlour.plans import ReturnHabit, SeasonPlan
from casino_sim.parlour.visit import VisitState


def run_night(
    plan: SeasonPlan,
    night: int,
    arrivals: Iterable[VisitState],
    till: Till,
    games: GameCache,
    report: Observer,
    part_with: Callable[[VisitState, ReturnHabit, int], None],
) -> None:
    """`part_with` hears of each visit that is over, if the gambler is of a type that returns."""
    env, tonight = simpy.Environment(), plan.nights[night - 1]
    floor = Floor(env, tonight.roster, plan.closing, plan.max_queue, report)
    house = House(env, plan, till, games, report)
    leaving = Leaving(plan, night, games)

    def door() -> Process:
        for number, visit in enumerate(arrivals, 1):
            yield PriorityTimeout(env, visit.arrives - env.now, ARRIVAL)
            visit.gambler = number
            process = simpy.Process(env, evening(visit, floor, house, leaving))
            if habit := visit.profile.returns:
                process.callbacks.append(functools.partial(see_off, visit, habit))

    def see_off(visit: VisitState, habit: ReturnHabit, _: simpy.Event) -> None:
        part_with(visit, habit, night)

    env.process(door())
    env.run()
    house.pay_costs(floor.paid_time, tonight.wage_per_hour)
