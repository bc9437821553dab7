"""What a study shows in the terminal: its progress, and then its report."""

import contextlib
import dataclasses
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from casino_sim.basics.errors import CasinoSimError
from casino_sim.cli import interrupts
from casino_sim.cli.messages import say
from casino_sim.commands.job import Job
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.report import files, terminal
from casino_sim.report.folder import Draft
from casino_sim.report.wording import figures_so_far

_PIPED_WIDTH = 120
_REFRESH_SECONDS = 0.25


def console_for(stream: str) -> Console:
    on_screen = getattr(sys, stream).isatty()
    width = None if on_screen or "COLUMNS" in os.environ else _PIPED_WIDTH
    return Console(
        stderr=stream == "stderr", force_terminal=on_screen, width=width, highlight=False
    )


class Bar(progress.Listener):
    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Starting", total=None, so_far="")
        self._announced = False
        self._next_figures = 0.0
        self.findings: Callable[[], Any] | None = None

    def compiling(self) -> None:
        if not self._announced:
            self._announced = True
            self._bar.console.print("Compiling; this is done once and then cached...")

    def begin(self, label: str, total: int) -> None:
        self._bar.reset(self._task, description=label, total=total)

    def advance(self, steps: int) -> None:
        interrupts.check()
        self._bar.advance(self._task, steps)

    def keep(self, findings: Callable[[], Any]) -> None:
        self.findings = findings

    def offer(self, figures: progress.Figures) -> None:
        if self._bar.live.is_started and time.monotonic() >= self._next_figures:
            self._bar.update(self._task, so_far=figures_so_far(figures()))
            self._next_figures = time.monotonic() + _REFRESH_SECONDS


@contextlib.contextmanager
def showing_progress() -> Iterator[Bar]:
    console = console_for("stderr")
    bar = Progress(
        TextColumn("{task.description}"),
        BarColumn(bar_width=16),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[so_far]}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=1 / _REFRESH_SECONDS,
    )
    shown = console.is_terminal and sys.stdout.isatty()
    listener = Bar(bar)
    with bar if shown else contextlib.nullcontext(), progress.reporting_to(listener):
        yield listener


def _print(report: files.Report, as_json: bool, folder: Path | None = None) -> None:
    try:
        if as_json:
            sys.stdout.writelines(files.json_pieces(report.summary))
        else:
            terminal.show(report.document, console_for("stdout"), folder)
        sys.stdout.flush()
    except OSError as error:
        error.filename = "standard output"
        raise


def _as_partial(report: files.Report) -> files.Report:
    title = f"{report.document.title} (partial: only the work finished before the interruption)"
    document = dataclasses.replace(report.document, title=title)
    return report._replace(document=document, summary=report.summary | {"partial": True})


def deliver(job: Job[Any], workers: Workers, draft: Draft | None, as_json: bool) -> None:
    """Check the output folder, do the work, write the files and print the result."""
    for warning in job.warnings:
        say(f"Warning: {warning}")
    bar = findings = report = None
    try:
        with draft or contextlib.nullcontext(), showing_progress() as bar:
            if draft:
                interrupts.if_forced_out(draft.discard)
            findings = job.study(workers, draft)
            report = job.ready_for(draft, findings, workers) if draft else job.report(findings)
            if draft:
                job.publish(report, draft, workers)
    except interrupts.Interrupted:
        workers.close()
        if bar and bar.findings:
            with contextlib.suppress(OSError):  # After a hang-up there is nowhere to print.
                _print(_as_partial(job.report(bar.findings())), as_json)
        raise
    except (CasinoSimError, OSError):
        if findings is not None:  # The files are lost, but the answer need not be.
            _print(report or job.report(findings), as_json)
        raise
    _print(report, as_json, draft.folder if draft else None)
    if draft and draft.was_set_aside:
        moved = f"The earlier report is now in {draft.aside}"
        print(moved, file=sys.stderr if as_json else sys.stdout, flush=True)
    if draft and not as_json:
        print(f"Report: {draft.folder / files.PAGE}", flush=True)
    elif report.document.lead_chart and not as_json:
        print("For a page with charts, add --out and a folder's name.", flush=True)
