"""The charts of `audit`."""

from collections.abc import Sequence

import numpy as np

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import BLUE, GREY, INK, VERMILION, Axes
from casino_sim.stats.estimates import Counts, Estimate, Floats
from casino_sim.stats.units import PERCENT, WHOLE

_SETTLING = 0.1  # The share of the decks over which the edge may run off the chart.


def edge_within_limits(
    decks: Counts, actual: Floats, expected: Sequence[Estimate], differs: bool, ax: Axes
) -> None:
    style.label(ax, "The house's edge as decks are sold", "Decks sold", "House edge so far")
    means, lows, highs = marks.columns(expected)
    ax.fill_between(decks, lows, highs, color=BLUE, alpha=0.2, lw=0, label="95% of houses")
    ax.plot(decks, means, color=BLUE, linewidth=1, label="The scenario")
    ink = VERMILION if differs else INK
    ax.plot(decks, actual, color=ink, linewidth=2, marker="o", markevery=[-1], label="The ledger")
    shown = np.array([actual, lows, highs])[:, int(_SETTLING * len(decks)) :]
    margin = 0.1 * (np.nanmax(shown) - np.nanmin(shown)) or 0.1
    ax.set_ylim(np.nanmin(shown) - margin, np.nanmax(shown) + margin)
    ax.set_xlim(left=0)
    marks.zero_line(ax)
    style.finish(ax, WHOLE, PERCENT, whole=True)


def cards_beside_mix(observed: Floats, expected: Floats, ax: Axes) -> None:
    """A square-root scale shows the rare high scores, where skill is, beside the common ones."""
    style.label(ax, "Cards placed, and the best mix", "Cards placed (52 is a win)", "Decks")
    cards = np.arange(len(observed))
    ax.bar(cards, observed, width=0.8, color=GREY, alpha=0.5, label="The ledger")
    ax.stairs(expected, np.arange(-0.5, len(expected)), color=BLUE, lw=1.4, label="The best mix")
    top = 1.1 * max(observed.max(), expected.max(), 1)
    ax.set_ylim(0, top)
    ax.set_yscale("function", functions=(lambda x: np.sqrt(np.abs(x)), np.square))
    ticks = (first * 10**power for power in range(6) for first in (1, 3))
    ax.set_yticks([0, *(tick for tick in ticks if top / 100 < tick < top)])
    ax.set_xticks([0, 10, 20, 30, 40, 52])
    style.finish(ax, None, WHOLE)
