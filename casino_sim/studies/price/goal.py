"""The edge that is wanted and the amount that may move, and where some games put that amount."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from casino_sim.basics import values
from casino_sim.basics.errors import InputError, reading
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.outcomes import MOST_CENTS, Outcomes, amounts_giving

LEVERS = ("per_card", "jackpot", "deck_price")


class Obstacle(Enum):
    """Why no amount gives the edge."""

    NO_EFFECT = auto()  # No game ended where the amount is paid.
    UNDER_THE_LEAST = auto()
    OVER_THE_LIMIT = auto()
    BETWEEN_CENTS = auto()
    PRICED_OUT = auto()  # Nearer to it, no deck is sold.
    UNSETTLED = auto()  # The games change too sharply near it.


@dataclass(frozen=True)
class Goal:
    edge: float
    lever: str
    # The tiers or bands as they were given, if the lever has any.
    tiers: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, edge: str | float, lever: str) -> "Goal":
        with reading("edge"):
            wanted = values.percentage(edge, -(10**6), 10**6)
        with reading("adjust"):
            return cls(wanted, values.one_of(lever.removeprefix("payouts."), LEVERS))

    def for_payouts(self, payouts: Payouts) -> "Goal":
        """Fit the goal to these payouts. Under a `table`, its bands are what the cards pay."""
        if not payouts.deck_price and self.lever != "deck_price":
            raise InputError("decks are free, so there is no edge; set payouts.deck_price above 0")
        if self.lever != "per_card":
            return self
        if payouts.table is not None and not payouts.bands:
            raise InputError("the table has only a jackpot; `adjust` that, or the deck_price")
        tiers = payouts.bands or (payouts.per_card if isinstance(payouts.per_card, dict) else {})
        paying = tiers if any(tiers.values()) else dict.fromkeys(tiers, 1)
        return replace(self, lever="table" if payouts.bands else self.lever, tiers=paying)

    def value_in(self, payouts: Payouts) -> int:
        """The amount in cents. With tiers, it is that of the first one that pays."""
        value = getattr(payouts, self.lever)
        return int(value[self._first_tier] if self.tiers else value)

    def at(self, payouts: Payouts, cents: int) -> Payouts:
        """Return these payouts with the amount at so many cents. Tiers keep their proportions."""
        changes: dict[str, object] = {self.lever: cents}
        if self.tiers:
            first = self.tiers[self._first_tier]
            changes[self.lever] = {
                card: round(amount * cents / first) for card, amount in self.tiers.items()
            }
        elif self.lever == "jackpot" and DECK_SIZE in (payouts.table or {}):
            changes["table"] = payouts.bands or {DECK_SIZE: cents}
        return payouts.model_copy(update=changes)

    @property
    def _first_tier(self) -> int:
        return next(card for card, amount in self.tiers.items() if amount)

    @property
    def least(self) -> int:
        """The least that the amount may be, in cents. Free decks have no edge."""
        return int(self.lever == "deck_price")

    def edge_on(self, games: Outcomes, payouts: Payouts, cents: int) -> Estimate:
        """The edge that these same games would give, with the amount at so many cents."""
        return games.edge(self.at(payouts, cents).paytable)

    def amounts_on(self, games: Outcomes, payouts: Payouts) -> Estimate:
        """Find the amounts, in dollars, whose edge on these games ties with the one wanted."""
        return amounts_giving(
            self.edge,
            lambda cents: self.edge_on(games, payouts, cents),
            raises_edge=self.lever == "deck_price",
        )

    def exact_on(self, games: Outcomes, payouts: Payouts) -> tuple[float, Obstacle | None]:
        """Find the cents that give the edge on these games, or else the nearest and why."""
        at_least, at_most = (self.edge_on(games, payouts, x).mean for x in (self.least, MOST_CENTS))
        if at_least is None or at_most is None or (at_least == at_most and not self.least):
            return self.value_in(payouts), Obstacle.NO_EFFECT
        if (dollars := self.amounts_on(games, payouts).mean) is None:
            return MOST_CENTS, Obstacle.OVER_THE_LIMIT
        is_past_it = dollars == self.least / 100 and at_least != self.edge
        return 100 * dollars, Obstacle.UNDER_THE_LEAST if is_past_it else None
