"""How often newcomers arrive, and how that follows the terms."""

from os import PathLike
from typing import Annotated, Any

from pydantic import Field

from casino_sim.basics import limits, values
from casino_sim.scenario.quantities import RateInterval
from casino_sim.scenario.schema import choices
from casino_sim.scenario.schema.fields import (
    FINE,
    Flag,
    Multiple,
    SettingsModel,
    plain_number,
    read_by,
    read_entries,
    written_by,
)
from casino_sim.scenario.schema.house import HouseSettings
from casino_sim.scenario.schema.keys import Control, Group, Key, Kind, ReadThrough, Shorthand
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.rules import Rules

DATE_ORDERS = ("dmy", "mdy", "ymd")
_AS_USUAL = " in the usual terms"


def _read_rates(value: Any) -> float | dict[int, float]:
    if not isinstance(value, dict):
        return values.number(value)
    return read_entries(value, values.clock, values.number, "time")


def _write_rates(rates: float | dict[int, float]) -> Any:
    if not isinstance(rates, dict):
        return plain_number(rates)
    return {values.clock_text(minute): plain_number(rate) for minute, rate in rates.items()}


def _read_file(value: Any) -> Any:
    """Check a file's name but keep it as it is, since it knows its scenario's folder."""
    if not isinstance(value, str | PathLike):
        raise ValueError("must be the name of a CSV file; for rates of your own, use per_hour")
    return value


def _read_texts(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if not items or any(isinstance(item, dict | list | None) for item in items):
        raise ValueError("must be text as the file has it, or a list of such")
    return tuple(values.unquoted(str(item)) for item in items)


_Where = tuple[tuple[str, tuple[str, ...]], ...]  # Headings, each with the values to keep.


def _read_where(value: Any) -> _Where:
    if not isinstance(value, dict | None):
        raise ValueError("must be a map from a heading to a value, as in {Direction: IN}")
    wanted = {heading: kept for heading, kept in (value or {}).items() if kept is not None}
    return tuple(read_entries(wanted, values.label, _read_texts, "column").items())


_Heading = Annotated[str, read_by(values.label)] | None


class Counts(SettingsModel):
    """A door log, and whatever it does not make plain by itself."""

    if_missing = "name the door log, as in {file: door.csv}"

    file: Annotated[object, read_by(_read_file)]
    time: _Heading = None
    date: _Heading = None
    night: _Heading = None
    count: Annotated[
        tuple[str, ...], read_by(lambda value: () if value is None else _read_texts(value))
    ] = ()
    where: Annotated[_Where, read_by(_read_where)] = ()
    once_per: _Heading = None
    interval_minutes: Annotated[int, read_by(values.whole, 0, values.MINUTES_A_DAY)] | None = None
    date_order: Annotated[str, read_by(values.one_of, DATE_ORDERS)] | None = None
    by_weekday: Flag = False


class Arrivals(SettingsModel):
    per_hour: Annotated[
        float | dict[int, float],
        read_by(_read_rates),
        written_by(_write_rates),
        FINE,
        Key(
            "arrivals an hour",
            "{value} {label}",
            replaces=("counts",),
            entry=Key("arrivals an hour from {0}"),
        ),
    ] = 6.0
    # Turned into `per_hour` before validation.
    counts: Annotated[
        object,
        Field(exclude=True),
        ReadThrough(Counts),
        Shorthand(lambda file: {} if file is None else {"file": file}),
        Key("door log", replaces=("per_hour",)),
    ] = None
    scale: Annotated[
        Multiple,
        Key(
            "size of the crowd",
            "{value} times the crowd",
            Kind.ASSUMPTION,
            Control(Group.CROWD, 0.1, 4),
        ),
    ] = 1

    def rates(self, house: HouseSettings) -> list[RateInterval]:
        """Return the rates of arrival through the night, before `scale`."""
        if not isinstance(self.per_hour, dict):
            return [RateInterval(0, house.minutes_open, self.per_hour)]
        steps = sorted((house.since_opening(time), rate) for time, rate in self.per_hour.items())
        if house.never_closes and steps and steps[0][0]:  # The last rate runs on to the first.
            steps.insert(0, (0, steps[-1][1]))
        ends = [start for start, _ in steps[1:]] + [house.minutes_open]
        return [
            RateInterval(start, end, rate) for (start, rate), end in zip(steps, ends, strict=False)
        ]


class Demand(SettingsModel):
    """The terms under which the arrivals and shares hold."""

    usual_rules: Annotated[choices.RulesField, Key("rules", qualifier=lambda: _AS_USUAL)] = Rules()
    usual_payouts: Annotated[Payouts, Key("payouts", qualifier=lambda: _AS_USUAL)] = Payouts()
    max_multiple: Annotated[
        float,
        read_by(values.number, 1, limits.MULTIPLE),
        written_by(plain_number),
        FINE,
        Key("cap on demand"),
    ] = 5
