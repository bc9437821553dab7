"""A night's croupiers, and when each of them is due on and off the floor."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from casino_sim.parlour.clock import MINUTE, NEVER
from casino_sim.parlour.timetable import first_breaks
from casino_sim.scenario.quantities import NightPlan


class Duty(Enum):
    AT_HOME = auto()
    ON_THE_FLOOR = auto()
    RESTING = auto()


@dataclass(slots=True, eq=False)
class Croupier:
    shift: int  # Its place in the day's roster, from 1.
    seat: int
    shift_yesterday: int  # The place that it had then, if it began then.
    number: int  # Their own place in the day's roster.
    shift_starts: int
    shift_ends: int  # Or the day's end, if that comes first. See `work_on_as`.
    first_break: int
    stint: int  # On the floor, between breaks.
    break_length: int
    until: int  # When their present duty is due to end, if the shift lasts so long.
    duty: Duty = Duty.AT_HOME
    since: int = 0  # When they sat down with their gambler, or began their break.
    turn: int = 0  # Of the games that end at one instant, the lowest turn's is paid first.

    @property
    def name(self) -> str:
        return f"shift{self.shift}-seat{self.seat}"

    def next_break(self, now: int) -> int:
        """Return when a croupier who comes on the floor now is next due to rest.

        Breaks keep to their timetable, so one that starts late does not delay the next.
        """
        if now < self.first_break:
            return self.first_break
        cycle = self.stint + self.break_length
        return min(now + cycle - (now - self.first_break) % cycle, now + self.stint)

    def work_on_as(self, next_day: "Croupier") -> None:
        """Take up a place in the next day's roster, keeping to their own times of rest."""
        self.shift = next_day.shift
        self.number = next_day.number
        self.shift_ends = next_day.shift_ends
        if (self.stint, self.break_length) != (next_day.stint, next_day.break_length):
            self.first_break = next_day.first_break
            self.stint = next_day.stint
            self.break_length = next_day.break_length
            if self.duty is not Duty.RESTING:
                self.until = self.next_break(next_day.shift_starts)


def croupiers_of(night: NightPlan, opening: int) -> Iterator[Croupier]:
    timetable = first_breaks(tuple(night.roster), night.breaks)
    for period, firsts in zip(night.roster, timetable, strict=True):
        starts, ends = (opening + minute * MINUTE for minute in period.today[:2])
        for seat, first_break in enumerate(firsts, 1):
            yield Croupier(
                shift=period.shift,
                seat=seat,
                shift_yesterday=period.shift_yesterday,
                number=period.listed_before + seat,
                shift_starts=starts,
                shift_ends=ends,
                first_break=opening + first_break * MINUTE if night.breaks.minutes else NEVER,
                stint=night.breaks.every * MINUTE,
                break_length=night.breaks.minutes * MINUTE,
                until=starts,
            )
