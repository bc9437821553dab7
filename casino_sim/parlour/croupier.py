"""A night's croupiers, and when each of them is due on and off the floor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import simpy

from casino_sim.parlour.clock import DAY, MINUTE, NEVER
from casino_sim.parlour.timetable import first_breaks
from casino_sim.scenario.quantities import NightPlan


@dataclass(slots=True, eq=False)
class Croupier:
    name: str
    number: int  # Their place in the night's roster, from 1.
    shift_starts: int
    shift_ends: int
    first_break: int
    stint: int  # On the floor, between breaks.
    break_length: int
    is_resting: bool = False
    until: int = 0  # When their stint or their break is due to end, if the shift lasts so long.
    since: int = 0  # When they sat down with their gambler, or began their break.
    turn: int = 0  # Of the games that end at one instant, the lowest turn's is paid first.
    relief: simpy.Event | None = None  # While they are due off, but have a deck to finish.

    def next_break(self, now: int) -> int:
        """Return when one who comes on now is next due to rest. A late break delays no other."""
        if now < self.first_break:
            return self.first_break
        cycle = self.stint + self.break_length
        return min(now + cycle - (now - self.first_break) % cycle, now + self.stint)

    def carry_over(self) -> None:
        """Count their times from the next day's opening."""
        self.shift_starts = self.since = 0
        self.shift_ends -= DAY
        self.first_break -= DAY
        self.until -= DAY
        self.relief = None

    def work_on_as(self, next_day: "Croupier") -> None:
        """Go straight on with the same seat's next shift, keeping to their own times of rest."""
        self.number = next_day.number
        self.shift_ends = next_day.shift_ends
        if (self.stint, self.break_length) != (next_day.stint, next_day.break_length):
            self.first_break = next_day.first_break
            self.stint = next_day.stint
            self.break_length = next_day.break_length
            if not self.is_resting:
                self.until = self.next_break(0)


def croupiers_of(night: NightPlan) -> Iterator[Croupier]:
    timetable = first_breaks(tuple(night.roster), night.breaks)
    for period, firsts in zip(night.roster, timetable, strict=True):
        for seat, first_break in enumerate(firsts, 1):
            yield Croupier(
                f"shift{period.shift}-seat{seat}",
                period.listed_before + seat,
                period.start * MINUTE,
                period.end * MINUTE,
                first_break * MINUTE if night.breaks.minutes else NEVER,
                night.breaks.every * MINUTE,
                night.breaks.minutes * MINUTE,
            )


def coming_on(night: NightPlan, still_there: Iterable[Croupier]) -> Iterator[Croupier]:
    """Yield the night's croupiers, but for those whose shift runs on from the day before."""
    staying = {each.name: each for each in still_there if each.shift_ends == 0}
    for croupier in croupiers_of(night):
        if croupier.shift_starts == 0 and croupier.name in staying:
            staying[croupier.name].work_on_as(croupier)
        else:
            yield croupier
