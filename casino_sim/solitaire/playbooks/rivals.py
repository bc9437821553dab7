"""A playbook and many rivals on the same deals, where each rival is one edit away from it.

On most deals a rival makes the very same moves. So only the playbook's own game is played, and a
rival takes over a copy of it at the first move on which the two part.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from casino_sim.solitaire.engine import flow
from casino_sim.solitaire.engine.compiled import entry, kernel
from casino_sim.solitaire.engine.state import PLAYING, Buffer, GameState, new_table
from casino_sim.solitaire.playbooks import moves
from casino_sim.solitaire.playbooks.edits import Edit
from casino_sim.solitaire.playbooks.moves import Options
from casino_sim.solitaire.playbooks.player import allowed_by, next_move, play_out
from casino_sim.solitaire.playbooks.vocabulary import Playbook
from casino_sim.solitaire.rules import Rules

# `removed` and `place` are indexes in the playbook. The added line goes before the one at `place`.
_EDIT = np.dtype([("removed", "i8"), ("place", "i8"), ("added", moves.LINE)], align=True)
CodedEdit: TypeAlias = Any

_FOLLOWING = 255  # In place of the cards placed, while a rival has not yet parted.


@kernel
def _may_part(edit: CodedEdit, line: int, game: GameState, options: Options) -> bool:
    """Say whether an edit bears on a move that the playbook makes by this line."""
    if line == edit.removed:
        return True
    return bool(line >= edit.place and allowed_by(edit.added, game, options))


@kernel
def _play_deal(tables: Buffer, own: Buffer, edits: Buffer, rivals: Buffer, cards: Buffer) -> int:
    """Play the game that is dealt on the first table. Return how many games that came to."""
    game = tables[0].game
    games = 1
    while game.ending == PLAYING:
        move, line = next_move(game, own, True)
        options = moves.options_of(game, True)
        if moves.movable(options):
            for index in range(len(edits)):
                is_due = cards[index] == _FOLLOWING and _may_part(edits[index], line, game, options)
                if is_due and next_move(game, rivals[index], True)[0] != move:
                    tables[1].game = game
                    cards[index] = play_out(tables[1], rivals[index], 1.0)[0]
                    games += 1
        flow.make_move(tables[0], move)
    for index in range(len(cards)):
        if cards[index] == _FOLLOWING:
            cards[index] = flow.outcome(game)[0]
    return games


@entry
def _play_deals(
    tables: Buffer,
    first: int,
    own: Buffer,
    edits: Buffer,
    rivals: Buffer,
    cards: Buffer,
) -> int:
    games = 0
    for index in range(len(cards)):
        flow.deal(tables[0], first + index, True)
        games += _play_deal(tables, own, edits, rivals, cards[index])
    return games


def play_rivals(
    deals: range, rules: Rules, playbook: Playbook, edits: Sequence[Edit]
) -> tuple[Buffer, int]:
    """Return the cards placed, and how many games had to be played.

    The cards have a row for each deal, a column for each edit, and last the playbook's own column.
    """
    coded = np.zeros(len(edits), _EDIT)  # A line of zeros allows no move.
    rivals = np.zeros((len(edits), len(playbook) + 1), moves.LINE)
    for index, edit in enumerate(edits):
        lines = moves.coded(edit.applied_to(playbook))
        rivals[index, : len(lines)] = lines
        coded["removed"][index] = playbook.index(edit.removed) if edit.removed else -1
        if edit.added:
            coded["place"][index] = playbook.index(edit.after) + 1 if edit.after else 0
            coded["added"][index] = moves.coded((edit.added,))[0]
    cards = np.full((len(deals), len(edits) + 1), _FOLLOWING, np.uint8)
    tables = np.repeat(new_table(rules), 2)
    return cards, _play_deals(tables, deals.start, moves.coded(playbook), coded, rivals, cards)
