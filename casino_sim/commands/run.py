"""`run`."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from casino_sim.basics import limits
from casino_sim.commands import Job
from casino_sim.commands.arguments import optional_whole
from casino_sim.execution.workers import Workers
from casino_sim.parlour.records import RECORDERS, Values
from casino_sim.report.csv_text import csv_bytes
from casino_sim.report.folder import Draft
from casino_sim.report.pages import run as page
from casino_sim.report.pages.run_pictures import optional_files
from casino_sim.report.stored_run import BOOKS, since_the_run_in
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.loading.writing import SCENARIO, scenario_files
from casino_sim.studies.evaluate import Records
from casino_sim.studies.run import Run, Target, run_seasons, run_to_precision, with_traces


def _streamed(tables: Sequence[str], draft: Draft) -> Records:
    """Written as they come, so that no run has to hold its records."""
    for table in tables:
        draft.append(f"{table}.csv", csv_bytes([RECORDERS[table].columns.split()]))
    return Records(tables, csv_bytes, lambda table, batch: draft.append(f"{table}.csv", batch))


def run(
    source: Source,
    *,
    ledger: bool,
    visits: bool,
    events: bool,
    precision: Any,
    max_replications: Any,
    min_replications: Any = None,
) -> Job:
    settings = source.validate()
    tables = list(itertools.compress(RECORDERS, (ledger, visits, events)))
    cap = optional_whole("max_replications", max_replications, 1, limits.REPLICATIONS)
    least = optional_whole("replications", min_replications, 1, limits.REPLICATIONS)
    target = None if precision is None else Target.read(precision, least, cap)
    warnings = source.warnings + (
        ["A cap on replications does nothing without a precision; it was ignored."]
        if cap and not target
        else []
    )
    door_logs = list(source.door_logs.values())
    held: dict[str, list[Values]] = {}

    def study(workers: Workers, draft: Draft | None) -> Run:
        in_memory = Records(
            tables, keep=lambda table, rows: held.setdefault(table, []).extend(rows)
        )
        records = _streamed(tables, draft) if draft else in_memory
        if target:
            run = run_to_precision(settings, target, workers, records)
        else:
            run = Run(run_seasons(settings, workers, records))
        since = since_the_run_in(draft.folder, run.results) if draft else None
        return replace(run, since_last_run=since)

    names = [f"{table}.csv" for table in tables] + optional_files(settings, door_logs)
    known = scenario_files(settings)
    if target:  # The saved scenario will have as many replications as it took.
        del known[SCENARIO]
    report = functools.partial(page.document, door_logs=door_logs, records=held)
    return Job(
        "run",
        study,
        report,
        warnings,
        [*names, SCENARIO, BOOKS],
        known,
        with_traces,
        source.door_logs,
        source.files,
    )
