"""The ways in which estimates are drawn: bands, fans, paths and bars."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from casino_sim.basics.values import clock_text
from casino_sim.report.charts import style
from casino_sim.report.charts.style import BLUE, GREY, INK, VERMILION, Axes
from casino_sim.stats.estimates import Estimate, Fan, Floats
from casino_sim.stats.units import WHOLE, Unit

_MOST_ROWS = 60
_ROW_INCHES = 3.85


def columns(estimates: Sequence[Estimate]) -> tuple[Floats, Floats, Floats]:
    """Return the means, lows and highs, with NaN (which is not drawn) for what is unknown."""
    table = np.array([(each.mean, each.low, each.high) for each in estimates], float)
    return table[:, 0], table[:, 1], table[:, 2]


def with_interval(name: str, estimates: Sequence[Estimate]) -> str:
    return f"{name}, with 95% interval" if any(each.half_width for each in estimates) else name


def was_never_seen(estimate: Estimate) -> bool:
    return estimate.mean == estimate.low == 0 and bool(estimate.high)


def line_with_band(
    ax: Axes, xs: Sequence[float], estimates: Sequence[Estimate], ink: str, **options: Any
) -> None:
    means, lows, highs = columns(estimates)
    ax.fill_between(xs, lows, highs, color=ink, alpha=0.2, linewidth=0)
    ax.plot(xs, means, color=ink, **options)


def points_with_intervals(
    ax: Axes, xs: Sequence[float], estimates: Sequence[Estimate], ink: str, name: str
) -> None:
    """Draw estimates as points with error bars.

    An event that was never seen is a hollow point, and its bound does not set the scale.
    """
    means, lows, highs = columns(estimates)
    unseen = np.array(list(map(was_never_seen, estimates)))
    places = np.array(xs)
    ax.plot(places, means, color=ink, linewidth=1.8, marker="o", markersize=4, label=name)
    ax.vlines(places[~unseen], lows[~unseen], highs[~unseen], color=ink, alpha=0.5, linewidth=2.5)
    if unseen.any():
        known = "Never seen" in ax.get_legend_handles_labels()[1]
        look: dict[str, Any] = {"markerfacecolor": "white", "clip_on": False, "zorder": 3}
        ax.plot(
            places[unseen],
            means[unseen],
            "o",
            color=GREY,
            label="" if known else "Never seen",
            **look,
        )


def cut_tall_intervals(ax: Axes, xs: Sequence[float], estimates: Sequence[Estimate]) -> None:
    """Cut short any interval that would dwarf the others, and end it with an arrow."""
    means, _, highs = columns(estimates)
    top = 2.5 * np.nanmax(means)
    seen = ~np.array(list(map(was_never_seen, estimates)))
    if top > 0 and (tall := np.array(xs)[seen & (highs > top)]).size:
        look: dict[str, Any] = {"color": GREY, "clip_on": False, "label": "Interval goes on"}
        ax.plot(tall, np.full(len(tall), top), "^", **look)
        ax.set_ylim(top=top)


def zero_line(ax: Axes) -> None:
    if ax.get_ylim()[0] < 0 < ax.get_ylim()[1]:
        ax.axhline(0, color=INK, linewidth=0.8)


def draw_fan(ax: Axes, fan: Fan, of: str, ink: str = BLUE) -> None:
    steps = np.arange(len(fan.median))
    ax.plot(steps, fan.median, color=ink, linewidth=2, label="Median")
    ax.fill_between(steps, fan.p25, fan.p75, color=ink, alpha=0.3, lw=0, label=f"50% of {of}")
    ax.fill_between(steps, fan.p5, fan.p95, color=ink, alpha=0.15, lw=0, label=f"90% of {of}")
    ax.margins(x=0)
    style.ticks_in(ax.xaxis, WHOLE, whole=True)


def draw_paths(ax: Axes, paths: Sequence[Floats], name: str) -> None:
    """Draw many paths, each ending in a dot. They are one line with gaps, which is quicker."""
    xs = np.concatenate([[*range(len(path)), np.nan] for path in paths])
    ys = np.concatenate([[*path, np.nan] for path in paths])
    ends = (np.flatnonzero(np.isnan(xs)) - 1).tolist()
    ax.plot(xs, ys, color=GREY, lw=0.6, alpha=0.6, marker="o", ms=2.5, markevery=ends, label=name)


def clock_axis(ax: Axes, edges: list[int]) -> None:
    hours = [minute for minute in edges if minute % 60 == 0]
    shown = hours[:: 1 + (len(hours) - 1) // 5] or edges[:1]
    ax.set_xticks(shown, [clock_text(minute) for minute in shown])
    ax.set_xlim(edges[0], edges[-1])


def hourly_steps(
    ax: Axes, edges: list[int], levels: Sequence[Estimate], ink: str, label: str
) -> None:
    steps = [level for level in levels for _ in range(2)]
    line_with_band(ax, np.repeat(edges, 2)[1:-1].tolist(), steps, ink, label=label, lw=2)
    clock_axis(ax, edges)


def name_rows(ax: Axes, names: Sequence[str], figures: Sequence[str]) -> None:
    """Write each row's name and figure above its bar, which leaves the bars the whole width."""
    place: dict[str, Any] = {"transform": ax.get_yaxis_transform(), "va": "center"}
    cuts = style.told_apart(names, [_ROW_INCHES - style.width_of(figure) for figure in figures])
    for row, (name, figure) in enumerate(zip(cuts, figures, strict=True)):
        ax.text(0, row - 0.42, name, **place)
        ax.text(1, row - 0.42, figure, ha="right", color=GREY, **place)
    rows = np.arange(len(names))
    ax.vlines(np.zeros(len(names)), rows - 0.24, rows + 0.24, color=INK, linewidth=1)
    ax.set(yticks=[], ylim=(len(names) - 0.6, -0.7))
    ax.spines["left"].set_visible(False)
    ax.grid(False)


def bars_with_intervals(
    ax: Axes,
    names: Sequence[str],
    estimates: Sequence[Estimate],
    unit: Unit,
    inks: Sequence[str] | None = None,
) -> None:
    """Draw a bar for each row. Without `inks`, it is blue above zero and vermilion below."""
    if len(names) > _MOST_ROWS:
        style.title(ax, f"{ax.get_title('left')}\n(the first {_MOST_ROWS} of {len(names)})")
        names = names[:_MOST_ROWS]
        estimates = estimates[:_MOST_ROWS]
    means, lows, highs = columns(estimates)
    rows = np.arange(len(names))
    seen = ~np.array(list(map(was_never_seen, estimates)))
    ax.barh(rows, means, 0.36, color=inks or [VERMILION if mean < 0 else BLUE for mean in means])
    ax.hlines(rows[seen], lows[seen], highs[seen], color=INK, linewidth=1.5)
    name_rows(ax, names, list(map(unit.show, estimates)))
    style.ticks_in(ax.xaxis, unit)
