import contextlib
import io
import re
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import yaml
from pydantic import BaseModel

import casino_sim
from casino_sim import Scenario
from casino_sim.basics import limits
from casino_sim.scenario.schema.choices import QuitLimits
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.run import RepresentativeNight, can_be_watched
from tests.helpers import ROOT, SKETCH, file_names, small
from tests.ledgers import save
from tests.past_limits import PAST_THE_LIMIT, TRIED_ELSEWHERE
from tests.serving import serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These have tests of their own, but for `learning`, whose training is in benchmarks/learning.py.
RUN_APART = ["strategies", "api", "app", "learning"]


def page(name):
    return next(path for path in PAGES if path.stem == name).read_text(encoding="utf-8")


def table_rows(name, heading):
    section = page(name).split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip(" `") for cell in row] for row in rows[2:]]


def follow(name, cli, folder):
    """Save a page's files and run its commands and code, in order. Returns what they print."""
    printed = []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page(name), re.DOTALL):
        if saved_as := re.match(r"# (\S+\.\w+)\n", block):
            (folder / saved_as[1]).write_text(block)
        elif language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(block, {})
            printed.append(output.getvalue())
        elif language == "sh":
            for line in re.findall(r"(?m)^casino-sim .*", block):
                result = cli(line.removeprefix("casino-sim "))
                assert result.status == 0, f"{line}\n{result.err}"
                printed.append(result.out)
    return printed


@pytest.mark.slow
def test_the_strategy_guide_leads_to_a_ranking(cli, folder):
    printed = follow("strategies", cli, folder)
    assert "mine.yaml beats greedy" in printed[1]
    assert "A playbook of" in printed[3]
    assert "mine.py:Mine,depth=2 beats greedy" in printed[4]
    assert re.search(r"Ranking.*dig\.py:Dig", printed[5], re.DOTALL)


def test_the_api_page_runs(cli, folder):
    cli("init")
    assert "Saratoga" in follow("api", cli, folder)[0]
    assert all(name in page("api") for name in casino_sim.__all__)


@pytest.mark.slow
@pytest.mark.parametrize("name", [path.stem for path in PAGES if path.stem not in RUN_APART])
def test_a_pages_commands_run_and_print_what_it_quotes(cli, folder, monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    cli("init")
    printed = " ".join(" ".join(follow(name, cli, folder)).split())
    for quoted in re.findall(r"(?:^> .*\n)+", page(name), re.MULTILINE):
        assert " ".join(quoted.replace("> ", "").split()) in printed
    for row in re.findall(r"(?mi)^\| (?:[a-z ]*withdrawing|flat|martingale|paroli).*", page(name)):
        assert [cell for cell in row.strip("| ").split(" | ") if cell not in printed] == []


@pytest.mark.slow
def test_the_commands_in_the_manuals_sentences_run(cli, folder, monkeypatch):
    """They are given few deals or seasons, since some take minutes."""
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    cli("init")
    text = "\n".join(page(path.stem) for path in PAGES)
    lines = re.findall(r"`casino-sim ([a-z].*?)`", text)
    lines += re.findall(r"`((?:odds|solve) --.*?)`", page("worth"))
    assert len(lines) > 10
    for line in dict.fromkeys(lines):
        few = " --replications 2" if line.startswith("run") else ""
        if not line.startswith("serve"):
            result = cli(re.sub(r"--deals \d+", "--deals 3", line) + few)
            assert result.status == 0, f"{line}\n{result.err}"


@pytest.mark.slow
def test_the_app_pages_command_serves_its_scenario(cli, folder):
    cli("init")
    [scenario] = re.findall(r"(?m)^casino-sim serve (.*)", page("app"))
    with serving(scenario) as app:
        assert "$50 a deck" in app.ask("terms")["terms"]


def keys_of(model, prefix=""):
    for name, field in model.model_fields.items():
        inner = {"gamblers": GamblerType, "quit": QuitLimits}.get(name, field.annotation)
        is_documented_elsewhere = name == "usual_payouts"
        if isinstance(inner, type) and issubclass(inner, BaseModel) and not is_documented_elsewhere:
            yield from keys_of(inner, f"{prefix}{name}.{'TYPE.' if name == 'gamblers' else ''}")
        else:
            yield prefix + name


@pytest.mark.filterwarnings("ignore:staff.breaks has no")
def test_the_scenario_reference_has_every_key_and_its_default():
    documented = {key: default for key, default, _ in table_rows("scenarios", "Keys")}
    assert list(documented) == list(keys_of(Settings))
    bare = Scenario({"gamblers": {"TYPE": {}}})
    for key, default in documented.items():
        value = None if default == "null" else yaml.load(default, yaml.BaseLoader)
        assert bare.with_settings({key: value}).to_dict() == bare.to_dict(), key


def test_each_documented_limit_is_met_just_past_it(cli, folder):
    rows = table_rows("scenarios", "Limits")
    assert len(rows) == len([name for name in vars(limits) if name.isupper()])
    assert [what for what, _ in rows if what not in PAST_THE_LIMIT] == list(TRIED_ELSEWHERE)
    for what, limit in rows:
        if what in PAST_THE_LIMIT:
            number = int(limit.replace(",", ""))
            result = cli(PAST_THE_LIMIT[what](number + 1))
            named = f"{number // 10**6} MB" if "in bytes" in what else limit
            assert result.status == 2, what
            assert re.search(rf"(limit of|\bto|nights or) {named}(?!\d|,\d)", result.err), (
                result.err
            )


def test_a_night_just_past_the_documented_limits_is_not_played_back():
    documented = dict(table_rows("scenarios", "Limits"))
    croupiers = documented["croupiers in such a night"]
    events = documented["arrivals and decks in a night that is played back"]
    for more, can in ((0, True), (1, False)):
        for staff, decks in ((int(croupiers) + more, 0), (1, int(events.replace(",", "")) + more)):
            settings = Settings.model_validate(
                {"staff": {"croupiers": staff}, "gamblers": {"a": {}}}
            )
            nights = np.array([[(0, decks)]], [("arrivals", int), ("decks", int)])
            results = SimpleNamespace(settings=settings, nights=nights)
            assert can_be_watched(results, RepresentativeNight("best", 1, 1)) == can


def test_every_output_is_documented(tmp_path):
    text = page("outputs")
    run = casino_sim.run(small(), ledger=True, visits=True, events=True, jobs=1)
    results = {
        "run": run,
        "odds": casino_sim.odds("greedy", deals=5),
        "replay": casino_sim.replay("greedy", deal=1, against="tips"),
        "audit": casino_sim.audit(
            small(), save(tmp_path / "a.csv", run.tables["decks"][:5]), jobs=1
        ),
        "playbook": casino_sim.playbook(SKETCH, budget=1, jobs=1),
        "solve": casino_sim.solve(deal=1, budget=10),
        "sweep": casino_sim.sweep(small(), {"seed": [1]}, jobs=1),
        "compare": casino_sim.compare({"a": small(), "b": small()}, jobs=1),
        "price": casino_sim.price(small(), edge=0.1, jobs=1),
        "par": casino_sim.par(SKETCH, deals=2, jobs=1),
        "design": casino_sim.design(SKETCH, edge=0.1, against="greedy", deals=2, jobs=1),
        "optimise": casino_sim.optimise(small(), {"staff.croupiers": [1, 2]}, budget=16, jobs=1),
        "sensitivity": casino_sim.sensitivity(small(), {"arrivals.scale": [1, 2]}, jobs=1),
        "roster": casino_sim.roster(small(), jobs=1),
    }
    columns = [column for rows in run.tables.values() for column in rows[0]]
    names = [name for name in columns if not name.endswith(("_low", "_high"))]
    for command, result in results.items():
        names += [*result.summary, *file_names(command)]
    assert [name for name in names if f"`{name}`" not in text] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = target or path.name
        assert (path.parent / target).exists(), target
        if anchor:
            text = (path.parent / target).read_text("utf-8").lower()
            assert f"# {anchor.replace('-', ' ')}\n" in text.replace("?", "").replace("-", " ")
