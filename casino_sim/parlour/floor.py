"""The door, the queue and the tables, where gamblers and croupiers meet.

A SimPy Resource would not do: it cannot change its capacity, and a request that races a timeout
can lose a croupier on a tie.
"""

from collections.abc import Callable
from functools import partial

import simpy

from casino_sim.parlour.clock import (
    CLOSING,
    GAME_ENDS,
    PATIENCE_ENDS,
    SHIFT_CHANGE,
    PriorityTimeout,
)
from casino_sim.parlour.croupier import Croupier, Duty
from casino_sim.parlour.events import Observer
from casino_sim.parlour.room import Room
from casino_sim.parlour.visit import VisitState, Wager


class Floor:
    """All that is done in a room during one night of the books."""

    def __init__(
        self,
        env: simpy.Environment,
        room: Room,
        closing: int,
        report: Observer,
        may_return: Callable[[VisitState], None],
    ) -> None:
        """`may_return` is told of each gambler who leaves, if their type ever comes back."""
        self.room = room
        self.opening = int(env.now)
        self.is_open = True
        self.paid_time = 0
        # Those who must finish a deck first, each with the event that then lets them go.
        self.due_off: dict[Croupier, simpy.Event] = {}
        self._env = env
        self._report = report
        self._may_return = may_return
        self._changes: dict[int, simpy.Event] = {}
        self._calls: dict[VisitState, simpy.Event] = {}
        PriorityTimeout(env, closing - self.opening, CLOSING).callbacks.append(self._close)

    @property
    def now(self) -> int:
        return self._env.now  # type: ignore[return-value]

    # What a gambler does.

    def admit(self, visit: VisitState) -> bool:
        """Seat an arrival or put them in the queue. Returns False if they leave at once."""
        room = self.room
        room.arrivals += 1
        visit.gambler = room.arrivals
        room.visitors[visit] = None
        self._report.arrived(visit)
        if visit.bankroll < visit.profile.least_price:
            self.leave(visit, "no_money")
            return False
        if room.free_tables and room.idle:
            room.free_tables -= 1
            self.sit(visit, self._longest_idle())
        elif room.queue.length + room.unattended.length >= room.max_queue:
            self.leave(visit, "full_queue")
            return False
        else:
            room.queue.join(visit)
            self._begin_wait(visit, visit.arrives)
        return True

    def call_for(self, visit: VisitState) -> simpy.Event:
        """Return an event whose value is a croupier, or None if the gambler gives up.

        One who has a table does not lose patience, but round the clock their time may run out.
        """
        call = self._calls[visit] = simpy.Event(self._env)
        if visit.seated is None:
            since, longest = visit.arrives, visit.patience
        else:
            since, longest = visit.seated, visit.profile.longest_stay
        if longest is not None:
            timeout = PriorityTimeout(self._env, since + longest - self.now, PATIENCE_ENDS)
            timeout.callbacks.append(partial(self._stop_waiting, visit, call))
        return call

    def sit(self, visit: VisitState, croupier: Croupier) -> None:
        now = croupier.since = self.now
        visit.croupier = croupier
        croupier.turn = self.room.turns
        self.room.turns += 1
        if visit.seated is None:
            visit.seated = now
            self._report.first_seated(visit, now)

    def end_of_game(self, wager: Wager, croupier: Croupier) -> simpy.Event:
        return PriorityTimeout(self._env, wager.ends - self.now, GAME_ENDS + croupier.turn)

    def part(self, visit: VisitState, croupier: Croupier) -> None:
        """The croupier has dealt this gambler a last deck."""
        visit.croupier = None
        self._report.stood_up(croupier, self.now)
        self.release(croupier)

    def release(self, croupier: Croupier) -> None:
        if croupier in self.due_off:
            self.due_off.pop(croupier).succeed()
        else:
            self._offer(croupier)

    def change_croupier(self, visit: VisitState, gone: Croupier) -> None:
        """Take a free croupier, or else wait for one at the table, ahead of the queue.

        One whose croupier has gone home is first of all. After a break, they take their turn.
        """
        if self.room.idle:
            self.sit(visit, self._longest_idle())
        else:
            self.room.unattended.join(visit, ahead_of_equals=self.now >= gone.shift_ends)
            self._begin_wait(visit, self.now)

    def give_up(self, visit: VisitState) -> None:
        own_reason = "patience" if visit.seated is None else "max_minutes"
        self.leave(visit, own_reason if self.is_open else "closing")

    def leave(self, visit: VisitState, reason: str) -> None:
        del self.room.visitors[visit]
        self._report.left(visit, reason, self.now)
        if visit.seated is not None:
            self.room.free_tables += 1
            self._serve_next()
        if visit.profile.returns:
            self._may_return(visit)

    # What a croupier does.

    def wait_until(self, time: int) -> simpy.Event:
        """Return an event for the time at which a croupier is due on or off the floor.

        All who are due at one instant share one event, so that no gambler is seated in between.
        """
        time = max(time, self.now)
        if time not in self._changes:
            self._changes[time] = PriorityTimeout(self._env, time - self.now, SHIFT_CHANGE)
        return self._changes[time]

    def clock_in(self, croupier: Croupier) -> None:
        self.room.croupiers[croupier] = None

    def begin_stint(self, croupier: Croupier) -> None:
        croupier.duty = Duty.ON_THE_FLOOR
        croupier.until = croupier.next_break(self.now)
        self._offer(croupier)

    def come_off(self, croupier: Croupier) -> simpy.Event | None:
        """Take a croupier off the floor. If mid-deck, return an event for the deck's end."""
        if croupier in self.room.idle:
            del self.room.idle[croupier]
            return None
        self.due_off[croupier] = simpy.Event(self._env)
        return self.due_off[croupier]

    def begin_break(self, croupier: Croupier, until: int) -> None:
        croupier.duty = Duty.RESTING
        croupier.since = self.now
        croupier.until = until
        self._report.break_began(croupier, self.now)

    def end_break(self, croupier: Croupier) -> None:
        self._report.break_ended(croupier, self.now)

    def go_home(self, croupier: Croupier) -> None:
        del self.room.croupiers[croupier]
        self.owe_wages(croupier)

    def owe_wages(self, croupier: Croupier) -> None:
        """Add the time that they have worked tonight, up to now."""
        self.paid_time += self.now - max(croupier.shift_starts, self.opening)

    # The lines.

    def _longest_idle(self) -> Croupier:
        return self.room.idle.popitem(last=False)[0]

    def _offer(self, croupier: Croupier) -> None:
        self.room.idle[croupier] = None
        self._serve_next()

    def _serve_next(self) -> None:
        """One croupier or one table has come free, so at most one wait can end."""
        room = self.room
        if not room.idle:
            return
        if room.unattended.length:
            self._end_wait(room.unattended.first(), self._longest_idle())
        elif room.queue.length and room.free_tables:
            room.free_tables -= 1
            self._end_wait(room.queue.first(), self._longest_idle())

    def _begin_wait(self, visit: VisitState, now: int) -> None:
        visit.waiting_since = now
        self._report.joined_queue(visit, now)

    def _end_wait(self, visit: VisitState, croupier: Croupier | None) -> None:
        (self.room.queue if visit.seated is None else self.room.unattended).remove(visit)
        self._report.left_queue(visit, self.now)
        self._calls.pop(visit).succeed(croupier)

    def _stop_waiting(self, visit: VisitState, call: simpy.Event, _: simpy.Event) -> None:
        if self._calls.get(visit) is call:
            self._end_wait(visit, None)

    def _close(self, _: simpy.Event) -> None:
        self.is_open = False
        for visit in [*self.room.unattended, *self.room.queue]:
            self._end_wait(visit, None)
