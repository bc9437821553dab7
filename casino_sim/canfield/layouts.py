"""Deals laid out in JSON, as the solver Solvitaire writes them. A list's last card is on top."""

import json
from typing import Any

from casino_sim.basics.errors import InputError
from casino_sim.canfield.cards import SUITS, Deck, parse_deck
from casino_sim.canfield.rules import Rules


def _cards(pile: Any, depth: int = 2) -> list[str]:
    if isinstance(pile, list) and depth:
        return [card for item in pile for card in _cards(item, depth - 1)]
    return [str(pile)] if pile else []


def _deck(layout: Any, rules: Rules) -> Deck:
    if not isinstance(layout, dict) or not isinstance(layout.get("tableau piles"), list):
        raise InputError("a layout needs `foundations`, `tableau piles`, `reserve` and `stock`")
    if rules.base == "chosen":
        raise InputError(
            "a layout has its base chosen already; use other rules, or a line of cards"
        )
    reserve, base, stock = (_cards(layout.get(key)) for key in ("reserve", "foundations", "stock"))
    piles = [_cards(pile) for pile in layout["tableau piles"]]
    if _cards(layout.get("waste")) or any(len(pile) != 1 for pile in piles):
        raise InputError("play has begun in this layout; give one as dealt, with one card a pile")
    started = len(SUITS) if rules.base == "deuces" else 1
    fits = (len(reserve), len(piles), len(base)) == (rules.reserve, rules.piles, started)
    if not fits or (rules.base == "deuces" and not all(card.startswith("2") for card in base)):
        raise InputError(
            f"a reserve of {len(reserve)}, {len(piles)} piles and the foundations {' '.join(base)} "
            f"do not fit the rules {rules}; name the layout's own with --rules"
        )
    return parse_deck(" ".join([*reserve, *base, *_cards(piles), *reversed(stock)]))


def read_layouts(text: str, source: str, rules: Rules) -> list[Deck]:
    """One layout, or a list of them."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{source}: not valid JSON ({error}); give a layout or a list of them"
        ) from None
    decks = []
    for number, layout in enumerate(found if isinstance(found, list) else [found], 1):
        try:
            decks.append(_deck(layout, rules))
        except InputError as error:
            raise InputError(f"{source}: layout {number}: {error}") from None
    return decks
