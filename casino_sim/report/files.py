"""A Document as files: JSON, CSV, PNG, and one page that holds its own pictures and scripts."""

import base64
import functools
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from casino_sim.basics.constants import VERSION
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.parlour.records import RECORDERS
from casino_sim.report.charts.canvas import Drawn, render
from casino_sim.report.csv_text import csv_bytes
from casino_sim.report.document import Document
from casino_sim.report.folder import Draft
from casino_sim.stats.plain import Row, columns_of
from casino_sim.studies.evaluate import Records

if TYPE_CHECKING:
    from jinja2 import Template

PAGE = "report.html"
_PIECES_AT_ONCE = 10_000

Item = TypeVar("Item")


class Report(NamedTuple):
    document: Document
    summary: dict[str, Any]  # Its JSON.
    tables: Callable[[], Mapping[str, Iterable[Row]]]  # The rows of each CSV file, made afresh.


def summary_name(command: str) -> str:
    return "summary.json" if command == "run" else f"{command}.json"


def _in_batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(itertools.islice(waiting, _PIECES_AT_ONCE)):
        yield batch


def json_pieces(summary: dict[str, Any]) -> Iterator[str]:
    """Yield the JSON in pieces, since a long list of games would take gigabytes to join."""
    pieces = json.JSONEncoder(indent=2, allow_nan=False).iterencode(summary)
    yield from map("".join, _in_batches(pieces))
    yield "\n"


def _with_header(rows: Iterable[Row]) -> Iterable[Sequence[Any]]:
    if header := columns_of(rows):
        yield header
    for row in rows:
        if not header:
            header = list(row)
            yield header
        yield [row.get(column) for column in header]


def streamed_records(tables: Sequence[str], draft: Draft) -> Records:
    """Write these tables' rows as they come, so that no run has to hold them."""
    for table in tables:
        draft.append(f"{table}.csv", csv_bytes([RECORDERS[table].columns.split()]))
    return Records(tables, csv_bytes, lambda table, batch: draft.append(f"{table}.csv", batch))


def write(command: str, report: Report, draft: Draft, workers: Workers) -> None:
    document = report.document
    for piece in json_pieces(report.summary):
        draft.append(summary_name(command), piece.encode())
    for name, rows in report.tables().items():
        for batch in _in_batches(_with_header(rows)):
            draft.append(f"{name}.csv", csv_bytes(batch))
    for name, content in document.attachments.items():
        draft.append(name, content)
    pictures = draw_pictures(document, workers)
    for drawn in pictures:
        draft.append(f"{drawn.name}.png", drawn.png)
    for pieces in _in_batches(page(document, pictures, draft.names)):
        draft.append(PAGE, "".join(pieces).encode())


TEMPLATES = Path(__file__).parent / "templates"
_ROWS_UNFOLDED = 25


def figure_and_interval(text: str) -> tuple[str, str, str]:
    """Split a figure from its interval, which can then be set smaller or on its own line.

    In "21.9 ± 0.4%" the unit follows the interval. The figure may then need it, so it comes third.
    """
    parts = re.fullmatch(r"(.*?\d.*?)( ± [\d.,]+(%| \w+)?.*| \(.*\))", text)
    return (parts[1], parts[2], parts[3] or "") if parts else (text, "", "")


def _with_spans_whole(text: str) -> Any:
    """Keep each span of time, such as 20:20-20:40, from breaking at its hyphen."""
    from markupsafe import Markup, escape

    span = r"\d\d:\d\d-\d\d:\d\d"
    return Markup(re.sub(span, r'<span class="whole">\g<0></span>', str(escape(text))))


def _joined_modules(*names: str) -> str:
    """Join JavaScript modules into one, since a page that is a single file cannot import."""
    texts = ((TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    return "\n".join(re.sub(r"(?m)^import .*\n", "", text) for text in texts)


def draw_pictures(document: Document, workers: Workers) -> list[Drawn]:
    largest_first = sorted(document.pictures, key=lambda picture: -len(picture.charts))
    progress.begin("Charts", len(largest_first))
    pictures = []
    for drawn in workers.map_nearby(
        functools.partial(render, footnote=document.basis, on_page=document.charts_on_page),
        largest_first,
    ):
        pictures.append(drawn)
        template("page.html")  # It is compiled now, while the workers draw the rest.
        progress.advance()
    return pictures


@functools.cache
def template(name: str) -> "Template":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["base64"] = lambda data: base64.b64encode(data).decode()
    templates.filters["spans_whole"] = _with_spans_whole
    templates.filters["figure_and_interval"] = figure_and_interval
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals["modules"] = _joined_modules
    return templates.get_template(name)


def page(document: Document, pictures: list[Drawn], beside: Iterable[str]) -> Iterator[str]:
    """Render the report's page. `beside` names the other files in its folder."""
    return template("page.html").generate(
        document=document,
        panels={name: panel for drawn in pictures for name, panel in drawn.panels.items()},
        files=sorted(name for name in beside if not name.startswith(".")),
        version=VERSION,
        rows_unfolded=_ROWS_UNFOLDED,
    )
