"""The progress bar, with the answer so far beside it."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from casino_sim.cli import interrupts
from casino_sim.execution import progress
from casino_sim.report.wording import METRICS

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
            so_far = figures()
            profit, edge = (METRICS[name][1].show(so_far[name]) for name in so_far)
            self._bar.update(self._task, so_far=f"{profit} a night, edge {edge}")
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
