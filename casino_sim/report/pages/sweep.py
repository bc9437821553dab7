"""The report of `sweep`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from casino_sim.report import wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.document import Document, Figure, Row, Table, flat, plain, summary_of
from casino_sim.report.pages.run import basis
from casino_sim.report.wording import DOLLARS, METRICS, Unit, setting
from casino_sim.stats.estimates import Estimate
from casino_sim.studies.sweep import Best, Crossing, Point, Sweep

PAYOUT_CAVEAT = (
    "Arrivals in this model do not respond to payouts, so paying nothing would always earn most. "
    "No payout is named best."
)
_CHARTED = ("profit_per_night", "house_edge", "ruin_probability", "mean_wait_minutes")
_CROSSINGS_SHOWN = 12


def _named(settings: dict[str, Any]) -> str:
    return ", ".join(f"{key}={setting(value)}" for key, value in settings.items())


def _values(point: Point) -> str:
    return ", ".join(map(setting, point.settings.values()))


def _crossing(crossing: Crossing) -> str:
    place = Unit(2 if abs(crossing.value.mean or 0) < 100 else 0).show(crossing.value)
    given = f", with {_named(crossing.given)}" if crossing.given else ""
    return f"{METRICS[crossing.metric][0]} crosses zero at {crossing.key} = {place}{given}."


def _best(sweep: Sweep, best: Best) -> str:
    top = sweep.points[best.point]
    text = (
        f"{_named(top.settings)} earns most, {DOLLARS.show(top.summary.profit_per_night)} a night"
    )
    if best.smallest_staff is not None and best.smallest_staff != best.point:
        smallest = _named(sweep.points[best.smallest_staff].settings)
        return f"{text}; the smallest staff that ties with it is {smallest}."
    if best.smallest_staff is not None:
        return f"{text}; no smaller staff ties with it."
    return (
        f"{text}, in a tie with {wording.counted(len(best.ties), 'other')}."
        if best.ties
        else f"{text}."
    )


def _findings(sweep: Sweep) -> list[str]:
    """The first is the verdict."""
    crossings = [_crossing(crossing) for crossing in sweep.crossings]
    if len(crossings) > _CROSSINGS_SHOWN:
        crossings[_CROSSINGS_SHOWN:] = ["The JSON lists every crossing."]
    profits = [point.summary.profit_per_night.mean or 0 for point in sweep.points]
    span = f"Profit per night runs from {DOLLARS.range(min(profits), max(profits))} in this sweep."
    if sweep.best is None:
        by_payout = [
            f"At these payouts, {_best(sweep, best)}"
            for best in sweep.best_at_each_payout[:_CROSSINGS_SHOWN]
        ]
        lead = [] if crossings and len(sweep.grid.axes) == 1 else [span]
        return [*lead, *crossings, *by_payout, PAYOUT_CAVEAT]
    best = _best(sweep, sweep.best)
    crossing_leads = len(sweep.grid.axes) == 1 and sweep.best.smallest_staff is None
    return [*crossings, best] if crossing_leads else [best, *crossings]


def _tables(sweep: Sweep) -> list[Table]:
    keys = list(sweep.grid.axes)
    rows = [
        [
            *map(setting, point.settings.values()),
            *(unit.show(getattr(point.summary, name)) for name, (_, unit, _) in METRICS.items()),
        ]
        for point in sweep.points
    ]
    header = keys + [name for name, *_ in METRICS.values()]
    gaps = [
        [
            _values(point),
            _values(sweep.points[point.compared_with]),
            *(METRICS[name][2].show(point.difference[name]) for name in _CHARTED[:2]),
            "tie" if point.tie else "differs",
        ]
        for point in sweep.points
        if point.difference and point.compared_with is not None
    ]
    gap_header = ["Point", "Against", "Profit per night", "House edge", "Profit"]
    paired = [Table("Paired differences", gap_header, gaps, labels=2)] if gaps else []
    return [Table("", header, rows, labels=len(keys)), *paired]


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
    by_point = {_named(point.settings): point.summary.warnings for point in sweep.points}
    return wording.gathered(by_point)


def document(sweep: Sweep) -> Document:
    verdict, *notes = _findings(sweep)
    draw = charts.sweep_line if len(sweep.grid.axes) == 1 else charts.sweep_map
    first, keys = sweep.grid.points[0], wording.listed(sweep.grid.axes)
    points = [plain(point) | {"summary": summary_of(point.summary)} for point in sweep.points]
    return Document(
        command="sweep",
        title=f"{first.name}: a sweep of {keys}",
        verdict=verdict,
        basis=f"At the first point: {basis(first)}",
        summary=summary_of(
            {
                "points": points,
                "best": [sweep.best] if sweep.best else [],
                "best_at_each_payout": sweep.best_at_each_payout,
                "crossings": sweep.crossings,
                "notes": [verdict, *notes],
            }
        ),
        tables=_tables(sweep),
        notes=notes,
        warnings=_warnings(sweep),
        figures=[
            Figure(
                "sweep",
                f"Profit, edge, ruin and waiting against {keys}.",
                {metric: partial(draw, sweep, metric) for metric in _CHARTED},
                PAYOUT_CAVEAT if sweep.varies_payouts else "",
            )
        ],
        data={"sweep": partial(_rows, sweep)},
    )
