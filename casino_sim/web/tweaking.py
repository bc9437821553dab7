"""The requests of the page on which the parlour is tweaked."""

import base64
import io
import zipfile

from pydantic import NonNegativeInt
from starlette.requests import Request as HttpRequest
from starlette.responses import JSONResponse, Response

from casino_sim.basics.constants import HINDSIGHT_BUDGET
from casino_sim.basics.errors import InputError
from casino_sim.commands.arguments import whole
from casino_sim.plugins.game_records import record_of
from casino_sim.report import files
from casino_sim.report.pages import run as run_page
from casino_sim.report.pages.games import for_board
from casino_sim.report.pages.playback import playback
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import DEAL_COUNT
from casino_sim.studies.compare import align
from casino_sim.studies.replay import hindsight_on, play_games
from casino_sim.studies.run import Run, with_traces
from casino_sim.web.answering import Body, Message, Send, read, streamed
from casino_sim.web.controls import Controls
from casino_sim.web.simulating import SOLVER_PATIENCE, Simulations, WarmPool
from casino_sim.web.updates import update_of

_SEASONS_TO_WATCH = 2  # Until the whole run is done.


class RunBody(Body):
    baseline: dict[str, str] = {}  # noqa: RUF012


class DeckBody(Body):
    """A deck of the playback: its deal, and the places of its type, strategy and game."""

    deal: str
    type: NonNegativeInt
    strategy: NonNegativeInt
    game: NonNegativeInt = 0


def _download(name: str, content: bytes) -> Message:
    return {"name": name, "base64": base64.b64encode(content).decode()}


def _zipped(written: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in written.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Tweaking:
    def __init__(self, controls: Controls, simulations: Simulations, solving: WarmPool) -> None:
        """The solver works in `solving`, so that it never waits behind a simulation."""
        self._solving = solving
        self._controls = controls
        self._simulations = simulations

    async def controls(self, http: HttpRequest) -> Response:
        """Describe the controls, with their values after any of the changes that are sound."""
        changes = (await read(http, Body)).changes if await http.body() else {}
        settings, sound = self._controls.without_faults(changes)
        return JSONResponse(
            {
                "name": settings.name,
                "groups": self._controls.described(),
                "values": self._controls.values_in(settings),
                "departures": self._controls.departures(settings, sound),
            }
        )

    async def run(self, http: HttpRequest) -> Response:
        body = await read(http, RunBody)

        def work(send: Send) -> Message:
            source = self._controls.applied(body.changes)
            settings = source.validate()
            pinned = self._controls.applied(body.baseline).validate()
            points = align([settings, pinned])
            send(
                {
                    "command": self._controls.command(body.changes),
                    "values": self._controls.values_in(settings),
                    "departures": self._controls.departures(settings, body.changes),
                    "baseline": self._controls.baseline_in_words(points[1]),
                    "input_warnings": [*source.carried_terms, *source.warnings],
                }
            )
            if scenario_files(points[0]) == scenario_files(points[1]):
                points.pop()
            return update_of(
                self._simulations.run(
                    points, lambda so_far: send(update_of(so_far, settings.replications))
                ),
                settings.replications,
            )

        return streamed(work)

    async def night(self, http: HttpRequest) -> Response:
        body = await read(http, Body)

        def work(_: Send) -> Message:
            settings = self._controls.applied(body.changes).validate()
            few = settings.with_seasons(min(settings.replications, _SEASONS_TO_WATCH))
            results = self._simulations.recall(settings) or self._simulations.run([few])[0]
            with self._simulations.pool.at_work() as workers:
                run = with_traces(Run(results), workers)
            return playback(run, in_folder=False) | {"seasons": results.seasons}

        return streamed(work)

    async def look_back(self, http: HttpRequest) -> Response:
        body = await read(http, DeckBody)

        def work(_: Send) -> Message:
            settings = self._controls.applied(body.changes).validate()
            deal = whole("deal", body.deal, 0, DEAL_COUNT - 1)
            try:
                kind = [*settings.gamblers.values()][body.type]
                one_game = OneGame.of(settings, settings.game_names[body.game])
                spec = kind.strategies[body.strategy]
            except IndexError:
                raise InputError("the scenario has no such player") from None
            with self._solving.at_work(SOLVER_PATIENCE) as workers:
                [game] = play_games(one_game, spec, range(deal, deal + 1), workers)
                [found] = hindsight_on([game], one_game.rules, HINDSIGHT_BUDGET, workers)
            paytable = one_game.paytable
            record = record_of(game, one_game.rules, found)
            return for_board(record, paytable.deck_price, paytable.pays[game.cards])

        return streamed(work)

    async def report(self, http: HttpRequest) -> Response:
        body = await read(http, Body)

        def work(_: Send) -> Message:
            source = self._controls.applied(body.changes)
            [results] = self._simulations.run([source.validate()])
            with self._simulations.pool.at_work() as workers:
                run = with_traces(Run(results), workers)
                document = run_page.document(run, list(source.door_logs.values()))
                pictures = files.draw_pictures(document, workers)
                page = files.page(document, pictures, document.attachments)
            # The page's commands name the files beside it.
            written = {files.PAGE: "".join(page).encode(), **document.attachments}
            return _download("report.zip", _zipped(written))

        return streamed(work)

    async def scenario(self, http: HttpRequest) -> Response:
        body = await read(http, Body)

        def work(_: Send) -> Message:
            written = scenario_files(self._controls.applied(body.changes).validate())
            if len(written) == 1:
                return _download(*written.popitem())
            return _download("scenario.zip", _zipped(written))  # With the plug-ins that it needs.

        return streamed(work)
