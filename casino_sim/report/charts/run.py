"""The charts of one run."""

import numpy as np

from casino_sim.basics.values import clock_text
from casino_sim.report.charts import style
from casino_sim.report.charts.style import BLUE, GREY, INK, ORANGE, SKY, VERMILION, Axes
from casino_sim.report.wording import DOLLARS, PERCENT, WHOLE
from casino_sim.stats import series
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary

_NO_EDGE = "No deck was paid for, so there is no edge."
_PATHS_DRAWN = 25


def edge_by_type(summary: Summary, ax: Axes) -> None:
    style.label(ax, "House edge by gambler type", "House edge (share of takings)", "")
    if summary.house_edge.mean is None:
        return style.say_why_empty(ax, _NO_EDGE)
    names = [*summary.gamblers, "All gamblers"]
    edges = [*(kind.house_edge for kind in summary.gamblers.values()), summary.house_edge]
    style.bars_with_intervals(ax, names, edges, PERCENT)


def edge_convergence(seasons: RunResults, ax: Axes) -> None:
    style.label(ax, "The edge as decks are sold", "Decks sold (log scale)", "House edge so far")
    steps = series.running_edge(seasons)
    if not steps:
        return style.say_why_empty(ax, _NO_EDGE)
    decks, edges = zip(*steps, strict=True)
    dots = "o" if len(steps) < 10 else None
    style.line_with_band(ax, decks, edges, BLUE, label="Edge, with 95% interval", marker=dots)
    ax.axhline(edges[-1].mean, color=GREY, linestyle="--", linewidth=1, label="Final estimate")
    ax.set_xscale("log")
    means, lows, highs = style.columns(edges)
    seen = [*means, lows[-1], highs[-1]]  # The first intervals are wide enough to flatten the rest.
    margin = 0.3 * (np.nanmax(seen) - np.nanmin(seen)) or 0.01
    ax.set_ylim(np.nanmin(seen) - margin, np.nanmax(seen) + margin)
    style.ticks_in(ax.xaxis, WHOLE)
    style.ticks_in(ax.yaxis, PERCENT)
    if decks[-1] > 10 * decks[0]:
        ax.tick_params(axis="x", which="minor", labelbottom=False)
    style.legend(ax)


def nightly_profit(seasons: RunResults, ax: Axes) -> None:
    style.label(ax, "Profit on a night", "Profit after wages and overhead", "Share of nights")
    profits = seasons.nights["profit"].ravel() / 100
    width = (np.ptp(profits) or max(abs(profits[0]), 1)) / min(40, 3 + profits.size**0.5)
    bins = np.floor(profits / width)  # Zero is always an edge, so no bar mixes loss and profit.
    starts, counts = np.unique(bins, return_counts=True)
    for side, ink, name in ((starts >= 0, BLUE, "Profit"), (starts < 0, VERMILION, "Loss")):
        if side.any():
            shares = counts[side] / profits.size
            ax.bar(starts[side] * width, shares, 0.94 * width, align="edge", color=ink, label=name)
    ax.axvline(profits.mean(), color=INK, linestyle="--", linewidth=1.2, label="Mean")
    style.ticks_in(ax.xaxis, DOLLARS)
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax)


def cumulative_profit(seasons: RunResults, ax: Axes) -> None:
    style.label(ax, "Profit over a season", "Nights", "Cumulative profit")
    style.draw_fan(ax, series.fan(series.cumulative_profit(seasons)), "seasons")
    ax.axhline(0, color=INK, linewidth=0.8)
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)


def house_bankroll(seasons: RunResults, ax: Axes) -> None:
    style.label(ax, "The house's bankroll over a season", "Nights", "Balance")
    fan = series.house_bankroll(seasons)
    style.draw_fan(ax, fan, "seasons")
    lowest = [fan.median[0], *seasons.lowest_balances().min(axis=0) / 100]
    ax.plot(lowest, color=ORANGE, linewidth=1.5, label="Lowest moment in any season")
    ax.axhline(0, color=VERMILION, linestyle="--", linewidth=1.2, label="Ruin")
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)


def gambler_bankroll(seasons: RunResults, name: str, ax: Axes) -> None:
    style.label(ax, f"Bankroll over a visit: {style.short(name, 18)}", "Decks played", "Bankroll")
    paths, fan = series.bankroll_paths(seasons, list(seasons.settings.gamblers).index(name))
    if fan is None:
        return style.say_why_empty(ax, "Nobody of this type played.")
    style.draw_fan(ax, fan, "visits")
    drawn = paths[:_PATHS_DRAWN]
    ax.set_ylim(0, 1.2 * max(fan.p95.max(), *map(max, drawn)) or 1)  # With room for the legend.
    for index, path in enumerate(drawn):
        name = "" if index else "One visit, to its end"
        ax.plot(path, color=GREY, lw=0.6, alpha=0.6, marker="o", ms=2.5, markevery=[-1], label=name)
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax, loc="upper left", ncols=2)


def clock_axis(ax: Axes, edges: list[int]) -> None:
    shown = edges[:: 1 + len(edges) // 8]
    ax.set_xticks(shown, [clock_text(minute) for minute in shown], fontsize=9)
    ax.set_xlim(edges[0], edges[-1])


def hourly_steps(seasons: RunResults, name: str, ax: Axes, ink: str, label: str) -> None:
    edges, levels = series.by_hour(seasons)
    steps = [level for level in levels[name] for _ in range(2)]
    style.line_with_band(ax, np.repeat(edges, 2)[1:-1].tolist(), steps, ink, label=label, lw=2)
    clock_axis(ax, edges)


def queue_by_hour(seasons: RunResults, ax: Axes) -> None:
    style.label(ax, "The queue through the night", "Clock hour", "Gamblers waiting (mean)")
    hourly_steps(seasons, "queue", ax, VERMILION, "Waiting, with 95% interval")
    ax.set_ylim(0, max(1, 1.15 * ax.get_ylim()[1]))
    style.legend(ax)


def croupiers_by_hour(seasons: RunResults, ax: Axes) -> None:
    style.label(ax, "Croupiers through the night", "Clock hour", "Croupiers (mean)")
    hourly_steps(seasons, "on_duty", ax, SKY, "On duty")
    hourly_steps(seasons, "busy", ax, INK, "Dealing, with 95% interval")
    ax.set_ylim(0, max(1, 1.15 * ax.get_ylim()[1]))
    style.legend(ax)
