"""Mistakes that lie between settings rather than in one."""

import contextlib
from collections.abc import Iterator
from typing import Any

from casino_sim.basics import values
from casino_sim.scenario.loading.hours import hours_of, kinds_of_night
from casino_sim.scenario.loading.overrides import given, look_up
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.schema.staff import Shift
from casino_sim.scenario.yaml_tree import KeyPath

Fault = tuple[KeyPath, str]


def _outside_hours(tree: Any) -> Iterator[Fault]:
    house = hours_of(tree)
    hours = f"{values.clock_text(house.opens)} to {values.clock_text(house.closes)}"
    for above, night in kinds_of_night(tree):
        shifts, rates = look_up(night, "staff.shifts"), look_up(night, "arrivals.per_hour")
        for index, shift in enumerate(shifts if isinstance(shifts, list) else []):
            with contextlib.suppress(ValueError):
                periods = Shift.model_validate(given(shift, "from", "to")).periods(house)
                if not all(start < end <= house.minutes_open for start, end in periods):
                    cure = f"make it start before it ends, within {hours}"
                    yield (
                        (*above, "staff", "shifts", str(index)),
                        f"lies outside opening hours; {cure}",
                    )
        for time in rates if isinstance(rates, dict) else []:
            with contextlib.suppress(ValueError):
                if not house.is_within_hours(values.clock(time)):
                    cause = f"lies outside opening hours; use a time within {hours}"
                    yield (*above, "arrivals", "per_hour", str(time)), cause


def _mixed_shares(tree: Any) -> Iterator[Fault]:
    types = look_up(tree, "gamblers")
    shares = [look_up(kind, "share") for kind in types.values()] if isinstance(types, dict) else []
    plain = [values.weight(share) for share in shares if share and not values.is_percent(share)]
    if any(map(values.is_percent, shares)) and plain and 0 < sum(plain) < 1:
        yield ("gamblers",), "mixes percentages with fractions; write every share the same way"


def conflicts(tree: Any) -> list[Fault]:
    """Found in the raw tree, so that they are reported along with mistakes elsewhere."""
    faults: list[Fault] = [
        ((*above, "staff", "shifts"), "cannot be given with staff.croupiers; keep one")
        for above, night in kinds_of_night(tree)
        if len(given(look_up(night, "staff"), "croupiers", "shifts")) == 2
    ]
    for check in (_outside_hours, _mixed_shares):
        with contextlib.suppress(ValueError):  # The model reports a value that cannot be read.
            faults += check(tree)
    return faults


def without_appeal(settings: Settings) -> list[Fault]:
    usual, place = settings.demand.usual_payouts, ("demand", "usual_payouts")
    if not settings.has_elasticity:
        return []
    if not usual.deck_price:
        return [(place, "has free decks, so no terms can be compared with it; give a deck_price")]
    if not (usual.jackpot or any(usual.tiers.values()) or any(usual.bonus.values())):
        return [
            (place, "pays nothing, so its appeal is zero; give the terms that the crowd is used to")
        ]
    return []
