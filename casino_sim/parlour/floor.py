"""The door, the queue and the tables, where gamblers and croupiers meet.

A SimPy Resource would not do: it cannot change its capacity, and a request that races a timeout
can lose a croupier on a tie.
"""

from collections import OrderedDict

import simpy

from casino_sim.parlour.clock import (
    CLOSING,
    DAY,
    GAME_ENDS,
    PATIENCE_ENDS,
    SHIFT_CHANGE,
    PriorityTimeout,
)
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import Observer
from casino_sim.parlour.line import Line
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.visit import VisitState, Wager


class Floor:
    """The floor from when the house opens until it closes, which may be days later."""

    def __init__(self, plan: SeasonPlan) -> None:
        priorities = [profile.priority for profile in plan.profiles]
        self._free_tables = plan.tables
        self._max_queue = plan.max_queue
        self._idle: OrderedDict[Croupier, None] = OrderedDict()  # Longest idle first.
        self._queue = Line(priorities)
        self._unattended = Line(priorities)  # At a table, whose croupier has come off.
        self._arrivals = 0
        self._turns = 0
        # Those who are in the house, in the order that they came.
        self.visitors: dict[VisitState, None] = {}
        self.croupiers: dict[Croupier, None] = {}
        self.is_open = True

    def begin_night(self, env: simpy.Environment, closing: int, report: Observer) -> None:
        self._env = env
        self._report = report
        self._changes: dict[int, simpy.Event] = {}
        self._calls: dict[VisitState, simpy.Event] = {}
        self.paid_time = 0
        PriorityTimeout(env, closing, CLOSING).callbacks.append(self._close)
        for croupier in self.croupiers:
            if croupier.is_resting:
                report.break_began(croupier, 0)

    def end_day(self) -> None:
        """Report the day's share of each wait, game and break that is still going on."""
        for visit in self.visitors:
            if visit.croupier:
                self._stand_up(visit, visit.croupier, DAY)
            else:
                self._report.left_queue(visit, visit.waiting_since, DAY)
        for croupier in self.croupiers:
            self.paid_time += DAY - croupier.shift_starts
            if croupier.is_resting:
                self._report.break_ended(croupier, DAY)

    def carry_over(self) -> None:
        """Move everyone to the next day's clock, and drop what cannot go to another process."""
        for visit in self.visitors:
            visit.carry_over()
        for croupier in self.croupiers:
            croupier.carry_over()
        del self._env, self._report, self._changes, self._calls

    @property
    def now(self) -> int:
        return int(self._env.now)

    # What a gambler does.

    def enter(self, visit: VisitState) -> None:
        self._arrivals += 1
        visit.gambler = self._arrivals
        self.visitors[visit] = None
        self._report.arrived(visit)

    def leave(self, visit: VisitState, reason: str) -> None:
        del self.visitors[visit]
        self._report.left(visit, reason, self.now)
        if visit.seated is not None:
            self._free_tables += 1
            self._serve_next()

    def take_table(self) -> Croupier | None:
        """Take a table and return its croupier, or return None unless both are free."""
        if not (self._free_tables and self._idle):
            return None
        self._free_tables -= 1
        return self.free_croupier()

    def free_croupier(self) -> Croupier | None:
        return self._idle.popitem(last=False)[0] if self._idle else None

    @property
    def queue_is_full(self) -> bool:
        return self._queue.length + self._unattended.length >= self._max_queue

    def join_queue(self, visit: VisitState) -> None:
        self._queue.join(visit)
        self._begin_wait(visit)

    def wait_at_table(self, visit: VisitState, gone: Croupier) -> None:
        """Wait ahead of the queue: first of all after a shift, and in turn after a break."""
        self._unattended.join(visit, ahead_of_equals=self.now >= gone.shift_ends)
        self._begin_wait(visit)

    def call_for(self, visit: VisitState) -> simpy.Event:
        """Return an event whose value is a croupier, or None if patience or the night ran out.

        The patience of a gambler who has a table never runs out.
        """
        call = self._calls[visit] = simpy.Event(self._env)
        if visit.seated is None and visit.patience is not None:
            time_left = visit.arrives + visit.patience - self.now
            timeout = PriorityTimeout(self._env, time_left, PATIENCE_ENDS)
            timeout.callbacks.append(lambda _: self._lose_patience(visit, call))
        return call

    def sit(self, visit: VisitState, croupier: Croupier) -> None:
        now = self.now
        visit.croupier = croupier
        croupier.since = now
        croupier.turn = self._turns
        self._turns += 1
        if visit.seated is None:
            visit.seated = now
            self._report.first_seated(visit, now)

    def end_of_game(self, wager: Wager, croupier: Croupier) -> simpy.Event:
        time_left = wager.ends if wager.starts < 0 else wager.ends - wager.starts
        return PriorityTimeout(self._env, time_left, GAME_ENDS + croupier.turn)

    def part(self, visit: VisitState, croupier: Croupier) -> None:
        """The croupier has dealt this gambler a last deck."""
        visit.croupier = None
        self._stand_up(visit, croupier, self.now)
        self.release(croupier)

    def _stand_up(self, visit: VisitState, croupier: Croupier, now: int) -> None:
        visit.time_in_play += now - croupier.since
        self._report.stood_up(croupier, now)

    def release(self, croupier: Croupier) -> None:
        if croupier.relief:
            croupier.relief.succeed()
        else:
            self._offer(croupier)

    # What a croupier does.

    def wait_until(self, time: int) -> simpy.Event:
        """All who are due on or off at one instant share it, so no gambler moves between them."""
        time = max(time, self.now)
        if time not in self._changes:
            self._changes[time] = PriorityTimeout(self._env, time - self.now, SHIFT_CHANGE)
        return self._changes[time]

    def clock_in(self, croupier: Croupier) -> None:
        self.croupiers[croupier] = None

    def begin_stint(self, croupier: Croupier) -> None:
        croupier.relief = None
        croupier.until = croupier.next_break(self.now)
        self._offer(croupier)

    def come_off(self, croupier: Croupier) -> simpy.Event | None:
        """Take a croupier off the floor. If mid-deck, return an event for the deck's end."""
        if croupier in self._idle:
            del self._idle[croupier]
        else:
            croupier.relief = simpy.Event(self._env)
        return croupier.relief

    def begin_break(self, croupier: Croupier, until: int) -> None:
        croupier.is_resting = True
        croupier.since = self.now
        croupier.until = until
        self._report.break_began(croupier, self.now)

    def end_break(self, croupier: Croupier) -> None:
        croupier.is_resting = False
        self._report.break_ended(croupier, self.now)

    def go_home(self, croupier: Croupier) -> None:
        del self.croupiers[croupier]
        self.paid_time += self.now - croupier.shift_starts

    # The lines.

    def _offer(self, croupier: Croupier) -> None:
        self._idle[croupier] = None
        self._serve_next()

    def _serve_next(self) -> None:
        """One croupier or one table has come free, so at most one wait can end."""
        if self._unattended.length and self._idle:
            self._end_wait(next(iter(self._unattended)), self.free_croupier())
        elif self._queue.length and (croupier := self.take_table()):
            self._end_wait(next(iter(self._queue)), croupier)

    def _begin_wait(self, visit: VisitState) -> None:
        visit.waiting_since = self.now
        self._report.joined_queue(visit, visit.waiting_since)

    def _end_wait(self, visit: VisitState, croupier: Croupier | None) -> None:
        (self._queue if visit.seated is None else self._unattended).remove(visit)
        self._report.left_queue(visit, visit.waiting_since, self.now)
        self._calls.pop(visit).succeed(croupier)

    def _lose_patience(self, visit: VisitState, call: simpy.Event) -> None:
        if not call.triggered:
            self._end_wait(visit, None)

    def _close(self, _: simpy.Event) -> None:
        self.is_open = False
        for visit in [*self._unattended, *self._queue]:
            self._end_wait(visit, None)
