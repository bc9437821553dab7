"""What a deck costs and pays, as a scenario gives it. Money is in cents."""

from typing import Annotated, Any

from pydantic import Field

from casino_sim.basics import values
from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.fields import (
    DOLLARS,
    Cents,
    Chance,
    Flag,
    SettingsModel,
    read_by,
    read_entries,
    written_by,
)
from casino_sim.scenario.schema.keys import Control, Group, Key, Shorthand

PER_CARD = 5_00
_AMOUNT = Control(Group.PAYOUTS)


def _read_by_cards(value: Any) -> dict[int, int]:
    if not isinstance(value, dict | None):
        raise ValueError("must be a map from cards placed to dollars, as in {13: 25, 26: 100}")
    amounts = read_entries(
        value or {}, lambda key: values.whole(key, 1, DECK_SIZE), values.cents, "card"
    )
    return dict(sorted(amounts.items()))


def _read_per_card(value: Any) -> int | dict[int, int]:
    if value == {}:
        raise ValueError("has no tiers; write one amount, or tiers as in {1: 4, 11: 8}")
    return _read_by_cards(value) if isinstance(value, dict) else values.cents(value)


def _write(amounts: int | dict[int, int]) -> Any:
    if isinstance(amounts, int):
        return values.dollars(amounts)
    # Keys are text, as JSON must have them.
    return {str(cards): values.dollars(cents) for cards, cents in amounts.items()}


class Payouts(SettingsModel):
    deck_price: Annotated[Cents, Key("deck price", "{value} a deck", control=_AMOUNT)] = 50_00
    per_card: Annotated[
        int | dict[int, int],
        read_by(_read_per_card),
        written_by(_write),
        DOLLARS,
        Shorthand(lambda amount: {"1": values.dollars(PER_CARD) if amount is None else amount}),
        Key(
            "payout per card",
            "{value} a card",
            control=_AMOUNT,
            entry=Key("payout from card {0}", "{value} a card from card {0}", control=_AMOUNT),
        ),
    ] = PER_CARD
    bonus: Annotated[
        dict[int, int],
        read_by(_read_by_cards),
        written_by(_write),
        DOLLARS,
        Key(
            "bonuses",
            entry=Key("bonus at {0} cards", "a bonus of {value} at {0} cards", control=_AMOUNT),
        ),
    ] = Field(default_factory=dict)
    jackpot: Annotated[Cents, Key("jackpot", "a {value} jackpot", control=_AMOUNT)] = 500_00
    jackpot_adds_to_cards: Annotated[Flag, Key("adding of the jackpot to the cards")] = False
    progressive: Annotated[
        Chance, Key("jackpot's share of a deck", control=Control(Group.PAYOUTS, 0.005, 0.2))
    ] = 0

    @property
    def tiers(self) -> dict[int, int]:
        """What each card pays, from so many cards on."""
        return self.per_card if isinstance(self.per_card, dict) else {1: self.per_card}

    @property
    def paytable(self) -> Paytable:
        steps: dict[str, Any] = {
            "per_card": tuple(self.tiers.items()),
            "bonus": tuple(self.bonus.items()),
        }
        return Paytable(**(vars(self) | steps))
