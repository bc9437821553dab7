"""Who may talk to the app: only the page that it served, on this machine."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
FILES = "files"  # Scripts import one another, so under this path the token is a folder's name.

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._token = token.encode()
        self._port = port
        ending = "" if port == 80 else f":{port}"
        self._hosts = {name + ending for name in (HOST, "localhost")}

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host")
        if host not in self._hosts:
            return (
                "This app answers only to the address that it printed. To reach it from another "
                f"machine, forward the same port, as in ssh -L {self._port}:{HOST}:{self._port} "
                "SERVER, and open that address."
            )
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This app does not answer other sites' pages."
        _, first, second, *_ = f"{request.scope['path']}//".split("/")
        given = second if first == FILES else request.query_params.get("token", "")
        if not secrets.compare_digest(given.encode(errors="replace"), self._token):
            return "This needs the token. Open the whole address that casino-sim serve printed."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(HTTPConnection(scope))
        answer = PlainTextResponse(refusal, 403) if refusal else self._app
        await answer(scope, receive, send_with_headers)
