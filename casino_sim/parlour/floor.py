"""Croupiers, their shifts and the queue. A SimPy Resource cannot change its capacity."""

from collections import OrderedDict, deque
from collections.abc import Generator
from dataclasses import dataclass

import simpy

from casino_sim.parlour.clock import CLOSING, MINUTE, PATIENCE_ENDS, SHIFT_CHANGE, PriorityTimeout
from casino_sim.scenario.model import Span


@dataclass(slots=True)
class Croupier:
    name: str
    shift_ends: int


class Floor:
    def __init__(self, env: simpy.Environment, roster: list[Span], closing: int) -> None:
        self._env = env
        self._idle: deque[Croupier] = deque()  # Longest idle first.
        self.queue: OrderedDict[simpy.Event, None] = OrderedDict()
        self.is_open = True
        self.overtime = 0
        env.process(self._keep_hours(roster, closing))

    def free_croupier(self) -> Croupier | None:
        return self._idle.popleft() if self._idle else None

    def join_queue(self, patience: int | None, at_head: bool = False) -> simpy.Event:
        """An event whose value is a croupier, or None if patience or the night ran out."""
        place = self._env.event()
        self.queue[place] = None
        if at_head:
            self.queue.move_to_end(place, last=False)
        if patience is not None:
            PriorityTimeout(self._env, patience, PATIENCE_ENDS).callbacks.append(
                lambda _: self._leave(place)
            )
        return place

    def release(self, croupier: Croupier) -> None:
        late = int(self._env.now) - croupier.shift_ends
        if late >= 0:
            self.overtime += late
        elif self.queue:
            self.queue.popitem(last=False)[0].succeed(croupier)
        else:
            self._idle.append(croupier)

    def _leave(self, place: simpy.Event) -> None:
        if place in self.queue:
            del self.queue[place]
            place.succeed(None)

    def _keep_hours(self, roster: list[Span], closing: int) -> Generator[simpy.Event, None, None]:
        changes = {minute * MINUTE for shift in roster for minute in (shift.start, shift.end)}
        for time in sorted(changes - {closing}):
            yield PriorityTimeout(self._env, time - self._env.now, SHIFT_CHANGE)
            self._idle = deque(croupier for croupier in self._idle if croupier.shift_ends > time)
            for number, shift in enumerate(roster, 1):
                if shift.start * MINUTE == time:
                    for seat in range(1, int(shift.level) + 1):
                        self.release(Croupier(f"shift{number}-seat{seat}", shift.end * MINUTE))
        yield PriorityTimeout(self._env, closing - self._env.now, CLOSING)
        self.is_open = False
        for place in list(self.queue):
            self._leave(place)
