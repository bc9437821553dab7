"""Comparing a run with those before it, and what its folder keeps to that end.

Besides its own books, a folder keeps those of the run before and of the first run, and the list of
all its runs. So a tweak reads no earlier report, however many there are, and the user may delete
them.
"""

import contextlib
import dataclasses
import json
from pathlib import Path
from typing import Any, NamedTuple

from casino_sim.report.changes import changes_between, in_brief
from casino_sim.report.earlier import earlier_reports, named, next_place, shelf_of
from casino_sim.report.folder import Draft
from casino_sim.report.manifest import Manifest
from casino_sim.report.stored_run import BOOKS, StoredRun, books_of, read_books
from casino_sim.scenario.loading.writing import SCENARIO
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import PROFIT
from casino_sim.stats.plain import plain
from casino_sim.studies.compare import on_shared_seasons, since
from casino_sim.studies.history import FIGURES, History, PastRun
from casino_sim.studies.run import Run

HISTORY = "history.csv"
_BOOKS_BEFORE = ".casino-sim-before.npz"
_FIRST_BOOKS = ".casino-sim-first.npz"
_RUNS = ".casino-sim-runs.json"
# These tell of other runs, so they may differ when a run is merely repeated.
ABOUT_OTHER_RUNS = (HISTORY, "history.png", _BOOKS_BEFORE, _FIRST_BOOKS, _RUNS)


class _Series(NamedTuple):
    """A folder's runs so far. It has no `first` until one has books that can be read."""

    runs: list[PastRun]
    first: int = 0
    first_books: bytes = b""


def _estimate(fields: Any) -> Estimate:
    return Estimate(*(fields[end] for end in ("mean", "low", "high"))) if fields else Estimate()


def _followed_by(
    series: _Series, books: bytes | None, run: StoredRun | None, figures: Any, now: Settings
) -> _Series:
    """Add a run, whose `figures` are as its JSON has them."""
    shown = {metric.key: _estimate(figures.get(metric.key)) for metric in FIGURES}
    if not (books and run):
        past = PastRun(shown, "not known, since it kept no books", Estimate())
    elif first := read_books(series.first_books, now):
        edited = [
            key
            for key in first.edited_code | run.edited_code
            if first.edited_code.get(key) != run.edited_code.get(key)
        ]
        changes = in_brief(changes_between(first.results.settings, run.results.settings, edited))
        if series.first > 1:
            changes += f" (from run {series.first})"
        past = PastRun(
            shown, changes, PROFIT.difference(*on_shared_seasons(run.results, first.results))
        )
    else:
        return _Series([*series.runs, PastRun(shown, "", Estimate())], len(series.runs) + 1, books)
    return series._replace(runs=[*series.runs, past])


def _with_last_kept_as(series: _Series, name: str) -> _Series:
    *others, last = series.runs
    return series._replace(runs=[*others, dataclasses.replace(last, kept_as=name)])


def _stored_series(manifest: Manifest) -> _Series | None:
    stored, first_books = manifest.read(_RUNS), manifest.read(_FIRST_BOOKS)
    if not (stored and first_books):
        return None
    first, listed = json.loads(stored)
    runs = [
        PastRun(
            {key: _estimate(figure) for key, figure in run["figures"].items()},
            run["changes"],
            _estimate(run["profit_since_first"]),
            run["kept_as"],
        )
        for run in listed
    ]
    return _Series(runs, first, first_books)


def _gathered_series(folder: Path, now: Settings) -> _Series:
    """List the runs of a folder that has no list, from the reports themselves."""
    series = _Series([])
    for report in [*earlier_reports(folder), folder]:
        with contextlib.suppress(OSError, ValueError):
            if "run" in (manifest := Manifest(report)).by_command:
                books = manifest.read(BOOKS)
                figures = json.loads(manifest.read("summary.json") or "{}")
                series = _followed_by(series, books, read_books(books, now), figures, now)
                series = series if report == folder else _with_last_kept_as(series, report.name)
    return series


def _history(run: Run, books: bytes, draft: Draft) -> History:
    now = run.results.settings
    series = _Series([])
    if "run" in draft.earlier.by_command:
        series = _stored_series(draft.earlier) or _gathered_series(draft.folder, now)
    draft.aside = next_place(draft.folder, (each.kept_as or "" for each in series.runs))
    if books != draft.earlier.read(BOOKS):
        if series.runs:
            series = _with_last_kept_as(series, draft.aside.name)
        figures = {metric.key: plain(run.summary[metric]) for metric in FIGURES}
        series = _followed_by(series, books, StoredRun(run.results, {}), figures, now)
    draft.append(_RUNS, json.dumps([series.first, plain(series.runs)]).encode())
    draft.append(_FIRST_BOOKS, series.first_books)
    on_shelf = {path.name for path in (*earlier_reports(draft.folder), draft.aside)}
    return History(series.runs, series.first, named(draft.folder), shelf_of(draft.folder), on_shelf)


def report_of(scenario: Path) -> Path | None:
    """Return the folder of the run that saved this scenario file, if one did."""
    saved = Manifest(scenario.parent).by_command.get("run", {})
    return scenario.parent if scenario.name == SCENARIO and SCENARIO in saved else None


def looking_back(run: Run, draft: Draft, origin: Path | None) -> Run:
    """Compare a run with the one before and, where earlier reports are kept, list it after them.

    `origin` is the report whose saved scenario it started from. If there is one, that is the run
    before, wherever this one is written.
    """
    books = books_of(run)
    draft.append(BOOKS, books)
    is_from_elsewhere = bool(origin and origin.resolve() != draft.folder.resolve())
    last = Manifest(origin) if origin and is_from_elsewhere else draft.earlier
    before = last.read(BOOKS)
    if before == books and not is_from_elsewhere:  # A repeat says what it said the first time.
        before = last.read(_BOOKS_BEFORE)
    stored = read_books(before, run.results.settings)
    change = stored and since(stored.results, run.results, stored.edited_code)
    if before and change:
        draft.append(_BOOKS_BEFORE, before)
    history = _history(run, books, draft) if draft.keeps_earlier else None
    return dataclasses.replace(
        run, since_last_run=change or None, history=history, is_from_elsewhere=is_from_elsewhere
    )
