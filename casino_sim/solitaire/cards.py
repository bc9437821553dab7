"""Cards, decks and deals. A card's number is 4 x rank + suit, from 0 (AC) to 51 (KS)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from casino_sim.basics import keyed_random, limits
from casino_sim.basics.errors import InputError, brief

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK_SIZE = 52
DEAL_COUNT = 10**15  # A spreadsheet keeps fifteen digits.

CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
_NUMBERS = {name: number for number, name in enumerate(CARD_NAMES)}

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")  # Emoji add the last two.

Deck = tuple[int, ...]


class Deal(NamedTuple):
    """The number names the shuffle or, if a deck is given, keys the player's luck on that deck."""

    number: int
    deck: Deck | None = None


def format_deck(deck: Iterable[int]) -> str:
    return " ".join(CARD_NAMES[card] for card in deck)


def words_in(text: str) -> list[str]:
    return re.findall(r"""[^\s,;|"'\[\]()\u201c\u201d]+""", text)


def card_named(word: str) -> int | None:
    """Return the card's number, if it is one. `10`, lower case and suit symbols are accepted."""
    return _NUMBERS.get(word.upper().replace("10", "T").translate(_SUIT_SYMBOLS))


def parse_deck(text: str) -> Deck:
    """Read 52 cards, top first."""
    deck = []
    for word in words_in(text):
        card = card_named(word)
        if card is None:
            raise InputError(
                f"{brief(word)} is not a card; write a rank ({RANKS}) and a suit ({SUITS}), like 7H"
            )
        deck.append(card)
    counts = Counter(deck)
    faults = [
        f"{CARD_NAMES[card]} appears {'twice' if count == 2 else f'{count} times'}"
        for card, count in counts.items()
        if count > 1
    ]
    if missing := [card for card in range(DECK_SIZE) if card not in counts]:
        faults.append(f"{format_deck(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        raise InputError(f"{' and '.join(faults)}; a deck is one line with each card once")
    return tuple(deck)


Deals = range | Sequence[Deal]


def consecutive(count: int, first: int | None, seed: int) -> range:
    if first is None:
        blocks = DEAL_COUNT // limits.TOTAL_DECKS
        # Never the first block, which holds the deals that the players were tuned on.
        first = (
            1 + keyed_random.draw(keyed_random.FIRST_DEAL, seed)[0] % (blocks - 1)
        ) * limits.TOTAL_DECKS
    if (last := first + count - 1) >= DEAL_COUNT:
        raise InputError(f"deal number {last} is out of range; use 0 to {DEAL_COUNT - 1}")
    return range(first, last + 1)


def of_decks(decks: Sequence[Deck], seed: int) -> list[Deal]:
    return [
        Deal(keyed_random.draw(keyed_random.DECK_FILE, seed, index=position)[0] % DEAL_COUNT, deck)
        for position, deck in enumerate(decks)
    ]


def each(deals: Deals) -> Iterator[Deal]:
    return map(Deal, deals) if isinstance(deals, range) else iter(deals)


def batches(deals: Deals, size: int) -> Iterator[Deals]:
    return (deals[start : start + size] for start in range(0, len(deals), size))
