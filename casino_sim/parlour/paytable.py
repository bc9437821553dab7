"""What a deck costs, and what each number of cards pays. Money is in cents."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property

from casino_sim.canfield.cards import DECK_SIZE


@dataclass(frozen=True)
class Paytable:
    """The one place that knows how payouts follow from the terms.

    A lever is one of the terms' amounts, named by its key under `payouts` in a scenario.
    """

    deck_price: int
    per_card: int
    jackpot: int
    jackpot_adds_to_cards: bool

    @cached_property
    def pays(self) -> tuple[int, ...]:
        """By cards placed, from 0 to 52."""
        pays = [self.per_card * cards for cards in range(DECK_SIZE + 1)]
        pays[-1] = self.jackpot + (pays[-1] if self.jackpot_adds_to_cards else 0)
        return tuple(pays)

    @property
    def gain_from_stopping_short(self) -> int:
        """What a player about to win would gain by keeping back the last card.

        No amount is negative, so only the jackpot can pay less than fewer cards do.
        """
        return max(0, self.pays[-2] - self.pays[-1])

    @property
    def levers(self) -> dict[str, int]:
        return {"deck_price": self.deck_price, "per_card": self.per_card, "jackpot": self.jackpot}

    def with_lever(self, lever: str, cents: int) -> "Paytable":
        return dataclasses.replace(self, **{lever: cents})  # type: ignore[arg-type]

    def times_paid(self, lever: str) -> list[int]:
        """How many times each number of cards earns a lever's amount."""
        with_it, without = (self.with_lever(lever, cents).pays for cents in (1, 0))
        return [more - less for more, less in zip(with_it, without, strict=True)]
