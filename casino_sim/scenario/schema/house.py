"""The house's money, hours, door and staff. Times of day are in minutes."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from casino_sim.basics import limits, values
from casino_sim.scenario.quantities import BreakRule, ShiftPeriod
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import WHOLE, Cents, Clock, SettingsModel, read_by
from casino_sim.scenario.schema.keys import Control, Group, Key, Kind

_COST = Control(Group.HOUSE)
_HEADS = Control(Group.HOUSE, 1, 20)


class HouseSettings(SettingsModel):
    bankroll: Annotated[Cents, Key("house's bankroll", "a bankroll of {value}", control=_COST)] = (
        2000_00
    )
    withdraw_every_nights: Annotated[
        Annotated[int, read_by(values.whole, 1, limits.NIGHTS), WHOLE] | None,
        Key(
            "nights between withdrawals",
            "withdrawals every {value} nights",
            control=Control(Group.HOUSE, least=1, is_optional=True),
            null_means="no withdrawals",
        ),
    ] = None
    opens: Annotated[Clock, Key("opening time", "opening at {value}")] = 20 * 60
    closes: Annotated[Clock, Key("closing time", "closing at {value}")] = 4 * 60
    overhead_per_night: Annotated[
        Cents, Key("overhead", "an overhead of {value}", Kind.ASSUMPTION, _COST)
    ] = 0
    tables: Annotated[
        Annotated[int, read_by(values.whole, 1, limits.CROUPIERS), WHOLE] | None,
        Key(
            "tables",
            "{value} tables",
            control=Control(Group.HOUSE, least=1, is_optional=True),
            null_means="no limit on tables",
        ),
    ] = None
    max_queue: Annotated[
        Annotated[int, read_by(values.whole, 0, 10**9), WHOLE] | None,
        Key(
            "longest queue",
            "a queue of at most {value}",
            Kind.ASSUMPTION,
            Control(Group.HOUSE, is_optional=True),
        ),
    ] = None
    bars: Annotated[choices.BarsField, Key("doorman")] = choices.BarLimits()

    @property
    def minutes_open(self) -> int:
        return self.since_opening(self.closes) or values.MINUTES_A_DAY

    @property
    def never_closes(self) -> bool:
        """Whether one open day runs on into the next."""
        return self.minutes_open == values.MINUTES_A_DAY

    @property
    def hour_edges(self) -> list[int]:
        """Opening, each full hour and closing, in minutes after the midnight before opening."""
        closing = self.opens + self.minutes_open
        return [self.opens, *range(self.opens // 60 * 60 + 60, closing, 60), closing]

    def since_opening(self, clock: int) -> int:
        return (clock - self.opens) % values.MINUTES_A_DAY

    def is_within_hours(self, clock: int) -> bool:
        return self.since_opening(clock) <= self.minutes_open


Croupiers = Annotated[int, read_by(values.whole, 0, limits.CROUPIERS), WHOLE]


class Shift(SettingsModel):
    starts: Annotated[Clock | None, Key("start of shift {0}")] = Field(None, alias="from")
    ends: Annotated[Clock | None, Key("end of shift {0}")] = Field(None, alias="to")
    croupiers: Annotated[
        Croupiers, Key("croupiers on shift {0}", "{value} {label}", control=_HEADS)
    ] = 1

    def span(self, house: HouseSettings) -> tuple[int, int]:
        """Return its start and end in minutes since opening. It may end on the next day."""
        start = 0 if self.starts is None else house.since_opening(self.starts)
        end = house.since_opening(house.closes if self.ends is None else self.ends)
        is_next_day = not end or (end <= start and house.never_closes)
        return start, end + values.MINUTES_A_DAY * is_next_day


def _shift_list(value: Any) -> Any:
    if not isinstance(value, list):
        raise ValueError("must be a list, as in [{from: 20:00, to: 01:00, croupiers: 4}]")
    if len(value) > limits.SHIFTS:
        raise ValueError(f"is over the limit of {limits.SHIFTS} shifts; merge some")
    return value


class Breaks(SettingsModel):
    every_minutes: Annotated[
        int,
        read_by(values.whole, 1, values.MINUTES_A_DAY),
        WHOLE,
        Key(
            "minutes between breaks",
            "a break after every {value} minutes",
            control=Control(Group.HOUSE, 5, 240, 5),
        ),
    ] = BreakRule().every
    minutes: Annotated[
        int,
        read_by(values.whole, 0, values.MINUTES_A_DAY),
        WHOLE,
        Key("minutes of a break", "{value}-minute breaks", control=Control(Group.HOUSE, 5, 60)),
    ] = BreakRule().minutes

    @property
    def rule(self) -> BreakRule:
        return BreakRule(self.every_minutes, self.minutes)


class Staff(SettingsModel):
    wage_per_hour: Annotated[
        Cents, Key("hourly wage", "a wage of {value} an hour", Kind.ASSUMPTION, _COST)
    ] = 1_25
    croupiers: Annotated[
        Croupiers, Key("croupiers", "{value} croupiers", control=_HEADS, replaces=("shifts",))
    ] = 6
    shifts: Annotated[
        Annotated[list[Shift], BeforeValidator(_shift_list)] | None,
        Key("shifts", "shifts of {value}", replaces=("croupiers",), entry=Key("shift {0}")),
    ] = None
    breaks: Breaks = Breaks()

    def roster(self, house: HouseSettings) -> list[ShiftPeriod]:
        """List the shifts that start on one night."""
        if self.shifts is None:
            return [ShiftPeriod(0, house.minutes_open, self.croupiers)]
        periods = []
        listed_before = 0
        for number, shift in enumerate(self.shifts, 1):
            periods.append(ShiftPeriod(*shift.span(house), shift.croupiers, number, listed_before))
            listed_before += shift.croupiers
        return periods
