"""The three kinds of plug-in. A class needs only the method; inheriting is optional."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from casino_sim.canfield.game import Move, View


class Strategy(Protocol):
    """Plays cards. A new instance is made for each game.

    A class that sets `reads_paytable = True` also gets `view.payouts`.
    """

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


@dataclass(frozen=True)
class Guest:
    """What the house knows of a person, in this season so far. Money is in dollars."""

    visits: int  # With this one.
    decks: int
    cards: int  # Placed in all of them.
    jackpots: int
    net_win: float  # Won from the house (or, below zero, lost to it).
    last_cards: int  # Placed in the deck that has just been paid.
    night: int
    _seed: int = field(default=0, repr=False)

    @cached_property
    def rng(self) -> random.Random:
        """A generator for this decision. The same run gives the same numbers."""
        return random.Random(self._seed)


class Doorman(Protocol):
    """Decides who is barred. A new instance is made for each visit."""

    def should_bar(self, guest: Guest) -> bool:
        """Asked after each deck: True to pay them, show them out and never let them in again."""
