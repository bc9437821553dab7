"""The edge against a costly player, known better by a cheap player's games on the same deals."""

import math

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.stats import rare
from casino_sim.stats.estimates import Counts, Estimate


def paired_edge(paytable: Paytable, pairs: Counts, control: Counts) -> Estimate:
    """The house edge against a player, with the luck of their deals taken out.

    `pairs` counts deals by the cards that the player placed, then by those that the cheap player
    did. `control` counts the cheap player's cards on a large sample of other deals.
    """
    returns = np.divide(paytable.pays, paytable.deck_price)
    # A win counts as 51 cards here, or the cheap player's rare jackpots would only add doubt.
    luck = np.append(returns[:-1], returns[-2])
    own, cheap = np.meshgrid(returns, luck, indexing="ij")
    spread = np.cov(own.ravel(), cheap.ravel(), fweights=pairs.ravel())
    slope = float(np.clip(spread[0, 1] / spread[1, 1], 0, 1)) if spread[1, 1] else 0.0
    rest = rare.mean_outcome((own - slope * cheap).ravel(), pairs.ravel())
    usual = rare.mean_outcome(luck, control).scaled(slope)
    doubt = usual.half_width or 0
    paid = rare.Allowance(doubt, doubt).added_to(rest.scaled(1, usual.mean or 0))
    return paid.scaled(-1, 1).clipped(-math.inf, 1)
