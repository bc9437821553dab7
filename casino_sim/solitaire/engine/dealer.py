"""Python's handle on the compiled game: deal, move, and read back what happened."""

import functools
from dataclasses import dataclass

from casino_sim.solitaire.cards import CARD_NAMES, DECK_SIZE, Deal, format_deck
from casino_sim.solitaire.engine import flow, sight
from casino_sim.solitaire.engine.bits import highest
from casino_sim.solitaire.engine.compiled import entry, kernel_apart
from casino_sim.solitaire.engine.state import (
    ENDINGS,
    FOUNDATION,
    OFFER,
    PLAYING,
    TURN,
    Buffer,
    CardTable,
    card_of,
    new_table,
    source_of,
    table_from,
    target_of,
    unpack,
)
from casino_sim.solitaire.rules import Rules

# A listed move carries what a plug-in is told about it, above the bits of the move itself.
MOVE_BITS = (1 << 14) - 1
INTO_SPACE = 1 << 14
PART_OF_PILE = 1 << 15
BASE_SHIFT = 16


@dataclass(frozen=True)
class Played:
    deck: str
    moves: list[str]
    cards: int
    ending: str


def card_name(card: int, base: int) -> str:
    return CARD_NAMES[(card + 4 * base) % DECK_SIZE]


@functools.cache  # So that many games share one string for each move.
def move_name(move: int, base: int) -> str:
    if move == TURN:
        return "turn"
    card, source, target = unpack(move)
    place = "F" if target == FOUNDATION else target + 1
    return f"{card_name(card, 0 if source == OFFER else base)}>{place}"


@kernel_apart
def show(table: CardTable) -> int:
    """Bring the player's view and the list of legal moves up to date; return its length."""
    sight.observe(table)
    piles = table.game.position.piles
    size = flow.legal_moves(table.game, table.legal)
    for index in range(size):
        move = table.legal[index]
        source = source_of(move)
        target = target_of(move)
        if move != TURN and target != FOUNDATION:
            if not piles[target]:
                move |= INTO_SPACE
            if source < FOUNDATION and highest(piles[source]) != card_of(move):
                move |= PART_OF_PILE
        table.legal[index] = move | table.game.layout.base << BASE_SHIFT
    return size


@entry
def _deal(tables: Buffer, number: int, shuffled: bool) -> int:
    flow.deal(tables[0], number, shuffled)
    return show(tables[0])


@entry
def _move(tables: Buffer, move: int) -> int:
    flow.make_move(tables[0], move)
    return show(tables[0])


@entry
def _guess(tables: Buffer, key: int) -> int:
    table = tables[0]
    table.luck.state = key
    sight.guess(table.game, table.luck, table.spare)
    return show(table)


class Dealer:
    """A dealer runs one table. Moves are in the kernels' coding, and are not checked here."""

    def __init__(self, rules: Rules, table: bytes | None = None) -> None:
        """`table` is another dealer's, to go on from."""
        self.rules = rules
        self.tables: Buffer = new_table(rules) if table is None else table_from(table)
        # Read at every move of a plug-in's game, and quicker to read than arrays.
        self._legal = memoryview(self.tables["legal"][0])
        self._game = memoryview(self.tables["game"].view("u1"))
        self._seen = memoryview(self.tables["seen"].view("u1"))

    def __reduce__(self) -> tuple[type["Dealer"], tuple[Rules, bytes]]:
        return Dealer, (self.rules, self.tables.tobytes())

    def load(self, deal: Deal) -> tuple[Buffer, int, bool]:
        """Take a deal's deck, if it has one. Returns the first arguments of a kernel that deals."""
        if deal.deck is not None:
            self.tables["deck"] = deal.deck
        return self.tables, deal.number, deal.deck is None

    def deal(self, deal: Deal) -> list[int]:
        """Start a game. Like `move` and `guess`, it returns the legal moves: none at the end."""
        return self.listed(_deal(*self.load(deal)))

    def move(self, move: int) -> list[int]:
        return self.listed(_move(self.tables, move))

    def guess(self, seen: bytes, key: int) -> list[int]:
        """Take up a game from a player's view, with the unseen cards shuffled."""
        self._game[:] = seen
        return self.listed(_guess(self.tables, key))

    def save(self) -> bytes:
        """Return the game as it stands, hidden cards and all."""
        return self._game.tobytes()

    def restore(self, saved: bytes) -> None:
        self._game[:] = saved

    def resume(self, saved: bytes) -> None:
        """Restore a game, and count its moves from here."""
        self.restore(saved)
        self.forget_moves()

    def forget_moves(self) -> None:
        """Keep the position, but not the log or how near the table is to calling the game."""
        game = self.tables["game"]
        game["moves"] = 0
        game["idle_passes"] = 0
        game["ending"] = PLAYING

    def seen(self) -> bytes:
        """Return the player's view, as of the last `deal`, `move` or `guess`."""
        return self._seen.tobytes()

    def outcome(self) -> tuple[int, int]:
        """Return the cards placed and the moves made."""
        game = self.tables[0]["game"]
        return int(game["position"]["placed"]).bit_count(), int(game["moves"])

    def ending(self) -> str:
        return ENDINGS[int(self.tables[0]["game"]["ending"])]

    def played(self) -> Played:
        table = self.tables[0]
        (cards, moves) = self.outcome()
        base = int(table["game"]["layout"]["base"])
        log = [move_name(move, base) for move in table["log"][:moves].tolist()]
        return Played(format_deck(table["deck"].tolist()), log, cards, self.ending())

    def listed(self, size: int) -> list[int]:
        """Return the legal moves, given how many `show` found."""
        return self._legal[:size].tolist()
