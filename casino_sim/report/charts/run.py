"""The charts of one run's money. Each is given its figures ready made."""

import math
from collections.abc import Sequence

import numpy as np

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, GREY, INK, ORANGE, VERMILION, Axes
from casino_sim.report.wording import DOLLARS, PERCENT, WHOLE, Unit
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.fan import Fan

PATHS_DRAWN = 25
NO_EDGE = "No deck was paid for, so there is no edge."

ByType = Sequence[tuple[str, Estimate]]  # The last is for all gamblers together.
Steps = Sequence[tuple[int, Estimate]]


def _by_type(ax: Axes, figures: ByType, unit: Unit) -> None:
    names, estimates = zip(*figures, strict=True)
    inks = [*map(style.colour, range(len(names) - 1)), "#A8A8A8"]
    marks.bars_with_intervals(ax, names, estimates, unit, inks)


def house_win(wins: ByType, ax: Axes) -> None:
    style.label(ax, "Where the profit comes from", "Won by the house on a night", "")
    _by_type(ax, wins, DOLLARS)


def edge_by_type(edges: ByType, ax: Axes) -> None:
    style.label(ax, "House edge by gambler type", "House edge (share of takings)", "")
    if all(edge.mean is None for _, edge in edges):
        return style.say_why_empty(ax, NO_EDGE)
    _by_type(ax, edges, PERCENT)


def _settling(ax: Axes, steps: Steps, name: str, unit: Unit) -> None:
    counts, estimates = zip(*steps, strict=True)
    label, dots = marks.with_interval(name, estimates), "o" if len(steps) < 10 else None
    marks.line_with_band(ax, counts, estimates, BLUE, label=label, marker=dots)
    ax.axhline(estimates[-1].mean, color=GREY, linestyle="--", linewidth=1, label="Final estimate")
    # The first few intervals are wide enough to flatten the rest, so they run off the chart.
    means, lows, highs = marks.columns(estimates)
    seen = [*means, *lows[len(lows) // 8 :], *highs[len(highs) // 8 :]]
    margin = 0.1 * (np.nanmax(seen) - np.nanmin(seen)) or 1 / unit.scale
    ax.set_ylim(np.nanmin(seen) - margin, np.nanmax(seen) + margin)
    if counts[-1] >= 100 * counts[0]:
        ax.set(xscale="log", xlabel=f"{ax.get_xlabel()} (log scale)")
    style.ticks_in(ax.xaxis, WHOLE, whole=True)
    style.ticks_in(ax.yaxis, unit)
    style.legend(ax)


def edge_convergence(steps: Steps, ax: Axes) -> None:
    style.label(ax, "The edge as decks are sold", "Decks sold", "House edge so far")
    if not steps:
        return style.say_why_empty(ax, NO_EDGE)
    _settling(ax, steps, "Edge", PERCENT)


def profit_convergence(steps: Steps, ax: Axes) -> None:
    style.label(ax, "The profit as nights are played", "Nights played", "Profit per night so far")
    _settling(ax, steps, "Profit", DOLLARS)


def nightly_profit(starts: Floats, shares: Floats, width: float, mean: float, ax: Axes) -> None:
    style.label(ax, "Profit on a night", "Profit after wages and overhead", "Share of nights")
    for side, ink, name in ((starts >= 0, BLUE, "Profit"), (starts < 0, VERMILION, "Loss")):
        if side.any():
            ax.bar(starts[side], shares[side], 0.94 * width, align="edge", color=ink, label=name)
    ax.axvline(mean, color=INK, linestyle="--", linewidth=1.2, label="Mean")
    style.ticks_in(ax.xaxis, DOLLARS)
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax)


def cumulative_profit(fan: Fan, ax: Axes) -> None:
    style.label(ax, "Profit over a season", "Nights", "Profit so far")
    marks.draw_fan(ax, fan, "seasons")
    ax.axhline(0, color=INK, linewidth=0.8)
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)


def stretch_near_ruin(ax: Axes, start: float) -> None:
    """A season's growth would hide how near the balance came to zero, so squeeze the growth."""
    low, high = ax.dataLim.intervaly
    if max(high, -low) > 8 * start > 0:
        near = 10 ** math.floor(math.log10(start))
        ax.set_yscale("symlog", linthresh=near, linscale=1.2)
        ax.set(ylim=(min(1.5 * low, -0.15 * near), max(1.3 * high, near)))
        powers = [near * 10**power for power in range(12)]
        ticks = [
            way * power for power in powers for way in (-1, 1) if low <= way * power <= 1.3 * high
        ]
        ax.set_yticks([0, *ticks[:: 1 + len(ticks) // 9]])
        ax.set_ylabel("Balance (log scale)")
    style.ticks_in(ax.yaxis, DOLLARS)


def house_bankroll(fan: Fan, lowest: Floats, ax: Axes) -> None:
    style.label(ax, "The house's bankroll over a season", "Nights", "Balance")
    marks.draw_fan(ax, fan, "seasons")
    ax.plot(lowest, color=ORANGE, linewidth=1.5, label="Lowest in any season")
    ax.axhline(0, color=VERMILION, linestyle="--", linewidth=1.2, label="Ruin")
    stretch_near_ruin(ax, float(lowest[0]))
    style.legend(ax)


def ruin(bankrolls: Floats, chances: Sequence[Estimate], own: float, ax: Axes) -> None:
    style.label(
        ax, "How much bankroll is enough", "Starting bankroll", "Chance of ruin in a season"
    )
    if not chances[0].mean:
        return style.say_why_empty(ax, "The balance never fell below its start.")
    label = marks.with_interval("Ruin", chances)
    marks.line_with_band(ax, bankrolls.tolist(), chances, VERMILION, label=label, linewidth=2)
    if own <= bankrolls[-1]:
        ax.axvline(own, color=INK, linestyle="--", linewidth=1.2, label="The house's bankroll")
    ax.set(xlim=(0, bankrolls[-1]), ylim=(0, None))
    style.ticks_in(ax.xaxis, DOLLARS)
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax)


def gambler_bankroll(
    name: str, ink: str, paths: Sequence[Floats], fan: Fan | None, ax: Axes
) -> None:
    style.label(ax, f"A visit's bankroll: {style.short(name, 1.7)}", "Decks played", "Bankroll")
    if fan is None:
        return style.say_why_empty(ax, "Nobody of this type played.")
    marks.draw_fan(ax, fan, "visits", ink)
    marks.draw_paths(ax, paths, "One visit")
    ax.set_ylim(0, 1.05 * max(fan.p95.max(), *map(max, paths)) or 1)
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)
