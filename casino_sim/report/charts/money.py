"""The charts of a night's accounts, and of the profit of each run in a folder."""

import itertools
from collections.abc import Mapping, Sequence

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, GREEN, INK, ORANGE, VERMILION, Axes
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import DOLLARS, WHOLE

_RUNS_NAMED = 8


def accounts(amounts: Mapping[str, float], profit: Estimate, ax: Axes) -> None:
    """Draw the accounts as a waterfall chart.

    Each entry's bar starts where the bar above it ended. The last amount is the total of the
    others.
    """
    style.label(ax, "An average night's accounts", "Dollars", "")
    *entries, total = amounts.values()
    starts = [0, *itertools.accumulate(entries[:-1]), 0]
    inks = [BLUE if amount > 0 else ORANGE for amount in entries]
    inks.append(GREEN if total >= 0 else VERMILION)
    # The edges keep a small cost from vanishing beside the takings.
    ax.barh(range(len(amounts)), [*entries, total], 0.36, starts, color=inks, ec=inks, lw=0.8)
    if profit.half_width:
        ax.hlines(len(entries), *marks.columns([profit])[1:], color=INK, linewidth=1.5)
    marks.name_rows(ax, list(amounts), list(map(DOLLARS, amounts.values())))
    style.ticks_in(ax.xaxis, DOLLARS)


def history(names: Sequence[str], profits: Sequence[Estimate], ax: Axes) -> None:
    """Draw a bar for each run or, when there are too many to name, a point."""
    title = "The profit of each run"
    if len(names) <= _RUNS_NAMED:
        style.label(ax, title, "Profit per night", "")
        return marks.bars_with_intervals(ax, names, profits, DOLLARS)
    style.label(ax, title, "Run", "Profit per night")
    label = marks.with_interval("Profit", profits)
    marks.points_with_intervals(ax, range(1, len(names) + 1), profits, BLUE, label)
    marks.zero_line(ax)
    style.finish(ax, WHOLE, DOLLARS, whole=True)
