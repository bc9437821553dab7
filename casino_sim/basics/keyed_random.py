"""Keyed randomness: the same key gives the same numbers, whatever else was drawn."""

from hashlib import blake2b
from struct import Struct

_KEY = Struct("<6Q")
_WORDS = Struct("<4Q")
_UNUSED_HASH = blake2b(digest_size=_WORDS.size)  # Copying one is quicker than making one.

ARRIVAL, GAMBLER, DECK, FIRST_DEAL, DECK_FILE, PLUGIN, RETURN, DOORMAN, LIMITS, BETTING = range(10)


def draw(
    purpose: int, seed: int, replication: int = 0, night: int = 0, gambler: int = 0, index: int = 0
) -> tuple[int, ...]:
    """Return four independent 64-bit words, which depend on these numbers alone."""
    hashed = _UNUSED_HASH.copy()
    hashed.update(_KEY.pack(purpose, seed, replication, night, gambler, index))
    return _WORDS.unpack(hashed.digest())


def unit(word: int) -> float:
    """Turn a random word into a uniform number strictly between 0 and 1."""
    return ((word >> 12) + 0.5) * 2.0**-52
