"""The house's money, hours and door. Times of day are in minutes."""

from typing import Annotated, Any

from casino_sim.basics import values
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import Cents, Clock, Section, read_by, written_by


class House(Section):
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
