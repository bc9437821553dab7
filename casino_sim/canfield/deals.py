"""Which deals a study plays."""

from collections.abc import Iterator, Sequence

from casino_sim.basics import keyed_random, limits
from casino_sim.canfield.cards import DEAL_COUNT, Deal, Deck, check_deal_number

Deals = range | Sequence[Deal]


def consecutive(count: int, first: int | None, seed: int) -> range:
    if first is None:
        blocks = DEAL_COUNT // limits.TOTAL_DECKS
        # Never the first block, which holds the deals that the players were tuned on.
        first = (
            1 + keyed_random.draw(keyed_random.FIRST_DEAL, seed)[0] % (blocks - 1)
        ) * limits.TOTAL_DECKS
    return range(check_deal_number(first), check_deal_number(first + count - 1) + 1)


def of_decks(decks: Sequence[Deck], seed: int) -> list[Deal]:
    return [
        Deal(keyed_random.draw(keyed_random.DECK_FILE, seed, index=position)[0] % DEAL_COUNT, deck)
        for position, deck in enumerate(decks)
    ]


def each(deals: Deals) -> Iterator[Deal]:
    return map(Deal, deals) if isinstance(deals, range) else iter(deals)


def batches(deals: Deals, size: int) -> Iterator[Deals]:
    return (deals[start : start + size] for start in range(0, len(deals), size))
