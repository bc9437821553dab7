"""The four kinds of plug-in. A class needs only the method; inheriting is optional."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from casino_sim.solitaire.game import Move, View


class Strategy(Protocol):
    """A strategy plays cards. A new instance is made for each game.

    A class that sets `reads_paytable = True` also gets `view.payouts`.

    >>> from casino_sim import RESIGN, Game
    >>> class Hasty:
    ...     def choose(self, view, moves):
    ...         return RESIGN if view.idle_passes > 1 else moves[0]
    >>> game = Game.from_deal(0)
    >>> Hasty().choose(game.view, game.moves)
    KH>1
    """

    def choose(self, view: "View", moves: Sequence["Move"]) -> str:
        """Choose the next move.

        Args:
            view: All that the player has seen.
            moves: The legal moves, of which there is at least one.

        Returns:
            One of `moves`, or RESIGN.
        """


@dataclass(frozen=True)
class Visit:
    """A visit tells a plug-in how a gambler's evening has gone so far.

    Args:
        cards: The cards placed in each deck, oldest first.
        bankroll: The dollars that the gambler has now.
        net: The dollars won since arriving, which are below zero if lost.
        deck_price: The dollars that another deck of the last game costs.
        minutes: The time since they were first seated.
        minutes_to_closing: The time until the house closes.
        games: The name of each deck's game, oldest first.
        gains: The dollars won on each deck after its price, which are below zero if lost.

    >>> from casino_sim import Visit
    >>> Visit((4, 9), bankroll=265, net=-35, deck_price=50, minutes=18, minutes_to_closing=90).decks
    2
    """

    cards: tuple[int, ...]
    bankroll: float
    net: float
    deck_price: float
    minutes: float
    minutes_to_closing: float
    games: tuple[str, ...] = ()
    gains: tuple[float, ...] = ()
    _seed: int = field(default=0, repr=False)

    @property
    def decks(self) -> int:
        return len(self.cards)

    @cached_property
    def rng(self) -> random.Random:
        """Return a generator for this decision. The same run gives the same numbers."""
        return random.Random(self._seed)


class QuitPolicy(Protocol):
    """A quit policy decides when a gambler leaves. A new instance is made for each visit.

    >>> from casino_sim import Visit
    >>> class WhileAhead:
    ...     def keep_playing(self, visit):
    ...         return visit.net > 0
    >>> visit = Visit((4,), bankroll=270, net=-30, deck_price=50, minutes=9, minutes_to_closing=90)
    >>> WhileAhead().keep_playing(visit)
    False
    """

    def keep_playing(self, visit: Visit) -> bool:
        """Decide, after each deck, whether to buy another. It is asked only if one can be bought.

        Args:
            visit: The evening so far.

        Returns:
            True to buy a deck, or False to leave.
        """


class Offer(NamedTuple):
    """An offer is one of a gambler's games, as it stands now.

    Args:
        name: Its name in the scenario.
        price: The dollars that a deck costs.
        jackpot: The dollars of its jackpot, with all that a progressive one has grown.

    >>> from casino_sim import Offer
    >>> Offer("main", price=50, jackpot=640).jackpot
    640
    """

    name: str
    price: float
    jackpot: float


class BettingSystem(Protocol):
    """A betting system picks the game for each deck. A new instance is made for each visit.

    >>> from casino_sim import Offer, Visit
    >>> class Bold:
    ...     def choose_game(self, visit, games):
    ...         return games[-1].name if visit.net > 0 else games[0].name
    >>> visit = Visit((19,), bankroll=345, net=45, deck_price=50, minutes=9, minutes_to_closing=90)
    >>> Bold().choose_game(visit, [Offer("main", 50, 500), Offer("double", 100, 1000)])
    'double'
    """

    def choose_game(self, visit: Visit, games: Sequence[Offer]) -> str:
        """Pick a game, before each deck.

        Args:
            visit: The evening so far, which has no decks before the first.
            games: The gambler's games, in the order of the scenario's list.

        Returns:
            The name of one. If they cannot pay for it, they take another that they can.
        """


@dataclass(frozen=True)
class Guest:
    """A guest is all that the house knows of a person, in this season so far.

    Args:
        visits: How often they have come, counting tonight.
        decks: How many decks they have played.
        cards: The cards placed in all of those.
        jackpots: How many of those they won.
        net_win: The dollars won from the house, which are below zero if lost to it.
        last_cards: The cards placed in the deck that has just been paid.
        night: The night's number.

    >>> from casino_sim import Guest
    >>> guest = Guest(visits=1, decks=2, cards=60, jackpots=1, net_win=440, last_cards=52, night=3)
    >>> guest.cards / guest.decks
    30.0
    """

    visits: int
    decks: int
    cards: int
    jackpots: int
    net_win: float
    last_cards: int
    night: int
    _seed: int = field(default=0, repr=False)

    @cached_property
    def rng(self) -> random.Random:
        """Return a generator for this decision. The same run gives the same numbers."""
        return random.Random(self._seed)


class Doorman(Protocol):
    """A doorman decides who is barred. A new instance is made for each visit.

    >>> from casino_sim import Guest
    >>> class NoWinners:
    ...     def should_bar(self, guest):
    ...         return guest.jackpots > 0
    >>> guest = Guest(visits=1, decks=2, cards=60, jackpots=1, net_win=440, last_cards=52, night=3)
    >>> NoWinners().should_bar(guest)
    True
    """

    def should_bar(self, guest: Guest) -> bool:
        """Decide, after each deck, whether to bar its player.

        Args:
            guest: Their record, with that deck.

        Returns:
            True to pay them, show them out and never let them in again.
        """
