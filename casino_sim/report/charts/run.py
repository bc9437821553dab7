"""The charts of one run: its money, its seasons and its floor. Each is given its figures."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from casino_sim.parlour.books import BankrollChange
from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, GREY, INK, ORANGE, SKY, VERMILION, Axes
from casino_sim.stats.estimates import Counts, Estimate, Fan, Floats
from casino_sim.stats.units import DOLLARS, PERCENT, WHOLE, Unit

PATHS_DRAWN = 25
_RISKS_MARKED = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
_HABIT_INKS = (BLUE, ORANGE, VERMILION, GREY)
_HABIT_DASHES = ("-", "--", "-.", ":")
NO_EDGE = "No deck was paid for, so there is no edge."

ByType = Sequence[tuple[str, Estimate]]  # The last is for all gamblers together.
Steps = Sequence[tuple[int, Estimate]]


class RuinCurve(NamedTuple):
    """The chance of ruin from each bankroll, as plain values that a worker can load quickly."""

    bankrolls: Floats
    chances: Sequence[Estimate]
    safe: float  # The bankroll that survives nearly every season.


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
    label = marks.with_interval(name, estimates)
    dots = "o" if len(steps) < 10 else None
    marks.line_with_band(ax, counts, estimates, BLUE, label=label, marker=dots)
    ax.axhline(estimates[-1].mean, color=GREY, linestyle="--", linewidth=1, label="Final estimate")
    # The first few intervals are wide enough to flatten the rest, so they run off the chart.
    means, lows, highs = marks.columns(estimates)
    seen = [*means, *lows[len(lows) // 8 :], *highs[len(highs) // 8 :]]
    margin = 0.1 * (np.nanmax(seen) - np.nanmin(seen)) or 1 / unit.scale
    ax.set_ylim(np.nanmin(seen) - margin, np.nanmax(seen) + margin)
    if counts[-1] >= 100 * counts[0]:
        ax.set(xscale="log", xlabel=f"{ax.get_xlabel()} (log scale)")
    style.finish(ax, WHOLE, unit, whole=True)


def edge_convergence(steps: Steps, ax: Axes) -> None:
    style.label(ax, "The edge as decks are sold", "Decks sold", "House edge so far")
    if not steps:
        return style.say_why_empty(ax, NO_EDGE)
    _settling(ax, steps, "Edge", PERCENT)


def profit_convergence(steps: Steps, ax: Axes) -> None:
    style.label(ax, "The profit as nights are played", "Nights played", "Profit per night so far")
    _settling(ax, steps, "Profit", DOLLARS)


def nightly_profit(starts: Floats, shares: Floats, width: float, mean: float, ax: Axes) -> None:
    style.label(ax, "Profit on a night", "Profit after wages and overhead", "Share of open nights")
    if not shares.size:
        return style.say_why_empty(ax, "The house is never open.")
    for side, ink, name in ((starts >= 0, BLUE, "Profit"), (starts < 0, VERMILION, "Loss")):
        if side.any():
            ax.bar(starts[side], shares[side], 0.94 * width, align="edge", color=ink, label=name)
    ax.axvline(mean, color=INK, linestyle="--", linewidth=1.2, label="Mean")
    style.finish(ax, DOLLARS, PERCENT)


def cumulative_profit(fan: Fan, ax: Axes) -> None:
    style.label(ax, "Profit over a season", "Nights", "Profit so far")
    marks.draw_fan(ax, fan, "seasons")
    ax.axhline(0, color=INK, linewidth=0.8)
    style.finish(ax, None, DOLLARS)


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


def house_bankroll(fan: Fan, lowest: Floats, habit: str, ax: Axes) -> None:
    style.label(ax, f"The house's bankroll over a season, {habit}", "Nights", "Balance")
    marks.draw_fan(ax, fan, "seasons")
    ax.plot(lowest, color=ORANGE, linewidth=1.5, label="Lowest in any season")
    ax.axhline(0, color=VERMILION, linestyle="--", linewidth=1.2, label="Ruin")
    stretch_near_ruin(ax, float(lowest[0]))
    style.legend(ax)


def ruin(risks: Mapping[str, RuinCurve], own: float, ax: Axes) -> None:
    style.label(
        ax, "How much bankroll is enough", "Starting bankroll", "Chance of ruin (log scale)"
    )
    deepest = max(risk.safe for risk in risks.values())
    if not deepest:
        return style.say_why_empty(
            ax, "In 99 seasons of 100, the balance never falls below its start."
        )
    widest = max(1.25 * deepest, min(1.1 * own, 3 * deepest))
    for (habit, risk), ink, dashes in zip(risks.items(), _HABIT_INKS, _HABIT_DASHES, strict=False):
        # A chance holds up to the next bankroll. A log scale has no zero.
        bankrolls = [*risk.bankrolls, max(widest, risk.bankrolls[-1])]
        levels = marks.columns([*risk.chances, risk.chances[-1]])
        means, lows, highs = np.maximum(levels, _RISKS_MARKED[0] / 10)
        ax.fill_between(bankrolls, lows, highs, step="post", color=ink, alpha=0.16, linewidth=0)
        ax.step(bankrolls, means, where="post", color=ink, linestyle=dashes, label=habit)
    if own <= widest:
        ax.axvline(own, color=INK, linewidth=0.9, label="The house's bankroll")
    ax.set(yscale="log", xlim=(0, widest), ylim=(0.7 * _RISKS_MARKED[0], 1.1))
    ax.set_yticks(_RISKS_MARKED)
    style.finish(ax, DOLLARS, PERCENT)


def top_of(paths: Sequence[Floats], fan: Fan | None) -> float:
    """Return the largest bankroll that a chart of these visits would show."""
    return 0 if fan is None else float(max(fan.p95.max(), *map(max, paths[:PATHS_DRAWN])))


def visit_results(nets: Mapping[tuple[int, str], Floats], ax: Axes) -> None:
    """Chart how much each type of gambler has won or lost when a visit ends.

    `nets` has those amounts for each type. Its keys are the type's position in the scenario, which
    picks the colour, and the type's name.
    """
    style.label(ax, "How a visit ends", "Won or lost", "Visits that did at least so well")
    if not any(map(len, nets.values())):
        return style.say_why_empty(ax, "Nobody played.")
    for (index, name), own in nets.items():
        if len(own):
            ax.ecdf(own, complementary=True, color=style.colour(index), label=style.entry(name))
    ax.axvline(0, color=INK, linewidth=0.8)
    # The rare largest wins would squeeze the rest against the axis.
    low, high = np.percentile(np.concatenate(list(nets.values())), [0, 99])
    ax.set_xlim(1.05 * min(low, -1), 1.05 * max(high, 1))
    style.finish(ax, DOLLARS, PERCENT)


def gambler_bankroll(
    name: str, ink: str, paths: Sequence[Floats], fan: Fan | None, top: float, ax: Axes
) -> None:
    style.label(ax, f"A visit's bankroll: {name}", "Decks played", "Bankroll")
    if fan is None:
        return style.say_why_empty(ax, "Nobody of this type played.")
    marks.draw_fan(ax, fan, "visits", ink)
    marks.draw_paths(ax, paths, "One visit")
    ax.set_ylim(0, 1.05 * top or 1)
    style.finish(ax, None, DOLLARS)


def _finish(ax: Axes, unit: Unit) -> None:
    marks.zero_line(ax)
    style.finish(ax, WHOLE, unit, whole=True)


def _by_night(ax: Axes, estimates: Sequence[Estimate], unit: Unit) -> None:
    nights = range(1, len(estimates) + 1)
    label = marks.with_interval("Mean", estimates)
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
    """Chart how the crowd changes. `visits` is by night and type, and `types` are those drawn."""
    style.label(ax, "Who comes, night by night", "Night of the season", "Share of arrivals")
    is_open = visits.any(axis=1)
    if not is_open.any():
        return style.say_why_empty(ax, "Nobody came.")
    nights = np.flatnonzero(is_open) + 1
    shares = visits[is_open] / visits[is_open].sum(axis=1)[:, None]
    for index, name in types.items():
        ink = style.colour(index)
        dots = "o" if len(nights) <= 60 else None
        ax.plot(nights, shares[:, index], color=ink, label=style.entry(name), marker=dots, ms=3)
    ax.set_ylim(0, 1.02)
    _finish(ax, PERCENT)


def regulars(name: str, ink: str, people: Sequence[Sequence[BankrollChange]], ax: Axes) -> None:
    style.label(ax, f"A season's bankroll: {name}", "Night of the season", "Bankroll")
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


_NIGHTS_DRAWN = 200

Hours = Mapping[str, list[Estimate]]


def from_zero(ax: Axes) -> None:
    ax.set_ylim(0, max(1, 1.05 * ax.get_ylim()[1]))
    style.finish(ax, None, WHOLE)


def queue_by_hour(edges: list[int], hours: Hours, ax: Axes) -> None:
    style.label(ax, "The queue through the night", "Time", "Gamblers waiting (mean)")
    queue = hours["mean_queue"]
    marks.hourly_steps(ax, edges, queue, VERMILION, marks.with_interval("Waiting", queue))
    from_zero(ax)


def croupiers_by_hour(edges: list[int], hours: Hours, ax: Axes) -> None:
    style.label(ax, "Croupiers through the night", "Time", "Croupiers (mean)")
    busy = hours["croupiers_busy"]
    marks.hourly_steps(ax, edges, hours["croupiers_on_duty"], SKY, "On duty")
    marks.hourly_steps(ax, edges, busy, INK, marks.with_interval("Dealing", busy))
    if any(hour.mean for hour in hours["croupiers_resting"]):
        marks.hourly_steps(ax, edges, hours["croupiers_resting"], ORANGE, "Resting")
    from_zero(ax)


def floor_by_hour(edges: list[int], hours: Hours, ax: Axes) -> None:
    style.label(ax, "The floor through the night", "Time", "People (mean)")
    for name, ink, label in (
        ("croupiers_on_duty", SKY, "Croupiers on duty"),
        ("croupiers_busy", INK, "Of those, dealing"),
        ("mean_queue", ORANGE, "Gamblers waiting"),
        ("walk_outs", VERMILION, "Walk-outs an hour"),
    ):
        levels = hours[name]
        if name == "walk_outs":  # The first and last hours may be short.
            spans = zip(levels, np.diff(edges), strict=True)
            levels = [count.scaled(60 / minutes) for count, minutes in spans]
        marks.hourly_steps(ax, edges, levels, ink, label)
    from_zero(ax)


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
    style.finish(ax, WHOLE, PERCENT)


def door_counts(
    title: str, edges: list[int], counted: Floats, fit: list[Estimate], top: float, ax: Axes
) -> None:
    """Chart a door log's counts, by night and period, beside the range that the fit allows."""
    style.label(ax, title, "Time", "Arrivals an hour")
    shown = counted[:_NIGHTS_DRAWN]
    spread = np.linspace(0.2, 0.8, len(shown))[:, None] if len(shown) > 1 else 0.5
    times = np.broadcast_to(edges[:-1] + spread * np.diff(edges), shown.shape)
    marks.hourly_steps(ax, edges, fit, BLUE, "Fitted rate, and 95% of Poisson counts")
    ax.plot(times.ravel(), shown.ravel(), "o", color=GREY, ms=3, label="Counted on one night")
    ax.update_datalim([(edges[0], top)])
    from_zero(ax)
