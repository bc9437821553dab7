"""What a plug-in sees: its view of a game, and games of its own to try moves on."""

import functools
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from casino_sim.basics import values
from casino_sim.basics.errors import InputError
from casino_sim.solitaire.cards import DEAL_COUNT, DECK_SIZE, RANKS, SUITS, Deal
from casino_sim.solitaire.engine import state
from casino_sim.solitaire.engine.dealer import (
    MOVE_BITS,
    Dealer,
)
from casino_sim.solitaire.notation import CARDS_BY_BASE, MOVES, Card, Move
from casino_sim.solitaire.rules import PRESETS, RESIGN, Rules

__all__ = ["Card", "Game", "Move", "View"]


@functools.lru_cache(maxsize=1 << 14)
def _cards_in(mask: int, base: int) -> tuple[Card, ...]:
    """List the cards highest first, which for a pile is bottom first."""
    return tuple(
        CARDS_BY_BASE[base][card] for card in reversed(range(DECK_SIZE)) if mask >> card & 1
    )


def _row(cards: Iterable[Card | None]) -> str:
    return " ".join(card or "??" for card in cards) or "-"


class _Extras(NamedTuple):
    """A player has these besides the cards. A game's views and guesses all share them."""

    rng: Callable[[], random.Random]
    payouts: tuple[float, ...]


class View:
    """A view holds all that a player with perfect memory knows at one moment. It never changes.

    Sequences of cards run from the bottom to the top, so `[-1]` is the card that plays; the
    stock runs in the order it will be turned. A card not yet seen is None. A strategy is handed a
    view at each move, and `Game.view` gives one too. It prints as a board.

    Attributes:
        rules: The settings in force.
        piles, face_down: Each pile's face-up cards, and how many lie face down under them.
        reserve, waste, stock: A row of cards each.
        foundations, cards_placed: A row for each suit, and how many cards they hold.
        unseen: The cards not yet seen, in playing order.
        base, offer: The foundations' first rank, or None and the cards to choose it from.
        pass_number, idle_passes, moves_made: Counts so far.
        payouts: The dollars for each number of cards, if the strategy reads the paytable.
        rng: A `random.Random` that gives the same numbers for the same deal.

    >>> from casino_sim import Game
    >>> view = Game.from_deal(0, "vegas").view
    >>> view.piles[:3], view.face_down, len(view.unseen)
    (((8H,), (TH,), (QC,)), (0, 1, 2, 3, 4, 5, 6), 45)
    """

    __slots__ = ("_decoded", "_extras", "_rules", "_seen")

    def __init__(self, seen: bytes, rules: Rules, extras: _Extras) -> None:
        self._seen = seen
        self._rules = rules
        self._extras = extras
        self._decoded: Any = None

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def rng(self) -> random.Random:
        """Return this game's generator. The same deal gives the same numbers."""
        return self._extras.rng()

    @property
    def payouts(self) -> tuple[float, ...]:
        """List the dollars for 0 to 52 cards placed, with a progressive jackpot at its start."""
        if not self._extras.payouts:
            raise AttributeError(
                "a view has payouts only if its strategy's class sets `reads_paytable = True`"
            )
        return self._extras.payouts

    @property
    def base(self) -> int | None:
        """Return the rank that foundations start from, or None while it is still to be chosen."""
        return None if self._is_choosing else self._base + 1

    @property
    def offer(self) -> tuple[Card, ...]:
        """List the cards to choose the base from, of which there are none once it is chosen."""
        offered = self._game["offer"][: self._rules.piles + 1].tolist()
        return self._named(offered) if self._is_choosing else ()

    @property
    def cards_placed(self) -> int:
        return int(self._game["position"]["placed"]).bit_count()

    @property
    def foundations(self) -> dict[str, tuple[Card, ...]]:
        placed = _cards_in(int(self._game["position"]["placed"]), self._base)[::-1]
        return {suit: tuple(card for card in placed if card.suit == suit) for suit in SUITS}

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """List each pile's face-up cards. Pile 1 is `piles[0]`."""
        masks = self._game["position"]["piles"].tolist()
        return tuple(_cards_in(mask, self._base) for mask in masks[: self._rules.piles])

    @property
    def face_down(self) -> tuple[int, ...]:
        """Count the cards that lie face down under each pile."""
        return tuple(len(cards) for cards in self._under_piles)

    @property
    def reserve(self) -> tuple[Card | None, ...]:
        hidden = self._hidden_in_reserve
        size = self._game["position"]["reserve"]
        return (None,) * hidden + self._named(self._game["layout"]["reserve"][hidden:size].tolist())

    @property
    def waste(self) -> tuple[Card, ...]:
        return self._talon(0, self._game["position"]["cursor"])

    @property
    def stock(self) -> tuple[Card | None, ...]:
        seen = self._game["slots_seen"]
        size = self._game["layout"]["talon_size"]
        return self._talon(self._game["position"]["cursor"], seen) + (None,) * int(size - seen)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """List the cards not yet seen, in playing order."""
        layout = self._game["layout"]
        in_reserve = layout["reserve"][: self._hidden_in_reserve].tolist()
        in_stock = layout["talon"][self._game["slots_seen"] : layout["talon_size"]].tolist()
        under_piles = [card for cards in self._under_piles for card in cards]
        return self._named(in_reserve + under_piles + in_stock)

    @property
    def pass_number(self) -> int:
        return int(self._game["position"]["redeals"]) + 1

    @property
    def idle_passes(self) -> int:
        """Count the passes begun since a card last moved. The table calls the fourth."""
        return int(self._game["idle_passes"])

    @property
    def moves_made(self) -> int:
        return int(self._game["moves"])

    def height(self, card: Card) -> int:
        """Return a card's place in its foundation: 0 for the base rank, up to 12."""
        return (card.rank - 1 - self._base) % len(RANKS)

    def guess(self) -> "Game":
        """Deal the unseen cards at random.

        Returns:
            A game that agrees with this view, to try moves in.

        >>> from casino_sim import Game
        >>> view = Game.from_deal(0).view
        >>> view.guess().view.piles == view.piles
        True
        """
        dealer = Dealer(self._rules)
        return Game(dealer, dealer.guess(self._seen, self.rng.getrandbits(63)), self._extras)

    def __repr__(self) -> str:
        tops = " ".join(cards[-1] if cards else "--" for cards in self.foundations.values())
        reserve = self.reserve
        waste = self.waste
        start = f", up from {RANKS[self._base]}" if self.base else ""
        rows = {
            "foundations": f"{tops}  ({self.cards_placed} placed{start})",
            "reserve": f"{_row(card for card in reserve if card)}  ({len(reserve)} in all)",
            "waste": f"{_row(waste[-3:])}  ({len(waste)} in all, {len(self.stock)} in the stock)",
        }
        if self._rules.face_down:
            del rows["reserve"]
        if self.offer:
            rows["choose from"] = _row(self.offer)
        else:
            for number, (hidden, pile) in enumerate(
                zip(self.face_down, self.piles, strict=True), 1
            ):
                rows[f"pile {number}"] = _row((None,) * hidden + pile)
        return "\n".join(f"{label:<13}{cards}" for label, cards in rows.items())

    @property
    def _game(self) -> Any:
        if self._decoded is None:  # Many decisions never look.
            self._decoded = np.frombuffer(self._seen, state.GAME)[0]
        return self._decoded

    @property
    def _base(self) -> int:
        return int(self._game["layout"]["base"])

    @property
    def _is_choosing(self) -> bool:
        return self._rules.base == "chosen" and not self.cards_placed

    @property
    def _under_piles(self) -> list[list[int]]:
        """A view keeps in `under` only the cards still face down, which are sorted stand-ins."""
        masks = self._game["layout"]["under"][: self._rules.piles].tolist()
        return [[card for card in range(mask.bit_length()) if mask >> card & 1] for mask in masks]

    @property
    def _hidden_in_reserve(self) -> int:
        return 0 if self._rules.open_reserve else max(int(self._game["position"]["reserve"]) - 1, 0)

    def _named(self, cards: Iterable[int]) -> tuple[Card, ...]:
        return tuple(map(CARDS_BY_BASE[self._base].__getitem__, cards))

    def _talon(self, start: int, stop: int) -> tuple[Card, ...]:
        left = int(self._game["position"]["talon"])
        order = self._game["layout"]["talon"]
        return self._named([card for card in order[start:stop].tolist() if left >> card & 1])


class Game:
    """A game takes moves until it ends. Get one from `Game.from_deal` or `View.guess`.

    Attributes:
        moves: The legal moves, those to the foundations first and the turn last.
        view: What its player knows now.
        ending: How it ended, or None while it goes on.

    >>> from casino_sim import Game
    >>> game = Game.from_deal(0, "vegas")
    >>> while game.moves and game.view.moves_made < 30:
    ...     game.play(game.moves[0])
    >>> game.view.cards_placed, game.ending
    (6, None)
    """

    def __init__(self, dealer: Dealer, codes: list[int], extras: _Extras) -> None:
        self._dealer = dealer
        self._extras = extras
        self._offer(codes)

    @classmethod
    def from_deal(cls, deal: int, rules: "str | Rules" = "classic") -> "Game":
        """Start a numbered deal.

        Args:
            deal: The deal number, from 0 to 10**15 - 1.
            rules: The name of a preset, or a scenario's or a view's `rules`.

        Returns:
            The game before its first move.

        Raises:
            InputError: If there is no such deal or preset.

        >>> from casino_sim import Game
        >>> Game.from_deal(0, "klondike").moves
        (TH>5, JS>6, 7C>1, turn)
        """
        try:
            number = values.whole(deal, 0, DEAL_COUNT - 1)
            chosen = rules if isinstance(rules, Rules) else PRESETS[values.one_of(rules, PRESETS)]
        except ValueError as error:
            raise InputError(f"Game.from_deal: {error}") from None
        return start_game(Dealer(chosen), Deal(number), number)

    @property
    def moves(self) -> tuple[Move, ...]:
        """List the legal moves, of which there are none once the game has ended."""
        return self._moves

    @property
    def view(self) -> View:
        return View(self._dealer.seen(), self._dealer.rules, self._extras)

    @property
    def ending(self) -> str | None:
        """Return `won`, `stuck`, `resigned` or `called`, or None while the game goes on."""
        return None if self._moves else self._dealer.ending()

    def play(self, move: str) -> None:
        """Make a move.

        Args:
            move: One of `moves`, or its notation, or RESIGN.

        Raises:
            ValueError: If the move is not legal.

        >>> from casino_sim import RESIGN, Game
        >>> game = Game.from_deal(0)
        >>> game.play(RESIGN)
        >>> game.ending
        'resigned'
        """
        if move in self._moves:
            code = self._codes[self._moves.index(move)] & MOVE_BITS
        elif move == RESIGN and self._moves:
            code = state.RESIGN_CODE
        else:
            raise ValueError(f"{move!r} is not a legal move")
        self._offer(self._dealer.move(code))

    def copy(self) -> "Game":
        """Return the same game, with the same hidden cards, to try another line in."""
        dealer = Dealer(self._dealer.rules, self._dealer.tables.tobytes())
        return Game(dealer, self._codes, self._extras)

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    __copy__ = copy

    def _offer(self, codes: list[int]) -> None:
        self._codes = codes
        self._moves = tuple(map(MOVES.__getitem__, codes))


def start_game(dealer: Dealer, deal: Deal, seed: int = 0, payouts: tuple[float, ...] = ()) -> Game:
    return game_at(dealer, dealer.deal(deal), seed, payouts)


def game_at(dealer: Dealer, moves: list[int], seed: int, payouts: tuple[float, ...]) -> Game:
    """Take up a dealer's game. Its views share a generator, made only if one of them asks."""
    return Game(dealer, moves, _Extras(functools.cache(lambda: random.Random(seed)), payouts))


def record_of_view(view: View) -> state.Buffer:
    """Return what a view has seen, as a kernel takes it."""
    return np.frombuffer(view._seen, state.GAME)


def replaying(dealer: Dealer, deal: Deal, moves: Iterable[str]) -> Iterator[Game]:
    """Yield one and the same game, after the deal and after each move."""
    game = start_game(dealer, deal)
    yield game
    for move in moves:
        game.play(move)
        yield game


def game_after(dealer: Dealer, deal: Deal, moves: Iterable[str]) -> Game:
    *_, game = replaying(dealer, deal, moves)
    return game
