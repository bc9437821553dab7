"""Cards and moves as plug-ins meet them: strings, with a few facts attached."""

from typing import Any, Literal, NoReturn, Self

from casino_sim.canfield.cards import CARD_NAMES, DECK_SIZE, RANKS
from casino_sim.canfield.engine import state
from casino_sim.canfield.engine.dealer import (
    BASE_SHIFT,
    INTO_SPACE,
    MOVE_BITS,
    PART_OF_PILE,
    card_name,
    move_name,
)


class _Fact(str):
    """Read-only, since every game shares the same objects."""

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
    """A card, equal to its name: `card == "7H"`."""

    rank: int  # 1 (ace) to 13 (king).
    suit: str  # C, D, H or S.
    is_red: bool


class Move(_Fact):
    """A move, equal to its notation: `turn`, `7H>F` or `7H>2`."""

    card: Card | None  # None for a turn.
    source: Literal["reserve", "waste", "pile", "stock", "offer"]
    target: Literal["foundation", "pile", "space", "waste"]
    from_pile: int | None  # Piles are numbered from 1, as in the notation.
    to_pile: int | None
    splits_pile: bool  # Whether it takes part of a pile to another pile or a space.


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
    """The Move for each code that a dealer lists, made when first asked for."""

    def __missing__(self, code: int) -> Move:
        move, base = code & MOVE_BITS, code >> BASE_SHIFT
        card, source, target = state.unpack(move)
        turns, goes_up = move == state.TURN, target == state.FOUNDATION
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
