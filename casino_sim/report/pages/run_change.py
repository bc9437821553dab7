"""The part of a run's report that compares it with earlier runs.

It says which settings were changed, and how the figures moved.
"""

import os
from functools import partial
from pathlib import Path
from urllib.parse import quote

from casino_sim.report.changes import changes_between, some_of
from casino_sim.report.charts import money as charts
from casino_sim.report.document import Chart, Section, Table
from casino_sim.report.files import PAGE
from casino_sim.report.pages.compare import note_on_payouts
from casino_sim.report.wording import capitalised, counted
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import PROFIT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.compare import SinceLastRun
from casino_sim.studies.history import FIGURES, History, PastRun
from casino_sim.studies.run import Run

_CHANGES_NAMED = 6


def _effect(metric: Metric, gap: Estimate) -> list[str]:
    """Give a difference as its direction in words, and then its size."""
    verdict = judge(gap)
    if gap.mean is None:
        return ["not known", ""]
    if gap.low == gap.high == 0:
        return ["no change", ""]
    if verdict.is_clear:
        is_up = verdict is Verdict.BETTER
        size = metric.difference_unit.show(gap if is_up else gap.scaled(-1), 0)
        return ["up" if is_up else "down", size]
    words = "no clear change" if verdict is Verdict.TIE else "one season cannot tell"
    return [words, metric.difference_unit.show(gap, 0)]


def _pairing(since: SinceLastRun, now: Settings) -> str:
    if since.paired_seasons is None:
        return "The runs share no luck, so these differences are not paired."
    if since.before.replications == now.replications:
        return "Both runs had the same luck."
    return f"The differences are from the {counted(since.paired_seasons, 'season')} in both runs."


def _since_the_first(run: Run) -> str:
    """Say what all the tweaks together have done, once there has been more than one.

    A scenario from another report is left out, since this folder's first may be another house.
    """
    history = run.history
    if not history or run.is_from_elsewhere or len(history.runs) < history.first + 2:
        return ""
    first = "the first run" if history.first == 1 else f"run {history.first}"
    latest = history.runs[-1]
    way, size = _effect(PROFIT, latest.profit_since_first)
    effect = f"{way} {size}" if way in ("up", "down") or not size else f"{way}, at {size}"
    return f"Profit per night since {first}: {effect}. What differs from it: {latest.changes}."


def since_last_run(run: Run) -> Section | None:
    if not (since := run.since_last_run):
        return None
    now = run.results.settings
    edited = [key for key in since.differing_settings if key.endswith(".code")]
    changes = [change.sentence for change in changes_between(since.before, now, edited)]
    last = "the report that this scenario is from" if run.is_from_elsewhere else "the last run"
    sentences = [
        f"Since {last}, {some_of(changes or ['a setting was written otherwise'], _CHANGES_NAMED)}.",
        _pairing(since, now),
        *note_on_payouts(since.differing_settings, {"that run": since.before, "this run": now}),
    ]
    rows = [
        [
            metric.worded_for([since.before, now]).heading,
            *_effect(metric, since.difference[metric.key]),
        ]
        for metric in FIGURES
    ]
    table = Table("", ["", "", ""], rows, labels=2, footnote=_since_the_first(run))
    return Section("Since the last run", " ".join(sentences), tables=[table])


def _what_differs(history: History, number: int) -> str:
    changes = history.runs[number - 1].changes
    return capitalised(changes or ("the first run" if number == 1 else "the first with books"))


def _link(history: History, run: PastRun) -> str | None:
    if run.kept_as not in history.on_shelf:
        return None
    page = os.path.relpath(history.folder_of(run) / PAGE, history.folder)
    return quote(Path(page).as_posix())


def history_chart(history: History) -> Chart:
    names = [f"{n}. {_what_differs(history, n)}" for n in range(1, len(history.runs) + 1)]
    profits = [run.figures[PROFIT.key] for run in history.runs]
    return Chart(partial(charts.history, names, profits), "Each run's profit, with its interval.")


def history_section(history: History) -> Section:
    rows = [
        [
            f"Run {number}" if run.kept_as else f"Run {number} (this one)",
            _what_differs(history, number),
            " ".join(_effect(PROFIT, run.profit_since_first)) if number > history.first else "",
            *(metric.unit.show(run.figures[metric.key]) for metric in FIGURES),
        ]
        for number, run in enumerate(history.runs, 1)
    ]
    first = "the first" if history.first == 1 else f"run {history.first}"
    header = ["Run", f"What differs from {first}", "What that did to profit"]
    table = Table(
        "",
        header + [metric.heading for metric in FIGURES],
        rows,
        labels=2,
        in_terminal=False,
        footnote="The chance of ruin is for each run's own bankroll and habit of withdrawing.",
        links=[_link(history, run) for run in history.runs],
    )
    lead = "Each different run that was made in this folder, oldest first."
    return Section("All the runs", lead, ["history"], [table])
