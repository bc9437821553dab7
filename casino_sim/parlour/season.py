"""A season: the unit of work, which owns whatever lasts from night to night."""

from collections.abc import Callable

import simpy

from casino_sim.parlour.clock import ARRIVAL, CLOSING, PriorityTimeout, Process
from casino_sim.parlour.croupier import coming_on
from casino_sim.parlour.crowd import Crowd
from casino_sim.parlour.evening import evening, rest_of_evening
from casino_sim.parlour.events import Closing, Observer, Opening
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.house import House
from casino_sim.parlour.leaving import Leaving
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.shift import rest_of_shift, shift
from casino_sim.parlour.till import Till
from casino_sim.parlour.visit import VisitState
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.paytable import MAIN


class Season:
    """One season of nights. Between nights it can be pickled, and go on in another process."""

    def __init__(self, plan: SeasonPlan, replication: int) -> None:
        self.plan = plan
        self.replication = replication
        self.nights_played = 0
        self.decks_sold = 0  # Counted by whoever keeps the season within its limits.
        self._till = Till(plan)
        self._crowd = Crowd(plan, replication)
        self._floor: Floor | None = None  # Between two days, if the house stays open.

    @property
    def is_over(self) -> bool:
        return self.nights_played == len(self.plan.nights)

    def skip_to(self, night: int, balance: int) -> None:
        """Jump to a night's opening. That is sound only if no night bears on the next."""
        self.nights_played = night - 1
        self._till.balance = balance

    def play_night(self, games: GameCache, report: Observer) -> None:
        """Play the next night until its last game is paid or, if the house stays open, a day."""
        plan = self.plan
        tonight = plan.nights[self.nights_played]
        closing = plan.next_closings[self.nights_played]
        night = self.nights_played + 1
        till = self._till
        floor = self._floor or Floor(plan)
        multiples = self._crowd.multiples(till.jackpots)
        report.opened(Opening(night, tonight, till.balance, multiples, floor.visitors))
        env = simpy.Environment()
        floor.begin_night(env, closing, report)
        house = House(env, plan, till, games, report)
        leaving = Leaving(plan, night, games)

        def follow(visit: VisitState, story: Callable[..., Process]) -> None:
            process = simpy.Process(env, story(visit, floor, house, leaving))
            if habit := visit.profile.returns:
                process.callbacks.append(lambda _: self._crowd.schedule_return(visit, habit, night))

        def door() -> Process:
            for visit in self._crowd.arrivals(night, multiples):
                yield PriorityTimeout(env, visit.arrives - env.now, ARRIVAL)
                follow(visit, evening)

        for visit in floor.visitors:
            follow(visit, rest_of_evening)
        for croupier in floor.croupiers:
            env.process(rest_of_shift(croupier, floor))
        for croupier in coming_on(tonight, floor.croupiers):
            env.process(shift(croupier, floor))
        env.process(door())

        self._floor = floor if closing > plan.night_length else None
        if self._floor:
            env.run(until=PriorityTimeout(env, plan.night_length, CLOSING))
            floor.end_day()
        else:
            env.run()
        self._close_books(floor, night, report)
        floor.carry_over()

    def _close_books(self, floor: Floor, night: int, report: Observer) -> None:
        till = self._till
        entries = till.close(self.plan, self.plan.nights[night - 1], floor.paid_time)
        withdrawn = till.withdraw(self.plan, night)
        grown = till.jackpots[MAIN].grown
        report.closed(
            Closing(floor.paid_time, entries, withdrawn, till.balance, grown, floor.visitors)
        )
        self.nights_played = night
