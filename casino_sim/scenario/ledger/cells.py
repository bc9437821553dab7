"""A ledger's rows, kept by column. Each different cell is stored once, and read once."""

import itertools
from array import array
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import limits
from casino_sim.basics.textfile import read_text
from casino_sim.scenario.ledger import columns
from casino_sim.scenario.logs import table
from casino_sim.scenario.logs.file import LogFile
from casino_sim.scenario.logs.table import Column, folded

_OTHER_HEADINGS = [{"cards", "paid", "payout"}]


class Cells(NamedTuple):
    column: Column
    texts: list[str]  # The different ones, in the order that they first appear.
    codes: NDArray[np.int32]  # For each row, the place of its text.


class Sheet(NamedTuple):
    log: LogFile
    lines: NDArray[np.int32]  # Of each row, in the file.
    cells: dict[str, Cells]  # By role.
    unused: list[str]  # Headings.
    skipped: Counter[str]  # Rows, by the reason.

    def read(self, role: str, reader: Callable[[str], Any], kind: Any = np.int64) -> NDArray[Any]:
        """Return a column's value for every row. A cell that cannot be read is refused."""
        column, texts, codes = self.cells[role]
        read = 0

        def counting(text: str) -> Any:
            nonlocal read
            value = reader(text)
            read += 1
            return value

        try:
            return np.fromiter(map(counting, texts), kind, len(texts))[codes]
        except ValueError as error:
            line = int(self.lines[np.argmax(codes == read)])
            raise self.log.refusal(f"{column.heading}: {error}", line) from None


def read_sheet(log: LogFile, named: Mapping[str, str]) -> Sheet:
    def is_time(heading: str) -> bool:
        return (
            folded(heading) == folded(named["time"])
            if "time" in named
            else columns.is_time(heading)
        )

    text = read_text(log.path, limits.LEDGER_BYTES)
    if text.count("\n") > limits.LEDGER_ROWS:
        raise log.refusal(f"it is over the limit of {limits.LEDGER_ROWS:,} lines; audit a part")
    header = table.find_header(table.first_rows(text, log), is_time, _OTHER_HEADINGS)
    if not header:
        raise log.refusal(
            "there is no header with a column of times; give it a first row of headings, such as "
            f"time,player,cards,paid, or name the column, as in {columns.cure('time')}"
        )
    rows = table.rows_below(header, text, log)
    first = list(itertools.islice(rows, table.ROWS_SAMPLED - 1))
    every = table.columns_of(header.row, first, log)
    roles = columns.find_roles(every, named, log)
    time = roles["time"].place
    is_strict = every[0] in [roles[role] for role in roles.keys() - {"person", "game"}]
    width = len(header.row.cells)

    lines = array("i")
    kept = [(column.place, dict[str, int](), array("i")) for column in roles.values()]
    skipped = Counter[str]()
    for row in itertools.chain(first, rows):
        reason = table.mark_in(row.cells[0], is_strict)
        if not reason and not row.cell(time)[:1].isdecimal():
            reason = table.reason_to_skip(row, header.row)
        if reason:
            skipped[reason] += 1
            continue
        if row.cell(width):
            cure = f"if a cell has {header.separator!r} in it, put it in quotation marks"
            raise log.refusal(f"the row has more cells than the header; {cure}", row.line)
        lines.append(row.line)
        for place, texts, codes in kept:
            codes.append(texts.setdefault(row.cell(place), len(texts)))
    if not lines:
        raise log.refusal("no row is of a deck")
    cells = {
        role: Cells(column, list(texts), np.array(codes))
        for (role, column), (_, texts, codes) in zip(roles.items(), kept, strict=True)
    }
    unused = [column.heading for column in every if column not in roles.values()]
    return Sheet(log, np.array(lines), cells, unused, skipped)
