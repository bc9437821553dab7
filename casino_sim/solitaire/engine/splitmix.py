"""The shuffle and the players' luck, both drawn from SplitMix64.

Deal numbers are stored by users, so `shuffle` must never change: docs/rules.md specifies it.
"""

from typing import Any, TypeAlias

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.compiled import kernel

STREAM = np.dtype([("state", "u8")], align=True)
Stream: TypeAlias = Any

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)
_PLAYER_SALT = np.uint64(0xD1B54A32D192ED03)
_TWO_TO_32 = 1 << 32


@kernel
def mix(value: Any) -> Any:
    """Scramble 64 bits, one to one."""
    bits = np.uint64(value)
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@kernel
def _draw_32_bits(stream: Stream) -> int:
    stream.state += _STEP
    return int(np.int64(mix(stream.state) >> np.uint64(32)))


@kernel
def below(stream: Stream, bound: int) -> int:
    """Draw a uniform whole number from 0 to bound - 1, by Lemire's multiply-and-reject."""
    while True:
        product = _draw_32_bits(stream) * bound
        remainder = product & (_TWO_TO_32 - 1)
        if remainder >= bound or remainder >= _TWO_TO_32 % bound:
            return product >> 32


@kernel
def happens(stream: Stream, probability: float) -> bool:
    return _draw_32_bits(stream) < probability * _TWO_TO_32


@kernel
def permute(stream: Stream, cards: Any, size: int) -> None:
    """Shuffle the first `size` cards, by Fisher and Yates's method."""
    for last in range(size - 1, 0, -1):
        other = below(stream, last + 1)
        cards[last], cards[other] = cards[other], cards[last]


@kernel
def shuffle(stream: Stream, deck: Any, deal: int) -> None:
    for card in range(DECK_SIZE):
        deck[card] = card
    stream.state = mix(deal)
    permute(stream, deck, DECK_SIZE)


@kernel
def start_player_stream(stream: Stream, key: int) -> None:
    stream.state = mix(mix(key) ^ _PLAYER_SALT)
