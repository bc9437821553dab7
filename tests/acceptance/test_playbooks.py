"""Playbooks as a user meets them: in files, in every command, and from the search."""

import json
import re
import shlex
from pathlib import Path

import pytest

import casino_sim
from casino_sim import InputError
from casino_sim.cli.interrupts import Interrupted
from casino_sim.solitaire.playbooks import SHIPPED
from casino_sim.solitaire.playbooks.vocabulary import Condition, Order, Source, Target
from casino_sim.studies.playbook.search import Search
from tests.helpers import ROOT, agrees, small

pytestmark = pytest.mark.usefixtures("no_charts")

MINE = """\
playbook:
  - {play: any, to: foundation, when: [safe]}
  - {play: pile, to: tableau, when: [turns_up_a_card]}
  - {play: waste, to: tableau, unless: [twin_showing]}
"""


def histogram(strategy, rules="vegas"):
    found = casino_sim.odds(strategy, rules=rules, deals=300, jobs=1).summary
    return found["strategies"][0]["histogram"]


@pytest.fixture
def mine(folder):
    (folder / "mine.yaml").write_text(MINE)
    return folder / "mine.yaml"


@pytest.mark.parametrize(
    ("file", "name", "rules"),
    [
        ("greedy", "greedy", "superior"),
        ("tips-canfield", "tips", "classic"),
        ("tips-klondike", "tips", "vegas"),
    ],
)
def test_init_writes_the_plain_players_as_playbooks(cli, file, name, rules):
    cli("init")
    assert histogram(f"playbooks/{file}.yaml", rules) == histogram(name, rules)


@pytest.mark.parametrize(
    "text",
    [
        MINE.upper(),
        MINE.replace("_", " "),
        MINE.replace("_", "-").replace("\n", "\r\n"),
        re.sub(r"[\[\]]", "", MINE),
        re.sub(r"\{(.*)\}", lambda line: line[1].replace(", ", "\n    "), MINE),
        MINE.replace("safe", "\u201csafe\u201d"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_playbook_as_people_type_it_plays_the_same(mine, text, encoding):
    Path("typed.YML").write_text(text, encoding)
    assert histogram("typed.YML") == histogram(mine)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("twin_showing", "twin_shown", r"mine.yaml:4: unless: .*did you mean 'twin_showing'"),
        ("play: pile", "play: piles", r"mine.yaml:3: play: .*did you mean 'pile'"),
        ("unless", "unles", r"mine.yaml:4: .*did you mean 'unless'"),
        ("[safe]", "safe, level", r"mine.yaml:2: .*in \[brackets\]"),
        ("[safe]", "", r"mine.yaml:2: when: has no value"),
        ("[safe]", "[safe], when: [level]", r"mine.yaml:2: .*duplicate key"),
        ("[safe]", "[safe], unless: safe", r"mine.yaml:2: .*safe is under both"),
        ("play: any", "play: part", r"mine.yaml:2: .*only to the tableau"),
        ("play: any, ", "", r"mine.yaml:2: a line needs both"),
        ("playbook:", "gamblers:", r"mine.yaml:1: this is not a playbook"),
        ("]}\n  - {play: w", "]}\nwhen: safe\nx:\n  - {play: w", r"mine.yaml:4: 'when' is outside"),
        ("{play: any, to: foundation, when: [safe]}", "turn", r"mine.yaml:2: each line says"),
        ("[safe]", "!!python/name:os.getcwd []", r"mine.yaml:2: the tag"),
    ],
)
def test_a_mistake_is_given_its_line_and_its_cure(cli, mine, old, new, said):
    mine.write_text(MINE.replace(old, new))
    for line in ("odds --strategy", "run small.yaml --set gamblers.regular.strategy="):
        result = cli(f"{line}{'' if line.endswith('=') else ' '}mine.yaml")
        assert result.status == 2
        assert re.search(said, result.err), result.err


@pytest.mark.parametrize("name", ["mine.yaml", "scenario.yaml"])
def test_a_playbook_travels_with_its_report(run, cli, folder, name):
    (folder / name).write_text(MINE)
    floor = "--rules klondike --set payouts.progressive=2% --set house.closes=20:00"
    run(f"small.yaml {floor} --set gamblers.regular.strategy={name} --out first --ledger")
    (folder / name).unlink()
    run("first/scenario.yaml --out again --ledger")
    assert Path("again/nights.csv").read_text() == Path("first/nights.csv").read_text()
    assert name in Path("again/decks.csv").read_text()


def test_an_edited_playbook_is_a_change_since_the_last_run(run, mine):
    line = "small.yaml --set gamblers.tourist.strategy=mine.yaml --json"
    run(line)
    mine.write_text((SHIPPED / "greedy.yaml").read_text())
    assert "gamblers.tourist.strategy.code" in json.dumps(run(line).json["since_last_run"])


@pytest.mark.parametrize(
    "line",
    [
        "replay --deal 1 --strategy mine.yaml --against tips --budget 10",
        "odds --deals 50 --strategy greedy mine.yaml small.yaml",
        "price --edge 5% --strategy mine.yaml --deals 500",
        "par small.yaml --rules one-pass --set gamblers.regular.strategy=mine.yaml --deals 2",
        "sweep small.yaml --vary gamblers.regular.strategy=greedy,mine.yaml",
    ],
)
def test_a_playbook_is_taken_wherever_a_strategy_is(cli, mine, line):
    assert "mine.yaml" in json.dumps(cli(f"{line} --jobs 1 --json").json)


def test_a_playbook_takes_no_parameters(mine):
    with pytest.raises(InputError, match="a playbook has no parameter 'depth'"):
        small({"gamblers.regular.strategy": "mine.yaml,depth=2"})


def test_the_search_improves_a_playbook_and_its_figures_hold_on_other_deals(cli, mine):
    found = cli("playbook --rules vegas --start mine.yaml --lines 6 --budget 400000 --json").json
    written = "reports/playbook/playbook.yaml"
    assert 0 < len(found["lines"]) <= 6
    assert all(line["worth"]["low"] > 0 and line["text"][-1] == "." for line in found["lines"])

    text = Path(written).read_text()
    Path("shorter.yaml").write_text(text[: text.rindex("  - ")])
    players = [written, "shorter.yaml", "mine.yaml"]
    odds = casino_sim.odds(players, rules="vegas", deals=40_000, first_deal=0, jobs=1).summary
    own, _, start = (each["mean_payout"] for each in odds["strategies"])
    assert agrees(found["mean_payout"], own["mean"], own["high"] - own["mean"])
    assert own["low"] > start["high"] + 5
    lost = odds["comparisons"][0]["payout_difference"]
    assert agrees(found["lines"][-1]["worth"], lost["mean"], lost["high"] - lost["mean"], widest=2)


def test_the_command_in_the_file_makes_it_again_with_any_jobs(cli):
    cli("playbook --rules one-pass --set payouts.per_card=6 --budget 20000 --seed 3 --jobs 2")
    text = Path("reports/playbook/playbook.yaml").read_text()
    words = shlex.split(re.search(r"# casino-sim (.*)", text)[1])
    cli(shlex.join([*words, "--jobs", "1", "--out", "again"]))
    assert Path("again/playbook.yaml").read_text() == text


def test_where_every_ending_pays_the_same_no_line_earns(folder):
    flat = {"rules": "one-pass", "payouts": {"table": {1: 40, 52: 40}}}
    result = casino_sim.playbook(flat, budget=1000, jobs=1)
    assert (result.summary["lines"], result.summary["mean_payout"]["low"]) == ([], 40)
    result.save("flat")
    assert histogram("flat/playbook.yaml")[0] == 300


def test_a_progressive_jackpot_counts_what_is_fed_to_it_as_odds_does(folder):
    terms = {"payouts": {"progressive": "10%"}}
    result = casino_sim.playbook(terms, budget=1000, jobs=1)
    result.save("fed")
    deals = {key: result.summary[key] for key in ("deals", "first_deal")}
    [odds] = casino_sim.odds("fed/playbook.yaml", terms, **deals, jobs=1).summary["strategies"]
    assert result.summary["house_edge"] == pytest.approx(odds["house_edge"])


def test_an_interrupted_search_gives_its_best_so_far(cli, monkeypatch, capsys):
    rounds = Search.rounds

    def one_round(search, budget):
        yield next(rounds(search, budget))
        raise Interrupted

    def leave():
        raise SystemExit(130)

    monkeypatch.setattr(Search, "rounds", one_round)
    monkeypatch.setattr("casino_sim.cli.interrupts.leave", leave)
    result = cli("playbook --rules vegas --budget 100000 --jobs 1")
    assert (result.status, Path("reports").exists()) == (130, False)
    assert "partial" in result.out
    Path("best.yaml").write_text(result.out[result.out.index("playbook:\n") :])
    assert histogram("best.yaml") != histogram("greedy")


@pytest.mark.parametrize(("preset", "least"), [("vegas", 50), ("vegas-three", 50), ("classic", 85)])
def test_a_shipped_playbook_earns_what_the_manual_says(preset, least):
    path = SHIPPED / f"{preset}.yaml"
    found = casino_sim.odds(path, rules=preset, deals=400_000, first_deal=10**6, jobs=1).summary
    assert found["strategies"][0]["mean_payout"]["low"] > least


@pytest.mark.slow
def test_a_shipped_playbook_is_what_its_command_makes(cli):
    text = (SHIPPED / "vegas.yaml").read_text()
    cli(re.search(r"# casino-sim (.*)", text)[1] + " --out made")
    assert Path("made/playbook.yaml").read_text() == text


def test_the_manual_has_every_word():
    manual = (ROOT / "docs/strategies.md").read_text("utf-8")
    words = [word.spelling for kind in (Source, Target, Order, Condition) for word in kind]
    assert [word for word in words if f"`{word}`" not in manual] == []
