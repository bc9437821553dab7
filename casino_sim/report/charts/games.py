"""Charts of the game itself: `odds`, `solve` and `price`."""

from collections.abc import Mapping, Sequence

import numpy as np

from casino_sim.report.charts import style
from casino_sim.report.charts.style import GREY, INK, Axes
from casino_sim.report.wording import CENTS, DOLLARS, PERCENT
from casino_sim.studies.odds import Entrant
from casino_sim.studies.price import Price

_LINES_DRAWN = 8


def cards_placed(histograms: Mapping[str, Sequence[int]], title: str, ax: Axes) -> None:
    style.label(ax, title, "Cards placed (52 is the jackpot)", "Share of deals")
    shares = {name: np.array(counts) / sum(counts) for name, counts in histograms.items()}
    top = 1.25 * max(own[:-1].max() for own in shares.values()) or 1.1
    for index, (name, own) in enumerate(list(shares.items())[:_LINES_DRAWN]):
        ink, text = style.colour(index), f"{style.short(name)}: {PERCENT(own[-1])} won"
        ax.stairs(own[1:-1], np.arange(0.5, 52), color=ink, linewidth=1.6, label=text)
        # A skilled player's wins would flatten the rest, so they run off the top.
        ax.vlines(52 + index / 3, 0, own[-1], color=ink, linewidth=2.5)
    ax.set_ylim(0, top)
    ax.set_xticks([1, 10, 20, 30, 40, 52])
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax, loc="upper center")


def edge_by_strategy(entrants: Sequence[Entrant], ax: Axes) -> None:
    style.label(ax, "House edge by strategy", "House edge (share of takings)", "")
    if entrants[0].returns.house_edge.mean is None:
        return style.say_why_empty(ax, "Decks are free, so there is no edge.")
    several = len({entrant.rules for entrant in entrants}) > 1
    names = [f"{each.rules}: {each.name}" if several else each.name for each in entrants]
    style.bars_with_intervals(ax, names, [each.returns.house_edge for each in entrants], PERCENT)


def edge_by_price(price: Price, lever: str, ax: Axes) -> None:
    style.label(ax, f"House edge against the {lever}", lever.capitalize(), "House edge")
    answer = round(price.value * 100)
    widest = 2 * max(answer, *(round(trial.value * 100) for trial in price.trials), 50)
    least = max(answer // 2, 1) if price.goal.lever == "deck_price" else 0
    cents = sorted({round(value) for value in np.linspace(least, widest, 40)})
    played = {name: games for name, games in price.games_by_type.items() if games.decks_in_all}
    lines = [(price.against, price.games), *(played.items() if len(played) > 1 else [])]
    for index, (name, games) in enumerate(lines[:_LINES_DRAWN]):
        edges = [games.edge(price.terms_at(value)) for value in cents]
        look = {"lw": 1.2, "ls": "--"} if index else {"lw": 2.2}
        dollars, text = [value / 100 for value in cents], f"Against {style.short(name)}"
        if index and all((edge.mean or 0) < ax.get_ylim()[0] for edge in edges):
            text += " (below the chart)"
        style.line_with_band(ax, dollars, edges, style.colour(index), label=text, **look)
        if not index:  # The other lines may run off the chart; this is the one that matters.
            ends = [price.goal.edge, edges[0].mean or 0, edges[-1].mean or 0]
            margin = 0.25 * (max(ends) - min(ends)) or 0.1
            ax.set_ylim(min(ends) - margin, max(ends) + margin)
    ax.axhline(price.goal.edge, color=GREY, ls=":", label=f"Wanted: {PERCENT(price.goal.edge)}")
    ax.plot(price.value, price.house_edge.mean or 0, "o", color=INK, label=CENTS(price.value))
    style.ticks_in(ax.xaxis, DOLLARS)
    style.ticks_in(ax.yaxis, PERCENT)
    style.legend(ax, loc="center left", bbox_to_anchor=(1, 0.5))
