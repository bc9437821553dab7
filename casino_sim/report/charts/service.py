"""The charts of service by hour and by weekday."""

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, INK, VERMILION, Axes
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import PERCENT

if TYPE_CHECKING:  # A worker that only draws need not load the metrics and the schema.
    from casino_sim.stats.service import Week, WorstHour

_HOURS_WITH_FIGURES = 12
_LEAST_SCALE = 0.2  # So that a week with no bad hour looks pale.


def through_the_night(edges: list[int], shares: Mapping[str, Sequence[Estimate]], ax: Axes) -> None:
    style.label(ax, "Service through the night", "Time of arrival", "Share of the hour's arrivals")
    if all(share.mean is None for own in shares.values() for share in own):
        return style.say_why_empty(ax, "Nobody came.")
    for (name, own), ink in zip(shares.items(), (BLUE, VERMILION), strict=True):
        marks.hourly_steps(ax, edges, own, ink, name)
    ax.set_ylim(0, min(1.02, max(_LEAST_SCALE, ax.get_ylim()[1])))
    style.finish(ax, None, PERCENT)


def through_the_week(
    title: str, edges: list[int], shares: "Week", worst: "WorstHour | None", ax: Axes
) -> None:
    style.label(ax, title, "Time of arrival", "")
    weekdays = list(shares)[::-1]
    grid = np.array([marks.columns(shares[weekday])[0] for weekday in weekdays])
    if np.isnan(grid).all():
        return style.say_why_empty(ax, "Nobody came.")
    top = max(np.ceil(5 * np.nanmax(grid)) / 5, _LEAST_SCALE)
    rows = np.arange(len(weekdays) + 1) - 0.5
    cells = ax.pcolormesh(edges, rows, grid, cmap="Oranges", vmin=0, vmax=top, ec="white", lw=0.5)
    spans = list(itertools.pairwise(edges))
    for (row, hour), share in np.ndenumerate(grid):
        start, end = spans[hour]
        if (end - start) * _HOURS_WITH_FIGURES >= edges[-1] - edges[0] and not np.isnan(share):
            ink = "white" if share > 0.65 * top else INK
            text = f"{100 * share:.0f}"
            ax.text((start + end) / 2, row, text, color=ink, ha="center", va="center", size=9)
    for level in np.linspace(0, top, 3):
        ax.fill([], [], fc=cells.to_rgba(level), ec="#999999", label=PERCENT(level, 0))
    if worst:
        start, end = spans[worst.hour]
        bottom = weekdays.index(worst.weekday) - 0.5
        ax.bar(start, 1, end - start, bottom, align="edge", fill=False, lw=2, clip_on=False)
    ax.set_yticks(range(len(weekdays)), [str(weekday)[:3].title() for weekday in weekdays])
    ax.set_ylim(rows[0], rows[-1])
    ax.grid(False)
    marks.clock_axis(ax, edges)
    style.legend(ax)
