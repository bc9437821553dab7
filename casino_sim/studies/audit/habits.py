"""What a ledger shows of a crowd's habits, measured alike for real and for simulated decks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from casino_sim.basics.values import MINUTES_A_DAY, WEEKDAYS
from casino_sim.scenario.schema.calendar import USUAL
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Counts, Floats
from casino_sim.studies.audit.decks import Decks

Entry = str | int  # A key of the calendar, or USUAL.


@dataclass(frozen=True)
class TypeHabits:
    share_of_decks: float
    people: float
    minutes: float | None  # The minutes that a deck takes.
    survival: Floats  # The share of visits with more than 0 decks, more than 1, and so on.


@dataclass(frozen=True)
class Habits:
    decks_a_night: dict[Entry, float]
    by_hour: Floats  # Visits begun on an average night. With no names, decks.
    types: list[TypeHabits]


def _entries(nights: Counts, settings: Settings) -> Counter[Entry]:
    """Count these nights by the entry of the calendar that sets their arrivals."""
    first = WEEKDAYS.index(settings.first_night)
    counts = Counter[Entry]()
    for night, times in zip(
        *(x.tolist() for x in np.unique(nights, return_counts=True)), strict=True
    ):
        key = night if night in settings.calendar else WEEKDAYS[(first + night - 1) % 7]
        changes = settings.calendar.get(key)
        counts[key if changes and changes.arrivals.model_fields_set else USUAL] += times
    return counts


def _of_type(decks: Decks, weights: Floats, minutes: Floats) -> TypeHabits:
    is_timed = ~np.isnan(minutes)
    timed = weights[is_timed].sum()
    reached = np.bincount(decks.visits.place, weights)
    return TypeHabits(
        float(weights.mean()),
        float(weights[decks.begins_person].sum()),
        float(weights[is_timed] @ minutes[is_timed] / timed) if timed else None,
        reached / max(reached[0], 1e-300),
    )


def habits_of(
    every: Decks, typed: Decks, weights: Callable[[int], Floats], settings: Settings, by_visit: bool
) -> Habits:
    """Measure a crowd's habits.

    `weights` takes a type's index, and returns the chance that each `typed` deck was that type's.
    """
    nights = _entries(every.sold_nights(), settings)
    sold = _entries(every["night"], settings)
    starts = typed["start"][typed.visits.place == 0] if by_visit else typed["start"]
    edges = np.subtract(settings.house.hour_edges, settings.house.opens)
    minutes = typed.minutes
    return Habits(
        {entry: sold[entry] / nights[entry] for entry in nights},
        np.histogram(starts % MINUTES_A_DAY, edges)[0] / nights.total(),
        [_of_type(typed, weights(place), minutes) for place in range(len(settings.gamblers))],
    )
