"""The `Result` of the Python API."""

import io
import pickle
import warnings
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console

from casino_sim.basics.errors import InputError, InputWarning, NotInstalledError, suggest
from casino_sim.commands.job import Job
from casino_sim.execution.workers import Workers
from casino_sim.plugins.objects import Pickler
from casino_sim.report import notebook, terminal
from casino_sim.stats.plain import Row, columns_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Result:
    """What a study found. The studies return one, and printing it gives the terminal's report.

    In Jupyter it displays as its verdict, its headline figures and its main chart.

    Example:
        >>> import casino_sim
        >>> result = casino_sim.odds("greedy", deals=100, jobs=1)
        >>> result.summary["strategies"][0]["deals"], list(result.tables), result.charts
        (100, ['odds', 'return_table'], ['house_edge', 'cards', 'bankroll:greedy'])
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
        """The rows of each CSV file, by its name."""
        return {name: list(rows) for name, rows in self._findings.tables().items()}

    def frame(self, table: str) -> "DataFrame":
        """Return the `table` of that name as a pandas DataFrame, if pandas is installed."""
        if table not in self.tables:
            raise InputError(f"there is no table {table!r}; {suggest(table, self.tables)}")
        try:
            import pandas
        except ImportError as error:
            raise NotInstalledError("a frame needs pandas; run pip install pandas") from error
        frame = pandas.DataFrame(
            self.tables[table], columns=columns_of(self._findings.tables()[table])
        )
        # A figure that could not be computed in any row is still a number.
        return frame.astype(
            {name: float for name in frame if len(frame) and frame[name].isna().all()}
        )

    @property
    def charts(self) -> list[str]:
        """The names of the charts that `plot` can draw."""
        return list(self._document.charts)

    def plot(
        self, chart: str, ax: "Axes | None" = None, *, label: str | None = None, color: Any = None
    ) -> "Axes":
        """Draw a chart. Results that share an axes each get a colour, and a name in its legend.

        Args:
            chart: One of `charts`.
            ax: Where to draw; else in a new pyplot figure.
            label: This result's name in the legend.
            color: Its colour, in any form that matplotlib takes.

        Returns:
            The axes.
        """
        from casino_sim.report.charts.overlay import draw_on

        if chart not in self._document.charts:
            raise InputError(
                f"there is no chart {chart!r}; {suggest(chart, self._document.charts)}"
            )
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(layout="constrained").add_subplot()
        draw_on(ax, self._document.charts[chart].draw, label, color)
        return ax

    def save(self, folder: str | PathLike[str]) -> None:
        """Write to `folder` the files that the command writes to `--out`."""
        draft = self._job.draft(Path(folder))
        with draft, notebook.showing_progress(), Workers(jobs=1) as workers:
            self._job.publish(self._job.ready_for(draft, self._findings, workers), draft, workers)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it as workers get their tasks, since a plug-in may have no importable name."""
        pickled = io.BytesIO()
        Pickler(pickled).dump((self._job, self._findings))
        return _unpickle, (pickled.getvalue(),)

    def __repr__(self) -> str:
        text = io.StringIO()
        # Jupyter sets FORCE_COLOR, which Rich would obey.
        console = Console(file=text, width=100, force_jupyter=False, force_terminal=False)
        terminal.show(self._document, console)
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        return notebook.answer(self._document)


def _unpickle(pickled: bytes) -> Result:
    return Result(*pickle.loads(pickled))


def result_of(job: Job[Any], jobs: int | None, scheduler: str | None) -> Result:
    for warning in job.warnings:
        warnings.warn(warning, InputWarning, stacklevel=3)
    with notebook.showing_progress(), Workers(jobs, scheduler) as workers:
        return Result(job, job.study(workers, None))
