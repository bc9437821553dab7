"""The house's money, and every named entry by which it changes. Money is in cents.

The books, the profit and the columns of nights.csv all follow from ENTRIES.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from casino_sim.parlour.clock import HOUR
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.scenario.quantities import NightPlan


class NightWorked(NamedTuple):
    """What a night's costs may depend on."""

    season: SeasonPlan
    plan: NightPlan
    paid_time: int
    entries: Mapping[str, int]  # Tonight's so far, such as the takings.


def _wages(night: NightWorked) -> int:
    return (night.paid_time * night.plan.wage_per_hour + HOUR // 2) // HOUR  # To the nearest cent.


# These are paid at each night's end.
COSTS: dict[str, Callable[[NightWorked], int]] = {
    "wages": _wages,
    "overhead": lambda night: night.season.overhead,
}
# Whether each entry adds to the balance or takes from it.
ENTRIES = {"takings": 1, "payouts": -1, "jackpot_growth": -1} | dict.fromkeys(COSTS, -1)


class Jackpot:
    """What a progressive jackpot has grown since it was last won."""

    def __init__(self, contribution: Fraction) -> None:
        self.grown = 0
        self._parts_a_deck, self._parts_a_cent = contribution.as_integer_ratio()
        self._parts_left_over = self._parts_a_cent // 2  # So that the total is rounded to nearest.

    def feed(self) -> int:
        """Add a deck's share, and return it in whole cents. A fraction waits for the next deck."""
        parts = self._parts_left_over + self._parts_a_deck
        cents, self._parts_left_over = divmod(parts, self._parts_a_cent)
        self.grown += cents
        return cents

    def empty(self) -> int:
        """Return what it had grown, which a winner takes."""
        grown, self.grown = self.grown, 0
        return grown


class Till:
    """The house's money, which lasts from night to night."""

    def __init__(self, plan: SeasonPlan) -> None:
        self.balance = plan.bankroll  # Without what the jackpots have grown, which is owed.
        self.jackpots = {game.name: Jackpot(game.paytable.contribution) for game in plan.games}
        self._tonight = dict.fromkeys(ENTRIES, 0)

    def post(self, entry: str, cents: int) -> None:
        self._tonight[entry] += cents
        self.balance += ENTRIES[entry] * cents

    def settle(self, price: int, payout: int) -> None:
        """Post a deck's price and payout in one step, since there are so many decks."""
        self._tonight["takings"] += price
        self._tonight["payouts"] += payout
        self.balance += price - payout

    def close(self, season: SeasonPlan, plan: NightPlan, paid_time: int) -> dict[str, int]:
        """Pay the night's costs, and return the total of each entry since the last closing."""
        for name, cost in COSTS.items():
            self.post(name, cost(NightWorked(season, plan, paid_time, self._tonight)))
        entries, self._tonight = self._tonight, dict.fromkeys(ENTRIES, 0)
        return entries

    def withdraw(self, season: SeasonPlan, night: int) -> int:
        """Give the owner all above the bankroll, if this is a night for it. That is no cost."""
        if not season.withdraw_every or night % season.withdraw_every:
            return 0
        withdrawn = max(self.balance - season.bankroll, 0)
        self.balance -= withdrawn
        return withdrawn
