"""Mistakes that lie between settings rather than in one."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.scenario.hours import hours_of
from casino_sim.scenario.model import Settings
from casino_sim.scenario.overrides import given, look_up
from casino_sim.scenario.reading import KeyPath
from casino_sim.scenario.staff import Shift

Fault = tuple[KeyPath, str]

_MOVES_IN_A_SHORT_GAME = 40


def _outside_hours(tree: Any) -> Iterator[Fault]:
    house = hours_of(tree)
    hours = f"{values.clock_text(house.opens)} to {values.clock_text(house.closes)}"
    shifts, rates = look_up(tree, "staff.shifts"), look_up(tree, "arrivals.per_hour")
    for index, shift in enumerate(shifts if isinstance(shifts, list) else []):
        with contextlib.suppress(ValueError):
            periods = Shift.model_validate(given(shift, "from", "to")).periods(house)
            if not all(start < end <= house.minutes_open for start, end in periods):
                cure = f"make it start before it ends, within {hours}"
                yield ("staff", "shifts", str(index)), f"lies outside opening hours; {cure}"
    for time in rates if isinstance(rates, dict) else []:
        with contextlib.suppress(ValueError):
            if not house.is_within_hours(values.clock(time)):
                cure = f"use a time within {hours}"
                yield ("arrivals", "per_hour", str(time)), f"lies outside opening hours; {cure}"


def _mixed_shares(tree: Any) -> Iterator[Fault]:
    types = look_up(tree, "gamblers")
    shares = [look_up(kind, "share") for kind in types.values()] if isinstance(types, dict) else []
    plain = [values.weight(share) for share in shares if share and not values.is_percent(share)]
    if any(map(values.is_percent, shares)) and plain and 0 < sum(plain) < 1:
        yield ("gamblers",), "mixes percentages with fractions; write every share the same way"


def conflicts(tree: Any) -> list[Fault]:
    """Found in the raw tree, so that they are reported along with mistakes elsewhere."""
    faults: list[Fault] = []
    if len(given(look_up(tree, "staff"), "croupiers", "shifts")) == 2:
        faults.append((("staff", "shifts"), "cannot be given with staff.croupiers; keep one"))
    for check in (_outside_hours, _mixed_shares):
        with contextlib.suppress(ValueError):  # The model reports a value that cannot be read.
            faults += check(tree)
    return faults


def decks_a_night(settings: Settings) -> float:
    """Generously, the lesser of what the crowd would buy and what the croupiers could deal."""
    if not settings.arrivals_a_night or not settings.rostered_minutes:
        return 0.0
    pace = settings.pace
    seconds = pace.shuffle_seconds.mean + _MOVES_IN_A_SHORT_GAME * pace.move_seconds.mean
    decks_a_minute = 60 / seconds if seconds else math.inf
    wanted = 0.0
    for kind in settings.gamblers.values():
        most = getattr(kind.quit, "max_decks", None) or math.inf
        if kind.share:
            all_night = settings.house.minutes_open * decks_a_minute
            wanted += settings.share_of(kind) * min(most, all_night)
    return min(settings.arrivals_a_night * wanted, settings.rostered_minutes * decks_a_minute)


def most_nights(settings: Settings) -> int:
    """How many nights of this scenario one command may simulate."""
    work = max(decks_a_night(settings), settings.arrivals_a_night, 1)
    return min(limits.TOTAL_NIGHTS, int(limits.TOTAL_DECKS / work))


def oversize(settings: Settings) -> list[Fault]:
    arrivals, decks = settings.arrivals_a_night, decks_a_night(settings)
    nights = settings.nights * settings.replications
    if arrivals > limits.ARRIVALS_A_NIGHT:
        over = f"over the limit of {limits.ARRIVALS_A_NIGHT:,}; lower the rate"
        return [(("arrivals", "per_hour"), f"gives {arrivals:,.0f} arrivals a night, {over}")]
    if math.isinf(decks):
        cure = "set a pace above 0, or quit.max_decks for every type"
        return [(("pace",), f"makes games take no time, so a night might never end; {cure}")]
    if decks > limits.DECKS_A_NIGHT:
        over = f"over the limit of {limits.DECKS_A_NIGHT:,}; slow it, or set quit.max_decks"
        return [(("pace",), f"allows some {decks:,.0f} decks a night, {over}")]
    if nights > most_nights(settings):
        return [(("replications",), f"gives {too_many(nights, nights * decks)}")]
    return []


def too_many(nights: int, decks: float) -> str:
    return (
        f"{nights:,} nights and up to {decks:,.0f} decks in all, over the limit of "
        f"{limits.TOTAL_NIGHTS:,} nights or {limits.TOTAL_DECKS:,} decks or arrivals; "
        "use fewer replications or nights"
    )
