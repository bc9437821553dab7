"""A Document as files: JSON, CSV, PNG and a page that holds them all."""

import base64
import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

import casino_sim
from casino_sim.report.document import Document, Row
from casino_sim.report.folder import Draft

PAGE = "report.html"
_TABLES_AND_CHARTS = {
    "run": "nights.csv gamblers.csv house_edge.png house_profit.png house_bankroll.png "
    "gambler_bankroll.png staffing.png",
    "odds": "odds.csv return_table.csv edge_by_strategy.png cards_placed.png",
    "replay": "games.csv",
    "solve": "solve.csv solved_cards.png",
    "sweep": "sweep.csv sweep.png",
    "compare": "compare.csv compare.png",
    "price": "price.csv price.png",
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def summary_name(command: str) -> str:
    return "summary.json" if command == "run" else f"{command}.json"


def file_names(command: str) -> list[str]:
    """What a command writes, known beforehand so that a clash is found before the work."""
    return [PAGE, summary_name(command), *_TABLES_AND_CHARTS[command].split()]


def json_text(summary: dict[str, Any]) -> str:
    return json.dumps(summary, indent=2, allow_nan=False) + "\n"


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def csv_bytes(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _with_header(rows: Iterable[Row]) -> Iterable[Sequence[Any]]:
    header: list[str] = []
    for row in rows:
        if not header:
            header = list(row)
            yield header
        yield [row.get(column) for column in header]


def _page(document: Document, images: dict[str, bytes]) -> bytes:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("casino_sim.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    encoded = {name: base64.b64encode(image).decode() for name, image in images.items()}
    page = templates.get_template("page.html")
    return page.render(document=document, images=encoded, version=casino_sim.__version__).encode()


def publish(document: Document, draft: Draft) -> None:
    from casino_sim.report.charts.canvas import png

    draft.append(summary_name(document.command), json_text(document.summary).encode())
    for name, rows in document.data.items():
        draft.append(f"{name}.csv", csv_bytes(_with_header(rows())))
    for name, content in document.attachments.items():
        draft.append(name, content)
    images = {figure.name: png(figure, document.basis) for figure in document.figures}
    for name, image in images.items():
        draft.append(f"{name}.png", image)
    draft.append(PAGE, _page(document, images))
    draft.commit()
