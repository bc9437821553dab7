"""The rows of the visits, counted in the worker that made them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.parlour.records import Values, VisitLog

_ROUNDING = 1e-7  # Of the rows' minutes.
_STEPS = 2**16  # A minute. Binary fractions add up alike wherever a season is cut.


class SeatingCounts(NamedTuple):
    """The counts of some nights of one season. Each array's first axis is the kind of night."""

    replication: int
    wanting: NDArray[Any]  # A croupier, by the hour of arrival.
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
    kind = np.take(kind_of_night, np.subtract(columns["night"], 1))
    arrived, seated, left = (
        np.array(columns[f"{name}_minute"], float) for name in ("arrival", "seated", "left")
    )
    played = ~np.isnan(seated)
    wanting = played | (np.array(columns["reason"]) != "no_money")
    in_time = seated - arrived <= within + _ROUNDING

    def by_hour(counted: NDArray[Any]) -> NDArray[Any]:
        return np.histogram2d(kind[counted], arrived[counted], (range(kinds + 1), hour_edges))[0]

    def minutes_until(time: int) -> NDArray[Any]:
        minutes = (np.minimum(left, time) - np.minimum(seated, time))[played]
        return np.bincount(kind[played], np.round(minutes * _STEPS) / _STEPS, kinds)

    table_minutes = np.diff(list(map(minutes_until, period_edges)), axis=0).T
    return SeatingCounts(
        columns["replication"][0], by_hour(wanting), by_hour(in_time), table_minutes
    )
