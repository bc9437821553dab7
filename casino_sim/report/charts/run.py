"""The charts of one run. Each is given its figures ready made."""

from collections.abc import Mapping, Sequence

import numpy as np

from casino_sim.basics.values import clock_text
from casino_sim.report.charts import style
from casino_sim.report.charts.style import BLUE, GREY, INK, ORANGE, SKY, VERMILION, Axes
from casino_sim.report.wording import DOLLARS, PERCENT, WHOLE
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.fan import Fan

PATHS_DRAWN = 25
_NO_EDGE = "No deck was paid for, so there is no edge."


def edge_by_type(edges: Sequence[tuple[str, Estimate]], ax: Axes) -> None:
    style.label(ax, "House edge by gambler type", "House edge (share of takings)", "")
    names, estimates = zip(*edges, strict=True)
    if all(edge.mean is None for edge in estimates):
        return style.say_why_empty(ax, _NO_EDGE)
    style.bars_with_intervals(ax, names, estimates, PERCENT)


def edge_convergence(steps: Sequence[tuple[int, Estimate]], ax: Axes) -> None:
    style.label(ax, "The edge as decks are sold", "Decks sold (log scale)", "House edge so far")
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
        ax.minorticks_off()
    style.legend(ax)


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
    style.label(ax, "Profit over a season", "Nights", "Cumulative profit")
    style.draw_fan(ax, fan, "seasons")
    ax.axhline(0, color=INK, linewidth=0.8)
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)


def house_bankroll(fan: Fan, lowest: Floats, ax: Axes) -> None:
    style.label(ax, "The house's bankroll over a season", "Nights", "Balance")
    style.draw_fan(ax, fan, "seasons")
    ax.plot(lowest, color=ORANGE, linewidth=1.5, label="Lowest moment in any season")
    ax.axhline(0, color=VERMILION, linestyle="--", linewidth=1.2, label="Ruin")
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax)


def gambler_bankroll(name: str, paths: Sequence[Floats], fan: Fan | None, ax: Axes) -> None:
    style.label(ax, f"Bankroll over a visit: {style.short(name, 18)}", "Decks played", "Bankroll")
    if fan is None:
        return style.say_why_empty(ax, "Nobody of this type played.")
    style.draw_fan(ax, fan, "visits")
    ax.set_ylim(0, 1.2 * max(fan.p95.max(), *map(max, paths)) or 1)  # With room for the legend.
    style.draw_paths(ax, paths, "One visit, to its end")
    style.ticks_in(ax.yaxis, DOLLARS)
    style.legend(ax, loc="upper left", ncols=2)


def clock_axis(ax: Axes, edges: list[int]) -> None:
    shown = edges[:: 1 + len(edges) // 8]
    ax.set_xticks(shown, [clock_text(minute) for minute in shown], fontsize=9)
    ax.set_xlim(edges[0], edges[-1])


def hourly_steps(
    ax: Axes, edges: list[int], levels: Sequence[Estimate], ink: str, label: str
) -> None:
    steps = [level for level in levels for _ in range(2)]
    style.line_with_band(ax, np.repeat(edges, 2)[1:-1].tolist(), steps, ink, label=label, lw=2)
    clock_axis(ax, edges)


def queue_by_hour(edges: list[int], hours: Mapping[str, list[Estimate]], ax: Axes) -> None:
    style.label(ax, "The queue through the night", "Clock hour", "Gamblers waiting (mean)")
    hourly_steps(ax, edges, hours["mean_queue"], VERMILION, "Waiting, with 95% interval")
    ax.set_ylim(0, max(1, 1.15 * ax.get_ylim()[1]))
    style.legend(ax)


def croupiers_by_hour(edges: list[int], hours: Mapping[str, list[Estimate]], ax: Axes) -> None:
    style.label(ax, "Croupiers through the night", "Clock hour", "Croupiers (mean)")
    hourly_steps(ax, edges, hours["croupiers_on_duty"], SKY, "On duty")
    hourly_steps(ax, edges, hours["croupiers_busy"], INK, "Dealing, with 95% interval")
    ax.set_ylim(0, max(1, 1.15 * ax.get_ylim()[1]))
    style.legend(ax)


def waits(minutes: Floats, shares: Sequence[Floats | None], ax: Axes) -> None:
    style.label(ax, "How long gamblers wait", "Minutes in the queue", "Share who waited longer")
    if len(minutes) < 2:
        return style.say_why_empty(ax, "Nobody waited.")
    groups = (("Those who were seated", BLUE), ("Those who gave up", VERMILION))
    for longer, (name, ink) in zip(shares, groups, strict=True):
        if longer is not None:
            ax.plot(minutes, longer, color=ink, linewidth=2, label=name)
    # The rare longest waits would squeeze the rest against the axis.
    common = np.max([longer / (longer[0] or 1) for longer in shares if longer is not None], axis=0)
    ax.set(xlim=(0, minutes[max(1, int(np.argmax(common < 0.002)))]), ylim=(0, None))
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax, loc="upper right")
