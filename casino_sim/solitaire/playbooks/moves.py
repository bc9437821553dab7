"""The moves that a line names, before its conditions are looked at.

Every such move uses something up: a card of the waste or the reserve, a card face down, a pile, or
a card that covers one which can go up. So no playbook can go round in circles.
"""

import functools
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from casino_sim.solitaire.engine import positions
from casino_sim.solitaire.engine.bits import ALL_CARDS, count, highest, lowest, seldom
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    RESERVE,
    WASTE,
    Buffer,
    GameState,
    Layout,
    Position,
    move_of,
)
from casino_sim.solitaire.playbooks.vocabulary import Line, Order, Playbook, Source, Target

# The first six fields are all cards or none, so that a line is tried without a branch.
# `when` and `unless` have a bit for each condition.
LINE = np.dtype(
    [
        ("goes_up", "i8"),
        ("builds", "i8"),
        ("splits", "i8"),
        ("from_reserve", "i8"),
        ("from_piles", "i8"),
        ("from_waste", "i8"),
        ("when", "i8"),
        ("unless", "i8"),
        ("deepest_first", "?"),
    ],
    align=True,
)
CodedLine: TypeAlias = Any


@functools.lru_cache(maxsize=4096)
def _coded(line: Line) -> tuple[int, ...]:
    splits = line.play is Source.PART
    allows = (
        line.to is not Target.TABLEAU and not splits,
        line.to is not Target.FOUNDATION and not splits,
        splits,
        line.play in (Source.ANY, Source.RESERVE),
        line.play in (Source.ANY, Source.PILE, Source.PART),
        line.play in (Source.ANY, Source.WASTE),
    )
    conditions = (sum(1 << word for word in words) for words in (line.when, line.unless))
    return *(ALL_CARDS * each for each in allows), *conditions, line.first is Order.DEEPEST


def coded(playbook: Playbook) -> Buffer:
    """Put a playbook in the form that kernels take."""
    return np.array([_coded(line) for line in playbook], LINE)


class Options(NamedTuple):
    """The cards that can move now, by where they can go and where they lie."""

    going_up: int
    building: int  # To the tableau: from the reserve or the waste, or leading a whole pile.
    splitting: int
    reserve: int
    waste: int


@kernel
def on_wanted_cards(layout: Layout, position: Position) -> int:
    """Return the cards of the piles that lie directly on a card which could go up."""
    wanted = positions.wanted(position)
    cards = 0
    for index in range(layout.piles):
        pile = position.piles[index]
        cards |= pile & positions.fitting_on(layout, pile & wanted)
    return cards


@kernel
def options_of(game: GameState, sees_tableau: bool) -> Options:
    layout = game.layout
    position = game.position
    reserve = positions.reserve_top(layout, position)
    waste = positions.waste_top(layout, position)
    tops = positions.tops_of(position)
    wanted = positions.wanted(position)
    building = splitting = 0
    if sees_tableau:
        leaders = reserve | waste | positions.bottoms_of(position)
        building = leaders & positions.fitting_on(layout, tops)
        if count(tops) < layout.piles:
            building |= (reserve | waste) & layout.space_takes
            building |= positions.lids_for_spaces(layout, position)
        if layout.any_run and seldom(positions.tableau_of(position) & wanted & ~tops != 0):
            splitting = on_wanted_cards(layout, position)
            splitting &= positions.fitting_on(layout, tops & ~wanted)
    return Options((reserve | waste | tops) & wanted, building, splitting, reserve, waste)


@kernel
def movable(options: Options) -> int:
    return options.going_up | options.building | options.splitting


@kernel
def named_by(line: CodedLine, options: Options) -> int:
    """Return the cards that can make a line's kind of move."""
    able = options.going_up & line.goes_up | options.building & line.builds
    able |= options.splitting & line.splits
    loose = options.reserve & line.from_reserve | options.waste & line.from_waste
    return int(able & (loose | line.from_piles & ~(options.reserve | options.waste)))


@kernel
def _deepest_with(layout: Layout, position: Position, cards: int) -> int:
    """Of the piles that have any of these cards, return the first with most cards face down."""
    face_down = positions.face_down_of(layout, position)
    deepest = 0
    most = -1
    for index in range(layout.piles):
        depth = count(face_down & layout.under[index])
        if position.piles[index] & cards and depth > most:
            deepest = index
            most = depth
    return deepest


@kernel
def move_for(game: GameState, line: CodedLine, options: Options, cards: int) -> int:
    """Return the move that a line makes, given the cards that it allows."""
    layout = game.layout
    position = game.position
    if cards & options.reserve:
        source = RESERVE
        cards = options.reserve
    elif cards == options.waste:
        source = WASTE
    else:
        source = lowest(positions.piles_with(position, cards))
        if seldom(line.deepest_first):
            source = _deepest_with(layout, position, cards)
        cards &= position.piles[source]
    going_up = cards & options.going_up & line.goes_up
    if going_up:
        return move_of(lowest(going_up), source, FOUNDATION)
    card = highest(cards)
    # A split never covers a card that could go up, or the next split could undo it.
    tops = positions.tops_of(position) & ~(positions.wanted(position) & line.splits)
    piles = positions.piles_with(position, tops & positions.holding(layout, 1 << card))
    return move_of(card, source, lowest(piles or ~positions.piles_with(position, ALL_CARDS)))
