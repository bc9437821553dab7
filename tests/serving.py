"""The app, started as a user starts it, on loopback."""

import contextlib
import http.client
import json
import signal
import subprocess
from urllib.parse import parse_qs, urlsplit

import psutil

from tests.helpers import COMMAND


class App:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().split()[-1]
        parts = urlsplit(self.address)
        self.port = parts.port
        [self.token] = parse_qs(parts.query)["token"]

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=200)
        connection.request(method, path, body, headers or {})
        return connection.getresponse()

    def post(self, name, **body):
        return self.request("POST", f"/api/{name}?token={self.token}", json.dumps(body))

    def ask(self, name, **body):
        """The last message of the answer."""
        return json.loads(self.post(name, **body).read().splitlines()[-1])

    def opened(self, page, path=""):
        page.goto(self.address.replace("/?", f"/{path}?"))
        return page

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextlib.contextmanager
def serving(*arguments, command=COMMAND, **options):
    line = [*command, "serve", "--no-browser", *map(str, arguments)]
    line += [] if "--port" in arguments else ["--port", "0"]
    process = subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )
    try:
        yield App(process)
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)
