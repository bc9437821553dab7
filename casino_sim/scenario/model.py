"""A scenario's settings, validated. Money is in cents, and times of day in minutes."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError, field_serializer

from casino_sim.basics import limits, values
from casino_sim.basics.errors import brief
from casino_sim.canfield.rules import Rules
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario import choices
from casino_sim.scenario.distribution_fields import Dollars, Duration
from casino_sim.scenario.distributions import Distribution
from casino_sim.scenario.fields import (
    Cents,
    Clock,
    Flag,
    Number,
    Section,
    fault_at,
    plain_number,
    read_by,
    refuse,
    written_by,
)
from casino_sim.scenario.spans import Duty, Span

FORMAT = 1

Croupiers = Annotated[int, read_by(values.whole, 0, limits.CROUPIERS)]


class Payouts(Section):
    deck_price: Cents = 50_00
    per_card: Cents = 5_00
    jackpot: Cents = 500_00
    jackpot_adds_to_cards: Flag = False


class House(Section):
    bankroll: Cents = 2000_00
    opens: Clock = 20 * 60
    closes: Clock = 4 * 60
    overhead_per_night: Cents = 0
    max_queue: Annotated[int, read_by(values.whole, 0, 10**9)] | None = None

    @property
    def minutes_open(self) -> int:
        return self.since_opening(self.closes) or values.MINUTES_A_DAY

    def since_opening(self, clock: int) -> int:
        return (clock - self.opens) % values.MINUTES_A_DAY

    def is_within_hours(self, clock: int) -> bool:
        return self.since_opening(clock) <= self.minutes_open


class Shift(Section):
    starts: Clock | None = Field(None, alias="from")
    ends: Clock | None = Field(None, alias="to")
    croupiers: Croupiers = 1

    def periods(self, house: House) -> list[tuple[int, int]]:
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


class Staff(Section):
    wage_per_hour: Cents = 1_25
    croupiers: Croupiers = 6
    shifts: Annotated[list[Shift], BeforeValidator(_shift_list)] | None = None


def _read_rates(value: Any) -> float | dict[int, float]:
    if not isinstance(value, dict):
        return values.number(value)
    rates: dict[int, float] = {}
    written: dict[int, Any] = {}
    faults = []
    for time, rate in value.items():
        try:
            minute = values.clock(time)
            if written.setdefault(minute, time) != time:
                raise ValueError(f"is the same time as {brief(written[minute])}; keep one")
            rates[minute] = values.number(rate)
        except ValueError as error:
            faults.append(fault_at((str(time),), str(error)))
    refuse(faults)
    return rates


def _write_rates(rates: float | dict[int, float]) -> Any:
    if not isinstance(rates, dict):
        return plain_number(rates)
    return {values.clock_text(minute): plain_number(rate) for minute, rate in rates.items()}


class Arrivals(Section):
    per_hour: Annotated[Any, read_by(_read_rates), written_by(_write_rates)] = 6.0


class Pace(Section):
    shuffle_seconds: Duration = Distribution((45,))
    move_seconds: Duration = Distribution((3,))


class GamblerType(Section):
    share: Annotated[float, read_by(values.weight), written_by(plain_number)] = 1.0
    strategy: Annotated[Any, read_by(choices.read_strategy), written_by(choices.write_spec)] = (
        choices.read_strategy("casual")
    )
    bankroll: Dollars = Distribution((500,))
    patience_minutes: Duration | None = None
    quit: Annotated[Any, read_by(choices.read_quit), written_by(choices.write_quit)] = (
        choices.QuitLimits()
    )


def _read_gamblers(value: Any) -> dict[str, GamblerType]:
    if not isinstance(value, dict) or not value:
        raise ValueError("must name at least one type, as in `tourist: {strategy: casual}`")
    if len(value) > limits.GAMBLER_TYPES:
        raise ValueError(f"is over the limit of {limits.GAMBLER_TYPES} types; merge some")
    types, faults = {}, []
    for key, settings in value.items():
        try:
            name = values.label(key)
            if name in types:
                raise ValueError("looks the same as another type's name; change one")
            types[name] = GamblerType.model_validate(settings)
        except ValidationError as error:
            faults += [fault | {"loc": (str(key), *fault["loc"])} for fault in error.errors()]
        except ValueError as error:
            faults.append(fault_at((str(key),), str(error)))
    refuse(faults)
    if not any(kind.share for kind in types.values()):
        raise ValueError("has every share at 0; give at least one type a share")
    return types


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
    gamblers: Annotated[dict[str, GamblerType], read_by(_read_gamblers)]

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
