"""The two kinds of plug-in. A class needs only the method; inheriting is optional."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from casino_sim.canfield.game import View
    from casino_sim.canfield.moves import Move


class Strategy(Protocol):
    """Plays cards. A new instance is made for each game."""

    def choose(self, view: "View", moves: Sequence["Move"]) -> str:
        """Return one of `moves`, or RESIGN."""


@dataclass(frozen=True)
class Visit:
    """A gambler's visit so far. Money is in dollars."""

    cards: tuple[int, ...]  # Placed in each deck, oldest first.
    bankroll: float
    net: float  # Won (or, below zero, lost) since arriving.
    deck_price: float
    minutes: float  # Since first seated.
    minutes_to_closing: float
    _seed: int = field(default=0, repr=False)

    @property
    def decks(self) -> int:
        return len(self.cards)

    @cached_property
    def rng(self) -> random.Random:
        """A generator for this decision. The same run gives the same numbers."""
        return random.Random(self._seed)


class QuitPolicy(Protocol):
    """Decides when a gambler leaves. A new instance is made for each visit."""

    def keep_playing(self, visit: Visit) -> bool:
        """Asked after each deck, if another can be bought: True to buy it, False to leave."""
