"""The rows of the visits, counted in the worker that made them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics.values import MINUTES_A_DAY
from casino_sim.parlour.records import Values, VisitLog

CLOSED = -1  # This stands in for the kind of a night on which the house is closed.
_ROUNDING = 1e-7  # The minutes in the rows may be out by this much, from rounding.
# Time is kept in this many steps a minute, which add up exactly wherever a season is cut.
_STEPS = 2**16


class SeatingCounts(NamedTuple):
    """The counts of some nights of one season. Each array's first axis is the kind of night."""

    replication: int
    wanting: NDArray[Any]  # The arrivals who wanted a croupier, by the hour of arrival.
    in_time: NDArray[Any]
    table_minutes: NDArray[Any]  # By period.


def tally(
    rows: list[Values],
    kind_of_night: Sequence[int],
    hour_edges: Sequence[int],
    period_edges: Sequence[int],
    within: float,
) -> SeatingCounts | None:
    if not rows:
        return None
    columns = dict(zip(VisitLog.columns.split(), zip(*rows, strict=True), strict=True))
    kinds = max(kind_of_night) + 1
    night = np.subtract(columns["night"], 1)
    kind = np.take(kind_of_night, night)
    arrived, seated, left = (
        np.array(columns[f"{name}_minute"], float) for name in ("arrival", "seated", "left")
    )
    played = ~np.isnan(seated)
    wanting = played | (np.array(columns["reason"]) != "no_money")
    in_time = seated - arrived <= within + _ROUNDING

    def by_hour(counted: NDArray[Any]) -> NDArray[Any]:
        return np.histogram2d(kind[counted], arrived[counted], (range(kinds + 1), hour_edges))[0]

    def minutes_until(time: int, days_later: int) -> NDArray[Any]:
        """Add up the minutes at tables until this time, on the night that is `days_later`."""
        time += days_later * MINUTES_A_DAY
        later = np.take([*kind_of_night, CLOSED], night + days_later, mode="clip")
        counted = played & (later != CLOSED)
        minutes = (np.minimum(left, time) - np.minimum(seated, time))[counted]
        return np.bincount(later[counted], np.round(minutes * _STEPS) / _STEPS, kinds)

    never_closes = period_edges[-1] == MINUTES_A_DAY
    table_minutes = sum(
        np.diff([minutes_until(edge, days) for edge in period_edges], axis=0).T
        for days in range(1 + never_closes * int(left.max() // MINUTES_A_DAY))
    )
    return SeatingCounts(
        columns["replication"][0], by_hour(wanting), by_hour(in_time), np.asarray(table_minutes)
    )
