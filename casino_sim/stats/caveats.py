"""Warnings that more than one study gives."""

from collections.abc import Sequence

import numpy as np

from casino_sim.basics.values import money
from casino_sim.plugins.spec import Ceiling, PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.stats.estimates import Counts, Estimate, mean_of
from casino_sim.stats.rare import most_expected
from casino_sim.stats.units import PERCENT

FEW_DECKS = 1000
FEW_JACKPOTS = 30
_SETTLED = 0.01  # An edge is settled if it is known to within this.


def stopping_short(paytable: Paytable, edges: dict[str, Estimate | None]) -> list[str]:
    """Warn that it pays to stop short of a win. `edges` has the edge against each who does."""
    if not paytable.gain_from_stopping_short:
        return []
    warning = (
        f"Fewer cards pay more: 51 pay {money(paytable.pays[-2])} and all 52 only "
        f"{money(paytable.pays[-1])}, so a winner does better to stop short at 51."
    )
    figures = [
        f"{PERCENT.show(edge)} against {name}"
        for name, edge in edges.items()
        if edge and edge.mean is not None
    ]
    return [f"{warning} The house edge would then be {', '.join(figures)}." if figures else warning]


def no_real_player(specs: Sequence[PluginSpec]) -> list[str]:
    if not any(isinstance(spec, Ceiling) for spec in specs):
        return []
    return [
        "The ceiling is no real player. It sees every card and stops where that pays best, and a "
        "deal that the solver leaves unproven counts at the most that it could pay."
    ]


def rare_award(paytable: Paytable, histogram: Counts, against: str = "") -> list[str]:
    """Say how many decks would settle the top award, if it is most of the doubt in the edge."""
    pays = np.array(paytable.pays)
    is_top = pays == paytable.top_award
    decks = int(histogram.sum())
    wins = int(histogram[is_top].sum())
    other_doubt = mean_of(pays[~is_top], histogram[~is_top]).half_width
    if wins >= FEW_JACKPOTS or other_doubt is None or not paytable.deck_price:
        return []
    doubt = paytable.top_award * (most_expected(wins) - wins) / decks
    if doubt <= max(2 * other_doubt, _SETTLED * paytable.deck_price):
        return []
    size = paytable.top_award / paytable.deck_price / _SETTLED
    enough = max(most_expected(0) * size, wins / decks * (2 * size) ** 2, 2 * decks)
    needed = float(f"{enough:.1e}")
    return [
        f"The top award of {money(paytable.top_award)} fell on {wins} of {decks:,} decks"
        f"{against and f' with {against}'}, and the intervals allow for its being more common. To "
        f"know the edge within a point would take {'some' if wins else 'at least'} {needed:,.0f}."
    ]
