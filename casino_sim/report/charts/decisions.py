"""The charts of `optimise` and `sensitivity`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.studies import Measure
from casino_sim.report.charts.style import BLUE, GREY, INK, ORANGE, VERMILION, Axes
from casino_sim.stats.estimates import Estimate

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
    """`groups` are those that seemed to qualify, then the others. Each spot is risk first."""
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
