"""Rows as CSV. Workers use it too, so it imports little."""

import csv
import functools
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

# Much of Europe splits rows at `;`, and pasted text splits at tabs. Our quotes then lie inside a
# cell and protect nothing, so a cell may begin after either, or after a line break.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@])|^(?=[\t\r])')


@functools.lru_cache(maxsize=1024)  # A ledger repeats a few names.
def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", cell)


def csv_bytes(rows: Iterable[Sequence[Any]]) -> bytes:
    """Write rows as CSV. Text that a spreadsheet would run as a formula gets a quote first."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()
