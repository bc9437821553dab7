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
from casino_sim.solitaire.cards import DECK_SIZE, Deck, card_named, parse_deck, words_in
from casino_sim.solitaire.rules import Rules

_FAULTS_SHOWN = 20
_HEADING_LINES = 5
_NUMBERING = re.compile(
    r"""^[\s,;"']*((deck|deal|game) ?#?)?\d+[.):]?(?=[\s,;|"'])""", re.IGNORECASE
)


def _cards_on(line: str) -> list[str]:
    """Return the words that should be cards: without a number before them, or a remark after."""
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
    """Read a file of decks. A layout gives the deck that these rules would deal it from."""
    text = read_text(path, limits.DECK_FILE_BYTES)
    if re.match(r"[\s\[]*\{", text):
        return read_layouts(text, str(path), rules)
    return parse_decks(text, str(path))


def _cards_in_pile(pile: Any, depth: int = 2) -> list[str]:
    if isinstance(pile, list) and depth:
        return [card for item in pile for card in _cards_in_pile(item, depth - 1)]
    return [str(pile)] if pile else []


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
    decks = []
    for number, layout in enumerate(found if isinstance(found, list) else [found], 1):
        try:
            decks.append(_deck_of_layout(layout, rules))
        except InputError as error:
            raise InputError(f"{source}: layout {number}: {error}") from None
    return decks
