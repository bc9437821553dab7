"""Opening hours in a scenario's raw tree, and fitting the arrival rates to changed ones."""

import contextlib
from typing import Any

from casino_sim.scenario import overrides, values
from casino_sim.scenario.model import Arrivals, House

_RATES = "arrivals.per_hour"


def hours_of(tree: Any) -> House:
    """Raises ValueError if they cannot be read."""
    times = {key: overrides.look_up(tree, f"house.{key}") for key in ("opens", "closes")}
    return House.model_validate({key: time for key, time in times.items() if time is not None})


def with_rates_trimmed(tree: Any, written: Any) -> Any:
    """If changes have cut into the written hours, keep the rates of the part that is left."""
    with contextlib.suppress(ValueError):  # Validation reports whatever cannot be read.
        rates = overrides.look_up(tree, _RATES)
        if isinstance(rates, dict) and rates == overrides.look_up(written, _RATES):
            by_time = Arrivals.model_validate({"per_hour": rates}).per_hour
            if trimmed := _trim(by_time, hours_of(written), hours_of(tree)):
                return overrides.apply(tree, _RATES, trimmed)[0]
    return tree


def _trim(rates: dict[int, float], old: House, new: House) -> dict[str, float]:
    """Empty if every rate fits the new hours, or none does, or one did not fit the old."""
    if all(map(new.is_within_hours, rates)) or not all(map(old.is_within_hours, rates)):
        return {}
    start = old.since_opening(new.opens)
    if start >= old.minutes_open:  # It now opens before the old opening.
        start -= values.MINUTES_A_DAY
    steps = sorted((old.since_opening(time), rate) for time, rate in rates.items())
    return {
        values.clock_text(old.opens + max(minute, start)): rate
        for minute, rate in steps
        if minute < start + new.minutes_open
    }
