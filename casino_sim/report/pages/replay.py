"""The report of `replay`: games move by move, or where they part from a rival's."""

import itertools
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from casino_sim.plugins.game_records import Lookback, record_of
from casino_sim.report.document import Document
from casino_sim.report.pages.games import (
    GAMES_ON_A_PAGE,
    HINDSIGHT,
    NOTATION,
    board_section,
    ending_of,
    for_board,
    in_words,
    looking_back,
    outcome,
)
from casino_sim.report.pages.run_verdict import terms_of_game
from casino_sim.report.wording import counted, listed, money
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.engine.dealer import Played
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.caveats import stopping_short
from casino_sim.studies.replay import Replay, moves_in_common, views_of


def _outcome(game: Played, one_game: OneGame) -> str:
    paytable = one_game.paytable
    return outcome(game, paytable.deck_price, paytable.pays[game.cards])


def moves_with_boards(game: Played, rules: Rules) -> Iterator[str]:
    views = views_of(game, rules)
    yield textwrap.indent(str(next(views)), " " * 6)
    for count, (move, view) in enumerate(zip(game.moves, views, strict=True), 1):
        if move == "turn":  # A turn changes only the waste.
            shown = " ".join(view.waste[-rules.draw :])
            yield f"{count:>4}. turn   {shown}   (pass {view.pass_number})"
        else:
            yield f"{count:>4}. {move}\n{textwrap.indent(str(view), ' ' * 6)}"


def _boards(replay: Replay) -> Iterator[str]:
    yield NOTATION
    for number, strategy, game in replay.each_game():
        which = "Deck" if replay.deal is not None else f"Deck {number}"
        yield f"\n{which}, played by {strategy}: {game.deck}"
        yield from moves_with_boards(game, replay.one_game.rules)
        yield _outcome(game, replay.one_game)


def _lines(replay: Replay) -> Iterator[str]:
    pays = replay.one_game.paytable.pays
    yield "Ask for boards to see every move.\n"
    for number, strategy, game in replay.each_game():
        yield (
            f"Deck {number}: {strategy} placed {counted(game.cards, 'card')}, for "
            f"{money(pays[game.cards])}; {ending_of(game)}"
        )


def _verdict(replay: Replay) -> str:
    [first, *others] = replay.games.values()
    if len(first) == 1 and not others:
        return _outcome(first[0], replay.one_game)
    totals = (
        f"{strategy} placed {counted(sum(game.cards for game in games), 'card')}"
        for strategy, games in replay.games.items()
    )
    return f"On {counted(len(first), 'deck')}, {listed(totals)}."


def _for_boards(replay: Replay) -> list[dict[str, Any]]:
    paytable = replay.one_game.paytable
    *players, rival = replay.games
    shown = []
    for number, strategy, game in itertools.islice(replay.each_game(), GAMES_ON_A_PAGE):
        found = replay.hindsights[strategy][number - 1] if replay.hindsights else None
        record = record_of(game, replay.one_game.rules, found)
        name = strategy if replay.deal is not None else f"Deck {number}, {strategy}"
        own = for_board(record, paytable.deck_price, paytable.pays[game.cards]) | {"name": name}
        others = players if strategy == rival else [rival]
        own["partings"] = [
            _for_a_board({name: replay.games[name][number - 1] for name in (strategy, other)})
            for other in (others if found else [])
        ]
        shown.append(own)
    return shown


def document(replay: Replay, boards: bool) -> Document:
    strategies = list(replay.games)
    paytable = replay.one_game.paytable
    which = "your decks" if replay.deal is None else f"deal {replay.deal}"
    count = sum(map(len, replay.games.values()))
    return Document(
        title=f"{listed(strategies)} on {which}",
        verdict=_verdict(replay),
        basis=f"At {terms_of_game(replay.one_game)}."
        + (" A win is paid the jackpot's starting level." if paytable.contribution else ""),
        sections=[
            board_section(replay.one_game.rules, count, partial(_for_boards, replay), "games.csv")
        ],
        transcript=partial(_against, replay, boards)
        if replay.hindsights
        else partial(_boards if boards else _lines, replay),
        notes=[HINDSIGHT] if replay.hindsights else [],
        warnings=stopping_short(paytable, {}),
    )


def board_after(game: Played, rules: Rules, moves_made: int) -> str:
    [view] = itertools.islice(views_of(game, rules), moves_made, moves_made + 1)
    return textwrap.indent(str(view), " " * 6)


def _parting(games: dict[str, Played], word: Callable[[str], str]) -> tuple[int | None, str]:
    """Return how many moves two games share, or None if all, and a sentence on where they part."""
    first, second = games.values()
    if first.moves == second.moves:
        return None, f"{listed(games)} make the same moves."
    shared = moves_in_common(first, second)
    choices = (
        f"{name} {word(game.moves[shared]) if game.moves[shared:] else 'stops'}"
        for name, game in games.items()
    )
    return shared, f"The games part at move {shared + 1}: {', and '.join(choices)}."


def _for_a_board(games: dict[str, Played]) -> dict[str, Any]:
    shared, words = _parting(games, lambda move: f"chooses to {in_words(move)}")
    _, (other, game) = games.items()
    move = game.moves[shared] if shared is not None and game.moves[shared:] else None
    return {"at": shared, "other": other, "move": move, "words": words}


def _against(replay: Replay, boards: bool) -> Iterator[str]:
    *players, rival = replay.games
    yield NOTATION
    for deck in range(len(replay.games[rival])):
        yield "" if replay.deal is not None else f"\nDeck {deck + 1}"
        for name in players:
            pair = {each: replay.games[each][deck] for each in (name, rival)}
            shared, words = _parting(pair, "plays {}".format)
            yield words
            if boards and shared is not None:
                yield board_after(pair[name], replay.one_game.rules, shared)
        for name, games in replay.games.items():
            game = games[deck]
            found = Lookback.of(replay.hindsights[name][deck])
            yield f"{name} placed {counted(game.cards, 'card')}. {looking_back(game, found)}"
            if boards and found.losing_move:
                yield board_after(game, replay.one_game.rules, found.losing_move - 1)
