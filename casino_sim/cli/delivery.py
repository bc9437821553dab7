"""What every study does around its work: read the scenario, and deliver the report."""

import contextlib
import sys
from pathlib import Path

from casino_sim.cli.bar import console_for, showing_progress
from casino_sim.commands.job import Job
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.report import files, terminal
from casino_sim.report.folder import Draft
from casino_sim.scenario.overrides import parse_setting
from casino_sim.scenario.source import Source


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


def deliver(job: Job, workers: Workers, out: Path | None, as_json: bool) -> None:
    """Check the output folder, do the work, write the files and print the result."""
    names = [*files.file_names(job.command), *job.extra_names]
    draft = Draft(out, job.command, names, job.known_files) if out else None
    with draft or contextlib.nullcontext(), showing_progress():
        document = job.work(workers, draft)
        if draft:
            progress.begin("Charts", len(document.figures))
            files.publish(document, draft, workers)
    if as_json:
        sys.stdout.write(files.json_text(document.summary))
    else:
        terminal.show(document, console_for("stdout"))
        if out:
            print(f"Report: {out / files.PAGE}")
    sys.stdout.flush()
