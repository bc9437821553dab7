"""The charts of the floor: the door, the queue and the croupiers."""

from collections.abc import Mapping, Sequence

import numpy as np

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, GREY, INK, SKY, VERMILION, Axes
from casino_sim.report.wording import PERCENT, WHOLE
from casino_sim.stats.estimates import Estimate, Floats

_NIGHTS_DRAWN = 200

Hours = Mapping[str, list[Estimate]]


def from_zero(ax: Axes) -> None:
    ax.set_ylim(0, max(1, 1.05 * ax.get_ylim()[1]))
    style.ticks_in(ax.yaxis, WHOLE)
    style.legend(ax)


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
    style.ticks_in(ax.xaxis, WHOLE)
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax)


def door_counts(
    name: str, edges: list[int], counted: Floats, fit: list[Estimate], ax: Axes
) -> None:
    """`counted` is by night and period. `fit` has the range in which Poisson counts would fall."""
    style.label(ax, f"The rates fitted to {style.short(name, 1.6)}", "Time", "Arrivals an hour")
    shown = counted[:_NIGHTS_DRAWN]
    spread = np.linspace(0.2, 0.8, len(shown))[:, None] if len(shown) > 1 else 0.5
    times = np.broadcast_to(edges[:-1] + spread * np.diff(edges), shown.shape)
    marks.hourly_steps(ax, edges, fit, BLUE, "Fitted rate, and 95% of Poisson counts")
    ax.plot(times.ravel(), shown.ravel(), "o", color=GREY, ms=3, label="Counted on one night")
    from_zero(ax)
