import base64
import json
import re
import shlex
import signal
import socket

import psutil
import pytest

import casino_sim
from casino_sim.basics import limits
from tests.helpers import ROOT, SMALL, small, spawn
from tests.serving import serving

CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    path = tmp_path_factory.mktemp("app") / "my small.yaml"
    path.write_text(SMALL)
    return path


@pytest.fixture(scope="module")
def app(scenario):
    with serving(scenario, "--jobs", 1) as app:
        yield app


def test_a_change_gives_the_figures_of_the_command_that_it_shows(app, scenario):
    changes = {
        "rules.draw": "2",
        "payouts.per_card": "$6.50",
        "rules": "rainbow",
        "house.max_queue": "",
        "house.tables": "1",
        "staff.breaks.minutes": "20",
    }
    first, *_, last = (
        line
        for line in map(json.loads, app.post("run", changes=changes))
        if "compiling" not in line
    )
    printed = spawn(*shlex.split(first["command"])[1:], "--json", "--jobs", 1, cwd=scenario.parent)
    assert last["summary"] == json.loads(printed.stdout)
    assert last["summary"]["rules"] == "rainbow, draw 2"
    assert scenario.read_text() == SMALL


def test_the_difference_from_the_baseline_is_compares(app):
    news = app.ask("run", changes={"staff.croupiers": "4"}, baseline={"staff.croupiers": "1"})
    sides = {str(count): small({"staff.croupiers": count}) for count in (1, 4)}
    compared = " ".join(str(casino_sim.compare(sides, jobs=1)).split())
    assert all(f"{name} {gap}" in compared for name, gap, _ in news["against"]["rows"])


def test_every_control_takes_the_value_that_it_shows(app):
    values = json.load(app.post("controls"))["values"]
    news = app.ask("run", changes=values)
    assert news["against"] is None
    assert news["summary"] == casino_sim.run(small(), jobs=1).summary


def test_the_downloaded_scenario_gives_the_same_run(app, tmp_path):
    file = app.ask("scenario", changes={"payouts.jackpot": "300"})
    (tmp_path / file["name"]).write_bytes(base64.b64decode(file["base64"]))
    assert (
        casino_sim.Scenario.load(tmp_path / "scenario.yaml").to_dict()
        == small({"payouts.jackpot": 300}).to_dict()
    )


def test_a_fault_found_at_another_key_is_put_at_the_control_that_caused_it(app):
    changes = {"payouts.jackpot": "400", "nights": "9000", "replications": "100000", "seed": "3"}
    assert app.ask("run", changes=changes)["causes"].keys() == {"nights", "replications"}


def test_a_bad_value_is_explained_by_its_control(app):
    causes = app.ask("run", changes={"payouts.per_card": "five", "staff.croupiers": "-1"})["causes"]
    assert causes.keys() == {"payouts.per_card", "staff.croupiers"}
    assert "five" in causes["payouts.per_card"]
    assert "limit" in app.ask("run", changes={"replications": "100000", "nights": "9000"})["error"]


@pytest.mark.parametrize(
    "changes",
    [
        {"gamblers.regular.strategy": "evil.py:Evil"},
        {"gamblers.regular.strategy.name": "evil"},
        {"house.bars": "evil.py:Evil"},
        {"arrivals.counts": "door.csv"},
        {"house.bars.net_win": "{name: evil.py:Evil}"},
        {"gamblers.tourist.strategy.attention": "0.1,name=evil.py:Evil"},
        {"rules": "evil.py"},
    ],
)
def test_a_browser_cannot_name_a_plugin_or_file(app, scenario, changes):
    (scenario.parent / "evil.py").write_text("open(__file__ + '.ran', 'w')")
    for name in ("run", "night", "report", "scenario", "move"):
        assert re.search(
            "not one of the app's controls|type a number|those listed",
            app.ask(name, changes=changes)["error"],
        )
    assert not list(scenario.parent.glob("*.ran"))


def test_it_refuses_other_hosts_other_origins_and_a_missing_token(app):
    page, own = f"/?token={app.token}", f"http://127.0.0.1:{app.port}"
    assert app.request("GET", page, headers={"Origin": own}).status == 200
    assert app.request("GET", f"/files/{app.token}/app/play.js").status == 200
    for method, path, headers in [
        ("GET", "/", {}),
        ("GET", "/?token=wrong%C3%A9", {}),
        ("GET", "/files/wrong/app/play.js", {}),
        ("POST", "/api/run", {}),
        ("GET", page, {"Host": f"example.test:{app.port}"}),
        ("GET", page, {"Origin": "http://example.test"}),
        ("POST", f"/api/run?token={app.token}", {"Origin": "http://127.0.0.1:1"}),
        ("POST", f"/api/run?token={app.token}", {"Origin": "null"}),
    ]:
        assert app.request(method, path, headers=headers).status == 403, (path, headers)
    assert app.request("GET", f"/files/{app.token}/app/../guard.py").status == 404
    listening = [
        each.laddr.ip
        for each in psutil.Process(app.process.pid).net_connections()
        if each.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]


def test_requests_that_are_too_large_or_malformed_are_refused(app):
    path = f"/api/move?token={app.token}"
    assert app.request("POST", path, b" " * (limits.REQUEST_BYTES + 1)).status == 413
    for body in ("", "[]", '{"deal": 7}', '{"file": "x"}', "[" * 5000, b"\xff"):
        assert app.request("POST", path, body).status == 400
    assert "not legal" in app.ask("move", deal="7", moves=["turn", "9C>F"])["error"]
    assert "deal number" in app.ask("move", deal="seven")["error"]


@pytest.mark.parametrize("rules", ["classic", "selective", "vegas"])
def test_no_answer_during_a_game_holds_an_unseen_card(app, rules):
    game, state = (
        casino_sim.Game.from_deal(7, rules),
        {"changes": {"rules": rules}, "deal": "7", "moves": []},
    )
    for too_soon in ("review", "total"):
        assert "finish the game first" in app.ask(too_soon, **state)["error"]
    while not game.ending and len(state["moves"]) < 12:
        hint = app.ask("hint", **state)
        assert not set(CARD.findall(json.dumps(hint))) & set(game.view.unseen)
        game.play(hint["move"])
        board = app.ask("move", **state, move=hint["move"])
        assert not set(CARD.findall(json.dumps(board))) & set(game.view.unseen)
        state["moves"] = board["moves"]
    assert len(state["moves"]) > 5


@pytest.mark.slow
def test_a_port_in_use_a_dead_worker_and_a_failing_plugin_are_survived(folder):
    (folder / "moody.py").write_text(
        "class Moody:\n"
        "    def choose(self, view, moves):\n"
        "        return moves[0] if view.rules.draw == 3 else 1 / 0\n"
    )
    options = ["--set", "gamblers.regular.strategy=moody.py:Moody", "--jobs", 1]
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        serving("small.yaml", *options, "--port", taken.getsockname()[1]) as app,
    ):
        assert "is in use" in app.process.stderr.readline()
        assert "ZeroDivisionError" in app.ask("run", changes={"rules.draw": "1"})["error"]
        assert app.ask("run")["seasons_done"] == 4
        for child in app.children():
            if "popen_loky" in " ".join(child.cmdline()):
                child.kill()
        assert "worker process died" in app.ask("run", changes={"seed": "2"})["error"]
        assert app.ask("run", changes={"seed": "2"})["seasons_done"] == 4


@pytest.mark.slow
def test_tabs_work_side_by_side_and_ctrl_c_leaves_no_process(folder):
    with serving("small.yaml", "--jobs", 2) as app:
        endless = app.post("run", changes={"replications": "50000", "nights": "20"})
        assert any("verdict" in json.loads(line) for line in endless)
        assert app.ask("run", changes={"seed": "3"})["seasons_done"] == 4
        assert app.ask("move", deal="7", move="turn")["moves"] == ["turn"]
        assert "verdict" in json.loads(endless.readline())
        children = app.children()
        app.process.send_signal(signal.SIGINT)
        assert app.process.wait(20) == 130
        _, alive = psutil.wait_procs(children, 10)
        assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
        assert app.process.stderr.read().splitlines()[-1] == "Stopped."


@pytest.mark.slow
def test_the_controls_reach_into_each_game_and_the_table_deals_each():
    short = ["--set", "nights=2", "--set", "replications=3", "--jobs", 1]
    with serving(ROOT / "scenarios/floor.yaml", *short) as app:
        values = json.load(app.post("controls"))["values"]
        assert app.ask("run", changes=values)["against"] is None
        changes = {"games.vegas.rules": "vegas-three", "games.high-limit.payouts.per_card": "30"}
        changes |= {"gamblers.tourist.priority": "2", "house.withdraw_every_nights": ""}
        news = app.ask("run", changes=changes, baseline={})
        typed = {key: text or None for key, text in changes.items()}
        floor = casino_sim.Scenario.load(ROOT / "scenarios/floor.yaml")
        same = floor.with_settings(typed | {"nights": 2, "replications": 3})
        assert news["summary"] == casino_sim.run(same, jobs=1).summary
        assert "$50 a deck" in app.ask("terms", changes=changes)["terms"]
        high_limit = app.ask("move", changes=changes, table="high-limit")
        assert "$500 a deck, $30 a card" in high_limit["terms"]
