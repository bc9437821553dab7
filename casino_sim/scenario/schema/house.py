"""The house's money, hours, door and staff. Times of day are in minutes."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from casino_sim.basics import limits, values
from casino_sim.scenario.quantities import ShiftPeriod
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import Cents, Clock, SettingsModel, read_by, written_by


class HouseSettings(SettingsModel):
    bankroll: Cents = 2000_00
    opens: Clock = 20 * 60
    closes: Clock = 4 * 60
    overhead_per_night: Cents = 0
    max_queue: Annotated[int, read_by(values.whole, 0, 10**9)] | None = None
    bars: Annotated[Any, read_by(choices.read_bars), written_by(choices.write_policy)] = (
        choices.BarLimits()
    )

    @property
    def minutes_open(self) -> int:
        return self.since_opening(self.closes) or values.MINUTES_A_DAY

    def since_opening(self, clock: int) -> int:
        return (clock - self.opens) % values.MINUTES_A_DAY

    def is_within_hours(self, clock: int) -> bool:
        return self.since_opening(clock) <= self.minutes_open


Croupiers = Annotated[int, read_by(values.whole, 0, limits.CROUPIERS)]


class Shift(SettingsModel):
    starts: Clock | None = Field(None, alias="from")
    ends: Clock | None = Field(None, alias="to")
    croupiers: Croupiers = 1

    def periods(self, house: HouseSettings) -> list[tuple[int, int]]:
        """In minutes since opening. In a house that never shuts, a shift may run over the join."""
        start = 0 if self.starts is None else house.since_opening(self.starts)
        end = house.since_opening(house.closes if self.ends is None else self.ends)
        if 0 < end <= start and house.minutes_open == values.MINUTES_A_DAY:
            return [(0, end), (start, values.MINUTES_A_DAY)]
        return [(start, end or values.MINUTES_A_DAY)]


def _shift_list(value: Any) -> Any:
    if not isinstance(value, list):
        raise ValueError("must be a list, as in [{from: 20:00, to: 01:00, croupiers: 4}]")
    if len(value) > limits.SHIFTS:
        raise ValueError(f"is over the limit of {limits.SHIFTS} shifts; merge some")
    return value


class Staff(SettingsModel):
    wage_per_hour: Cents = 1_25
    croupiers: Croupiers = 6
    shifts: Annotated[list[Shift], BeforeValidator(_shift_list)] | None = None

    def roster(self, house: HouseSettings) -> list[ShiftPeriod]:
        if self.shifts is None:
            return [ShiftPeriod(0, house.minutes_open, self.croupiers)]
        periods = []
        listed_before = 0
        for number, shift in enumerate(self.shifts, 1):
            for start, end in shift.periods(house):
                periods.append(ShiftPeriod(start, end, shift.croupiers, number, listed_before))
            listed_before += shift.croupiers
        return periods
