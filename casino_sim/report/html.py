"""A Document as one page, which holds its own pictures, styles and scripts."""

import base64
import functools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from casino_sim.basics.version import VERSION
from casino_sim.execution.workers import Workers
from casino_sim.report.charts.canvas import Drawn, Panel, render
from casino_sim.report.document import Document

TEMPLATES = Path(__file__).parent / "templates"
_ROWS_UNFOLDED = 25


def pictures_of(document: Document, workers: Workers) -> Iterator[Drawn]:
    largest_first = sorted(document.pictures, key=lambda picture: -len(picture.charts))
    return workers.map_nearby(functools.partial(render, footnote=document.basis), largest_first)


def contents_of(document: Document, workers: Workers) -> list[Any]:
    """For each section, what its template is given."""
    return [section.content and section.content(workers) for section in document.sections]


def figure_and_interval(text: str) -> tuple[str, str]:
    """So that the interval can be set smaller, or on a line of its own."""
    parts = re.fullmatch(r"(.*?\d.*?)( ± .*| \(.*\))", text)
    return (parts[1], parts[2]) if parts else (text, "")


def _joined_modules(*names: str) -> str:
    """JavaScript modules as one, since a page that is a single file cannot import."""
    texts = ((TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    return "\n".join(re.sub(r"(?m)^import .*\n", "", text) for text in texts)


def page(document: Document, panels: Mapping[str, Panel], contents: list[Any]) -> Iterator[str]:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["base64"] = lambda data: base64.b64encode(data).decode()
    templates.filters["figure_and_interval"] = figure_and_interval
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals["modules"] = _joined_modules
    return templates.get_template("page.html").generate(
        document=document,
        panels=panels,
        contents=contents,
        version=VERSION,
        rows_unfolded=_ROWS_UNFOLDED,
    )
