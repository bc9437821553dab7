"""The charts of `roster`. Times are in minutes after the midnight before opening."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from casino_sim.basics.values import clock_text
from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, GREY, INK, VERMILION, Axes
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.units import PERCENT, WHOLE

OURS = "This roster"
TEXTBOOK = "Textbook"
AS_GIVEN = "As given"
_INKS = {OURS: BLUE, TEXTBOOK: VERMILION, AS_GIVEN: GREY}
_SHIFT_INKS = (BLUE, style.ORANGE, style.GREEN, style.PINK, style.SKY, GREY, "#C9BE2A", "#8C6D31")


def shifts_over_load(
    title: str,
    edges: list[int],
    shifts: Sequence[tuple[int, int, int]],
    load: Floats,
    textbook: Sequence[int] | None,
    ax: Axes,
) -> None:
    """Chart the shifts over the load.

    `edges` are the times between periods. Each shift is its start, its end and its croupiers.
    """
    style.label(ax, title, "Time", "Croupiers on duty")
    times = np.array(edges[:-1])
    below = np.zeros(len(times))
    # A shift that runs past the day's end is drawn at both ends of the day, in one colour.
    named: dict[tuple[str, int], Any] = {}
    for start, end, croupiers in sorted(shifts, key=lambda shift: shift[0] - shift[1]):
        key = f"{croupiers:,} from {clock_text(start)} to {clock_text(end)}", croupiers
        named[key] = named.get(key, False) | (start <= times) & (times < end)
    for index, ((name, croupiers), on_duty) in enumerate(named.items()):
        ax.bar(
            times[on_duty],
            croupiers,
            np.diff(edges)[on_duty],
            below[on_duty],
            align="edge",
            color=_SHIFT_INKS[index % len(_SHIFT_INKS)],
            alpha=0.55,
            linewidth=0,
            label=name if len(named) <= len(_SHIFT_INKS) else None,
        )
        below = below + croupiers * on_duty
    ax.stairs(load, edges, baseline=None, color=INK, lw=2, label="Load")
    if textbook is not None:
        ax.stairs(textbook, edges, baseline=None, color=VERMILION, lw=1.6, ls="--", label=TEXTBOOK)
    ax.set_ylim(0, 1.08 * max(1, *below, *load, *(textbook or [])))
    marks.clock_axis(ax, edges)
    style.ticks_in(ax.yaxis, WHOLE, whole=True)
    style.legend(ax)


def seated_by_hour(
    title: str,
    edges: list[int],
    shares: Mapping[str, Sequence[Estimate]],
    target: float | None,
    ax: Axes,
) -> None:
    style.label(ax, title, "Time of arrival", "Seated in time" if target else "Seated")
    means = [hour.mean for own in shares.values() for hour in own if hour.mean is not None]
    if not means:
        return style.say_why_empty(ax, "Nobody came.")
    for name, own in reversed(list(shares.items())):
        marks.hourly_steps(ax, edges, own, _INKS[name], name)
    if target:
        ax.axhline(target, color=INK, lw=1, ls=":", label="Target")
    ax.set_ylim(max(-0.01, min(*means, target or 1) - 0.06), 1.01)
    style.finish(ax, None, PERCENT)
