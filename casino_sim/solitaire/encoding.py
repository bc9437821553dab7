"""A view as an array and a move as a number, for players that learn. docs/learning.md has both.

Cards are numbered from the base, so that what is learnt under one base holds under all.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from casino_sim.solitaire.cards import DECK_SIZE, SUITS
from casino_sim.solitaire.engine import flow, sight
from casino_sim.solitaire.engine.bits import CLUBS, count, lowest
from casino_sim.solitaire.engine.compiled import entry, kernel, kernel_apart
from casino_sim.solitaire.engine.dealer import MOVE_BITS, show
from casino_sim.solitaire.engine.state import (
    FOUNDATION,
    RESIGN_CODE,
    TURN,
    Buffer,
    GameState,
    card_of,
    target_of,
)
from casino_sim.solitaire.game import Move, View, record_of_view
from casino_sim.solitaire.rules import MAX_IDLE_PASSES, MAX_MOVES, MAX_PILES

Observation: TypeAlias = NDArray[np.float32]

RESIGNING, TURNING, _FIRST_MOVE = range(3)
_TARGETS = 1 + MAX_PILES  # The foundation, then the piles.
ACTIONS = _FIRST_MOVE + DECK_SIZE * _TARGETS

# The columns of a card's row. An unseen card's are all zero.
_PLACED, _RESERVE, _WASTE, _STOCK, _OFFER, _FIRST_PILE = range(6)
_ON_TOP = _FIRST_PILE + MAX_PILES
_DEPTH = _ON_TOP + 1
_COLUMNS = _DEPTH + 1
# What follows the cards' rows.
_FACE_DOWN = DECK_SIZE * _COLUMNS
_IN_RESERVE, _IN_STOCK, _PASS, _IDLE_PASSES, _MOVES, OBSERVED = range(
    _FACE_DOWN + MAX_PILES, _FACE_DOWN + MAX_PILES + 6
)


@kernel
def _note(observation: Buffer, card: int, place: int, depth: int) -> None:
    """Note a card that has `depth` others before it in its place."""
    row = card * _COLUMNS
    observation[row + place] = 1
    observation[row + _ON_TOP] = depth == 0
    observation[row + _DEPTH] = depth / DECK_SIZE


@kernel
def _note_set(observation: Buffer, cards: int, place: int) -> None:
    for depth in range(count(cards)):
        _note(observation, lowest(cards), place, depth)
        cards &= cards - 1


@kernel
def _note_talon(seen: GameState, observation: Buffer) -> None:
    layout = seen.layout
    left = seen.position.talon
    cursor = int(seen.position.cursor)
    turned = layout.before[cursor]
    for slot in range(seen.slots_seen):
        card = layout.talon[slot]
        if left >> card & 1 and slot < cursor:
            _note(observation, card, _WASTE, count(left & turned & ~layout.before[slot + 1]))
        elif left >> card & 1:
            _note(observation, card, _STOCK, count(left & layout.before[slot] & ~turned))
    observation[_IN_STOCK] = count(left & ~turned) / DECK_SIZE


@kernel_apart
def _describe(seen: GameState, observation: Buffer) -> None:
    """Fill an array of zeros from a game as its player knows it."""
    layout = seen.layout
    position = seen.position
    for suit in range(len(SUITS)):
        height = count(position.placed & CLUBS << suit)
        for rank in range(height):
            _note(observation, rank * len(SUITS) + suit, _PLACED, height - 1 - rank)
    for index in range(sight.hidden_in_reserve(seen), position.reserve):
        _note(observation, layout.reserve[index], _RESERVE, position.reserve - 1 - index)
    _note_talon(seen, observation)
    for index in range(layout.piles + 1 if flow.is_choosing(seen) else 0):
        _note(observation, seen.offer[index], _OFFER, index)
    for pile in range(layout.piles):
        _note_set(observation, position.piles[pile], _FIRST_PILE + pile)
        observation[_FACE_DOWN + pile] = count(layout.under[pile]) / MAX_PILES
    observation[_IN_RESERVE] = position.reserve / DECK_SIZE
    observation[_PASS] = 1 / (position.redeals + 1)
    observation[_IDLE_PASSES] = seen.idle_passes / MAX_IDLE_PASSES
    observation[_MOVES] = seen.moves / MAX_MOVES


def _action(card: int, pile: int) -> int:
    """Number the move of a card to a pile, from 1, or to its foundation, which is 0."""
    return _FIRST_MOVE + card * _TARGETS + pile


_compiled_action = kernel(_action)


@kernel
def _action_of(listed: int) -> int:
    move = listed & MOVE_BITS
    if move == TURN:
        return TURNING
    pile = 0 if target_of(move) == FOUNDATION else target_of(move) + 1
    return _compiled_action(card_of(move), pile)


@entry
def _observe(records: Buffer, observation: Buffer) -> None:
    _describe(records[0], observation)


@entry
def act(
    tables: Buffer, listed: int, action: int, observation: Buffer, mask: Buffer
) -> tuple[int, int, bool]:
    """Take an action, and fill two arrays of zeros for the next. An illegal one resigns.

    `listed` counts the legal moves. Returns that count anew, the cards placed, and whether the
    action was legal.
    """
    table = tables[0]
    move = RESIGN_CODE
    for index in range(listed):
        if _action_of(table.legal[index]) == action:
            move = table.legal[index] & MOVE_BITS
    flow.make_move(table, move)
    listed = show(table)
    _describe(table.seen, observation)
    mask[RESIGNING] = 1
    for index in range(listed):
        mask[_action_of(table.legal[index])] = 1
    return listed, count(table.game.position.placed), move != RESIGN_CODE or action == RESIGNING


def observation_of(view: View) -> Observation:
    observation = np.zeros(OBSERVED, np.float32)
    _observe(record_of_view(view), observation)
    return observation


def action_of(move: Move, view: View) -> int:
    if move.card is None:
        return TURNING
    card = view.height(move.card) * len(SUITS) + SUITS.index(move.card.suit)
    return _action(card, move.to_pile or 0)
