"""A Document, and the progress towards it, as Jupyter shows them."""

import contextlib
import html
import sys
import time
from collections.abc import Iterator
from typing import Any

from casino_sim.basics.constants import NO_FORMULAS
from casino_sim.execution import progress
from casino_sim.report.charts.canvas import render
from casino_sim.report.document import Document, Picture
from casino_sim.report.files import template
from casino_sim.report.wording import figures_so_far

_QUIET_SECONDS = 0.5  # Work that is shorter shows nothing.
_REFRESH_SECONDS = 0.25


def answer(document: Document) -> str:
    """Make the HTML of a page's first screen: its verdict, its headlines and its main chart."""
    shown: dict[str, Any] = {"panel": None}
    if name := document.lead_chart or next(iter(document.charts), None):
        chart = document.charts[name]
        drawn = render(Picture(name, {name: chart}), document.basis, [name])
        shown = {"panel": drawn.panels[name], "caption": chart.caption}
    return template("notebook.html").render(document=document, no_formulas=NO_FORMULAS, **shown)


class _Bar(progress.Listener):
    """A plain HTML bar under the cell, which needs no widgets."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._handle: Any = None
        self._next_refresh = time.monotonic() + _QUIET_SECONDS
        self._stage = "Starting"
        self._total = 0
        self._done = 0
        self._figures: progress.Figures | None = None

    def compiling(self) -> None:
        self._show("Compiling; this is done once and then cached")

    def begin(self, label: str, total: int) -> None:
        self._stage, self._total, self._done = label, total, 0
        self._figures = None
        self.advance(0)

    def offer(self, figures: progress.Figures) -> None:
        self._figures = figures

    def advance(self, steps: int) -> None:
        self._done += steps
        if time.monotonic() >= self._next_refresh:
            count = f": {self._done:,} of {self._total:,}" if self._total else ""
            so_far = f". So far, {figures_so_far(self._figures())}" if self._figures else ""
            self._show(self._stage + count + so_far)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)

    def _show(self, text: str) -> None:
        level = f' value="{self._done}" max="{self._total}"' if self._done else ""
        bar = f'<div class="{NO_FORMULAS}"><progress{level}></progress> {html.escape(text)}</div>'
        output = {"text/html": bar, "text/plain": text}
        if self._handle:
            self._handle.update(output, raw=True)
        else:
            self._handle = self._display(output, raw=True, display_id=True)
        self._next_refresh = time.monotonic() + _REFRESH_SECONDS


@contextlib.contextmanager
def showing_progress() -> Iterator[None]:
    """Show a bar while the work lasts, if this process is a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    if not ipython or not hasattr(ipython.get_ipython(), "kernel"):
        yield
        return
    bar = _Bar(ipython.display.display)
    try:
        with progress.reporting_to(bar):
            yield
    finally:
        bar.clear()
