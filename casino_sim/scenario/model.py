"""A scenario's settings, validated. Money is in cents, and times of day in minutes."""

from typing import Annotated, Any

from pydantic import field_serializer

from casino_sim.basics import limits, values
from casino_sim.canfield.rules import Rules
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario import choices
from casino_sim.scenario.arrivals import Arrivals
from casino_sim.scenario.distribution_fields import Duration
from casino_sim.scenario.distributions import Distribution
from casino_sim.scenario.fields import (
    Number,
    Section,
    read_by,
    written_by,
)
from casino_sim.scenario.gamblers import GamblerType, read_gamblers
from casino_sim.scenario.house import House
from casino_sim.scenario.payouts import Payouts
from casino_sim.scenario.spans import Duty, Span
from casino_sim.scenario.staff import Staff

FORMAT = 1


class Pace(Section):
    shuffle_seconds: Duration = Distribution((45,))
    move_seconds: Duration = Distribution((3,))


def _read_format(value: Any) -> int:
    if values.whole(value, 1, 10**6) > FORMAT:
        raise ValueError(f"is newer than format {FORMAT}, which this version reads; upgrade it")
    return FORMAT


class Settings(Section):
    format: Annotated[int, read_by(_read_format)] = FORMAT
    name: Annotated[str, read_by(values.label)] = "Canfield's parlour"
    seed: Annotated[int, read_by(values.whole, 0, 2**64 - 1)] = 1
    nights: Annotated[int, read_by(values.whole, 1, limits.NIGHTS)] = 30
    replications: Annotated[int, read_by(values.whole, 1, limits.REPLICATIONS)] = 100
    todays_dollars_factor: Number | None = None
    rules: Annotated[Rules, read_by(choices.read_rules), written_by(choices.write_rules)] = Rules()
    payouts: Payouts = Payouts()
    house: House = House()
    staff: Staff = Staff()
    arrivals: Arrivals = Arrivals()
    pace: Pace = Pace()
    gamblers: Annotated[dict[str, GamblerType], read_by(read_gamblers)]

    @field_serializer("staff")
    def _write_staff(self, staff: Staff) -> dict[str, Any]:
        unused = "shifts" if staff.shifts is None else "croupiers"
        return staff.model_dump(by_alias=True, exclude={unused})

    @field_serializer("gamblers")
    def _write_gamblers(self, gamblers: dict[str, GamblerType]) -> dict[str, Any]:
        return {name: kind.model_dump() for name, kind in gamblers.items()}

    @property
    def roster(self) -> list[Duty]:
        if self.staff.shifts is None:
            return [Duty(0, self.house.minutes_open, self.staff.croupiers)]
        duties, listed_before = [], 0
        for number, shift in enumerate(self.staff.shifts, 1):
            for start, end in shift.periods(self.house):
                duties.append(Duty(start, end, shift.croupiers, number, listed_before))
            listed_before += shift.croupiers
        return duties

    @property
    def arrival_rates(self) -> list[Span]:
        rates, closing = self.arrivals.per_hour, self.house.minutes_open
        if not isinstance(rates, dict):
            return [Span(0, closing, rates)]
        steps = sorted((self.house.since_opening(time), rate) for time, rate in rates.items())
        ends = [start for start, _ in steps[1:]] + [closing]
        return [Span(start, end, rate) for (start, rate), end in zip(steps, ends, strict=False)]

    @property
    def rostered_minutes(self) -> float:
        return sum(duty.minutes for duty in self.roster)

    @property
    def arrivals_a_night(self) -> float:
        return sum(span.area for span in self.arrival_rates) / 60

    def share_of(self, kind: GamblerType) -> float:
        return kind.share / sum(other.share for other in self.gamblers.values())

    @property
    def strategies(self) -> list[StrategySpec]:
        """Of the types that can turn up."""
        return [kind.strategy for kind in self.gamblers.values() if kind.share]
