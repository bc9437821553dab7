"""Charts of several runs: those of `sweep`, `compare`, `optimise` and `sensitivity`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from casino_sim.basics.values import is_numeric
from casino_sim.report import labels
from casino_sim.report.charts import marks, run, style
from casino_sim.report.charts.run import stretch_near_ruin
from casino_sim.report.charts.style import BLUE, GREY, INK, ORANGE, VERMILION, Axes
from casino_sim.report.wording import capitalised
from casino_sim.stats.estimates import Estimate, Fan
from casino_sim.stats.units import DOLLARS, PERCENT, WHOLE, Unit

_UNDEFINED = "There is no figure for any point."
_TICKS_NAMED = 5
_POINTS_TICKED = 12  # More lie so close that any tick is near one.


class Measure(NamedTuple):
    """What a chart shows."""

    name: str
    unit: Unit

    @property
    def axis_label(self) -> str:
        return f"{self.name} (minutes)" if self.unit.suffix == " min" else self.name


def _nothing_to_draw(ax: Axes, estimates: Sequence[Estimate], unit: Unit) -> bool:
    if all(each.mean is None for each in estimates):
        style.say_why_empty(ax, _UNDEFINED)
    elif all(map(marks.was_never_seen, estimates)):
        bound = unit(max(each.high or 0 for each in estimates))
        style.say_why_empty(ax, f"Never seen at any point, so under {bound} at each.")
    else:
        return False
    return True


def key_axis(ax: Axes, key: str, values: Sequence[Any]) -> None:
    unit = {"$": DOLLARS, "%": PERCENT}.get(labels.unit_of(key), WHOLE)
    style.ticks_in(ax.xaxis, unit, whole=all(isinstance(value, int) for value in values))
    if len(values) <= _POINTS_TICKED:
        style.ticks_at(ax.xaxis, values)


def along_key(
    measure: Measure,
    key: str,
    values: Sequence[Any],
    lines: Mapping[str, Sequence[Estimate]],
    ax: Axes,
    chosen: tuple[float, float] | None = None,
    failing: Sequence[tuple[float, float]] = (),
) -> None:
    """Chart a figure against one key, with a line for each value of any second key."""
    everything = [estimate for line in lines.values() for estimate in line]
    if not is_numeric(values):
        names = [
            ", ".join(filter(None, (labels.value_of(key, value), line)))
            for line in lines
            for value in values
        ]
        inks = [style.colour(index) for index in range(len(lines)) for _ in values]
        return bars(
            measure, f"{measure.name}, by {labels.name_of(key)}", names, everything, inks, ax
        )
    style.label(ax, measure.name, capitalised(labels.name_of(key)), measure.axis_label)
    if _nothing_to_draw(ax, everything, measure.unit):
        return None
    order = np.argsort(values, kind="stable")
    for index, (line_name, line) in enumerate(lines.items()):
        label = style.entry(line_name) or marks.with_interval("Mean", line)
        xs = [values[i] for i in order]
        marks.points_with_intervals(ax, xs, [line[i] for i in order], style.colour(index), label)
    if failing:
        ax.plot(*zip(*failing, strict=True), "x", color=INK, ms=7, label="Seemed not to qualify")
    if chosen:
        ax.plot(*chosen, "D", color=VERMILION, label="Chosen", zorder=4)
    if min(each.low if each.low is not None else each.mean or 0 for each in everything) >= 0:
        ax.set_ylim(bottom=ax.get_ylim()[0] if measure.unit is DOLLARS else 0)
        marks.cut_tall_intervals(ax, list(values) * len(lines), everything)
    marks.zero_line(ax)
    key_axis(ax, key, values)
    style.ticks_in(ax.yaxis, measure.unit)
    return style.legend(ax)


def over_two_keys(
    measure: Measure, axes: Mapping[str, Sequence[Any]], estimates: Sequence[Estimate], ax: Axes
) -> None:
    """Draw a heat map of a figure, where two keys have too many values for lines."""
    (x_key, xs), (y_key, ys) = axes.items()
    style.label(ax, measure.name, *(capitalised(labels.name_of(key)) for key in axes))
    ax.grid(False)
    if _nothing_to_draw(ax, estimates, measure.unit):
        return
    grid = marks.columns(estimates)[0].reshape(len(xs), len(ys)).T
    least = float(np.nanmin(grid))
    most = float(np.nanmax(grid))
    reach = max(abs(least), abs(most)) or 1
    colours, low, high = ("RdBu", -reach, reach) if least < 0 else ("Blues", least, most)
    cells = ax.imshow(grid, cmap=colours, vmin=low, vmax=high, origin="lower", aspect="auto")
    for axis, key, values in ((ax.xaxis, x_key, xs), (ax.yaxis, y_key, ys)):
        shown = range(0, len(values), 1 + (len(values) - 1) // _TICKS_NAMED)
        axis.set_ticks(shown, [style.short(labels.value_of(key, values[i]), 0.5) for i in shown])
    for level in dict.fromkeys(np.linspace(least, most, 6).tolist()):
        ink = cells.to_rgba(level)
        ax.fill([], [], facecolor=ink, edgecolor="#999999", label=measure.unit(level))
    style.legend(ax)


def bars(
    measure: Measure,
    title: str,
    names: Sequence[str],
    estimates: Sequence[Estimate],
    inks: Sequence[str] | None,
    ax: Axes,
) -> None:
    style.label(ax, title, measure.axis_label, "")
    if not _nothing_to_draw(ax, estimates, measure.unit):
        marks.bars_with_intervals(ax, names, estimates, measure.unit, inks)


def withheld(title: str, reason: str, ax: Axes) -> None:
    style.label(ax, title, "", "")
    style.say_why_empty(ax, reason)


def compared_bankrolls(fans: Mapping[str, Fan], ax: Axes) -> None:
    style.label(ax, "The house's bankroll over a season", "Nights", "Balance")
    for index, (name, fan) in enumerate(fans.items()):
        ink = style.colour(index)
        nights = np.arange(len(fan.median))
        ax.fill_between(nights, fan.p5, fan.p95, color=ink, alpha=0.18, linewidth=0)
        ax.plot(nights, fan.median, color=ink, linewidth=2, label=style.entry(name))
    ax.axhline(0, color=INK, linewidth=0.8)
    ax.margins(x=0)
    stretch_near_ruin(ax, min(float(fan.median[0]) for fan in fans.values()))
    style.ticks_in(ax.xaxis, WHOLE, whole=True)
    style.legend(ax)


def compared_queues(queues: Mapping[str, tuple[list[int], run.Hours]], ax: Axes) -> None:
    style.label(ax, "The queue through the night", "Time", "Gamblers waiting (mean)")
    for index, (name, (edges, hours)) in enumerate(queues.items()):
        marks.hourly_steps(ax, edges, hours["mean_queue"], style.colour(index), style.entry(name))
    times = [minute for edges, _ in queues.values() for minute in edges]
    marks.clock_axis(ax, list(range(min(times) // 60 * 60, max(times) + 60, 60)))
    run.from_zero(ax)


Spot = tuple[float, float]


class TornadoRow(NamedTuple):
    name: str
    span: str  # Of the input's values.
    at_low: Estimate
    at_high: Estimate
    turns_to_loss: bool


def against_risk(
    measure: Measure,
    risk: Measure,
    groups: Mapping[str, Sequence[Spot]],
    chosen: tuple[str, Spot],
    bound: float | None,
    ax: Axes,
) -> None:
    """Chart a figure against a risk, with a spot for each point that was tried.

    `groups` has the points that seemed to qualify, and then the others. A spot gives its risk
    first.
    """
    style.label(ax, "The points tried, against their risk", risk.axis_label, measure.axis_label)
    for (name, spots), ink, marker in zip(groups.items(), (BLUE, GREY), "ox", strict=True):
        if spots:
            ax.plot(*zip(*spots, strict=True), marker, color=ink, ms=4, alpha=0.6, label=name)
    ax.plot(*chosen[1], "D", color=VERMILION, label=chosen[0])
    if bound is not None:
        ax.axvline(bound, color=INK, linestyle="--", linewidth=1, label="The requirement")
    # The worst points would squeeze those that matter into a corner.
    heights = [height for spots in groups.values() for _, height in spots]
    best = chosen[1][1]
    floor = best - max(4 * abs(best - np.median(heights)), abs(best)) if heights else -np.inf
    if ax.get_ylim()[0] < floor < best and (
        below := [x for spots in groups.values() for x, y in spots if y < floor]
    ):
        ax.plot(
            below,
            [floor] * len(below),
            "v",
            color=GREY,
            ms=4,
            clip_on=False,
            label="Below the chart",
        )
        ax.set_ylim(floor, max(*heights, best) + 0.1 * (best - floor))
    marks.zero_line(ax)
    style.ticks_in(ax.xaxis, risk.unit)
    style.ticks_in(ax.yaxis, measure.unit)
    style.legend(ax)


def tornado(measure: Measure, title: str, rows: Sequence[TornadoRow], ax: Axes) -> None:
    style.label(ax, title, f"Change in {measure.axis_label}", "")
    places = np.arange(len(rows))
    ends = (
        ("At the low value", ORANGE, -0.1, [row.at_low for row in rows]),
        ("At the high value", BLUE, 0.1, [row.at_high for row in rows]),
    )
    for name, ink, offset, changes in ends:
        means, lows, highs = marks.columns(changes)
        ax.barh(places + offset, means, 0.2, color=ink, label=name)
        ax.hlines(places + offset, lows, highs, color=INK, linewidth=1)
    if losing := [place for place, row in enumerate(rows) if row.turns_to_loss]:
        at = {"transform": ax.get_yaxis_transform(), "clip_on": False, "color": VERMILION}
        ax.plot([1.04] * len(losing), losing, "v", label="Turns profit into loss", **at)  # type: ignore[arg-type]
    marks.name_rows(ax, [row.name for row in rows], [row.span for row in rows])
    style.ticks_in(ax.xaxis, measure.unit)
    style.legend(ax)
