"""The package as a stranger gets it: in a fresh environment, outside the checkout."""

import json
import os
import subprocess
import sys

import pytest

from tests.helpers import ROOT, contents

pytestmark = pytest.mark.slow


def call(*line, **options):
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def test_a_wheel_and_a_git_url_both_install_and_run(tmp_path):
    programs = tmp_path / "venv/bin"
    call(sys.executable, "-m", "venv", programs.parent)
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
        summary = json.loads(call(*line, cwd=home))
        assert summary["decks_sold"] == example["decks_sold"], "run `make example`"
        assert (home / "reports/1890s/report.html").exists()
        assert contents(package) == installed  # So a read-only install works.

        completing = {"_CASINO_SIM_COMPLETE": "complete_bash", "COMP_WORDS": "casino-sim sw"}
        environment = os.environ | completing | {"COMP_CWORD": "1"}
        assert call(programs / "casino-sim", env=environment).split() == ["sweep"]
        without_dask = subprocess.run(
            [*line, "--scheduler", "127.0.0.1:1"], cwd=home, stderr=subprocess.PIPE
        )
        assert b"`cluster` extra" in without_dask.stderr
        call(programs / "pip", "uninstall", "--quiet", "--yes", "casino-sim")
