"""What every study does around its work: read the scenario, and deliver the report."""

import contextlib
import dataclasses
import sys
from pathlib import Path

from casino_sim.cli import interrupts
from casino_sim.cli.bar import console_for, showing_progress
from casino_sim.cli.messages import say
from casino_sim.commands.job import Job
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.report import files, terminal
from casino_sim.report.document import Document
from casino_sim.report.folder import Draft
from casino_sim.scenario.loading.overrides import parse_setting
from casino_sim.scenario.loading.source import Source


def read_source(
    path: Path | None,
    changes: list[str] | None,
    rules: str | None = None,
    seed: str | None = None,
    replications: str | None = None,
) -> Source:
    source = Source.read(path) if path else Source.default()
    for key, value in {"rules": rules, "seed": seed, "replications": replications}.items():
        if value is not None:
            source = source.with_changes([(key, value)], "--")
    return source.with_changes(map(parse_setting, changes or []))


def _print(document: Document, as_json: bool) -> None:
    if as_json:
        sys.stdout.writelines(files.json_pieces(document.summary))
    else:
        terminal.show(document, console_for("stdout"))
    sys.stdout.flush()


def _as_partial(document: Document) -> Document:
    return dataclasses.replace(
        document,
        title=f"{document.title} (partial: only the seasons finished before the interruption)",
        summary=document.summary | {"partial": True},
    )


def deliver(job: Job, workers: Workers, out: Path | None, as_json: bool) -> None:
    """Check the output folder, do the work, write the files and print the result."""
    for warning in dict.fromkeys(job.warnings):
        say(f"Warning: {warning}")
    names = [*files.file_names(job.command), *job.extra_names]
    draft = Draft(out, job.command, names, job.known_files) if out else None
    bar = None
    try:
        with draft or contextlib.nullcontext(), showing_progress() as bar:
            if draft:
                interrupts.if_forced_out(draft.discard)
            document = job.report(job.study(workers, draft))
            if draft:
                progress.begin("Charts", len(document.pictures))
                files.publish(document, draft, workers)
    except interrupts.Interrupted:
        workers.close()
        if bar and bar.findings:
            with contextlib.suppress(OSError):  # After a hang-up there is nowhere to print.
                _print(_as_partial(job.report(bar.findings())), as_json)
        raise
    _print(document, as_json)
    if out and not as_json:
        print(f"Report: {out / files.PAGE}", flush=True)
