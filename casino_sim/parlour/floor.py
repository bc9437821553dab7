"""The door, the queue and the tables, where gamblers and croupiers meet.

A SimPy Resource would not do: it cannot change its capacity, and a request that races a timeout
can lose a croupier on a tie.
"""

import itertools
from collections import OrderedDict

import simpy

from casino_sim.parlour.clock import (
    CLOSING,
    GAME_ENDS,
    PATIENCE_ENDS,
    SHIFT_CHANGE,
    PriorityTimeout,
)
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import Observer
from casino_sim.parlour.visit import VisitState, Wager

Line = OrderedDict[simpy.Event, tuple[VisitState, int]]  # Each place, its holder, and since when.


class Floor:
    def __init__(
        self,
        env: simpy.Environment,
        closing: int,
        tables: float,
        max_queue: float,
        report: Observer,
    ) -> None:
        self._env = env
        self._free_tables = tables
        self._max_queue = max_queue
        self._report = report
        self._idle: OrderedDict[Croupier, None] = OrderedDict()  # Longest idle first.
        self._queue: Line = OrderedDict()
        self._unattended: Line = OrderedDict()  # At a table, whose croupier has come off.
        self._turns = itertools.count()
        self._changes: dict[int, simpy.Event] = {}
        self.is_open = True
        self.paid_time = 0
        PriorityTimeout(env, closing, CLOSING).callbacks.append(self._close)

    @property
    def now(self) -> int:
        return int(self._env.now)

    # What a gambler does.

    def enter(self, visit: VisitState) -> None:
        self._report.arrived(visit)

    def leave(self, visit: VisitState, reason: str) -> None:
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
        return len(self._queue) + len(self._unattended) >= self._max_queue

    def join_queue(self, visit: VisitState) -> simpy.Event:
        """An event whose value is a table's croupier, or None if patience or the night ran out."""
        place = self._new_place(self._queue, visit)
        if visit.patience is not None:
            timeout = PriorityTimeout(self._env, visit.patience, PATIENCE_ENDS)
            timeout.callbacks.append(lambda _: self._end_wait(self._queue, place, None))
        return place

    def wait_at_table(self, visit: VisitState, gone: Croupier) -> simpy.Event:
        """The same ahead of the queue, with patience that never runs out."""
        place = self._new_place(self._unattended, visit)
        if self.now >= gone.shift_ends:  # After a shift they go first, and after a break in turn.
            self._unattended.move_to_end(place, last=False)
        return place

    def sit(self, visit: VisitState, croupier: Croupier) -> None:
        now = self.now
        croupier.since = now
        croupier.turn = next(self._turns)
        if visit.seated is None:
            visit.seated = now
            self._report.first_seated(visit, now)

    def end_of_game(self, wager: Wager, croupier: Croupier) -> simpy.Event:
        return PriorityTimeout(self._env, wager.ends - wager.starts, GAME_ENDS + croupier.turn)

    def part_from(self, croupier: Croupier) -> None:
        """The croupier has dealt this gambler a last deck."""
        self._report.stood_up(croupier, self.now)
        self.release(croupier)

    def release(self, croupier: Croupier) -> None:
        if croupier.relief:
            croupier.relief.succeed()
        else:
            self.come_on(croupier)

    # What a croupier does.

    def wait_until(self, time: int) -> simpy.Event:
        """All who are due on or off at one instant share it, so no gambler moves between them."""
        if time not in self._changes:
            self._changes[time] = PriorityTimeout(self._env, time - self.now, SHIFT_CHANGE)
        return self._changes[time]

    def come_on(self, croupier: Croupier) -> None:
        croupier.relief = None
        self._idle[croupier] = None
        self._serve_next()

    def come_off(self, croupier: Croupier) -> simpy.Event | None:
        """Take a croupier off the floor. If mid-deck, return an event for the deck's end."""
        if croupier in self._idle:
            del self._idle[croupier]
        else:
            croupier.relief = simpy.Event(self._env)
        return croupier.relief

    def begin_break(self, croupier: Croupier) -> None:
        croupier.since = self.now
        self._report.break_began(croupier, self.now)

    def end_break(self, croupier: Croupier) -> None:
        self._report.break_ended(croupier, self.now)

    def go_home(self, croupier: Croupier) -> None:
        self.paid_time += self.now - croupier.shift_starts

    # The lines.

    def _serve_next(self) -> None:
        """One croupier or one table has come free, so at most one wait can end."""
        if self._unattended and self._idle:
            self._end_wait(self._unattended, next(iter(self._unattended)), self.free_croupier())
        elif self._queue and (croupier := self.take_table()):
            self._end_wait(self._queue, next(iter(self._queue)), croupier)

    def _new_place(self, line: Line, visit: VisitState) -> simpy.Event:
        place = simpy.Event(self._env)
        now = self.now
        line[place] = visit, now
        self._report.joined_queue(visit, now)
        return place

    def _end_wait(self, line: Line, place: simpy.Event, croupier: Croupier | None) -> None:
        if place in line:
            visit, since = line.pop(place)
            self._report.left_queue(visit, since, self.now)
            place.succeed(croupier)

    def _close(self, _: simpy.Event) -> None:
        self.is_open = False
        for line in (self._unattended, self._queue):
            for place in list(line):
                self._end_wait(line, place, None)
