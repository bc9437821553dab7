"""How a type's arrivals follow the terms: by how good a deck feels to them."""

import math
from dataclasses import dataclass

from casino_sim.scenario.paytable import Paytable


@dataclass(frozen=True)
class PerceivedValue:
    """How one type sees the game under one set of rules."""

    histogram: tuple[int, ...]  # Of cards placed, on a fixed sample of deals.
    jackpot_appeal: float

    def felt_payout(self, paytable: Paytable) -> float:
        """Return a deck's mean payout in cents, with a win counted `jackpot_appeal` times."""
        paid = [deals * cents for deals, cents in zip(self.histogram, paytable.pays, strict=True)]
        return (sum(paid[:-1]) + self.jackpot_appeal * paid[-1]) / sum(self.histogram)

    @property
    def felt_chance_of_jackpot(self) -> float:
        return self.jackpot_appeal * self.histogram[-1] / sum(self.histogram)


@dataclass(frozen=True)
class DemandCurve:
    """One type's answer to the scenario's terms."""

    felt_payout: float
    felt_chance_of_jackpot: float
    deck_price: int
    usual_appeal: float
    elasticity: float
    max_multiple: float

    def multiple(self, jackpot_grown: int) -> float:
        """Return the multiple of the type's usual arrivals, with the jackpot grown by so much."""
        felt = self.felt_payout + self.felt_chance_of_jackpot * jackpot_grown
        if not felt or not self.deck_price:
            return self.max_multiple if felt else 0
        ratio = felt / self.deck_price / self.usual_appeal
        is_capped = self.elasticity * math.log(ratio) >= math.log(self.max_multiple)
        return self.max_multiple if is_capped else math.pow(ratio, self.elasticity)
