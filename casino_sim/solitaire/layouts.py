"""Deals that other programs write as they lie on the table: Solvitaire's and PySol's."""

import json
import re
from collections.abc import Iterable
from typing import Any

from casino_sim.basics.errors import InputError
from casino_sim.solitaire.cards import RANKS, Deck, parse_deck, words_in
from casino_sim.solitaire.rules import Rules

TALON = re.compile(r"(?im)^[ \t]*(?:talon|stock) ?:")  # Each of PySol's boards starts with it.


def _cards_in_pile(pile: Any, depth: int = 2) -> list[str]:
    if isinstance(pile, list) and depth:
        return [card for item in pile for card in _cards_in_pile(item, depth - 1)]
    # Solvitaire may give a rank as a number, as in 1H and 13S.
    card = re.sub(r"^(1[0-3]|[1-9])(?!\d)", lambda rank: RANKS[int(rank[0]) - 1], str(pile))
    return [card] if pile else []


def _is_as_dealt(piles: list[list[str]]) -> bool:
    """Say whether piles are as a game deals them. Solvitaire has a face-down suit in lower case."""
    under = [card for pile in piles for card in pile[:-1]]
    has_marks = any(card[-1].islower() for pile in piles for card in pile)
    if has_marks and any(card[-1].isupper() for card in under):
        return False
    sizes = [len(pile) for pile in piles]
    return sizes in ([1] * len(piles), list(range(1, len(piles) + 1)))


def _deck_of_layout(layout: Any, rules: Rules) -> Deck:
    if not isinstance(layout, dict) or not isinstance(layout.get("tableau piles"), list):
        raise InputError(
            "a layout needs `tableau piles` and `stock`, and any `foundations` or `reserve`"
        )
    if rules.base == "chosen":
        raise InputError(
            "a layout has its base chosen already; use other rules, or a line of cards"
        )
    reserve, base, stock = (
        _cards_in_pile(layout.get(key)) for key in ("reserve", "foundations", "stock")
    )
    piles = [_cards_in_pile(pile) for pile in layout["tableau piles"]]
    if _cards_in_pile(layout.get("waste")) or not _is_as_dealt(piles):
        raise InputError(
            "play has begun in this layout; give one as dealt, with one card face up at the end of "
            "each pile, and either none or 0, 1, 2 and so on face down"
        )
    face_down = [card for pile in piles for card in pile[:-1]]
    sizes = (len(reserve), len(face_down), len(piles), len(base))
    fits = sizes == (rules.reserve, rules.cards_face_down, rules.piles, rules.cards_at_start)
    if not fits or (rules.base == "deuces" and not all(card.startswith("2") for card in base)):
        raise InputError(
            f"a reserve of {len(reserve)}, {len(piles)} piles on {len(face_down)} cards face down "
            f"and foundations with {' '.join(base) or 'no card'} do not fit the rules {rules}; "
            "name the layout's own with `rules`"
        )
    tops = [pile[-1] for pile in piles]
    return parse_deck(" ".join([*reserve, *face_down, *base, *tops, *reversed(stock)]))


def read_layouts(text: str, source: str, rules: Rules) -> list[Deck]:
    """Read one layout, or a list of them."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{source}: not valid JSON ({error}); give a layout or a list of them"
        ) from None
    return _decks_of(found if isinstance(found, list) else [found], source, rules)


def _as_layout(board: str) -> dict[str, Any]:
    """Read a board of PySol's: the talon, first card first, and then a line for each pile."""
    talon, *lines = (line.partition("#")[0] for line in board.split("\n"))
    layout: dict[str, Any] = {"stock": words_in(talon)[::-1], "tableau piles": []}
    for line in filter(str.strip, lines):
        label, _, cards = line.lower().rpartition(":")
        if label.strip():  # Such as empty foundations, written as H-0.
            layout[label.strip()] = [card for card in words_in(cards) if not card.endswith("-0")]
        else:  # A card in angle brackets is face down.
            words = words_in(cards)
            layout["tableau piles"].append(
                [x.strip("<>") if "<" in x else x.upper() for x in words]
            )
    return layout


def read_boards(text: str, source: str, rules: Rules) -> list[Deck]:
    return _decks_of(map(_as_layout, TALON.split(text)[1:]), source, rules)


def _decks_of(layouts: Iterable[Any], source: str, rules: Rules) -> list[Deck]:
    decks = []
    for number, layout in enumerate(layouts, 1):
        try:
            decks.append(_deck_of_layout(layout, rules))
        except InputError as error:
            raise InputError(f"{source}: layout {number}: {error}") from None
    return decks
