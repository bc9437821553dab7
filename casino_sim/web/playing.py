"""The requests of the card table.

The browser holds a game as its deal number and moves, and is sent only what a player may see.
So the server keeps nothing, and no tab can disturb another.
"""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from casino_sim.basics.shell import command_line
from casino_sim.commands.arguments import whole
from casino_sim.commands.seat import Seat, any_deal
from casino_sim.plugins.game_records import position_seen, record_of
from casino_sim.report.options import game_options
from casino_sim.report.pages import games
from casino_sim.report.pages import review as words
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import MAIN
from casino_sim.solitaire.cards import DEAL_COUNT
from casino_sim.studies.replay import Review
from casino_sim.web.answering import Body, Message, read, streamed
from casino_sim.web.controls import Controls
from casino_sim.web.simulating import SOLVER_PATIENCE, WarmPool

Cents = Annotated[int, Field(ge=0, le=10**12)]


class GameBody(Body):
    deal: str = ""  # Any, if empty.
    moves: list[str] = []  # noqa: RUF012
    move: str | None = None  # To be tried.
    earlier: list[tuple[Cents, Cents]] = []  # Each earlier deck's price and payout.  # noqa: RUF012


def _terms(one_game: OneGame) -> dict[str, Any]:
    options = game_options(one_game.rules, one_game.payouts)
    return {
        "terms": words.terms_at_table(one_game),
        "price": one_game.payouts.deck_price,
        "how_to_play": words.how_to_play(one_game.rules),
        "command": command_line(["casino-sim", "play", *options, "--deal"]),
    }


def _board(seat: Seat) -> dict[str, Any]:
    view = seat.game.view
    return {
        **_terms(seat.one_game),
        **position_seen(view),
        "deal": str(seat.deal),
        "moves": seat.moves,
        "legal": seat.game.moves,
        "ending": seat.game.ending,
        "payout": seat.payout,
        "pass": view.pass_number,
        "passes": seat.rules.passes,
        "prompt": words.prompt(view),
    }


def _games_of(review: Review, seat: Seat) -> list[dict[str, Any]]:
    records = {"you": record_of(review.game, seat.rules, review.hindsight)} | {
        name: record_of(game, seat.rules) for name, game in review.others.items()
    }
    paytable = seat.paytable
    return [
        games.for_board(record, paytable.deck_price, paytable.pays[record.cards]) | {"name": name}
        for name, record in records.items()
    ]


class Playing:
    def __init__(self, controls: Controls, pool: WarmPool) -> None:
        """Take a pool of its own, so that no hint waits behind a simulation."""
        self._controls = controls
        self._pool = pool

    def _main_game(self, body: Body) -> OneGame:
        return OneGame.of(self._controls.applied(body.changes).validate(), MAIN)

    async def _answer(
        self, http: HttpRequest, work: Callable[[Seat, GameBody], Message]
    ) -> Response:
        body = await read(http, GameBody)

        def seated() -> Seat:
            deal = whole("deal", body.deal, 0, DEAL_COUNT - 1) if body.deal.strip() else any_deal()
            return Seat(self._main_game(body), deal, body.moves)

        return streamed(lambda _: work(seated(), body))

    async def terms(self, http: HttpRequest) -> Response:
        body = await read(http, Body)
        return streamed(lambda _: _terms(self._main_game(body)))

    async def move(self, http: HttpRequest) -> Response:
        def work(seat: Seat, body: GameBody) -> Message:
            refusal = None if body.move is None else seat.play(body.move)
            return _board(seat) | {"refusal": refusal}

        return await self._answer(http, work)

    async def hint(self, http: HttpRequest) -> Response:
        def work(seat: Seat, _: GameBody) -> Message:
            with self._pool.at_work() as workers:
                move = seat.hint(workers)
            return {"move": move, "text": f"The advantage player would {games.in_words(move)}."}

        return await self._answer(http, work)

    async def review(self, http: HttpRequest) -> Response:
        def work(seat: Seat, body: GameBody) -> Message:
            with self._pool.at_work(SOLVER_PATIENCE) as workers:
                review = seat.review(workers)
            table = words.same_deck(review, seat.paytable)
            return {
                "games": _games_of(review, seat),
                "rules": games.table_rules(seat.rules),
                "header": table.header,
                "rows": table.rows,
                "caveat": games.HINDSIGHT,
                "record": words.record(
                    [*body.earlier, (seat.paytable.deck_price, seat.payout)], seat.paytable
                ),
            }

        return await self._answer(http, work)
