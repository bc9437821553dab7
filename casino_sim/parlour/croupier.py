"""A night's croupiers, and when each of them is due on and off the floor."""

from collections.abc import Iterator
from dataclasses import dataclass

import simpy

from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.timetable import first_breaks
from casino_sim.scenario.quantities import NightPlan


@dataclass(slots=True, eq=False)
class Croupier:
    name: str
    number: int  # Their place in the night's roster, from 1.
    shift_starts: int
    shift_ends: int
    first_break: int  # Without breaks, the end of the shift.
    stint: int  # On the floor, between breaks.
    break_length: int
    since: int = 0  # When they sat down with their gambler, or began their break.
    turn: int = 0  # Of the games that end at one instant, the lowest turn's is paid first.
    relief: simpy.Event | None = None  # While they are due off, but have a deck to finish.

    def due_off(self, now: int) -> int:
        """Return when one who comes on now is next due off. A late break delays no later one."""
        if now < self.first_break:
            return min(self.first_break, self.shift_ends)
        cycle = self.stint + self.break_length
        by_timetable = now + cycle - (now - self.first_break) % cycle
        return min(by_timetable, now + self.stint, self.shift_ends)


def croupiers_of(night: NightPlan) -> Iterator[Croupier]:
    timetable = first_breaks(tuple(night.roster), night.breaks)
    for period, firsts in zip(night.roster, timetable, strict=True):
        for seat, first_break in enumerate(firsts, 1):
            yield Croupier(
                f"shift{period.shift}-seat{seat}",
                period.listed_before + seat,
                period.start * MINUTE,
                period.end * MINUTE,
                first_break * MINUTE,
                night.breaks.every * MINUTE,
                night.breaks.minutes * MINUTE,
            )
