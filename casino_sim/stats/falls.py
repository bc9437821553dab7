"""How far the house's balance falls below its bankroll in a season. Money is in cents.

That depends on the owner's habit of withdrawing, but not on the bankroll. So one season says which
bankrolls would have survived it, under any habit.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Counts, Floats

Habit = int | None  # The nights from one withdrawal to the next. None is never.

USUAL_HABITS: dict[str, Habit] = {"never": None, "weekly": 7, "nightly": 1}


def habit_in_words(habit: Habit) -> str:
    """Name a habit, as in "withdrawing weekly"."""
    if habit is None:
        return "never withdrawing"
    names = {nights: name for name, nights in USUAL_HABITS.items()}
    return f"withdrawing {names.get(habit, f'every {habit:,} nights')}"


def habits_in_words(points: Iterable[Settings]) -> str:
    """Name the habit that these scenarios share, or say that each has its own."""
    first, *others = {settings.house.withdraw_every_nights for settings in points}
    return "withdrawing as set" if others else habit_in_words(first)


class Nights(NamedTuple):
    """All that ruin needs to know of some nights."""

    dips: NDArray[Any]  # How far the balance went below its opening.
    profits: NDArray[Any]


def deepest_falls(in_order: Iterable[Nights], habit: Habit) -> Floats:
    """Follow many seasons at once. `in_order` gives the first night of each, and so on."""
    deepest: Any = 0.0
    short: Any = 0.0  # How far the balance is below the bankroll.
    for number, night in enumerate(in_order, 1):
        deepest = np.maximum(deepest, short + night.dips)
        short = short - night.profits
        if habit and number % habit == 0:
            short = np.maximum(short, 0)
    return np.asarray(deepest)


def count_above(values: Floats | Counts, levels: Floats | Counts) -> Counts:
    """Count, for each level, the values that are larger."""
    return len(values) - np.searchsorted(np.sort(values), levels, side="right")


def quantile(falls: Floats, shares: Floats | float) -> Floats:
    """Return, for each share, the least fall that so many of the seasons do not pass."""
    return np.asarray(np.quantile(falls, shares, axis=-1, method="inverted_cdf"))
