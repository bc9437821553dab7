"""A door log: reading its CSV file, and the hourly arrival rates that fit it."""

import bisect
import contextlib
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy
from dateutil import parser
from numpy.typing import NDArray

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.textfile import read_text
from casino_sim.basics.values import clock_text
from casino_sim.scenario.schema.house import HouseSettings

_HEADINGS = {
    "time": ("time", "hour", "timestamp", "datetime", "arrived", "clock"),
    "count": ("count", "counts", "arrivals", "people", "guests", "visitors", "gamblers"),
    "night": ("night",),
    "date": ("date", "day"),
}
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20
_TIME = re.compile(
    r"(?:(?P<date>.+?)[ T,]+)??(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d)(?:[:.]\d\d(?:[.,]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?(?:z|\+\d\d:?\d\d)?",
    re.IGNORECASE,
)
_UNTIL = re.compile(
    r"(.*?(?::\d\d|[ap]\.?m\.?))\s*(?:-|\u2013|to)\s*\d{1,2}(?::\d\d)? ?(?:[ap]\.?m\.?)?",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    line: int
    label: str  # Its night or date, as written; empty if the log has neither.
    minute: int  # After midnight.
    arrivals: int


class DoorLog(NamedTuple):
    entries: list[Entry]
    is_hourly: bool
    has_dates: bool  # Rather than names for nights.


def _columns(row: list[str]) -> dict[str, int]:
    """Where each thing is, if this row is the header."""
    found: dict[str, int] = {}
    for index, cell in enumerate(row):
        words = re.findall("[a-z]+", cell.lower())
        named = [role for role, names in _HEADINGS.items() if set(names) & set(words)]
        if "count" in named and "hour" in words:  # As in "arrivals per hour".
            named = ["count"]
        if named and len(words) <= 3:
            found.setdefault(named[0], index)
    return found


def _table(text: str, path: Path) -> tuple[dict[str, int], list[tuple[int, list[str]]]]:
    """The columns and the rows below the header, under the separator that finds most columns."""
    lines = text.split("\n")
    headers = [
        (len(columns), number, len(cells), separator, columns)
        for separator in _SEPARATORS
        for number, line in enumerate(lines[:_TITLE_ROWS], 1)
        if "time"
        in (columns := _columns(cells := next(csv.reader([line], delimiter=separator), [])))
    ]
    if not headers:
        cure = "name the columns `time` and, for counts by the hour, `count`"
        raise InputError(f"{path}: there is no header with a column of times; {cure}")
    _, number, _, separator, columns = max(headers, key=lambda header: header[:3])
    rows = csv.reader(
        io.StringIO("\n".join(lines[number:])), delimiter=separator, skipinitialspace=True
    )
    return columns, [(number + rows.line_num, [cell.strip() for cell in row]) for row in rows]


def _moment(text: str, is_hourly: bool) -> tuple[str, int]:
    """Any date written with the time, and the minutes after midnight."""
    if re.fullmatch(r"\d*[.,]\d{3,}", text):  # A spreadsheet's days, with the formatting lost.
        days, minutes = divmod(
            round(float(text.replace(",", ".")) * values.MINUTES_A_DAY), values.MINUTES_A_DAY
        )
        return str(days or ""), minutes
    period = _UNTIL.fullmatch(text)
    word = {"noon": "12pm", "midnight": "12am"}.get(text.lower(), period[1] if period else text)
    match = _TIME.fullmatch(re.sub(r"^([012]\d)([0-5]\d)$", r"\1:\2", word))
    if match and (match["minute"] or match["half"] or (is_hourly and not match["date"])):
        hour = int(match["hour"])
        minute = int(match["minute"] or 0)
        if match["half"] and 1 <= hour <= 12:
            return match["date"] or "", values.clock(f"{hour}:{minute:02}{match['half']}m")
        if not match["half"] and hour < 48 and minute < 60:  # 25:30 is half past one.
            return match["date"] or "", (hour * 60 + minute) % values.MINUTES_A_DAY
    raise ValueError(f"{brief(text)} is not a time of day; write it as 20:15 or 8:15pm")


def _entries(
    columns: dict[str, int], rows: list[tuple[int, list[str]]], path: Path
) -> Iterator[Entry]:
    label = ""
    for line, row in rows:
        cells = {role: row[index] if index < len(row) else "" for role, index in columns.items()}
        first = next((cell for cell in row if cell), "#").lower()
        if first.startswith(("#", "total", "sum", "grand total")) or _columns(row) == columns:
            continue
        try:
            date, minute = _moment(cells["time"], "count" in cells)
            if cells.get("count") == "":
                raise ValueError("the count is empty; write 0, or remove the row")
            count = values.whole(cells.get("count", 1), 0, limits.ARRIVALS_A_NIGHT)
        except ValueError as error:
            raise InputError(f"{path}:{line}: {error}") from None
        # A spreadsheet's merged cells give the date only on a night's first row.
        label = cells.get("night") or cells.get("date") or date or label
        yield Entry(line, label, minute, count)


def read_door_log(path: Path) -> DoorLog:
    try:
        columns, rows = _table(read_text(path, limits.DOOR_LOG_BYTES), path)
    except csv.Error as error:
        raise InputError(f"{path}: this cannot be read as CSV ({error})") from None
    entries = list(_entries(columns, rows, path))
    if not entries:
        raise InputError(f"{path}: there are no rows below the header")
    has_more_columns = any(len([cell for cell in row if cell]) > len(columns) for _, row in rows)
    if (
        "count" not in columns
        and has_more_columns
        and not any(entry.minute % 60 for entry in entries)
    ):
        raise InputError(
            f"{path}: every time is on the hour; if these are counts, name their column `count`"
        )
    return DoorLog(entries, "count" in columns, "night" not in columns)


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


def nights_of(log: DoorLog, house: HouseSettings) -> list[Hashable]:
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


_FAR_MORE_THAN_POISSON = 1.5  # Times its variance,
_UNLIKELY = 0.01  # and with less than this chance of being luck.


@dataclass(frozen=True)
class DoorFit:
    name: str  # Of the file.
    edges: list[int]  # Of the periods, in minutes after the midnight before opening.
    counts: NDArray[np.int64]  # By night and period.
    doubts: list[str]

    @property
    def rates(self) -> NDArray[np.float64]:
        """An hour, in each period. This is the maximum likelihood estimate."""
        rates: NDArray[np.float64] = self.counts.mean(axis=0) * 60 / np.diff(self.edges)
        return rates

    @property
    def per_hour(self) -> dict[str, float]:
        return dict(zip(map(clock_text, self.edges), self.rates.tolist(), strict=False))

    @property
    def warnings(self) -> list[str]:
        seen = self.counts[:, self.counts.any(axis=0)]
        freedom = (len(seen) - 1) * seen.shape[1]
        spread = float(((seen - seen.mean(axis=0)) ** 2 / seen.mean(axis=0)).sum())  # Chi-squared.
        if (
            spread <= _FAR_MORE_THAN_POISSON * freedom
            or scipy.special.chdtrc(freedom, spread) > _UNLIKELY
        ):
            return self.doubts
        return [
            *self.doubts,
            f"The counts in {self.name} vary {spread / freedom:.1f} times as much from night to "
            "night as Poisson arrivals would, so real queues will be worse than these. If some "
            "nights are always busier, give each its own counts under `calendar`.",
        ]


def _minute_of_night(entry: Entry, log: DoorLog, house: HouseSettings) -> int:
    """An hour's count that starts a little before opening belongs to the first period."""
    starts_just_before = log.is_hourly and 0 < house.opens - entry.minute < 60
    minute = house.since_opening(entry.minute)
    return 0 if starts_just_before and minute >= house.minutes_open else minute


def _period_starts(log: DoorLog, minutes: list[int], house: HouseSettings) -> list[int]:
    """The clock's hours or, for counts, the log's own. A count covers an hour at most."""
    if not log.is_hourly:
        return sorted({0, *range(-house.opens % 60, house.minutes_open, 60)})
    starts = sorted(set(minutes))
    ends = [
        start + 60
        for start, after in itertools.pairwise([*starts, house.minutes_open])
        if start + 60 < after
    ]
    return sorted({0, *starts, *ends})


def _doubts(
    log: DoorLog, minutes: list[int], cells: Counter[tuple[object, int]], name: str
) -> list[str]:
    nights, times = ({cell[side] for cell in cells} for side in (0, 1))
    if log.is_hourly and (missing := len(nights) * len(times) - len(cells)):
        return [f"{name} has no row for {missing:,} of its nights' hours; they count as 0."]
    if not log.is_hourly and len(times) > 2 and not any(entry.minute % 60 for entry in log.entries):
        cure = "If the rows are hours, add a `count` column."
        return [f"Every time in {name} is on the hour, and each is taken as one arrival. {cure}"]
    goes_back = any(later < earlier - 60 for earlier, later in itertools.pairwise(minutes))
    if not log.is_hourly and goes_back and not log.entries[-1].label:
        cure = "If it covers several, add a `date` or `night` column."
        return [f"{name} is taken as one night, though its times go back. {cure}"]
    return []


def fit_door_log(path: Path, house: HouseSettings) -> DoorFit:
    whole = read_door_log(path)
    entries = [
        entry
        for entry in whole.entries
        if _minute_of_night(entry, whole, house) < house.minutes_open
    ]
    hours = f"{clock_text(house.opens)} to {clock_text(house.closes)}"
    if not entries:
        raise InputError(
            f"{path}: no time is within the opening hours, {hours}; are they missing am or pm?"
        )
    log = whole._replace(entries=entries)
    minutes = [_minute_of_night(entry, log, house) for entry in entries]
    nights = nights_of(log, house)
    starts = _period_starts(log, minutes, house)
    rows = {night: row for row, night in enumerate(dict.fromkeys(nights))}
    counts = np.zeros((len(rows), len(starts)), np.int64)
    cells = Counter[tuple[object, int]]()
    for entry, night, minute in zip(entries, nights, minutes, strict=True):
        cells[night, entry.minute] += 1
        if log.is_hourly and cells[night, entry.minute] > 1:
            cure = "give each night its own `date` or `night`"
            raise InputError(
                f"{path}:{entry.line}: {clock_text(entry.minute)} is counted twice; {cure}"
            )
        counts[rows[night], bisect.bisect(starts, minute) - 1] += entry.arrivals
    doubts = _doubts(log, minutes, cells, path.name)
    if outside := sum(entry.arrivals for entry in whole.entries) - int(counts.sum()):
        doubts.append(
            f"{outside:,} of the arrivals in {path.name} were left out: they are outside "
            f"the opening hours, {hours}."
        )
    edges = [house.opens + minute for minute in (*starts, house.minutes_open)]
    return DoorFit(path.name, edges, counts, doubts)
