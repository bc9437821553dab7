"""A season: the unit of work, which owns whatever lasts from night to night."""

import functools

import simpy

from casino_sim.parlour.clock import ARRIVAL, PriorityTimeout, Process
from casino_sim.parlour.croupier import croupiers_of
from casino_sim.parlour.crowd import Crowd
from casino_sim.parlour.evening import evening
from casino_sim.parlour.events import Closing, Observer, Opening
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.house import House
from casino_sim.parlour.leaving import Leaving
from casino_sim.parlour.plans import ReturnHabit, SeasonPlan
from casino_sim.parlour.shift import shift
from casino_sim.parlour.till import Till
from casino_sim.parlour.visit import VisitState
from casino_sim.plugins.games import GameCache


class Season:
    """One season of nights. Between nights it can be pickled, and go on in another process."""

    def __init__(self, plan: SeasonPlan, replication: int) -> None:
        self.plan = plan
        self.replication = replication
        self.nights_played = 0
        self.decks_sold = 0  # Counted by whoever keeps the season within its limits.
        self._till = Till(plan)
        self._crowd = Crowd(plan, replication)

    @property
    def is_over(self) -> bool:
        return self.nights_played == len(self.plan.nights)

    def skip_to(self, night: int, balance: int) -> None:
        """Jump to a night's opening. That is sound only if no night bears on the next."""
        self.nights_played = night - 1
        self._till.balance = balance

    def play_night(self, games: GameCache, report: Observer) -> None:
        """Play the next night, from opening until the last game is paid."""
        plan = self.plan
        tonight = plan.nights[self.nights_played]
        night = self.nights_played + 1
        till = self._till
        multiples = self._crowd.multiples(till.jackpot.grown)
        report.opened(Opening(night, tonight, till.balance, multiples))
        env = simpy.Environment()
        floor = Floor(env, plan.closing, plan.tables, plan.max_queue, report)
        house = House(env, plan, till, games, report)
        leaving = Leaving(plan, night, games)

        def door() -> Process:
            for number, visit in enumerate(self._crowd.arrivals(night, multiples), 1):
                yield PriorityTimeout(env, visit.arrives - env.now, ARRIVAL)
                visit.gambler = number
                process = simpy.Process(env, evening(visit, floor, house, leaving))
                if habit := visit.profile.returns:
                    process.callbacks.append(functools.partial(see_off, visit, habit))

        def see_off(visit: VisitState, habit: ReturnHabit, _: simpy.Event) -> None:
            self._crowd.schedule_return(visit, habit, night)

        for croupier in croupiers_of(tonight):
            env.process(shift(croupier, floor))
        env.process(door())
        env.run()
        entries = till.close(plan, tonight, floor.paid_time)
        withdrawn = till.withdraw(plan, night)
        report.closed(
            Closing(floor.paid_time, entries, withdrawn, till.balance, till.jackpot.grown)
        )
        self.nights_played = night
