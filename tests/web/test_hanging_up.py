"""The app on a system that misnames scripts, and with a browser that goes away."""

import json
import signal
import socket
import sys

import pytest

from tests.serving import serving

MISNAMING = [
    sys.executable,
    "-c",
    "import mimetypes; from casino_sim.cli import main\n"
    "for suffix in ('.js', '.css'): mimetypes.add_type('text/plain', suffix)\n"
    "main()",
]
# Each night is 1,900,000 decks, and takes many minutes with this player.
HUGE = {"arrivals.scale": "100", "staff.croupiers": "10000"}
SCENARIO = """
nights: 1
replications: 2
arrivals: {per_hour: 200, scale: 0.001}
staff: {croupiers: 2}
pace: {shuffle_seconds: 1, move_seconds: 0}
gamblers:
  all: {strategy: {name: expert, effort: low}, bankroll: 100000, quit: {max_decks: 12}}
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    path = tmp_path_factory.mktemp("app") / "scenario.yaml"
    path.write_text(SCENARIO)
    with serving(path, "--jobs", 1, command=MISNAMING) as app:
        yield app
        app.process.send_signal(signal.SIGINT)
        assert app.process.stderr.read().splitlines() == ["Press Ctrl-C to stop.", "Stopped."]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("app/play.js", "javascript"), ("report/dom.js", "javascript"), ("app/app.css", "css")],
)
def test_files_are_served_as_what_they_are(app, name, kind):
    answer = app.request("GET", f"/files/{app.token}/{name}")
    assert answer.getheader("Content-Type") == f"text/{kind}; charset=utf-8"


def test_a_request_closed_halfway_is_passed_over_in_silence(app):
    """The fixture looks at the terminal."""
    head = f"POST /api/run?token={app.token} HTTP/1.1\r\nHost: 127.0.0.1:{app.port}\r\n"
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(f"{head}Content-Length: 100\r\n\r\n{{".encode())
    assert app.post("controls").status == 200


def test_a_request_forwarded_from_another_port_is_told_the_cure(app):
    headers = {"Host": f"127.0.0.1:{app.port - 1}"}
    answer = app.request("GET", f"/?token={app.token}", headers=headers)
    assert answer.status == 403
    assert f"same port, as in ssh -L {app.port}:127.0.0.1:{app.port}" in answer.read().decode()


def test_a_small_run_does_not_wait_for_a_huge_one_that_was_abandoned(app):
    assert app.ask("run")["seasons_done"] == 2
    workers = app.children()
    huge = app.post("run", changes=HUGE, baseline=HUGE)
    assert "command" in json.loads(huge.readline())
    spent = sum(worker.cpu_times().user for worker in workers)
    while sum(worker.cpu_times().user for worker in workers) < spent + 0.5:
        app.post("controls").read()
    huge.close()
    assert app.ask("run", changes={"seed": "2"})["seasons_done"] == 2
    assert app.children() == workers


def test_terms_that_draw_too_large_a_crowd_are_refused(app):
    changes = HUGE | {"payouts.per_card": "9", "gamblers.all.elasticity": "1"}
    assert "a night, over the limit" in app.ask("run", changes=changes)["error"]
