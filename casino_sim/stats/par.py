"""One player's part of a PAR sheet. Returns are shares of the deck's price."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy

from casino_sim.basics.values import dollars
from casino_sim.scenario.paytable import PayBand, Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes, amounts_giving
from casino_sim.stats.returns import Limits, limits_of, one_in


@dataclass(frozen=True)
class BandReturn:
    band: PayBand
    chance: Estimate
    contribution: float

    def fields(self) -> dict[str, Any]:
        return {
            "from": self.band.first,
            "to": self.band.last,
            "pays": dollars(self.band.pays),
            "chance": self.chance,
            "return": self.contribution,
        }


@dataclass(frozen=True)
class PlayerSheet:
    name: str
    deals: int
    return_to_player: Estimate
    hit_frequency: Estimate
    chance_to_profit: Estimate
    top_award_one_in: Estimate
    sd_per_stake: float
    volatility_index: float
    limits: list[Limits]
    bands: list[BandReturn]
    break_even_jackpot: Estimate | None  # In dollars. It is None unless the jackpot is progressive.


def break_even_jackpot(outcomes: Outcomes, paytable: Paytable) -> Estimate | None:
    """The level of a progressive jackpot at which this player gets back what they stake."""
    if not paytable.contribution:
        return None
    # What a player feeds the jackpot is left out, since most of it goes to somebody else.
    fixed = replace(paytable, progressive=0)
    return amounts_giving(
        0, lambda cents: outcomes.edge(fixed.with_lever("jackpot", cents)), raises_edge=False
    )


def sheet_of(name: str, outcomes: Outcomes, paytable: Paytable, confidence: float) -> PlayerSheet:
    returns = np.divide(paytable.pays, paytable.deck_price)
    spread = outcomes.spread(returns)
    bands = []
    for band in paytable.bands:
        if band.last >= outcomes.fewest_cards:
            chance = outcomes.chance((band.first <= CARD_COUNTS) & (band.last >= CARD_COUNTS))
            bands.append(BandReturn(band, chance, (chance.mean or 0) * float(returns[band.first])))
    return PlayerSheet(
        name=name,
        deals=outcomes.deals,
        return_to_player=outcomes.return_to_player(paytable),
        hit_frequency=outcomes.chance(returns > 0),
        chance_to_profit=outcomes.chance(returns > 1),
        top_award_one_in=one_in(outcomes.chance(CARD_COUNTS == DECK_SIZE)),
        sd_per_stake=spread,
        volatility_index=spread * float(scipy.special.ndtri((1 + confidence) / 2)),
        limits=limits_of(outcomes, returns + paytable.progressive, confidence),
        bands=bands,
        break_even_jackpot=break_even_jackpot(outcomes, paytable),
    )
