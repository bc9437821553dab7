import json
import os
import re
import shutil
import subprocess

import pytest

from casino_sim.basics.shell import command_line, quoted
from casino_sim.commands.declaration import every_command
from casino_sim.plugins.spec import PluginSpec, replay_words
from casino_sim.report.files import TEMPLATES
from casino_sim.scenario.schema.choices import spread_out
from casino_sim.solitaire.rules import Rules
from tests.helpers import ROOT

SHARED = [
    "payouts.per_card=6",
    "payouts.per_card=$6.50",
    "casual,attention=0.2",
    "ruin_probability<=5%",
    "C:/Users/Zoë O'Neil/R&D (old)/scenario.yaml",
    r"C:\My files\mine.py:Mine",
    "//server/c$/a b.yaml",
    "/home/wow!/$HOME/100%PATH%.yaml",
    "mine.py:Mine,name='a; b',depths=[1, 2],more={'x': 1}",
    "a|b^c*d?e#f~g@h",
    "@home",
]
UNSHARED = ['say "hi"', "$(echo ran)", "a`echo ran`", "it's $(echo ran)", "a\\", "a\\\\b", " $x"]


def as_read_by(shell, lines, folder):
    """The words that a program is given, for each line."""
    script = folder / "script.ps1"
    script.write_text("".join(f"printf '%s\\t' {line} END\n" for line in lines))
    printed = subprocess.check_output([*shell, script], cwd=folder, text=True)
    return [line.split("\t")[:-1] for line in printed.split("END\t")[:-1]]


def as_read_by_cmd(line):
    """By Microsoft's rules for cmd.exe and for a program's arguments, as far as we rely on them."""
    assert not re.search(r'%\w+%|\\"|""', line)
    assert not re.search("[&|<>^()]", re.sub('"[^"]*"', "", line))
    return [word.replace('"', "") for word in re.findall('(?:"[^"]*"|[^ "])+', line)]


def shown_commands():
    """In the manual, the examples and --help."""
    patterns = [
        "README.md",
        "docs/*.md",
        "scenarios/*",
        "casino_sim/cli/*.py",
        "*/examples/*.py",
    ]
    text = "\n".join(path.read_text("utf-8") for each in patterns for path in ROOT.glob(each))
    lines = re.findall(r"(?m)^[# ]*(?:casino-sim|pip) ([a-z]+ .*?)(?: +#.*)?$", text)
    lines += [f"{name} {command.example}" for name, command in every_command().items()]
    return lines + re.findall(r"`(?:pip )?((?:--set|install) [^`]*)`", text)


def test_sh_reads_every_word_back(tmp_path):
    words = [*SHARED, *UNSHARED, ""]
    assert as_read_by(["sh"], [command_line(words)], tmp_path) == [words]


def test_cmd_reads_every_shared_word_back():
    assert as_read_by_cmd(command_line(SHARED)) == SHARED


def test_the_commands_in_the_manual_and_help_read_alike_in_sh_and_cmd(tmp_path):
    lines = shown_commands()
    assert len(lines) > 50
    assert list(map(as_read_by_cmd, lines)) == as_read_by(["sh"], lines, tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
def test_powershell_reads_them_as_sh_does(tmp_path, monkeypatch):
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    lines = [*shown_commands(), *map(quoted, SHARED), quoted("$(echo ran)")]
    in_powershell = as_read_by(["pwsh", "-NoProfile"], lines, tmp_path)
    assert in_powershell == as_read_by(["sh"], lines, tmp_path)


def in_javascript(expression, address="file:///"):
    script = (TEMPLATES / "shell.js").read_text("utf-8")
    script += f"globalThis.location = new URL({json.dumps(address)}); console.log({expression})"
    command = ["node", "--input-type=module"]
    return subprocess.check_output(command, input=script, text=True).removesuffix(os.linesep)


@pytest.mark.slow
def test_javascript_quotes_as_python_does():
    words = [*SHARED, *UNSHARED, "", "\u2019 \u201c"]
    assert in_javascript(f"commandLine({json.dumps(words)})") == command_line(words)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "path"),
    [
        ("file:///C:/My%20runs/report.html", '"C:/My runs/s.yaml"'),
        ("file://server/share/report.html", "//server/share/s.yaml"),
        ("file:///home/me/report.html", "/home/me/s.yaml"),
        ("http://127.0.0.1/report.html", "s.yaml"),
    ],
)
def test_a_page_names_its_files_as_the_readers_machine_does(address, path):
    assert in_javascript('besidePage("s.yaml")', address) == path


def test_a_strategys_text_parameters_need_no_double_quotes():
    parameters = {"note": "it's a, b", "flag": "no", "steps": {"a b": ["x y"]}}
    words = replay_words(PluginSpec("mine", parameters, "mine:Mine"), Rules())
    assert as_read_by_cmd(command_line(words)) == words
    assert spread_out(words[-2]) == {"name": "mine", **parameters}
