"""The charts of how a season goes, night by night."""

from collections.abc import Sequence

import numpy as np

from casino_sim.parlour.books import Fortune
from casino_sim.report.charts import marks, style
from casino_sim.report.charts.run import NO_EDGE
from casino_sim.report.charts.style import BLUE, INK, Axes
from casino_sim.report.wording import DOLLARS, PERCENT, WHOLE, Unit
from casino_sim.stats.estimates import Counts, Estimate, Floats
from casino_sim.stats.fan import Fan


def _finish(ax: Axes, unit: Unit) -> None:
    marks.zero_line(ax)
    style.ticks_in(ax.xaxis, WHOLE, whole=True)
    style.ticks_in(ax.yaxis, unit)
    style.legend(ax)


def _by_night(ax: Axes, estimates: Sequence[Estimate], unit: Unit) -> None:
    nights, label = range(1, len(estimates) + 1), marks.with_interval("Mean", estimates)
    dots = "o" if len(nights) <= 60 else None
    marks.line_with_band(ax, nights, estimates, BLUE, label=label, marker=dots, markersize=3)
    _finish(ax, unit)


def profit_by_night(profits: Sequence[Estimate], ax: Axes) -> None:
    style.label(ax, "Profit, night by night", "Night of the season", "Profit")
    _by_night(ax, profits, DOLLARS)


def edge_by_night(edges: Sequence[Estimate], ax: Axes) -> None:
    style.label(ax, "The house edge, night by night", "Night of the season", "House edge")
    if all(edge.mean is None for edge in edges):
        return style.say_why_empty(ax, NO_EDGE)
    _by_night(ax, edges, PERCENT)


def mix_by_night(types: dict[int, str], visits: Counts, ax: Axes) -> None:
    """`visits` is by night and type; `types` names those to draw."""
    style.label(ax, "Who comes, night by night", "Night of the season", "Share of arrivals")
    is_open = visits.any(axis=1)
    if not is_open.any():
        return style.say_why_empty(ax, "Nobody came.")
    nights, shares = (
        np.flatnonzero(is_open) + 1,
        visits[is_open] / visits[is_open].sum(axis=1)[:, None],
    )
    for index, name in types.items():
        ink, dots = style.colour(index), "o" if len(nights) <= 60 else None
        ax.plot(nights, shares[:, index], color=ink, label=style.entry(name), marker=dots, ms=3)
    ax.set_ylim(0, 1.02)
    _finish(ax, PERCENT)


def regulars(name: str, ink: str, people: Sequence[Sequence[Fortune]], ax: Axes) -> None:
    style.label(
        ax, f"A season's bankroll: {style.short(name, 1.5)}", "Night of the season", "Bankroll"
    )
    if not people:
        return style.say_why_empty(ax, "None of those sampled came back.")
    for index, visits in enumerate(people):
        nights = [visits[0].night - 1, *(visit.night for visit in visits)]
        amounts = np.array([visits[0].before, *(visit.after for visit in visits)]) / 100
        label = "" if index else "One who came back"
        ax.plot(nights, amounts, color=ink, lw=1, alpha=0.75, marker="o", ms=2.5, label=label)
    if barred := [(last.night, last.after / 100) for *_, last in people if last.is_barred]:
        ax.plot(*zip(*barred, strict=True), "x", color=INK, label="Barred")
    _finish(ax, DOLLARS)


def jackpot_level(fan: Fan, first_season: Floats, ax: Axes) -> None:
    style.label(ax, "The jackpot over a season", "Nights", "Jackpot at closing")
    marks.draw_fan(ax, fan, "seasons")
    marks.draw_paths(ax, [first_season], "The first season")
    _finish(ax, DOLLARS)
