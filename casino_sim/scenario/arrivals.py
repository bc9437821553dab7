"""How often newcomers arrive."""

from typing import Annotated, Any

from casino_sim.basics import values
from casino_sim.basics.errors import brief
from casino_sim.scenario.fields import (
    Section,
    fault_at,
    plain_number,
    read_by,
    refuse,
    written_by,
)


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
