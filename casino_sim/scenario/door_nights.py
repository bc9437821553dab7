"""Which night each row of a door log belongs to.

After midnight, some logs turn the date and others keep the evening's. Dates may also have the day
or the month first. Of these readings, the true one has the fewest nights: any other splits some.
"""

import contextlib
import itertools
from collections.abc import Hashable

from dateutil import parser

from casino_sim.scenario.door_log import DoorLog
from casino_sim.scenario.schema.house import House


def _days(labels: set[str], day_first: bool) -> dict[str, int] | None:
    def day(label: str) -> int:
        if label.isdecimal() and len(label) < 6:  # A count of days, or a spreadsheet's date.
            return int(label)
        has_year_first = label[:4].isdecimal()
        return parser.parse(
            label, dayfirst=day_first and not has_year_first, ignoretz=True
        ).toordinal()

    with contextlib.suppress(ValueError, OverflowError):
        return {label: day(label) for label in labels}
    return None


def nights_of(log: DoorLog, house: House) -> list[Hashable]:
    labels = [entry.label for entry in log.entries]
    is_late = [entry.minute < house.opens for entry in log.entries]
    as_labelled: list[Hashable] = [label.casefold() for label in labels]
    turned: list[list[Hashable]] = [
        [days[label] - late for label, late in zip(labels, is_late, strict=True)]
        for day_first in (False, True)
        if log.has_dates and (days := _days(set(labels), day_first))
    ]
    keeps_the_date = any(
        label == next_label and next_late and not late
        for (label, late), (next_label, next_late) in itertools.pairwise(
            zip(labels, is_late, strict=True)
        )
    )
    readings = [as_labelled, *turned] if keeps_the_date else [*turned, as_labelled]
    return min(readings, key=lambda nights: len(set(nights)))
