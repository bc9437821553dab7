"""The `Result` of the Python API."""

import io
import warnings
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cloudpickle
from rich.console import Console

from casino_sim.basics.errors import InputError, InputWarning, suggest
from casino_sim.commands.job import Job
from casino_sim.execution.workers import Workers
from casino_sim.report import terminal
from casino_sim.report.charts.canvas import draw_on
from casino_sim.stats.plain import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """What a study found. The studies return one, and printing it gives the terminal's report.

    Example:
        >>> import casino_sim
        >>> result = casino_sim.odds("greedy", deals=100, jobs=1)
        >>> result.summary["strategies"][0]["deals"], list(result.tables), result.charts
        (100, ['odds', 'return_table'], ['house_edge', 'cards'])
    """

    def __init__(self, job: Job[Any], findings: Any) -> None:
        self._job = job
        self._findings = findings
        self._document, self._summary, _ = job.report(findings)

    @property
    def summary(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self._summary

    @cached_property
    def tables(self) -> dict[str, list[Row]]:
        """The rows of each CSV file, by its name; `pandas.DataFrame` takes them as they are."""
        return {name: list(rows) for name, rows in self._findings.tables().items()}

    @property
    def charts(self) -> list[str]:
        """The names of the charts that `plot` can draw."""
        return list(self._document.charts)

    def plot(self, chart: str, ax: "Axes | None" = None) -> "Axes":
        """Draw the `chart` of that name on `ax`, or in a new pyplot figure. Returns the axes."""
        if chart not in self._document.charts:
            raise InputError(
                f"there is no chart {chart!r}; {suggest(chart, self._document.charts)}"
            )
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(layout="constrained").add_subplot()
        draw_on(ax, self._document.charts[chart].draw)
        return ax

    def save(self, folder: str | PathLike[str]) -> None:
        """Write to `folder` the files that the command writes to `--out`."""
        with self._job.draft(Path(folder)) as draft, Workers(jobs=1) as workers:
            self._job.publish(self._findings, draft, workers)

    def __reduce__(self) -> tuple[Any, ...]:
        """Use cloudpickle, since a scenario may hold a class that has no importable name."""
        return _unpickle, (cloudpickle.dumps((self._job, self._findings)),)

    def __repr__(self) -> str:
        text = io.StringIO()
        terminal.show(self._document, Console(file=text, width=100, force_jupyter=False))
        return text.getvalue().rstrip()


def _unpickle(pickled: bytes) -> Result:
    return Result(*cloudpickle.loads(pickled))


def result_of(job: Job[Any], jobs: int | None, scheduler: str | None) -> Result:
    for warning in job.warnings:
        warnings.warn(warning, InputWarning, stacklevel=3)
    with Workers(jobs, scheduler) as workers:
        return Result(job, job.study(workers, None))
