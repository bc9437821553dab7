"""The requests of the card table.

The browser holds a game as its deal number and moves, and is sent only what a player may see.
So the server keeps nothing, and no tab can disturb another.
"""

import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from casino_sim.basics import values
from casino_sim.basics.errors import reading
from casino_sim.basics.shell import command_line
from casino_sim.commands.arguments import whole
from casino_sim.commands.seat import Seat, any_deal
from casino_sim.plugins.game_records import Lookback, position_seen, record_of
from casino_sim.report.document import Table
from casino_sim.report.options import game_options
from casino_sim.report.pages import games, how_to_play
from casino_sim.report.pages import review as words
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import MAIN
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.cards import DEAL_COUNT
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.search.hindsight import Hindsight
from casino_sim.studies.sitting import DeckResult, Review
from casino_sim.web.answering import Body, Message, read, streamed
from casino_sim.web.controls import Controls
from casino_sim.web.simulating import SOLVER_PATIENCE, WarmPool

Cents = Annotated[int, Field(ge=0, le=10**12)]

# Las Vegas rules allow three passes when three cards are turned, and one when one is.
_TWIN_PRESETS = {("vegas", 3): "vegas-three", ("vegas-three", 1): "vegas"}
_PRESET = "rules:"  # Before a preset's name, among the choices of game.


class TableBody(Body):
    table: str = MAIN  # One of the scenario's games, or a preset at its customary terms.
    draw: Literal["", "1", "3"] = ""


class GameBody(TableBody):
    deal: str = ""  # Any, if empty.
    moves: list[str] = []  # noqa: RUF012
    move: str | None = None  # To be tried.
    earlier: list[tuple[Cents, Cents, Cents, Cents]] = []  # Each a DeckResult.  # noqa: RUF012


def _chosen_game(settings: Settings, table: str, draw: str) -> OneGame:
    if table not in settings.game_names:
        with reading("table"):
            preset = values.one_of(table.removeprefix(_PRESET), PRESETS)
        source = Source.default().with_options({"rules": preset}).with_any_crowd()
        settings, table = source.validate(), MAIN
    one_game = OneGame.of(settings, table)
    if not draw:
        return one_game
    twin = _TWIN_PRESETS.get((str(one_game.rules), int(draw)))
    return replace(
        one_game, rules=PRESETS[twin] if twin else replace(one_game.rules, draw=int(draw))
    )


def _terms(one_game: OneGame) -> dict[str, Any]:
    options = game_options(one_game.rules, one_game.payouts)
    return {
        "terms": how_to_play.terms_at_table(one_game),
        "price": one_game.payouts.deck_price,
        "how_to_play": how_to_play.how_to_play(one_game.rules),
        "command": command_line(["casino-sim", "play", *options, "--deal"]),
    }


def _board(seat: Seat) -> dict[str, Any]:
    view = seat.game.view
    ending = seat.game.ending
    return {
        **_terms(seat.one_game),
        **position_seen(view),
        "deal": str(seat.deal),
        "moves": seat.moves,
        "legal": seat.game.moves,
        "has_base": seat.rules.base != "aces",
        "moves_whole_piles": seat.rules.moves == "whole-pile",
        "may_take_back": not seat.why_not_take_back,
        "may_gain": seat.may_gain,
        "sure_win": seat.sure_win,
        "ending": ending,
        "outcome": ending and games.outcome(seat.played(), seat.paytable.deck_price, seat.payout),
        "payout": seat.payout,
        "pass": view.pass_number,
        "passes": seat.rules.passes,
        "prompt": how_to_play.prompt(view, seat.is_dead, seat.may_gain),
    }


def _games_of(review: Review, seat: Seat) -> list[dict[str, Any]]:
    """Write each player's game for the board. The person's own has the moves to look back on."""
    paytable = seat.paytable
    own, *others = (
        games.for_board(record_of(game, seat.rules), paytable.deck_price, paytable.pays[game.cards])
        | {"name": name}
        for name, game in ({"you": review.game} | review.others).items()
    )
    own["costs"] = [[decision.made, decision.better] for decision in review.costly]
    if isinstance(found := review.hindsight, Hindsight) and found.instead:
        own["last_chance"] = games.last_chance(Lookback.of(found))
    return [own, *others]


def _as_message(table: Table) -> Message:
    return {"header": table.header, "rows": table.rows, "footnote": table.footnote}


class Playing:
    def __init__(self, controls: Controls, pool: WarmPool) -> None:
        """Take a pool of its own, so that no hint waits behind a simulation."""
        self._controls = controls
        self._pool = pool

    async def _answer(
        self, http: HttpRequest, work: Callable[[Seat, GameBody], Message]
    ) -> Response:
        body = await read(http, GameBody)

        def seated() -> Seat:
            deal = whole("deal", body.deal, 0, DEAL_COUNT - 1) if body.deal.strip() else any_deal()
            settings = self._controls.applied(body.changes).validate()
            return Seat(_chosen_game(settings, body.table, body.draw), deal, body.moves)

        return streamed(lambda _: work(seated(), body))

    async def terms(self, http: HttpRequest) -> Response:
        body = await read(http, TableBody)

        def work() -> Message:
            settings = self._controls.applied(body.changes).validate()
            choices = {
                "This house": {
                    name: f"{name} ({x.rules})" for name, x in settings.house_games.items()
                },
                "At their customary terms": {_PRESET + name: name for name in PRESETS},
            }
            listed = {title: list(own.items()) for title, own in choices.items()}
            return _terms(_chosen_game(settings, body.table, body.draw)) | {"tables": listed}

        return streamed(lambda _: work())

    async def move(self, http: HttpRequest) -> Response:
        def work(seat: Seat, body: GameBody) -> Message:
            refusal = None if body.move is None else seat.play(body.move)
            return _board(seat) | {"refusal": refusal}

        return await self._answer(http, work)

    async def hint(self, http: HttpRequest) -> Response:
        def work(seat: Seat, _: GameBody) -> Message:
            with self._pool.at_work() as workers:
                hint = seat.hint(workers)
            return {
                "move": hint.rated[0].move,
                "text": words.advice(hint),
                "reason": words.reason(hint.reason, seat.rules),
                **_as_message(words.rated_moves(hint)),
            }

        return await self._answer(http, work)

    async def total(self, http: HttpRequest) -> Response:
        def work(seat: Seat, body: GameBody) -> Message:
            with self._pool.at_work() as workers:
                result = seat.result(workers)
            decks = [*itertools.starmap(DeckResult, body.earlier), result]
            return {"result": result, "total": words.running_total(decks, seat.paytable)}

        return await self._answer(http, work)

    async def review(self, http: HttpRequest) -> Response:
        def work(seat: Seat, _: GameBody) -> Message:
            with self._pool.at_work(SOLVER_PATIENCE) as workers:
                review = seat.review(workers)
            return {
                "games": _games_of(review, seat),
                "rules": games.table_rules(seat.rules),
                "costs": [words.cost_of(decision, seat.rules) for decision in review.costly],
                "method": words.HOW_COSTS_ARE_FOUND if review.costly else words.NOTHING_COSTLY,
                "hindsight": words.hindsight(review, seat.paytable),
                "others": _as_message(words.same_deck(review, seat.paytable)),
            }

        return await self._answer(http, work)
