"""The package as a stranger gets it: in a fresh environment, outside the checkout."""

import json
import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.helpers import ROOT, SMALL, contents
from tests.serving import serving

pytestmark = pytest.mark.slow

ON_A_CLUSTER = """
import casino_sim
from distributed import LocalCluster

if __name__ == "__main__":
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        casino_sim.odds("greedy", deals=100, scheduler=cluster.scheduler_address)
        try:
            casino_sim.odds("bad.py:Bad", deals=100, scheduler=cluster.scheduler_address)
        except casino_sim.CasinoSimError as error:
            print(error)
"""
IN_GYMNASIUM = """
import gymnasium.utils.env_checker
import casino_sim

gymnasium.utils.env_checker.check_env(gymnasium.make("casino_sim.gym:Solitaire-v0"))
result = casino_sim.run("small.yaml", jobs=1)
for chart in result.charts:
    result.plot(chart, result.plot(chart), label="Again").figure.savefig("shared.png")
"""


def call(*line, **options):
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def programs(tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv/bin"


def check_the_app(programs, home):
    with serving(command=[programs / "casino-sim"], cwd=home) as app:
        files = f"/files/{app.token}"
        for path in ("/", "/play", f"{files}/app/board.js", f"{files}/report/dom.js"):
            assert app.request("GET", f"{path}?token={app.token}").status == 200
        assert app.ask("run", changes={"nights": "1", "replications": "2"})["seasons_done"] == 2
        assert app.ask("move", deal="7", move="turn")["moves"] == ["turn"]


def test_a_wheel_and_a_git_url_both_install_and_run_with_nothing_else(programs, tmp_path):
    call(programs / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    example = json.loads((ROOT / "reports/example/summary.json").read_text())
    for name, source in {"wheel": wheel, "git": f"git+{ROOT.as_uri()}"}.items():
        home = tmp_path / name
        home.mkdir()
        call(programs / "pip", "install", "--quiet", source)
        [package] = programs.parent.glob("lib/*/site-packages/casino_sim")
        installed = contents(package)
        call(programs / "casino-sim", "init", cwd=home)
        line = [programs / "casino-sim", "run", "scenarios/1890s.yaml", "--json"]
        bare = os.environ | {"PATH": str(programs)}  # As in a slim container.
        ran = subprocess.run(
            [*line, "--jobs", "2"], cwd=home, env=bare, capture_output=True, text=True, timeout=400
        )
        assert (ran.returncode, "Traceback" in ran.stderr) == (0, False), ran.stderr
        summary = json.loads(ran.stdout)
        assert summary["decks_sold"] == example["decks_sold"], "run `make example`"
        assert (home / "reports/1890s/report.html").exists()
        check_the_app(programs, home)
        assert contents(package) == installed  # So a read-only install works.

        completing = {"_CASINO_SIM_COMPLETE": "complete_bash", "COMP_WORDS": "casino-sim sw"}
        environment = os.environ | completing | {"COMP_CWORD": "1"}
        assert call(programs / "casino-sim", env=environment).split() == ["sweep"]
        without_dask = subprocess.run(
            [*line, "--scheduler", "127.0.0.1:1"], cwd=home, stderr=subprocess.PIPE
        )
        assert b"`cluster` extra" in without_dask.stderr
        call(programs / "pip", "uninstall", "--quiet", "--yes", "casino-sim")


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for text in [*project["dependencies"], *extras["cluster"], *extras["gym"]]:
        [bound] = [each for each in Requirement(text).specifier if each.operator == ">="]
        yield f"{text.split('>=')[0]}=={bound.version}"


def test_every_command_runs_at_the_lowest_declared_versions(programs, tmp_path):
    call(programs / "pip", "install", "--quiet", ROOT, *lowest_versions())
    (tmp_path / "small.yaml").write_text(SMALL)
    (tmp_path / "bad.py").write_text(
        "class Bad:\n    def choose(self, view, moves):\n        1 / 0\n"
    )

    def command(line):
        words = [programs / "casino-sim", *line.split()]
        return subprocess.run(words, cwd=tmp_path, input="quit", capture_output=True, text=True)

    for line in (
        "--help",
        "init",
        "list",
        "run small.yaml --ledger --visits --events",
        "run scenarios/regulars.yaml --replications 2 --set payouts.progressive=2%",
        "odds --strategy greedy mine.py:Mine --deals 100",
        "replay --deal 18 --against tips",
        "solve --deals 3 --budget 1000",
        "sweep small.yaml --vary staff.croupiers=1,3 --vary payouts.per_card=4,5",
        "compare small.yaml scenarios/1890s.yaml --replications 2 --set nights=1",
        "price small.yaml --edge 10%",
        "optimise small.yaml --vary staff.croupiers=1..40 --vary payouts.per_card=1..6",
        "sensitivity small.yaml --global --samples 4",
        "par --rules one-pass --deals 20",
        "design scenarios/bands.yaml --edge 3% --against greedy --deals 20",
        "roster small.yaml --seated 80% --within 10 --shift-hours 2,4",
        "playbook --rules vegas --budget 1000",
        "audit scenarios/1890s.yaml scenarios/ledger.csv",
        "play --deal 7",
    ):
        ran = command(line)
        assert ran.returncode == 0, (line, ran.stderr)
    assert command("sweep").returncode == 2
    check_the_app(programs, tmp_path)

    call(programs / "python", "-c", IN_GYMNASIUM, cwd=tmp_path)
    (tmp_path / "on_a_cluster.py").write_text(ON_A_CLUSTER)
    assert "ZeroDivisionError" in call(programs / "python", "on_a_cluster.py", cwd=tmp_path)
