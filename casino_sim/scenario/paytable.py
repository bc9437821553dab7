"""What a deck costs, and what each number of cards pays. Money is in cents."""

import dataclasses
import itertools
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.rules import Rules

Steps = tuple[tuple[int, int], ...]  # A number of cards and an amount, fewest cards first.

MAIN = "main"  # The game of a scenario's own rules and payouts.


class PayBand(NamedTuple):
    """The numbers of cards that pay one amount."""

    first: int
    last: int
    pays: int


@dataclass(frozen=True)
class Paytable:
    """The one place that knows how payouts follow from the terms.

    A lever is one of the terms' amounts, named by its key under `payouts` in a scenario.
    """

    deck_price: int
    per_card: Steps  # Each holds from that card on.
    bonus: Steps
    table: Steps  # In place of those two: all that is paid from so many cards on, short of 52.
    jackpot: int  # A progressive one starts from this.
    jackpot_adds_to_cards: bool
    progressive: float

    @cached_property
    def pays(self) -> tuple[int, ...]:
        """What each number of cards pays, from 0 to 52, without what a jackpot has grown."""
        tiers = dict(self.per_card)
        bonuses = dict(self.bonus)
        pays = [0]
        rate = 0
        for card in range(1, DECK_SIZE + 1):
            rate = tiers.get(card, rate)
            pays.append(pays[-1] + rate + bonuses.get(card, 0))
        for cards, cents in self.table:
            pays[cards:] = [cents] * len(pays[cards:])
        pays[-1] = self.jackpot + (pays[-1] if self.jackpot_adds_to_cards else 0)
        return tuple(pays)

    @property
    def bands(self) -> list[PayBand]:
        """The bands from no cards to all. Those of a `table` stay apart even if they pay alike."""
        rises = (cards for cards in range(1, DECK_SIZE) if self.pays[cards] != self.pays[cards - 1])
        starts = sorted({0, *rises, *dict(self.table), DECK_SIZE, DECK_SIZE + 1})
        return [
            PayBand(first, after - 1, self.pays[first])
            for first, after in itertools.pairwise(starts)
        ]

    @cached_property
    def contribution(self) -> Fraction:
        """What each deck sold adds to the jackpot. It may have a fraction of a cent."""
        return self.deck_price * Fraction(str(self.progressive))

    @property
    def has_jackpot(self) -> bool:
        """Whether a win is paid otherwise than by its cards alone."""
        return bool(self.jackpot or self.progressive or not self.jackpot_adds_to_cards)

    def is_like(self, other: "Paytable") -> bool:
        """Whether a deck costs and pays the same under both, however they were written."""
        mine, theirs = ((each.deck_price, each.pays, each.contribution) for each in (self, other))
        return mine == theirs

    @property
    def top_award(self) -> int:
        return max(self.pays)

    @property
    def gain_from_stopping_short(self) -> int:
        """What a player about to win would gain by keeping back the last card.

        No amount is negative, so only the jackpot can pay less than fewer cards do.
        """
        return max(0, self.pays[-2] - self.pays[-1])

    @property
    def has_tiers(self) -> bool:
        return [card for card, _ in self.per_card] != [1]

    @property
    def levers(self) -> dict[str, int]:
        tiers = {
            f"per_card.{card}" if self.has_tiers else "per_card": cents
            for card, cents in self.per_card
        }
        bonuses = {f"bonus.{card}": cents for card, cents in self.bonus}
        bands = {f"table.{cards}": cents for cards, cents in self.table}
        return {"deck_price": self.deck_price, **tiers, **bonuses, **bands, "jackpot": self.jackpot}

    def with_lever(self, lever: str, cents: int) -> "Paytable":
        name, _, card = lever.partition(".")
        value = getattr(self, name)
        changed = (
            tuple((dict(value) | {int(card or 1): cents}).items())
            if isinstance(value, tuple)
            else cents
        )
        return dataclasses.replace(self, **{name: changed})  # type: ignore[arg-type]

    def times_paid(self, lever: str) -> list[int]:
        """How many times each number of cards earns a lever's amount."""
        with_it, without = (self.with_lever(lever, cents).pays for cents in (1, 0))
        return [more - less for more, less in zip(with_it, without, strict=True)]


class HouseGame(NamedTuple):
    """A game on offer: how it is played, and what it costs and pays."""

    name: str
    rules: Rules
    paytable: Paytable


class TypeAtGame(NamedTuple):
    """A line of the books: the decks that one type of gambler plays of one game."""

    gambler: str
    game: str
