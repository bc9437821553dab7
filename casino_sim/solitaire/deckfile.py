"""Files of decks: one a line, as typed or as a spreadsheet saves them, or as other programs do."""

import re
from pathlib import Path
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.errors import (
    Fault,
    FileLine,
    InputError,
)
from casino_sim.basics.textfile import read_text
from casino_sim.solitaire.cards import (
    DECK_SIZE,
    RANKS,
    SUITS,
    Deck,
    card_named,
    parse_deck,
    words_in,
)
from casino_sim.solitaire.layouts import TALON, read_boards, read_layouts
from casino_sim.solitaire.rules import Rules

_FAULTS_SHOWN = 20
_HEADING_LINES = 5
_NUMBERING = re.compile(
    r"""^[\s,;"']*((deck|deal|game) ?#?)?\d+[.):]?(?=[\s,;|"'])""", re.IGNORECASE
)
_DIGITS = re.compile(r"(?<!\d)\d{3}(?:[ ,;]{0,2}\d{3}){51}(?!\d)")
_BY_ROWS = "Each deck was dealt across the piles, row by row."
_BY_PILES = (
    "Each deck was dealt pile by pile, with all the face-down cards first. Most programs deal "
    "across the piles, row by row; for their decks, add --by-rows."
)


class DeckFile(NamedTuple):
    decks: list[Deck]
    notes: list[str]  # How they were dealt, where there is more than one way.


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


def _in_our_order(by_rows: Deck, rules: Rules) -> Deck:
    """Reorder a deck that is laid across the piles, so that our own deal gives the same piles."""
    cards = iter(by_rows)
    piles: list[list[int]] = [[] for _ in range(rules.piles)]
    for row in range(rules.piles):
        for pile in piles[row:]:
            pile.append(next(cards))
    under = [card for pile in piles for card in pile[:-1]]
    return (*under, *(pile[-1] for pile in piles), *cards)


def _digits_as_cards(digits: re.Match[str]) -> str:
    """Klondike-Solver gives each card two digits for its rank, and one for its suit."""
    names = {
        f"{rank:02}{suit}": letter + sign
        for rank, letter in enumerate(RANKS, 1)
        for suit, sign in enumerate(SUITS, 1)
    }
    return " ".join(names.get(card, f"?{card}") for card in re.findall(r"\d{3}", digits[0]))


def decks_in(
    text: str, source: str, rules: Rules, by_rows: bool, headings_allowed: int = _HEADING_LINES
) -> DeckFile:
    """Read decks in any of the forms. A layout gives the deck that these rules deal it from."""
    if re.match(r"[\s\[]*\{", text):
        return DeckFile(read_layouts(text, source, rules), [])
    if TALON.search(text):
        return DeckFile(read_boards(text, source, rules), [])
    text, in_digits = _DIGITS.subn(_digits_as_cards, text)
    if (by_rows or in_digits) and (not rules.face_down or rules.cards_at_start):
        cause = f"{source}: these digits are a deal of" if in_digits else "`by_rows` is for"
        raise InputError(f"{cause} Klondike, but the rules are {rules}; name others with `rules`")
    decks = parse_decks(text, source, headings_allowed)
    if 0 < in_digits < len(decks) and not by_rows:
        raise InputError(f"{source}: it has decks both in digits and in cards; keep them apart")
    if by_rows or in_digits:
        return DeckFile([_in_our_order(deck, rules) for deck in decks], [_BY_ROWS])
    return DeckFile(decks, [_BY_PILES] if rules.face_down else [])


def read_decks(path: Path, rules: Rules, by_rows: bool = False) -> DeckFile:
    return decks_in(read_text(path, limits.DECK_FILE_BYTES), str(path), rules, by_rows)
