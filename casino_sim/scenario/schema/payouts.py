"""What a deck costs and pays, as a scenario gives it. Money is in cents."""

import itertools
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from casino_sim.basics import values
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.fields import (
    DOLLARS,
    Cents,
    Chance,
    Flag,
    SettingsModel,
    fault_at,
    read_by,
    read_entries,
    refuse,
    written_by,
)
from casino_sim.scenario.schema.keys import Control, Group, Key, Shorthand
from casino_sim.solitaire.cards import DECK_SIZE

PER_CARD = 5_00
_AMOUNT = Control(Group.PAYOUTS)


def _read_by_cards(value: Any, noun: str = "card", fewest: int = 1) -> dict[int, int]:
    if not isinstance(value, dict | None):
        raise ValueError("must be a map from cards placed to dollars, as in {13: 25, 26: 100}")
    amounts = read_entries(
        value or {}, lambda key: values.whole(key, fewest, DECK_SIZE), values.cents, noun
    )
    return dict(sorted(amounts.items()))


def _read_per_card(value: Any) -> int | dict[int, int]:
    if value == {}:
        raise ValueError("has no tiers; write one amount, or tiers as in {1: 4, 11: 8}")
    return _read_by_cards(value) if isinstance(value, dict) else values.cents(value)


def _read_table(value: Any) -> dict[int, int] | None:
    if value == {}:
        raise ValueError("has no bands; write cards and dollars, as in {8: 5, 13: 20, 52: 1000}")
    return None if value is None else _read_by_cards(value, "band", fewest=0)


def _write(amounts: int | dict[int, int] | None) -> Any:
    if amounts is None:
        return None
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
            replaces=("table",),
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
            replaces=("table",),
            entry=Key("bonus at {0} cards", "a bonus of {value} at {0} cards", control=_AMOUNT),
        ),
    ] = Field(default_factory=dict)
    table: Annotated[
        dict[int, int] | None,
        read_by(_read_table),
        written_by(_write),
        DOLLARS,
        Key(
            "paytable",
            replaces=("per_card", "bonus"),
            entry=Key("payout from {0} cards", "{value} from {0} cards", control=_AMOUNT),
        ),
    ] = None
    jackpot: Annotated[
        Cents, Key("jackpot", "a {value} jackpot", control=_AMOUNT, replaces=("table.52",))
    ] = 500_00
    jackpot_adds_to_cards: Annotated[Flag, Key("adding of the jackpot to the cards")] = False
    progressive: Annotated[
        Chance, Key("jackpot's share of a deck", control=Control(Group.PAYOUTS, 0.005, 0.2))
    ] = 0

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        if self.table is None:
            return self
        mixed = {"per_card": "per_card" in self.model_fields_set, "bonus": self.bonus}
        cause = "is all that is paid, so it cannot be given with {}; keep one"
        faults = [fault_at(("table",), cause.format(key)) for key in mixed if mixed[key]]
        settled = self.model_copy(update={"jackpot": self.table.get(DECK_SIZE, self.jackpot)})
        pays = settled.paytable.pays
        for fewer, more in itertools.pairwise(self.table):
            if pays[more] < pays[fewer]:
                falls = (
                    f"pays {values.money(pays[more])}, less than the {values.money(pays[fewer])}"
                )
                cure = "each amount is all that is paid, so none may fall"
                faults.append(fault_at(("table", str(more)), f"{falls} for {fewer} cards; {cure}"))
        refuse(faults)
        return settled

    @model_serializer(mode="wrap")
    def _write_one_form(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        unused = {"table"} if self.table is None else {"per_card", "bonus"}
        if DECK_SIZE in (self.table or {}):
            unused.add("jackpot")
        return {key: value for key, value in write(self).items() if key not in unused}

    def times(self, stake: float) -> "Payouts":
        """Multiply the price and every payout, each to the nearest cent."""

        def scaled(amounts: Any) -> Any:
            if isinstance(amounts, dict):
                return {cards: scaled(cents) for cards, cents in amounts.items()}
            return None if amounts is None else round(amounts * Fraction(str(stake)))

        keys = () if stake == 1 else ("deck_price", "per_card", "bonus", "table", "jackpot")
        return self.model_copy(update={key: scaled(getattr(self, key)) for key in keys})

    @property
    def tiers(self) -> dict[int, int]:
        """What each card pays, from so many cards on."""
        if self.table is not None:
            return {}
        return self.per_card if isinstance(self.per_card, dict) else {1: self.per_card}

    @property
    def bands(self) -> dict[int, int]:
        """The bands of the `table`, but for the jackpot."""
        return {cards: cents for cards, cents in (self.table or {}).items() if cards < DECK_SIZE}

    @property
    def paytable(self) -> Paytable:
        steps: dict[str, Any] = {
            "per_card": tuple(self.tiers.items()),
            "bonus": tuple(self.bonus.items()),
            "table": tuple(self.bands.items()),
        }
        return Paytable(**(vars(self) | steps))
