"""A season: the unit of work, which owns whatever lasts from night to night."""

from functools import partial

import simpy

from casino_sim.parlour import handover
from casino_sim.parlour.clock import ARRIVAL, CLOSING, PriorityTimeout, Process, Story, opening_of
from casino_sim.parlour.croupier import croupiers_of
from casino_sim.parlour.crowd import Crowd
from casino_sim.parlour.decisions import Decisions
from casino_sim.parlour.evening import evening
from casino_sim.parlour.events import Closing, Observer, Opening
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.house import House
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.room import Room
from casino_sim.parlour.shift import shift
from casino_sim.parlour.till import Till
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
        self._room = Room(plan)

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
        night = self.nights_played + 1
        tonight = plan.nights[night - 1]
        opening = opening_of(night)
        closing = plan.next_closings[night - 1]
        till = self._till
        room = self._room
        multiples = self._crowd.multiples(till.jackpots)
        report.opened(Opening(night, opening, tonight, till.balance, multiples, room.visitors))

        env = simpy.Environment(opening)
        floor = Floor(env, room, closing, report, partial(self._crowd.schedule_return, night))
        house = House(env, plan, till, games, report)
        decisions = Decisions(plan, night, floor, till, games)

        def door() -> Process:
            for visit in self._crowd.arrivals(night, multiples):
                yield PriorityTimeout(env, visit.arrives - env.now, ARRIVAL)
                if floor.admit(visit):
                    Story(evening(visit, floor, house, decisions))

        for visit in room.visitors:
            Story(evening(visit, floor, house, decisions))
        for croupier in handover.begin_day(floor, croupiers_of(tonight, opening), report):
            env.process(shift(croupier, floor))
        env.process(door())

        if closing > opening + plan.night_length:
            env.run(until=PriorityTimeout(env, plan.night_length, CLOSING))
            handover.end_day(floor, report)
        else:
            env.run()
            self._room = Room(plan)
        self._close_books(floor, night, report)

    def _close_books(self, floor: Floor, night: int, report: Observer) -> None:
        till = self._till
        entries = till.close(self.plan, self.plan.nights[night - 1], floor.paid_time)
        withdrawn = till.withdraw(self.plan, night)
        grown = till.jackpots[MAIN].grown
        report.closed(
            Closing(floor.paid_time, entries, withdrawn, till.balance, grown, floor.room.visitors)
        )
        self.nights_played = night
