"""The report of `replay --against`: where two games part, and the move that lost the deal."""

import dataclasses
import itertools
import textwrap
from collections.abc import Iterator
from functools import partial

from casino_sim.canfield.engine.dealer import Played
from casino_sim.canfield.search.hindsight import Hindsight
from casino_sim.report.document import Document, Row
from casino_sim.report.pages import replay as replay_page
from casino_sim.report.pages.review import HINDSIGHT, looking_back
from casino_sim.report.wording import counted
from casino_sim.studies.replay import Replay, views_of
from casino_sim.studies.review import moves_in_common

Hindsights = dict[str, list[Hindsight]]  # By strategy, then by deck.


def _board(replay: Replay, game: Played, moves_made: int) -> str:
    [view] = itertools.islice(views_of(game, replay.settings.rules), moves_made, moves_made + 1)
    return textwrap.indent(str(view), " " * 6)


def _parting(replay: Replay, names: tuple[str, str], deck: int, boards: bool) -> Iterator[str]:
    games = [replay.games[name][deck] for name in names]
    shared = moves_in_common(*games)
    if games[0].moves == games[1].moves:
        yield f"{names[0]} and {names[1]} make the same moves."
        return
    choices = (
        f"{name} {f'plays {game.moves[shared]}' if game.moves[shared:] else 'stops'}"
        for name, game in zip(names, games, strict=True)
    )
    yield f"The games part at move {shared + 1}: {', and '.join(choices)}."
    if boards:
        yield _board(replay, games[0], shared)


def _transcript(replay: Replay, hindsights: Hindsights, boards: bool) -> Iterator[str]:
    *players, rival = replay.games
    for deck in range(len(replay.games[rival])):
        yield "" if replay.deal is not None else f"\nDeck {deck + 1}"
        for name in players:
            yield from _parting(replay, (name, rival), deck, boards)
        for name, games in replay.games.items():
            game, found = games[deck], hindsights[name][deck]
            yield f"{name} placed {counted(game.cards, 'card')}. {looking_back(game, found)}"
            if boards and found.losing_move:
                yield _board(replay, game, found.losing_move - 1)


def _reviews(replay: Replay, hindsights: Hindsights) -> Iterator[Row]:
    *_, rival = replay.games
    for deck, theirs in enumerate(replay.games[rival]):
        for name, games in replay.games.items():
            found, is_same = hindsights[name][deck], games[deck].moves == theirs.moves
            yield {
                "deck": deck + 1,
                "strategy": name,
                "parts_at": None if is_same else moves_in_common(games[deck], theirs) + 1,
                "losing_move": found.losing_move,
            } | vars(found)


def document(findings: tuple[Replay, Hindsights], boards: bool) -> Document:
    """The last strategy is the one that the others are set against."""
    replay, hindsights = findings
    usual, (*_, rival) = replay_page.document(replay, boards), replay.games
    return dataclasses.replace(
        usual,
        summary=usual.summary | {"against": rival, "reviews": list(_reviews(replay, hindsights))},
        transcript=partial(_transcript, replay, hindsights, boards),
        notes=[HINDSIGHT],
    )
