"""The report of `sweep`."""

from collections.abc import Iterator
from functools import partial

from casino_sim.basics.values import is_numeric
from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.document import (
    Chart,
    Document,
    Draw,
    Picture,
    Row,
    Section,
    Table,
    flat,
    plain,
    summary_of,
)
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.run_verdict import headlines, seasons_run, terms_of
from casino_sim.report.pages.sweep_findings import (
    FIXED_CROWD,
    changed_metric,
    findings,
    what_differs,
)
from casino_sim.report.wording import EARNINGS, METRICS, capitalised, setting
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.verdicts import judge
from casino_sim.studies.sweep import Point, Sweep, lines_along

CAPTIONS = {
    "profit_per_night": "Profit after wages and overhead, with 95% intervals.",
    "house_edge": "The share of the takings that the house keeps.",
    "ruin_probability": "The share of seasons in which the house's balance went below zero.",
    "mean_wait_minutes": "The mean wait for a first seat, among those who got one.",
    "share_walked_out": "The share of arrivals who left without playing.",
}
_MOST_LINES = 6


def _values(point: Point) -> list[str]:
    return [labels.value_of(key, value) for key, value in point.settings.items()]


def _key_names(sweep: Sweep) -> list[str]:
    return [capitalised(labels.name_of(key)) for key in sweep.grid.axes]


def _figures_table(sweep: Sweep) -> Table:
    rows = [
        _values(point)
        + [unit.show(getattr(point.summary, name)) for name, (_, unit, _) in METRICS.items()]
        for point in sweep.points
    ]
    header = _key_names(sweep) + [name for name, *_ in METRICS.values()]
    return Table("", header, rows, labels=len(sweep.grid.axes))


def _differences_table(sweep: Sweep) -> Table:
    """From the best point if there is one. Otherwise each row says from which."""
    shown, best = ("profit_per_night", "house_edge"), sweep.best
    rows = [
        [
            *_values(point),
            *([] if best else [what_differs(sweep.points[point.compared_with], point)]),
            *(METRICS[name][2].show(point.difference[name]) for name in shown),
            EARNINGS[judge(point.difference["profit_per_night"])],
        ]
        for point in sweep.points
        if point.difference and point.compared_with is not None
    ]
    title = f"Compared with {labels.phrases(sweep.points[best.point].settings)}" if best else ""
    words = _key_names(sweep) + ([] if best else ["Compared with"])
    return Table(title, [*words, "Change in profit", "Change in edge", "Verdict"], rows, len(words))


def _draw(sweep: Sweep, metric: str) -> Draw:
    """With two keys, a line for each value of one of them, unless both have too many."""
    measure, axes = charts.Measure(*METRICS[metric][:2]), sweep.grid.axes
    estimates = [getattr(point.summary, metric) for point in sweep.points]
    across, *others = sorted(axes, key=lambda key: (not is_numeric(axes[key]), -len(axes[key])))
    if not others:
        return partial(charts.along_key, measure, across, axes[across], {"": estimates})
    [other] = others
    if len(axes[other]) > _MOST_LINES:
        return partial(charts.over_two_keys, measure, axes, estimates)
    lines = {
        labels.phrase(other, value): [estimates[index] for index in line]
        for value, line in zip(axes[other], lines_along(sweep.grid, across), strict=True)
    }
    return partial(charts.along_key, measure, across, axes[across], lines)


def _rows(sweep: Sweep) -> Iterator[Row]:
    for index, point in enumerate(sweep.points):
        values = {
            key: setting(value) if isinstance(value, dict | list) else value
            for key, value in point.settings.items()
        }
        figures = {key: x for key, x in flat(point.summary).items() if key not in values}
        gaps = point.difference or dict.fromkeys(METRICS, Estimate())
        pairing = {"point": index, "compared_with": point.compared_with, "tie": point.tie}
        yield values | figures | pairing | flat(gaps, "difference_")


def _warnings(sweep: Sweep) -> list[str]:
    by_point = {labels.phrases(point.settings): point.summary.warnings for point in sweep.points}
    return wording.gathered(by_point)


def _sections(sweep: Sweep, lead_chart: str) -> Iterator[Section]:
    others = [metric for metric in METRICS if metric != lead_chart]
    lead = "What else changes from point to point: the edge, the risk and the service."
    yield Section("Every point", lead, others, [_figures_table(sweep)])
    if (differences := _differences_table(sweep)).rows:
        yield Section(
            "Which differences are real",
            "Every point met the same gamblers and decks, so a difference is known far better "
            "than either figure.",
            tables=[differences],
        )
    yield assumptions(sweep.grid.points[0], "These are the settings at the first point.")


def document(sweep: Sweep) -> Document:
    verdict, *notes = findings(sweep)
    first, keys = sweep.grid.points[0], wording.listed(map(labels.name_of, sweep.grid.axes))
    points = [plain(point) | {"summary": summary_of(point.summary)} for point in sweep.points]
    best = sweep.points[sweep.best.point] if sweep.best else None
    metric, drawn = (
        changed_metric(sweep),
        {name: Chart(_draw(sweep, name), CAPTIONS[name]) for name in METRICS},
    )
    shown = best if metric == "profit_per_night" else None
    return Document(
        command="sweep",
        title=f"{first.name}: a sweep of {keys}",
        verdict=verdict,
        basis=f"From {wording.counted(len(points), 'point')}. The first has {seasons_run(first)} "
        f"(seed {first.seed}) at {terms_of(first)}. {wording.INTERVALS}",
        summary=summary_of(
            {
                "points": points,
                "best": [sweep.best] if sweep.best else [],
                "best_at_each_payout": sweep.best_at_each_payout,
                "crossings": sweep.crossings,
                "notes": [verdict, *notes],
            }
        ),
        headlines=headlines(shown.summary) if shown else [],
        headlines_of=f"With {labels.phrases(shown.settings)}" if shown else "",
        lead_chart=metric,
        sections=list(_sections(sweep, metric)),
        notes=notes,
        warnings=_warnings(sweep),
        pictures=[Picture("sweep", drawn, "" if sweep.best else FIXED_CROWD)],
        data={"sweep": partial(_rows, sweep)},
    )
