"""Charts of several runs: `sweep` and `compare`."""

import numpy as np

from casino_sim.report.charts import style
from casino_sim.report.charts.run import clock_axis, hourly_steps
from casino_sim.report.charts.style import BLUE, INK, Axes
from casino_sim.report.wording import DOLLARS, METRICS, setting
from casino_sim.stats import series
from casino_sim.studies.compare import Comparison
from casino_sim.studies.sweep import Sweep, is_numeric

_SIGNED = ("profit_per_night", "house_edge")
_UNDEFINED = "There is no figure for any point."
_CELLS_WRITTEN = 8


def _axis_label(metric: str) -> str:
    name, unit, _ = METRICS[metric]
    return f"{name} (minutes)" if unit.suffix == " min" else name


def sweep_line(sweep: Sweep, metric: str, ax: Axes) -> None:
    (key, values), (name, unit, _) = next(iter(sweep.grid.axes.items())), METRICS[metric]
    estimates = [getattr(point.summary, metric) for point in sweep.points]
    numeric = is_numeric(values)
    style.label(ax, name, *((key, _axis_label(metric)) if numeric else (_axis_label(metric), key)))
    if all(estimate.mean is None for estimate in estimates):
        return style.say_why_empty(ax, _UNDEFINED)
    if not numeric:
        return style.bars_with_intervals(ax, list(map(setting, values)), estimates, unit)
    xs, ordered = zip(*sorted(zip(values, estimates, strict=True), key=lambda p: p[0]), strict=True)
    style.line_with_band(ax, xs, ordered, BLUE, marker="o", ms=4, label="With 95% interval")
    if metric not in _SIGNED:
        ax.set_ylim(bottom=0)
    elif ax.get_ylim()[0] < 0 < ax.get_ylim()[1]:
        ax.axhline(0, color=INK, linewidth=0.8)
    for crossing in sweep.crossings:
        if crossing.metric == metric and crossing.value.mean is not None:
            zero = crossing.value.mean
            ax.plot(zero, 0, "D", color=style.VERMILION, label=f"Zero at {zero:,.4g}")
    if all(isinstance(x, int) for x in xs):
        style.whole_ticks(ax.xaxis)
    style.ticks_in(ax.yaxis, unit)
    style.legend(ax)


def sweep_map(sweep: Sweep, metric: str, ax: Axes) -> None:
    (x_key, xs), (y_key, ys) = sweep.grid.axes.items()
    name, unit, _ = METRICS[metric]
    style.label(ax, name, x_key, y_key)
    ax.grid(False)
    means = style.columns([getattr(point.summary, metric) for point in sweep.points])[0]
    if np.isnan(means).all():
        return style.say_why_empty(ax, _UNDEFINED)
    grid, top = means.reshape(len(xs), len(ys)).T, float(np.nanmax(np.abs(means))) or 1
    colours, bottom = ("RdBu", -top) if metric in _SIGNED else ("Oranges", 0)
    cells = ax.imshow(grid, cmap=colours, vmin=bottom, vmax=top, origin="lower", aspect="auto")
    for axis, values in ((ax.xaxis, xs), (ax.yaxis, ys)):
        shown = range(0, len(values), 1 + len(values) // 12)
        axis.set_ticks(shown, labels=[style.short(setting(values[i]), 14) for i in shown], size=9)
    if max(len(xs), len(ys)) <= _CELLS_WRITTEN:
        for (row, column), value in np.ndenumerate(grid):
            ink = "white" if abs(value) > 0.6 * top else INK
            text = "none seen" if value == 0 else unit(None if np.isnan(value) else value)
            ax.text(column, row, text, ha="center", va="center", color=ink, size=9 - len(xs) / 3)
    style.ticks_in(ax.figure.colorbar(cells, ax=ax, label=_axis_label(metric)).ax.yaxis, unit)


def compared_bars(comparison: Comparison, metric: str, ax: Axes) -> None:
    name, unit, _ = METRICS[metric]
    style.label(ax, name, _axis_label(metric), "")
    estimates = [getattr(summary, metric) for summary in comparison.summaries]
    if all(estimate.mean is None for estimate in estimates):
        return style.say_why_empty(ax, _UNDEFINED)
    style.bars_with_intervals(ax, comparison.labels, estimates, unit)


def compared_bankrolls(comparison: Comparison, ax: Axes) -> None:
    style.label(ax, "The house's bankroll: median and 90% of seasons", "Nights", "Balance")
    for index, (name, study) in enumerate(zip(comparison.labels, comparison.results, strict=True)):
        fan = series.house_bankroll(study)
        ink, nights = style.colour(index), np.arange(len(fan.median))
        ax.fill_between(nights, fan.p5, fan.p95, color=ink, alpha=0.18, linewidth=0)
        ax.plot(nights, fan.median, color=ink, linewidth=2, label=f" {style.short(name)}")
    ax.axhline(0, color=INK, linewidth=0.8)
    style.whole_ticks(ax.xaxis)
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)


def compared_queues(comparison: Comparison, ax: Axes) -> None:
    style.label(ax, "The queue through the night", "Clock hour", "Gamblers waiting (mean)")
    for index, (name, study) in enumerate(zip(comparison.labels, comparison.results, strict=True)):
        edges, hours = series.by_hour(study)
        hourly_steps(ax, edges, hours["mean_queue"], style.colour(index), f" {style.short(name)}")
    houses = [study.settings.house for study in comparison.results]
    first = min(house.opens for house in houses) // 60 * 60
    last = max(house.opens + house.minutes_open for house in houses)
    clock_axis(ax, list(range(first, last + 60, 60)))
    ax.set_ylim(0, max(1, 1.15 * ax.get_ylim()[1]))
    style.legend(ax)
