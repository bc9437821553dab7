"""Time on the floor, in whole microseconds since the season's first opening, so ties are exact."""

from collections.abc import Generator
from typing import Any

import simpy

SECOND = 10**6
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NEVER = 2**62

# The order of events at one instant. SimPy's own priorities are 0 and 1, so whatever an event
# sets off at once, such as seating the next gambler, is done before the next of these. The gap
# after GAME_ENDS leaves room to order games by when their gamblers sat down.
CLOSING = 2
SHIFT_CHANGE = 3
GAME_ENDS = 4
PATIENCE_ENDS = 10**9
ARRIVAL = 10**9 + 1

Process = Generator[simpy.Event, Any, None]


def opening_of(night: int) -> int:
    return (night - 1) * DAY


class PriorityTimeout(simpy.Event):
    """A timeout that knows its place among events at the same instant."""

    def __init__(self, env: simpy.Environment, delay: float, priority: int) -> None:
        self.env = env
        self.callbacks = []
        self._ok = True
        self._value = None
        env.schedule(self, priority, delay)  # type: ignore[arg-type]


class Story:
    """Runs a process as SimPy would, but starts it at once and tells nobody when it ends.

    Those are two events fewer for each gambler, who may have only three others.
    """

    __slots__ = ("_send",)

    def __init__(self, process: Process) -> None:
        self._send = process.send
        self._go_on(None)

    def _go_on(self, event: simpy.Event | None) -> None:
        try:
            awaited = self._send(event and event._value)
        except StopIteration:
            return
        awaited.callbacks.append(self._go_on)
