"""Games written down so that a page can step through them without knowing the rules.

The engine is imported only where a game is played, so a record can be read without Numba.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from casino_sim.solitaire.cards import RANKS, Deal, parse_deck
from casino_sim.solitaire.rules import Rules

if TYPE_CHECKING:
    from casino_sim.solitaire.engine.dealer import Played
    from casino_sim.solitaire.game import View
    from casino_sim.solitaire.search.hindsight import Hindsight


class Lookback(NamedTuple):
    """The solver's `Hindsight` on a game, as plain values that can be read without Numba."""

    verdict: str
    winnable_after: int | None
    instead: str | None
    lost_after: int | None
    losing_move: int | None

    @classmethod
    def of(cls, found: "Hindsight") -> "Lookback":
        return cls(**vars(found), losing_move=found.losing_move)


class GameRecord(NamedTuple):
    """A game, written down move by move.

    Rows of cards run from the bottom to the top. Cards that are face down are in lower case.
    """

    stock: Sequence[str]
    reserve: Sequence[str]
    offer: Sequence[str]
    foundations: Sequence[str]
    piles: Sequence[Sequence[str]]
    moves: list[str]
    fills: dict[int, list[str]]  # What the table laid or turned up, by the index of the move.
    cards: int
    ending: str
    lookback: Lookback | None = None


def position_seen(view: "View") -> dict[str, Any]:
    """Describe a board for templates/cards.js. A view has no name for a card that is unseen."""
    rules = view.rules
    reserve = {"size": len(view.reserve), "seen": [str(card) for card in view.reserve if card]}
    return {
        "placed": view.cards_placed,
        "base": view.base and RANKS[view.base - 1],
        "offer": list(map(str, view.offer)),
        "foundations": {
            suit: str(cards[-1]) if cards else None for suit, cards in view.foundations.items()
        },
        "piles": [list(map(str, pile)) for pile in view.piles],
        "face_down": view.face_down,
        "reserve": reserve if rules.reserve else None,
        "waste": {"size": len(view.waste), "seen": list(map(str, view.waste[-rules.draw :]))},
        "stock": len(view.stock),
    }


def _bottoms(view: "View") -> dict[str, int]:
    """Map the lowest face-up card of each pile to that pile's number."""
    return {pile[0]: number for number, pile in enumerate(view.piles, 1) if pile}


def record_of(played: "Played", rules: Rules, found: "Hindsight | None" = None) -> GameRecord:
    from casino_sim.solitaire.engine.dealer import Dealer
    from casino_sim.solitaire.game import start_game

    game = start_game(Dealer(rules), Deal(0, parse_deck(played.deck)))
    dealt = game.view
    foundations = [str(card) for cards in dealt.foundations.values() for card in cards]
    piles = [list(map(str, pile)) for pile in dealt.piles]
    offer = list(map(str, dealt.offer))
    laid = {card for pile in piles for card in pile}
    face_up = {*foundations, *offer, *laid}
    rest = [card for card in played.deck.split() if card not in face_up]
    reserve = [rest.pop(0) for _ in dealt.reserve]
    face_down = [[rest.pop(0).lower() for _ in range(size)] for size in dealt.face_down]
    fills = {}
    bottoms = _bottoms(dealt)
    for index, move in enumerate(played.moves):
        game.play(move)
        card, _, place = move.partition(">")
        if not place:
            continue
        laid.add(card)
        # A view is costly, and a pile gets a new bottom card only in one of these ways.
        if card in bottoms or len(bottoms) < rules.piles:
            bottoms = _bottoms(game.view)
            if new := [f"{each}>{number}" for each, number in bottoms.items() if each not in laid]:
                fills[index] = new
                laid.update(bottoms)
    return GameRecord(
        stock=rest[::-1],
        reserve=reserve,
        offer=offer,
        foundations=foundations,
        piles=[under + pile for under, pile in zip(face_down, piles, strict=True)],
        moves=played.moves,
        fills=fills,
        cards=played.cards,
        ending=played.ending,
        lookback=Lookback.of(found) if found else None,
    )
