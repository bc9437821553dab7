"""Warnings that more than one study gives."""

from casino_sim.basics.values import money
from casino_sim.scenario.paytable import Paytable
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import PERCENT

FEW_DECKS = 1000
FEW_JACKPOTS = 30


def stopping_short(paytable: Paytable, edges: dict[str, Estimate | None]) -> list[str]:
    """`edges` are those against players who stop short, by who those players are."""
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


def leaves_out_progressive(paytable: Paytable) -> list[str]:
    """For figures that come from games alone, which have no jackpot to grow."""
    if not paytable.contribution:
        return []
    return [
        "These figures leave out the progressive jackpot, and pay a win its starting "
        f"{money(paytable.jackpot)}. Each deck also adds {money(paytable.contribution)} to it, "
        f"which in the end takes {100 * paytable.progressive:.3g} points off the edge. "
        "`run` allows for it."
    ]
