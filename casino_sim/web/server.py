"""The app's routes, and the server that offers them on loopback."""

import contextlib
import mimetypes
import secrets
import socket
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.templating import Jinja2Templates

from casino_sim.basics import limits
from casino_sim.basics.errors import CasinoSimError
from casino_sim.commands.seat import SEND_UP, Seat
from casino_sim.report.files import TEMPLATES
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import MAIN
from casino_sim.web.controls import Controls
from casino_sim.web.guard import FILES, HOST, Guard
from casino_sim.web.playing import Playing
from casino_sim.web.simulating import Simulations, WarmPool
from casino_sim.web.tweaking import Tweaking

_PAGES = Path(__file__).parent / "pages"
# Starlette would go by the system's table, and some Windows registries call these plain text.
_CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css"}


def _listening(port: int) -> socket.socket:
    """Listen on `port`, or on any free one if that is taken."""
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))


def _application(tweaking: Tweaking, playing: Playing, token: str) -> Starlette:
    for suffix, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    templates = Jinja2Templates(_PAGES)
    files = f"/{FILES}/{token}"

    def page(path: str, name: str) -> Route:
        def answer(request: Request) -> Response:
            return templates.TemplateResponse(request, name, {"token": token, "files": files})

        return Route(path, answer)

    posted = (
        tweaking.run,
        tweaking.night,
        tweaking.look_back,
        tweaking.report,
        tweaking.scenario,
        playing.terms,
        playing.move,
        playing.hint,
        playing.total,
        playing.review,
    )
    return Starlette(
        routes=[
            page("/", "tweak.html"),
            page("/play", "play.html"),
            Route("/api/controls", tweaking.controls, methods=["GET", "POST"]),
            *(Route(f"/api/{each.__name__}", each, methods=["POST"]) for each in posted),
            Mount(f"{files}/report", StaticFiles(directory=TEMPLATES)),
            Mount(f"{files}/app", StaticFiles(directory=_PAGES)),
        ],
        max_body_size=limits.REQUEST_BYTES,
    )


class Server:
    """It serves from a thread, so that Ctrl-C is the caller's to handle."""

    def __init__(
        self, source: Source, command_words: Sequence[str], port: int, jobs: int | None
    ) -> None:
        self._controls = Controls(source, command_words)
        self._jobs = jobs
        self._socket = _listening(port)
        self._token = secrets.token_urlsafe(24)
        # Small answers would otherwise wait 40 ms each for an acknowledgement.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]
        self.address = f"http://{HOST}:{self.port}/?token={self._token}"

    def __enter__(self) -> Self:
        self._floor = WarmPool(self._jobs)
        self._table = WarmPool(1)
        simulations = Simulations(self._floor)
        app = _application(
            Tweaking(self._controls, simulations, self._table),
            Playing(self._controls, self._table),
            self._token,
        )
        config = uvicorn.Config(
            Guard(app, self.port, self._token),
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
        )
        self._thread = threading.Thread(
            target=uvicorn.Server(config).run, args=[[self._socket]], daemon=True
        )
        self._thread.start()
        threading.Thread(target=self._warm_up, args=[simulations], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        for pool in (self._floor, self._table):
            pool.close()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.2)

    def _warm_up(self, simulations: Simulations) -> None:
        settings = self._controls.source.validate()
        with contextlib.suppress(CasinoSimError):  # The page will meet it too, and show it.
            simulations.warm_up(settings)
            Seat(OneGame.of(settings, MAIN), 0).play(SEND_UP)
