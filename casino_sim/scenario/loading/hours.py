"""Opening hours in a scenario's raw tree, and fitting the arrival rates to changed ones."""

import contextlib
from collections.abc import Iterator
from typing import Any

from casino_sim.basics import values
from casino_sim.scenario.loading.overrides import apply, given, look_up
from casino_sim.scenario.schema.arrivals import Arrivals
from casino_sim.scenario.schema.house import House
from casino_sim.scenario.yaml_tree import KeyPath

_RATES = "arrivals.per_hour"


def hours_of(tree: Any) -> House:
    """Raises ValueError if they cannot be read."""
    return House.model_validate(given(look_up(tree, "house"), "opens", "closes"))


def kinds_of_night(tree: Any) -> Iterator[tuple[KeyPath, Any]]:
    """The maps that may hold `arrivals` and `staff`: the scenario, and its calendar's entries."""
    yield (), tree
    calendar = look_up(tree, "calendar")
    for key, changes in calendar.items() if isinstance(calendar, dict) else ():
        yield ("calendar", str(key)), changes


def with_rates_trimmed(tree: Any, written: Any) -> Any:
    """If changes have cut into the written hours, keep the rates of the part that is left."""
    for above, night in list(kinds_of_night(tree)):
        key, rates = ".".join([*above, _RATES]), look_up(night, _RATES)
        with contextlib.suppress(ValueError):  # Validation reports whatever cannot be read.
            if tree is not written and isinstance(rates, dict) and rates == look_up(written, key):
                by_time = Arrivals.model_validate({"per_hour": rates}).per_hour
                if trimmed := _trim(by_time, hours_of(written), hours_of(tree)):
                    tree = apply(tree, key, trimmed)[0]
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
