"""Files of decks: one a line, as typed or as a spreadsheet saves them, or Solvitaire's layouts."""

import json
import re
from pathlib import Path
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.errors import (
    Fault,
    FileLine,
    InputError,
)
from casino_sim.basics.textfile import read_text
from casino_sim.canfield.cards import DECK_SIZE, SUITS, Deck, card_named, parse_deck, words_in
from casino_sim.canfield.rules import Rules

_FAULTS_SHOWN = 20
_HEADING_LINES = 5
_NUMBERING = re.compile(
    r"""^[\s,;"']*((deck|deal|game) ?#?)?\d+[.):]?(?=[\s,;|"'])""", re.IGNORECASE
)


def _cards_on(line: str) -> list[str]:
    """The words that should be cards: without a number before them, or a remark after."""
    words: list[str] = []
    for cell in _NUMBERING.sub("", line).partition("#")[0].split("\t"):
        if len(words) < DECK_SIZE:
            words += words_in(cell)
    remark_holds_cards = any(card_named(word) is not None for word in words[DECK_SIZE:])
    return words if remark_holds_cards else words[:DECK_SIZE]


def _is_heading(words: list[str]) -> bool:
    return 2 * sum(card_named(word) is not None for word in words) < len(words)


def parse_decks(text: str, source: str, headings_allowed: int = _HEADING_LINES) -> list[Deck]:
    decks: list[Deck] = []
    faults: list[Fault | str] = []
    headings: list[Fault | str] = []  # What is wrong with each, should it be meant as a deck.
    for number, line in enumerate(text.split("\n"), 1):
        words = _cards_on(line)
        try:
            decks += [parse_deck(" ".join(words))] if words else []
        except InputError as error:
            may_be_heading = not (decks or faults) and len(headings) < headings_allowed
            kept_with = headings if may_be_heading and _is_heading(words) else faults
            kept_with.append(Fault(str(error), origin=FileLine(source, number)))
            if len(faults) == _FAULTS_SHOWN:
                faults.append("(the rest of the file was not checked)")
                break
    if not decks:
        empty = f"{source}: the file holds no deck; write 52 cards on a line, top first"
        faults = headings + faults if faults else [*headings, empty]
    if faults:
        raise InputError(*faults)
    return decks


def read_decks(path: Path, rules: Rules) -> list[Deck]:
    """A layout is turned into the deck that these rules would deal it from."""
    text = read_text(path, limits.DECK_FILE_BYTES)
    if re.match(r"[\s\[]*\{", text):
        return read_layouts(text, str(path), rules)
    return parse_decks(text, str(path))


def _cards_in_pile(pile: Any, depth: int = 2) -> list[str]:
    if isinstance(pile, list) and depth:
        return [card for item in pile for card in _cards_in_pile(item, depth - 1)]
    return [str(pile)] if pile else []


def _deck_of_layout(layout: Any, rules: Rules) -> Deck:
    if not isinstance(layout, dict) or not isinstance(layout.get("tableau piles"), list):
        raise InputError("a layout needs `foundations`, `tableau piles`, `reserve` and `stock`")
    if rules.base == "chosen":
        raise InputError(
            "a layout has its base chosen already; use other rules, or a line of cards"
        )
    reserve, base, stock = (
        _cards_in_pile(layout.get(key)) for key in ("reserve", "foundations", "stock")
    )
    piles = [_cards_in_pile(pile) for pile in layout["tableau piles"]]
    if _cards_in_pile(layout.get("waste")) or any(len(pile) != 1 for pile in piles):
        raise InputError("play has begun in this layout; give one as dealt, with one card a pile")
    started = len(SUITS) if rules.base == "deuces" else 1
    fits = (len(reserve), len(piles), len(base)) == (rules.reserve, rules.piles, started)
    if not fits or (rules.base == "deuces" and not all(card.startswith("2") for card in base)):
        raise InputError(
            f"a reserve of {len(reserve)}, {len(piles)} piles and the foundations {' '.join(base)} "
            f"do not fit the rules {rules}; name the layout's own with `rules`"
        )
    return parse_deck(" ".join([*reserve, *base, *_cards_in_pile(piles), *reversed(stock)]))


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
            decks.append(_deck_of_layout(layout, rules))
        except InputError as error:
            raise InputError(f"{source}: layout {number}: {error}") from None
    return decks
