"""Where in a night a time of day falls, and whether a log's rows are in order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from casino_sim.basics.values import MINUTES_A_DAY
from casino_sim.scenario.schema.house import HouseSettings

_STRAGGLERS = 120  # Minutes after closing in which a row is still of the night that has ended.


class Place(NamedTuple):
    """The place in a night at which a row falls."""

    minute: int  # After opening; negative before it.
    length: int
    days_late: int  # 1 if the date has turned since the night began.
    is_open: bool


def place_of(start: int, length: int, hours: HouseSettings) -> Place:
    minute = hours.since_opening(start)
    if (after_closing := minute - hours.minutes_open) >= 0:
        reaches_opening = minute + length > MINUTES_A_DAY
        if reaches_opening or after_closing >= min(_STRAGGLERS, MINUTES_A_DAY - minute):
            minute -= MINUTES_A_DAY
    is_open = minute < hours.minutes_open and (minute >= 0 or minute + length > 0)
    return Place(minute, length, (hours.opens + minute - start) // MINUTES_A_DAY, is_open)


def disorder(nights: ArrayLike, minutes: ArrayLike) -> int:
    """Count the rows that go against the log's flow, whether that is forwards or backwards."""
    between_nights = np.diff(nights)
    steps = np.where(between_nights, between_nights, np.diff(minutes))
    back, forward = int((steps < 0).sum()), int((steps > 0).sum())
    return back if len(steps) < 2 else min(back, forward)
