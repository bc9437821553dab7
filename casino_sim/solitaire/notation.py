"""The cards and moves that a plug-in is handed: strings, with facts attached."""

from typing import Any, Literal, NoReturn, Self

from casino_sim.solitaire.cards import CARD_NAMES, DECK_SIZE, RANKS
from casino_sim.solitaire.engine import state
from casino_sim.solitaire.engine.dealer import (
    BASE_SHIFT,
    INTO_SPACE,
    MOVE_BITS,
    PART_OF_PILE,
    card_name,
    move_name,
)


class _Fact(str):
    """A fact is read-only, since every game shares the same objects."""

    @classmethod
    def _of(cls, text: str, **facts: object) -> Self:
        made = cls(text)
        vars(made).update(facts)
        return made

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is read-only")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return str(self)


class Card(_Fact):
    """A card is a string, its name, with attributes. Cards come from a `View` or a `Move`.

    Attributes:
        rank: 1 for an ace, up to 13 for a king.
        suit: `C`, `D`, `H` or `S`.
        is_red: Whether it is a diamond or a heart.

    >>> from casino_sim import Game
    >>> card = Game.from_deal(0).view.reserve[-1]
    >>> from casino_sim import Game
    >>> card == "6S", card.rank, card.suit, card.is_red
    (True, 6, 'S', False)
    """

    rank: int
    suit: str
    is_red: bool


class Move(_Fact):
    """A move is a string, its notation, with attributes: `turn`, `7H>F` or `7H>2`.

    Attributes:
        card: The card that moves, with any that lie on it; None for a turn.
        source: Where it comes from. A base is chosen from the `offer`.
        target: Where it goes.
        from_pile: The number of the pile that it leaves, counting from 1, or None.
        to_pile: The number of the pile or space that it goes to, or None.
        splits_pile: Whether it takes part of a pile to another pile or a space.

    >>> from casino_sim import Game
    >>> move = Game.from_deal(0).moves[0]
    >>> move, move.card, move.source, move.target, move.to_pile
    (KH>1, KH, 'pile', 'pile', 1)
    """

    card: Card | None
    source: Literal["reserve", "waste", "pile", "stock", "offer"]
    target: Literal["foundation", "pile", "space", "waste"]
    from_pile: int | None
    to_pile: int | None
    splits_pile: bool


_BY_NAME = {
    name: Card._of(name, rank=RANKS.index(name[0]) + 1, suit=name[1], is_red=name[1] in "DH")
    for name in CARD_NAMES
}
# CARDS_BY_BASE[base][card], for a card numbered as the kernels do, from the base.
CARDS_BY_BASE = tuple(
    tuple(_BY_NAME[card_name(card, base)] for card in range(DECK_SIZE))
    for base in range(len(RANKS))
)
_SOURCES = {
    state.RESERVE: "reserve",
    state.WASTE: "waste",
    state.OFFER: "offer",
    state.STOCK: "stock",
}


class _Moves(dict[int, Move]):
    """Makes the Move for each code that a dealer lists, when it is first asked for."""

    def __missing__(self, code: int) -> Move:
        move = code & MOVE_BITS
        base = code >> BASE_SHIFT
        card, source, target = state.unpack(move)
        turns = move == state.TURN
        goes_up = target == state.FOUNDATION
        on_table = "space" if code & INTO_SPACE else "pile"
        self[code] = Move._of(
            move_name(move, base),
            card=None if turns else CARDS_BY_BASE[base][card],
            source=_SOURCES.get(source, "pile"),
            target="waste" if turns else "foundation" if goes_up else on_table,
            from_pile=None if source in _SOURCES else source + 1,
            to_pile=None if turns or goes_up else target + 1,
            splits_pile=bool(code & PART_OF_PILE),
        )
        return self[code]


MOVES = _Moves()
