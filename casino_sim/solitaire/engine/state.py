"""The records that kernels work on, and the coding of a move.

`talon` is the stock and the waste together. Its order never changes, so a position holds only
which of its cards are left and a cursor: cards before the cursor are waste, the rest stock.

Cards face down take the reserve's place in the layout, pile after pile. A position need not hold
them, since they are the cards that it has nowhere else.
"""

from typing import Any, TypeAlias

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.bits import ALL_CARDS, KINGS
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.splitmix import STREAM
from casino_sim.solitaire.rules import MAX_MOVES, MAX_PILES, MAX_RESERVE, Rules

_MAX_FACE_DOWN = MAX_PILES * (MAX_PILES - 1) // 2

# What stays the same from the deal to the end of the game.
LAYOUT = np.dtype(
    [
        ("piles", "i8"),
        ("reserve_size", "i8"),
        ("draw", "i8"),
        ("passes", "i8"),
        ("build", "i8"),
        ("base_rule", "i8"),
        ("any_run", "?"),
        ("table_fills", "?"),
        ("runs_to_spaces", "?"),
        ("open_reserve", "?"),
        ("face_down", "?"),
        ("kings_only", "?"),
        ("holders_alike", "?"),  # Whether the search may ignore which holder a run lies on.
        ("space_takes", "i8"),
        ("turn_stops", "i8"),  # A bit at every multiple of `draw`.
        ("base", "i8"),
        ("talon_size", "i8"),
        ("reserve", "i1", max(MAX_RESERVE, _MAX_FACE_DOWN)),  # Bottom first.
        ("talon", "i1", DECK_SIZE),
        ("slot", "u1", DECK_SIZE),  # Where each card lies in `talon`.
        ("before", "i8", DECK_SIZE + 1),  # The cards in the first n slots.
        ("under", "i8", MAX_PILES),  # The cards dealt face down under each pile.
    ],
    align=True,
)
# What moves change. The search stores millions of these.
POSITION = np.dtype(
    [
        ("piles", "i8", MAX_PILES),
        ("placed", "i8"),
        ("talon", "i8"),
        ("cursor", "u1"),  # One past the slot of the top waste card.
        ("reserve", "i1"),
        ("redeals", "i2"),
    ],
    align=True,
)
GAME = np.dtype(
    [
        ("layout", LAYOUT),
        ("position", POSITION),
        ("offer", "i1", MAX_PILES + 1),  # The cards to choose a base from.
        ("slots_seen", "i8"),
        ("moves", "i8"),
        ("idle_passes", "i8"),
        ("ending", "i8"),
    ],
    align=True,
)
MAX_LEGAL_MOVES = DECK_SIZE * (MAX_PILES + 1)  # Every card to every place.
TABLE = np.dtype(
    [
        ("game", GAME),
        ("seen", GAME),  # The game as its player knows it.
        ("luck", STREAM),
        ("deck", "i1", DECK_SIZE),
        ("spare", "i1", DECK_SIZE),
        ("legal", "i4", MAX_LEGAL_MOVES),
        ("log", "i2", MAX_MOVES),
    ],
    align=True,
)

# Numba records and arrays have no static types; these names say which is meant.
Layout: TypeAlias = Any
Position: TypeAlias = Any
GameState: TypeAlias = Any
CardTable: TypeAlias = Any
Buffer: TypeAlias = Any

UNLIMITED = 0
ALTERNATE, IN_SUIT, ANY_SUIT = range(3)
DEALT, CHOSEN, DEUCES, ACES = range(4)
PLAYING, WON, STUCK, RESIGNED, CALLED = range(5)
ENDINGS = ("playing", "won", "stuck", "resigned", "called")

# A move is card | source << 6 | target << 10. Places 0 to 7 are the piles.
FOUNDATION, RESERVE, WASTE, OFFER, STOCK = range(MAX_PILES, MAX_PILES + 5)
TURN = STOCK << 6
RESIGN_CODE = -1


@kernel
def move_of(card: int, source: int, target: int) -> int:
    return card | source << 6 | target << 10


@kernel
def card_of(move: int) -> int:
    return move & 63


@kernel
def source_of(move: int) -> int:
    return move >> 6 & 15


@kernel
def target_of(move: int) -> int:
    return move >> 10


def unpack(move: int) -> tuple[int, int, int]:
    """Return a move's card, source and target, for Python code."""
    return move & 63, move >> 6 & 15, move >> 10


def table_from(saved: bytes) -> Buffer:
    return np.frombuffer(bytearray(saved), TABLE)


def new_table(rules: Rules) -> Buffer:
    """Make a one-record array, ready to be dealt. Entries take arrays, which dispatch faster."""
    tables = np.zeros(1, TABLE)
    any_run = rules.moves == "any-run"
    runs_to_spaces = rules.spaces == "reserve-then-any"
    settings = {
        "piles": rules.piles,
        "reserve_size": rules.reserve + rules.cards_face_down,
        "draw": rules.draw,
        "passes": UNLIMITED if rules.passes == "unlimited" else rules.passes,
        "build": {"alternate": ALTERNATE, "suit": IN_SUIT, "any": ANY_SUIT}[rules.build],
        "base_rule": {"dealt": DEALT, "chosen": CHOSEN, "deuces": DEUCES, "aces": ACES}[rules.base],
        "any_run": any_run,
        "table_fills": rules.spaces != "free",
        "runs_to_spaces": runs_to_spaces,
        "open_reserve": rules.open_reserve,
        "face_down": rules.face_down,
        "kings_only": rules.spaces == "kings",
        # It would be as true without cards face down, but would change released players' moves.
        "holders_alike": rules.face_down and any_run and not runs_to_spaces,
        "space_takes": KINGS if rules.spaces == "kings" else ALL_CARDS,
        "turn_stops": sum(1 << stop for stop in range(0, DECK_SIZE, rules.draw)),
    }
    for field, value in settings.items():
        tables["game"]["layout"][field] = value
    return tables
