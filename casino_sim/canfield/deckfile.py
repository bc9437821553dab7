"""Files of decks: one a line, as typed or as a spreadsheet saves them, or Solvitaire's layouts."""

import re
from pathlib import Path

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.basics.textfile import read_text
from casino_sim.canfield.cards import DECK_SIZE, Deck, card_named, parse_deck, words_in
from casino_sim.canfield.layouts import read_layouts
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
    faults: list[str] = []
    headings: list[str] = []  # What is wrong with each, should it be meant as a deck.
    for number, line in enumerate(text.split("\n"), 1):
        words = _cards_on(line)
        try:
            decks += [parse_deck(" ".join(words))] if words else []
        except InputError as error:
            may_be_heading = not (decks or faults) and len(headings) < headings_allowed
            kept_with = headings if may_be_heading and _is_heading(words) else faults
            kept_with.append(f"{source}:{number}: {error}")
            if len(faults) == _FAULTS_SHOWN:
                faults.append("(the rest of the file was not checked)")
                break
    if not decks:
        empty = f"{source}: the file holds no deck; write 52 cards on a line, top first"
        faults = headings + faults if faults else [*headings, empty]
    if faults:
        raise InputError("\n".join(faults))
    return decks


def read_decks(path: Path, rules: Rules) -> list[Deck]:
    """A layout is turned into the deck that these rules would deal it from."""
    text = read_text(path, limits.DECK_FILE_BYTES)
    if re.match(r"[\s\[]*\{", text):
        return read_layouts(text, str(path), rules)
    return parse_decks(text, str(path))
