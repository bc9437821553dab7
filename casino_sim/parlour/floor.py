"""The door, the queue, and the croupiers on their shifts.

A SimPy Resource would not do: it cannot change its capacity, and a request that races a timeout
can lose a croupier on a tie.
"""

import itertools
from collections import OrderedDict, deque

import simpy

from casino_sim.parlour.clock import (
    CLOSING,
    GAME_ENDS,
    MINUTE,
    PATIENCE_ENDS,
    SHIFT_CHANGE,
    PriorityTimeout,
    Process,
)
from casino_sim.parlour.events import Croupier, Observer
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.scenario.quantities import ShiftPeriod


class Floor:
    def __init__(
        self,
        env: simpy.Environment,
        roster: list[ShiftPeriod],
        closing: int,
        max_queue: float,
        report: Observer,
    ) -> None:
        self._env = env
        self._max_queue = max_queue
        self._report = report
        self._idle: deque[Croupier] = deque()  # Longest idle first.
        # Each place in the queue, with who holds it and since when.
        self._queue: OrderedDict[simpy.Event, tuple[VisitState, int]] = OrderedDict()
        self._turns = itertools.count()
        self.is_open = True
        self.paid_time = sum(shift.minutes for shift in roster) * MINUTE  # Overtime is added.
        env.process(self._keep_hours(roster, closing))

    @property
    def now(self) -> int:
        return int(self._env.now)

    def enter(self, visit: VisitState) -> None:
        self._report.arrived(visit)

    def leave(self, visit: VisitState, reason: str) -> None:
        self._report.left(visit, reason, self.now)

    def free_croupier(self) -> Croupier | None:
        return self._idle.popleft() if self._idle else None

    @property
    def queue_is_full(self) -> bool:
        return len(self._queue) >= self._max_queue

    def join_queue(self, visit: VisitState) -> simpy.Event:
        """An event whose value is a croupier, or None if patience or the night ran out."""
        place = self._new_place(visit)
        if visit.patience is not None:
            timeout = PriorityTimeout(self._env, visit.patience, PATIENCE_ENDS)
            timeout.callbacks.append(lambda _: self._end_wait(place, None))
        return place

    def jump_queue(self, visit: VisitState) -> simpy.Event:
        """The same at the head of the queue, with patience that never runs out."""
        place = self._new_place(visit)
        self._queue.move_to_end(place, last=False)
        return place

    def sit(self, visit: VisitState, croupier: Croupier) -> None:
        now = self.now
        croupier.dealing_since = now
        croupier.turn = next(self._turns)
        if visit.seated is None:
            visit.seated = now
            self._report.first_seated(visit, now)

    def end_of_game(self, wager: Wager, croupier: Croupier) -> simpy.Event:
        return PriorityTimeout(self._env, wager.ends - wager.starts, GAME_ENDS + croupier.turn)

    def stand(self, croupier: Croupier) -> None:
        """The croupier's gambler leaves the table."""
        self._report.stood_up(croupier, self.now)
        self.release(croupier)

    def release(self, croupier: Croupier) -> None:
        """A croupier goes home if the shift is over, or else takes the next gambler."""
        overtime = self.now - croupier.shift_ends
        if overtime >= 0:
            self.paid_time += overtime
        elif self._queue:
            self._end_wait(next(iter(self._queue)), croupier)
        else:
            self._idle.append(croupier)

    def _new_place(self, visit: VisitState) -> simpy.Event:
        place = simpy.Event(self._env)
        now = self.now
        self._queue[place] = visit, now
        self._report.joined_queue(visit, now)
        return place

    def _end_wait(self, place: simpy.Event, croupier: Croupier | None) -> None:
        if place in self._queue:
            visit, since = self._queue.pop(place)
            self._report.left_queue(visit, since, self.now)
            place.succeed(croupier)

    def _keep_hours(self, roster: list[ShiftPeriod], closing: int) -> Process:
        changes = {minute * MINUTE for shift in roster for minute in (shift.start, shift.end)}
        for time in sorted(changes - {closing}):
            yield PriorityTimeout(self._env, time - self.now, SHIFT_CHANGE)
            self._idle = deque(croupier for croupier in self._idle if croupier.shift_ends > time)
            for croupier in _starting_at(time, roster):
                self.release(croupier)
        yield PriorityTimeout(self._env, closing - self.now, CLOSING)
        self.is_open = False
        for place in list(self._queue):
            self._end_wait(place, None)


def _starting_at(time: int, roster: list[ShiftPeriod]) -> list[Croupier]:
    return [
        Croupier(
            f"shift{period.shift}-seat{seat}", period.listed_before + seat, period.end * MINUTE
        )
        for period in roster
        if period.start * MINUTE == time
        for seat in range(1, period.croupiers + 1)
    ]
