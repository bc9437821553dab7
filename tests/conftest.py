import json
import shlex
import signal
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from casino_sim.cli import main
from casino_sim.report import files
from casino_sim.report.charts.canvas import Drawn, Panel
from tests.browsing import browser, new_page, visit  # noqa: F401
from tests.helpers import SMALL

settings.register_profile("repeatable", deadline=None, derandomize=True, database=None)
settings.load_profile("repeatable")


@dataclass
class Output:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder, but for small.yaml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.yaml").write_text(SMALL)
    return tmp_path


@pytest.fixture
def cli(folder, capsys, monkeypatch):
    """Runs a command line in this process."""
    handlers = {
        number: signal.getsignal(number)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    }

    def run(line):
        monkeypatch.setattr(sys, "argv", ["casino-sim", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Output(stop.value.code, *capsys.readouterr())

    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def run(cli):
    """Runs a scenario in this process, and fails unless that works."""

    def run(line):
        result = cli(f"run {line} --jobs 1")
        assert result.status == 0, result.err
        return result

    return run


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing is most of a small run's time, so tests that look at no chart do without."""

    def blank(picture, **_):
        return Drawn(picture.name, b"", dict.fromkeys(picture.charts, Panel("", 1, 1, b"")))

    monkeypatch.setattr(files, "render", blank)
