"""How good a deck feels to a type of gambler, and how their arrivals follow that."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from casino_sim.scenario.paytable import Paytable


@dataclass(frozen=True)
class Appeal:
    """How one type sees one game: the return that they feel, with a win counted many times."""

    felt_payout: float  # Of an average deck, in cents.
    felt_chance_of_jackpot: float
    deck_price: int

    @classmethod
    def of(cls, histogram: tuple[int, ...], jackpot_appeal: float, terms: Paytable) -> "Appeal":
        """Work out a game's appeal from the cards that were placed on a fixed sample of deals."""
        paid = [deals * cents for deals, cents in zip(histogram, terms.pays, strict=True)]
        deals = sum(histogram)
        felt = (sum(paid[:-1]) + jackpot_appeal * paid[-1]) / deals
        return cls(felt, jackpot_appeal * histogram[-1] / deals, terms.deck_price)

    def at(self, jackpot_grown: int) -> float:
        felt = self.felt_payout + self.felt_chance_of_jackpot * jackpot_grown
        if not self.deck_price:
            return math.inf if felt else 0
        return felt / self.deck_price


@dataclass(frozen=True)
class DemandCurve:
    """How the number of one type's newcomers depends on the terms."""

    appeals: Mapping[str, Appeal]  # Of each of their games.
    usual_appeal: float = 1
    elasticity: float = 0
    max_multiple: float = 1

    def multiple(self, jackpots_grown: Mapping[str, int]) -> float:
        """Return how many times its usual newcomers the type's most appealing game draws."""
        best = max(each.at(jackpots_grown.get(game, 0)) for game, each in self.appeals.items())
        ratio = best / self.usual_appeal
        # A game at another stake is as appealing, though rounding may say otherwise.
        if not self.elasticity or math.isclose(ratio, 1, rel_tol=1e-12):
            return 1
        if not ratio:
            return 0
        is_capped = self.elasticity * math.log(ratio) >= math.log(self.max_multiple)
        return self.max_multiple if is_capped else math.pow(ratio, self.elasticity)
