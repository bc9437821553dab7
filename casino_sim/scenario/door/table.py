"""A door log's table. One that has its hours or days across the columns is refused."""

import itertools
import re
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.textfile import read_text
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.logs import table
from casino_sim.scenario.logs.dates import Moment, is_date, is_weekday, read_moment
from casino_sim.scenario.logs.table import TIME, Column, Row, folded, words_of

COUNT = {"count", "counts", "arrivals", "people", "guests", "visitors", "gamblers"}

_RUN_ACROSS = "run across the columns; write a row for each hour of each night: date,time,count"


class LogTable(NamedTuple):
    columns: list[Column]
    header: Row
    rows: list[Row]
    separator: str


def read_table(reading: Reading) -> LogTable:
    def is_time(heading: str) -> bool:
        is_named = bool(heading) and folded(heading) == folded(reading.request.time or "")
        return is_named or bool(words_of(heading) & TIME and not _hour_in(heading))

    text = read_text(reading.path, limits.DOOR_LOG_BYTES)
    candidates = table.first_rows(text, reading)
    header = table.find_header(candidates, is_time, [COUNT])
    if not (header and header.is_over_times) and any(map(_has_hours_across, candidates.values())):
        raise reading.refusal(f"its hours {_RUN_ACROSS}")
    if not header:
        raise reading.refusal(
            "there is no header with a column of times; give it a first row of headings, such as "
            f"date,time,count, or name the column, as in {reading.cure(time='HEADING')}"
        )
    rows = list(table.rows_below(header, text, reading))
    columns = table.columns_of(header.row, rows, reading)
    days = [column for column in columns if is_date(column.heading) or is_weekday(column.heading)]
    if len(days) > 1 and not reading.request.count:
        raise reading.refusal(f"its days {_RUN_ACROSS}")
    return LogTable(columns, header.row, rows, header.separator)


def _hour_in(heading: str) -> Moment | None:
    """Read a heading that is itself an hour, such as `20:00`, `H20` or `Hour 20`."""
    return read_moment(re.sub(r"(?i)^(h|hr|hour|t|time|at)[ _-]?(?=\d)", "", heading))


def _has_hours_across(rows: list[Row]) -> bool:
    """Whether a row, wider than any title just above it, has hours with whole numbers below."""
    for place, (row, below) in enumerate(itertools.pairwise(rows)):
        cells = zip(row.cells[1:], below.cells[1:], strict=False)
        heads = (_hour_in(head) for head, count in cells if count.isdecimal())
        hours = [moment.minute // 60 for moment in heads if moment]
        is_first = not place or len(rows[place - 1].cells) < len(row.cells)
        if is_first and len(hours) > 1 and (hours[1] - hours[0]) % 24 <= 2:
            return True
    return False
