"""What a study gives back to a script or a notebook."""

import io
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cloudpickle
from rich.console import Console

from casino_sim.basics.errors import InputError, suggest
from casino_sim.execution.workers import Workers
from casino_sim.report import files, terminal
from casino_sim.report.charts.canvas import draw_on
from casino_sim.report.document import Document, Row
from casino_sim.report.folder import Draft

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """What a study found. Printing it gives the terminal's report."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._charts = document.charts

    @property
    def summary(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self._document.summary

    @cached_property
    def tables(self) -> dict[str, list[Row]]:
        """The rows of each CSV file, by its name; `pandas.DataFrame` takes them as they are."""
        return {name: list(rows()) for name, rows in self._document.data.items()}

    @property
    def charts(self) -> list[str]:
        return list(self._charts)

    def plot(self, chart: str, ax: "Axes | None" = None) -> "Axes":
        """Draw one of `charts` on the given axes, or in a new pyplot figure."""
        if chart not in self._charts:
            raise InputError(f"there is no chart {chart!r}; {suggest(chart, self._charts)}")
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(layout="constrained").add_subplot()
        draw_on(ax, self._charts[chart].draw)
        return ax

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the files that the command writes to `--out`."""
        with Draft(Path(folder), self._document.command, []) as draft, Workers(jobs=1) as workers:
            files.publish(self._document, draft, workers)

    def __reduce__(self) -> tuple[Any, ...]:
        """Through cloudpickle, since a scenario may hold a class that has no importable name."""
        return _unpickle, (cloudpickle.dumps(self._document),)

    def __repr__(self) -> str:
        text = io.StringIO()
        terminal.show(self._document, Console(file=text, width=100, force_jupyter=False))
        return text.getvalue().rstrip()


def _unpickle(document: bytes) -> Result:
    return Result(cloudpickle.loads(document))
