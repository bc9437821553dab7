"""Reading a door log: a CSV file of arrivals, one a row or counted by the hour."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.textfile import read_text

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
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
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
