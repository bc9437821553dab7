"""Charts of the game itself: `odds`, `solve`, `price`, `par` and `design`."""

from collections.abc import Mapping, Sequence

import numpy as np

from casino_sim.report.charts import marks, style
from casino_sim.report.charts.style import GREY, INK, Axes
from casino_sim.report.wording import capitalised
from casino_sim.stats.estimates import Estimate, fan
from casino_sim.stats.units import CENTS, DOLLARS, PERCENT

_PALE = "#B8B8B8"
_DECKS = 100
_GAMBLERS = 2000
_GAMBLERS_SHOWN = 8


def cards_placed(histograms: Mapping[str, Sequence[int]], title: str, ax: Axes) -> None:
    style.label(ax, title, "Cards placed (52 is a win)", "Share of deals")
    shares = {name: np.array(counts) / sum(counts) for name, counts in histograms.items()}
    top = 1.25 * max(own[:-1].max() for own in shares.values()) or 1.1
    for index, (name, own) in enumerate(list(shares.items())[: len(style.COLOURS)]):
        ink = style.colour(index)
        place = 52 + index * 0.9
        won = f"{PERCENT(own[-1])} won" if own[-1] >= 0.001 or not own[-1] else "under 0.1% won"
        # A skilled player's wins would flatten the rest, so they run off the top, with an arrow.
        if own[-1] > top:
            ax.plot(place, top, "^", color=ink, markersize=7, clip_on=False)
            won += " (▲ off the top)"
        label = f"{style.entry(name, 3.6 - style.width_of(won))}: {won}"
        ax.stairs(own[1:-1], np.arange(0.5, 52), color=ink, linewidth=1.6, label=label)
        ax.vlines(place, 0, own[-1], color=ink, linewidth=2.5)
    ax.set_ylim(0, top)
    ax.set_xticks([1, 10, 20, 30, 40, 52])
    style.finish(ax, None, PERCENT)


def edge_by_strategy(
    names: Sequence[str], edges: Sequence[Estimate], inks: Sequence[str], ax: Axes
) -> None:
    style.label(ax, "House edge by strategy", "House edge (share of takings)", "")
    if edges[0].mean is None:
        return style.say_why_empty(ax, "Decks are free, so there is no edge.")
    marks.bars_with_intervals(ax, names, edges, PERCENT, inks)


def gambler_results(
    name: str, place: int, histogram: Sequence[int], gains: Sequence[float], ax: Axes
) -> None:
    """Chart one strategy's winnings over a run of decks.

    `histogram` and `gains` have an entry for each number of cards placed. `place` picks the colour.
    """
    style.label(ax, f"A gambler's bankroll: {name}", "Decks played", "Won or lost")
    draws = np.random.RandomState(0)  # Unlike a Generator, it draws alike in every NumPy.
    decks = draws.choice(gains, (_GAMBLERS, _DECKS), p=np.divide(histogram, sum(histogram)))
    paths = np.pad(decks.cumsum(axis=1), ((0, 0), (1, 0)))
    marks.draw_fan(ax, fan(paths), "gamblers", style.colour(place))
    marks.draw_paths(ax, list(paths[:_GAMBLERS_SHOWN]), "One gambler")
    marks.zero_line(ax)
    style.finish(ax, None, DOLLARS)


def edge_by_price(
    lever: str,
    values: Sequence[float],
    edges: Mapping[str, Sequence[Estimate]],
    wanted: float,
    answer: tuple[float, float],
    ax: Axes,
) -> None:
    """Chart the house edge against the amount that `price` moves.

    The axes are fitted to the first of `edges`, which was priced. The others may run off them.
    """
    style.label(ax, f"House edge against the {lever}", capitalised(lever), "House edge")
    for index, (name, line) in enumerate(list(edges.items())[: len(style.COLOURS)]):
        text = style.entry(f"Against {name}", 2.2)
        if not index:
            marks.line_with_band(ax, values, line, INK, label=text, linewidth=2.2)
            ends = [wanted, line[0].mean or 0, line[-1].mean or 0]
            margin = 0.25 * (max(ends) - min(ends)) or 0.1
            ax.set_ylim(min(ends) - margin, max(ends) + margin)
            continue
        if all((edge.mean or 0) < ax.get_ylim()[0] for edge in line):
            text += " (below the chart)"
        marks.line_with_band(ax, values, line, style.colour(index - 1), label=text, lw=1.2, ls="--")
    ax.axhline(wanted, color=GREY, linestyle=":", label=f"Wanted: {PERCENT(wanted)}")
    ax.plot(*answer, "o", color=style.VERMILION, label=f"The answer: {CENTS(answer[0])}")
    style.finish(ax, DOLLARS, PERCENT)


def returns_by_skill(returns: Sequence[tuple[str, Estimate]], ax: Axes) -> None:
    """Chart each player's return, between the least possible and the ceiling."""
    style.label(ax, "Return to player", "Share of stakes paid back", "")
    names, estimates = zip(*returns, strict=True)
    inks = [style.VERMILION if (each.mean or 0) > 1 else style.BLUE for each in estimates[1:-1]]
    ax.set_xlim(0, 1.05 * max(1, *(each.high or each.mean or 0 for each in estimates)))
    marks.bars_with_intervals(ax, names, estimates, PERCENT, [_PALE, *inks, _PALE])
    _break_even_at(1, len(names), "100%: break even", ax)


def payouts_beside_stake(payouts: Mapping[str, Estimate], stake: float, ax: Axes) -> None:
    """Chart mean payouts beside the stake. The first stands out, and the rest are to compare."""
    style.label(ax, "What comes back from a deck", "Mean payout", "")
    estimates = list(payouts.values())
    ax.set_xlim(0, 1.05 * max(stake, 0.01, *(each.high or each.mean or 0 for each in estimates)))
    inks = [style.BLUE, *[_PALE] * (len(payouts) - 1)]
    marks.bars_with_intervals(ax, list(payouts), estimates, CENTS, inks)
    _break_even_at(stake, len(payouts), f"The stake: {CENTS(stake)}", ax)


def _break_even_at(value: float, bars: int, label: str, ax: Axes) -> None:
    """Draw the line in pieces, so that it does not run through the bars' names."""
    rows = np.arange(bars)
    ax.vlines(np.full(bars, value), rows - 0.26, rows + 0.36, style.ORANGE, lw=2.5, label=label)
    style.legend(ax)


def changes_by_band(starts: Sequence[int], changes: Sequence[float], ax: Axes) -> None:
    style.label(ax, "Change from the sketch", "Band, from so many cards", "Change in its amount")
    inks = [style.VERMILION if change < 0 else style.BLUE for change in changes]
    ax.bar(range(len(starts)), changes, color=inks)
    every = 1 + (len(starts) - 1) // 10
    ax.set_xticks(range(len(starts))[::every], list(map(str, starts[::every])))
    reach = 1.15 * max(0.01, *map(abs, changes))
    ax.set_ylim(-reach, reach)
    marks.zero_line(ax)
    style.finish(ax, None, PERCENT)
