"""The report of `replay`: games move by move, with the board."""

import textwrap
from collections.abc import Iterator

from casino_sim.canfield.engine.dealer import Played
from casino_sim.parlour.planning import paytable_of
from casino_sim.report import wording
from casino_sim.report.document import Document, plain, summary_of
from casino_sim.scenario.model import Settings
from casino_sim.studies.replay import views_of

_ENDINGS = {
    "won": "all 52 cards were placed",
    "stuck": "no legal move was left",
    "resigned": "the player stopped",
    "called": "the table stopped play, at a fourth pass without a move or at 2,000 moves",
}


def _outcome(game: Played, settings: Settings) -> str:
    price, pays = settings.payouts.deck_price, paytable_of(settings.payouts).pays[game.cards]
    return (
        f"{game.ending.capitalize()} after {wording.counted(len(game.moves), 'move')}: "
        f"{_ENDINGS[game.ending]}. With {wording.counted(game.cards, 'card')} placed, a "
        f"{wording.money(price)} deck pays {wording.money(pays)}."
    )


def _transcript(games: list[Played], settings: Settings) -> Iterator[str]:
    for number, game in enumerate(games, 1):
        views = views_of(game, settings.rules)
        yield f"\nDeck {number}: {game.deck}" if len(games) > 1 else f"\nDeck: {game.deck}"
        yield textwrap.indent(str(next(views)), " " * 6)
        for count, (move, view) in enumerate(zip(game.moves, views, strict=True), 1):
            if move == "turn":  # A turn changes only the waste.
                shown = " ".join(view.waste[-settings.rules.draw :])
                yield f"{count:>4}. turn   {shown}   (pass {view.pass_number})"
            else:
                yield f"{count:>4}. {move}\n{textwrap.indent(str(view), ' ' * 6)}"
        yield _outcome(game, settings)


def document(games: list[Played], strategy: str, which: str, settings: Settings) -> Document:
    cards = sum(game.cards for game in games)
    return Document(
        command="replay",
        title=f"{strategy} on {which}",
        verdict=_outcome(games[0], settings)
        if len(games) == 1
        else f"{cards:,} cards were placed in {len(games):,} games.",
        basis=f"Rules {settings.rules}. The last card of a row is on top.",
        summary=summary_of({"strategy": strategy, "rules": str(settings.rules), "games": games}),
        transcript=lambda: _transcript(games, settings),
        data={"games": lambda: (plain(game) | {"moves": " ".join(game.moves)} for game in games)},
    )
