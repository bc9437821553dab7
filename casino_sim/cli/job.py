"""What every study does around its work: read the scenario, show progress, deliver the report."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

from casino_sim.execution import progress
from casino_sim.report import files, terminal
from casino_sim.report.document import Document
from casino_sim.report.folder import Draft
from casino_sim.scenario.overrides import parse_setting
from casino_sim.scenario.source import Source

_PIPED_WIDTH = 120


def console_for(stream: str) -> Console:
    on_screen = getattr(sys, stream).isatty()
    width = None if on_screen or "COLUMNS" in os.environ else _PIPED_WIDTH
    return Console(
        stderr=stream == "stderr", force_terminal=on_screen, width=width, highlight=False
    )


def read_source(
    path: Path | None,
    changes: list[str] | None,
    rules: str | None = None,
    seed: int | None = None,
    replications: int | None = None,
) -> Source:
    source = Source.read(path) if path else Source.default()
    for key, value in {"rules": rules, "seed": seed, "replications": replications}.items():
        if value is not None:
            source = source.with_changes([(key, value)], "--")
    return source.with_changes(map(parse_setting, changes or []))


class _Bar(progress.Listener):
    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Starting", total=None)
        self._announced = False

    def compiling(self) -> None:
        if not self._announced:
            self._announced = True
            self._bar.console.print("Compiling; this is done once and then cached...")

    def begin(self, label: str, total: int) -> None:
        self._bar.reset(self._task, description=label, total=total)

    def advance(self, steps: int) -> None:
        self._bar.advance(self._task, steps)


@contextlib.contextmanager
def _showing_progress() -> Iterator[None]:
    console = console_for("stderr")
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    bar = Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    shown = console.is_terminal and sys.stdout.isatty()
    with bar if shown else contextlib.nullcontext(), progress.reporting_to(_Bar(bar)):
        yield


def deliver(
    command: str,
    work: Callable[[Draft | None], Document],
    out: Path | None,
    as_json: bool,
    extra_names: Sequence[str] = (),
    known_files: Mapping[str, bytes] = {},
) -> None:
    """Check the output folder, do the work, write the files and print the result."""
    names = [*files.file_names(command), *extra_names]
    draft = Draft(out, command, names, known_files) if out else None
    with draft or contextlib.nullcontext(), _showing_progress():
        document = work(draft)
        if draft:
            progress.begin("Charts", 1)
            files.publish(document, draft)
    if as_json:
        sys.stdout.write(files.json_text(document.summary))
    else:
        terminal.show(document, console_for("stdout"))
        if out:
            print(f"Report: {out / files.PAGE}")
    sys.stdout.flush()
