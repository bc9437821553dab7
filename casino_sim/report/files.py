"""A Document as files: JSON, CSV, PNG and a page that holds them all."""

import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.report import html
from casino_sim.report.charts.canvas import Panel
from casino_sim.report.csv_text import csv_bytes
from casino_sim.report.document import Document, Row
from casino_sim.report.folder import Draft

PAGE = "report.html"
_TABLES_AND_CHARTS = {
    "run": "nights.csv gamblers.csv hours.csv house_edge.png house_profit.png "
    "house_bankroll.png gambler_bankroll.png staffing.png waits.png",
    "odds": "odds.csv return_table.csv edge_by_strategy.png cards_placed.png",
    "replay": "games.csv",
    "solve": "solve.csv solved_cards.png",
    "sweep": "sweep.csv sweep.png",
    "compare": "compare.csv compare.png",
    "price": "price.csv price.png",
    "optimise": "optimise.csv optimise.png",
    "sensitivity": "sensitivity.csv sensitivity.png",
}
_PIECES_AT_ONCE = 10_000

Item = TypeVar("Item")


def summary_name(command: str) -> str:
    return "summary.json" if command == "run" else f"{command}.json"


def file_names(command: str) -> list[str]:
    """What a command writes, known beforehand so that a clash is found before the work."""
    return [PAGE, summary_name(command), *_TABLES_AND_CHARTS[command].split()]


def _in_batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(itertools.islice(waiting, _PIECES_AT_ONCE)):
        yield batch


def json_pieces(summary: dict[str, Any]) -> Iterator[str]:
    """In pieces, since the whole of a long list of games would take gigabytes to put together."""
    pieces = json.JSONEncoder(indent=2, allow_nan=False).iterencode(summary)
    yield from map("".join, _in_batches(pieces))
    yield "\n"


def _with_header(rows: Iterable[Row]) -> Iterable[Sequence[Any]]:
    header: list[str] = []
    for row in rows:
        if not header:
            header = list(row)
            yield header
        yield [row.get(column) for column in header]


def publish(document: Document, draft: Draft, workers: Workers) -> None:
    contents = html.contents_of(document, workers)
    for piece in json_pieces(document.summary):
        draft.append(summary_name(document.command), piece.encode())
    for name, rows in document.data.items():
        draft.append(f"{name}.csv", b"")
        for batch in _in_batches(_with_header(rows())):
            draft.append(f"{name}.csv", csv_bytes(batch))
    for name, content in document.attachments.items():
        draft.append(name, content)
    panels: dict[str, Panel] = {}
    for drawn in html.pictures_of(document, workers):
        panels |= drawn.panels
        draft.append(f"{drawn.name}.png", drawn.png)
        progress.advance()
    for pieces in _in_batches(html.page(document, panels, contents)):
        draft.append(PAGE, "".join(pieces).encode())
    draft.commit()
