"""The words of a playbook, each with its plain English, and the lines that they make."""

from enum import IntEnum
from typing import NamedTuple, Self

from casino_sim.solitaire.rules import Rules

LOW_STOCK = 9


class Word(IntEnum):
    """A word is declared by its English. Kernels know it by its place in its list."""

    english: str

    def __new__(cls, english: str) -> Self:
        word = int.__new__(cls, len(cls.__members__))
        word._value_ = len(cls.__members__)
        word.english = english
        return word

    @property
    def spelling(self) -> str:
        return self.name.lower()


class Source(Word):
    """Which card moves. `any` tries the reserve, then the piles from the left, then the waste."""

    ANY = "any card"
    RESERVE = "the reserve's card"
    PILE = "a pile's top card"
    WASTE = "the waste card"
    PART = "part of a pile"


class Target(Word):
    """Where the card goes. Piles are tried from the left, and a space only after them."""

    FOUNDATION = "to its foundation"
    TABLEAU = "to the tableau"
    ANYWHERE = "anywhere (foundation first)"


class Order(Word):
    """Which pile moves, when the line allows several."""

    LEFTMOST = ""
    DEEPEST = "Start with the pile that has most cards face down."


class Condition(Word):
    """What must be so for a line to be played. conditions.py works each one out.

    Those from SAFE on are about the card that would move, and those before it about the table.
    """

    LAST_CHANCE = "you would otherwise have to stop"
    STALLED = "the waste has been turned over since a card last moved"
    FIRST_PASS = "this is the first pass"
    LAST_PASS = "this is the last pass"
    UNLIMITED_PASSES = "passes are unlimited"
    STOCK_EMPTY = "the stock is empty"
    STOCK_LOW = f"the stock has at most {LOW_STOCK} cards"
    SPACE_WANTED = "{filler} is on the waste or covers face-down cards"

    SAFE = "no card will need to lie on it"
    TURNS_UP_A_CARD = "that turns up a card"
    EMPTIES_A_PILE = "that empties a pile"
    CAN_GO_UP = "it could go to its foundation"
    FITS_A_PILE = "it fits on a pile"
    LEVEL = "it is at most two ranks above the lowest foundation"
    HOLDS_A_WAITING_CARD = "{waiting} fits on it"
    BRIDGES_TO_A_WAITING_CARD = "{waiting} would fit on it with one card between"
    FOLLOWERS_OUT = "all the cards that fit on it are face up in the piles or on the foundations"
    TWIN_SHOWING = "its twin in rank and colour tops a pile"
    TWIN_WAITING = "its twin in rank and colour is the waste card or {waiting}"
    TWIN_PLACED = "its twin in rank and colour is on the foundations"
    NEXT_SHOWING = "the next card of its suit is free to play"
    FREES_A_CARD = "the card under it could then go to its foundation"
    FREES_A_BUILD = "the waste card under it fits on it, on a pile or in a space"
    COMES_AGAIN = "it will be on top of the waste again in the next pass"

    def in_words(self, rules: Rules) -> str:
        lid = "a card that covers face-down ones"
        return self.english.format(
            filler="a king" if rules.spaces == "kings" else "a card to fill a space",
            waiting=lid if rules.face_down else "a card that tops the reserve or leads a pile",
        )


# A pile gives up its top card to a foundation, but moves whole in the tableau.
_MOVES_OF_PILES = {
    (Source.PILE, Target.TABLEAU): "a whole pile within the tableau",
    (Source.PILE, Target.ANYWHERE): "a card of the piles anywhere (foundation first)",
    (Source.PART, Target.TABLEAU): "part of a pile to uncover a card for the foundations",
}


class Line(NamedTuple):
    """A kind of move, which is made if all of `when` hold and none of `unless` does."""

    play: Source
    to: Target
    when: frozenset[Condition] = frozenset()
    unless: frozenset[Condition] = frozenset()
    first: Order = Order.LEFTMOST

    @property
    def conditions(self) -> list[Condition]:
        return sorted(self.when | self.unless)

    @property
    def obstacle(self) -> str | None:
        """Say why the line contradicts itself, if it does."""
        if self.play is Source.PART and self.to is not Target.TABLEAU:
            return "part of a pile can go only to the tableau"
        if both := self.when & self.unless:
            return f"{min(both).spelling} is under both when and unless"
        return None

    def in_words(self, rules: Rules) -> str:
        """Give the line in plain English."""
        what = f"{self.play.english} {self.to.english}"
        text = f"Move {_MOVES_OF_PILES.get((self.play, self.to), what)}"
        if self.when:
            text += " if " + " and ".join(word.in_words(rules) for word in sorted(self.when))
        if self.unless:
            text += ", unless " + " or ".join(word.in_words(rules) for word in sorted(self.unless))
        return f"{text}. {self.first.english}".strip()


Playbook = tuple[Line, ...]
