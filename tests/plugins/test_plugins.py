import os
import random
import re
import textwrap
import time

import numpy as np
import pytest

import casino_sim
from casino_sim import Scenario
from casino_sim.solitaire.cards import Deal, parse_deck
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import start_game
from casino_sim.solitaire.rules import PRESETS
from tests.helpers import ROOT, SMALL, contents, small, spawn
from tests.referee import shuffled

FIRST = """
import os, random
from helper import LIMIT

os.write(1, b"loading")

class First:
    def __init__(self, depth=1, label="x"):
        assert isinstance(depth, int) and isinstance(label, str)
        self.depth = depth

    def choose(self, view, moves):
        print("thinking")
        if view.moves_made >= LIMIT * self.depth:
            return "resign"
        return moves[0] if random.random() < 0.9 else view.rng.choice(moves)

class Coin:
    def keep_playing(self, visit):
        return visit.decks < 4 and visit.rng.random() < 0.7
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip())


@pytest.fixture
def plugged(folder):
    write(folder / "étude/mine.py", FIRST)
    write(folder / "étude/helper.py", "LIMIT = 10")
    scenario = SMALL.replace("greedy", "{name: mine.py:First, depth: 3, label: '10%'}")
    write(folder / "étude/s.yaml", scenario.replace("{max_decks: 5}", "mine.py:Coin"))


@pytest.mark.usefixtures("plugged")
@pytest.mark.slow
def test_a_run_with_plugins_is_the_same_for_any_jobs_and_repeats_from_its_report(folder):
    one = spawn("run", "étude/s.yaml", "--json", "--ledger", "--jobs", 1, "--out", "one")
    assert one.stdout == (folder / "one/summary.json").read_text()
    assert "thinking" in one.stderr
    (folder / "étude").rename(folder / "gone")
    two = spawn("run", "one/scenario.yaml", "--json", "--ledger", "--jobs", 2, "--out", "two")
    assert two.stdout == one.stdout
    assert contents("two") == contents("one")


@pytest.mark.usefixtures("plugged")
def test_command_line_paths_start_from_the_current_folder(cli):
    [game] = cli("replay --strategy étude/mine.py:First,depth=2 --deal 4 --json").json["games"]
    assert len(game["moves"]) == 20
    setting = "--set gamblers.tourist.strategy=étude/mine.py:First"
    assert len(cli(f"odds étude/s.yaml {setting} --deals 9 --json").json["strategies"]) == 2


def test_an_installed_package_can_offer_a_strategy(cli, folder, monkeypatch):
    write(folder / "site/x-1.dist-info/METADATA", "Name: x\nVersion: 1\n")
    points = "[casino_sim.strategies]\nborrowed = casino_sim.examples.greedy:Greedy\n"
    write(folder / "site/x-1.dist-info/entry_points.txt", points)
    monkeypatch.syspath_prepend(folder / "site")
    assert "borrowed" in cli("list").out
    ours, theirs = cli("odds --strategy greedy borrowed --deals 50 --json").json["strategies"]
    assert ours["histogram"] == theirs["histogram"]


def test_no_state_leaks_between_games_or_visits(folder):
    leaky = """
        calls = 0
        history = []

        class Leaky:
            shared = {}

            def __init__(self, notes):
                self.mine, self.notes = 0, notes

            def check(self, count):
                global calls
                assert self.mine == len(self.notes) == count
                assert max(calls, len(history), len(self.shared)) <= count
                self.mine += 1
                calls += 1
                self.shared[calls] = history.append(1), self.notes.append(1)

            def choose(self, view, moves):
                self.check(view.moves_made)
                return moves[0] if view.moves_made < 3 else "resign"

            def keep_playing(self, visit):
                self.check(visit.decks - 1)
                return visit.decks < 3
    """
    write(folder / "leaky.py", leaky)
    plugin = {"name": "leaky.py:Leaky", "notes": []}
    scenario = small({"gamblers": {"all": {"strategy": plugin, "quit": plugin}}})
    casino_sim.run(small(), jobs=1)  # Some libraries draw from `random` when first imported.
    state = random.getstate()
    assert casino_sim.run(scenario, jobs=1).summary["decks_sold"] > 100
    assert random.getstate() == state


HIDING_PLACES = {
    "default argument": "def bump(seen=[]): seen.append(1); return len(seen)",
    "keyword default": "def bump(*, seen={}): seen[len(seen)] = 1; return len(seen)",
    "function attribute": "def bump(): bump.n += 1; return bump.n\nbump.n = 0",
    "closure": "def make(n):\n def f():\n  nonlocal n; n += 1; return n\n return f\nbump = make(0)",
    "helper class": "class Tally: n = 0\ndef bump(): Tally.n += 1; return Tally.n",
    "static method": "class A:\n @staticmethod\n def f(x=[]): x += [1]; return len(x)\n"
    "def bump(): return A.f()",
    "object": "class Tally: n = 0\nit = Tally()\ndef bump(): it.n += 1; return it.n",
    "namespace": "it = types.SimpleNamespace(x=[])\ndef bump(): it.x += [1]; return len(it.x)",
    "list in a tuple": "it = ([],)\ndef bump(): it[0].append(1); return len(it[0])",
    "nested list": "it = {1: [[]]}\ndef bump(): it[1][0].append(1); return len(it[1][0])",
    "object in a list": "class Tally: n = 0\nit = Tally()\nall = [it]\n"
    "def bump(): all[0].n += 1; return it.n",
    "order of a dict": "it = dict.fromkeys(range(9))\n"
    "def bump(): first = next(iter(it)); it[first] = it.pop(first); return first + 1",
    "equal value": "it = [0]\ndef bump():\n assert it[0] or type(it[0]) is int\n"
    " it[0] = (it[0] + 1.0) % 4; return it[0] or 4",
    "late import": "def bump(): import helper; helper.seen.append(1); return len(helper.seen)",
    "array": "it = np.zeros(4).reshape(2, 2)\ndef bump(): it[0, 0] += 1; return it[0, 0]",
    "NumPy generator": "it = np.random.default_rng(1)\ndraws = list(copy.deepcopy(it).random(9))\n"
    "def bump(): return draws.index(it.random()) + 1",
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_state_is_put_back_wherever_it_is_kept(folder, place):
    source = f"""import copy, types, numpy as np
{HIDING_PLACES[place]}
class Leaky:
    def choose(self, view, moves):
        assert bump() == view.moves_made + 1
        return moves[0] if view.moves_made < 3 else "resign"
"""
    (folder / "leaky.py").write_text(source)
    (folder / "helper.py").write_text("seen = []")
    [result] = casino_sim.odds("leaky.py:Leaky", deals=5, jobs=1).summary["strategies"]
    assert result["deals"] == 5


def test_numpys_global_generator_repeats_and_is_given_back():
    class Dicey:
        def choose(self, view, moves):
            return moves[np.random.randint(len(moves))]

    results = []
    for seed in (1, 2):
        np.random.seed(seed)
        results.append(casino_sim.replay(Dicey, deal=7).summary)
        assert np.random.random() == np.random.RandomState(seed).random()
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / (view.moves_made - 2) and moves[0]", "bad.py:3: ZeroDivisionError"),
        ("return 'KS>9'", "bad.py:2: choose returned 'KS>9'"),
        ("pass", "bad.py:2: choose returned None"),
        ("raise SystemExit(0)", "bad.py:3: SystemExit"),
        ("view.piles = ()", "bad.py:3: AttributeError"),
        ("moves[0].source = 'x'", "read-only"),
    ],
)
def test_a_failing_strategy_says_where_and_how_to_reproduce_it(cli, folder, body, message):
    write(folder / "bad.py", f"class Bad:\n    def choose(self, view, moves):\n        {body}\n")
    result = cli("odds --strategy bad.py:Bad --deals 9 --set rules.draw=2 --json")
    assert (result.status, result.out) == (1, "")
    assert message in result.err
    assert "pile 4" in result.err
    assert cli(re.search("casino-sim (replay .*)", result.err)[1]).err == result.err


def test_a_failure_in_a_worker_reads_the_same(cli, folder):
    write(folder / "bad.py", "class Bad:\n    def keep_playing(self, visit):\n        pass\n")
    line = "run small.yaml --set gamblers.tourist.quit=bad.py:Bad --jobs"
    here = cli(f"{line} 1")
    there = cli(f"{line} 2")
    assert here == there
    assert here.status == 1
    assert "bad.py:2: keep_playing returned None" in here.err


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        ("class Bad:\n  def", "bad.py:Bad", "bad.py:2: SyntaxError"),
        ("\n\nx = 1\nimport nowhere", "bad.py:Bad", "bad.py:2: ModuleNotFoundError"),
        ("class Good: ...", "bad.py:Goood", "did you mean 'Good'"),
        ("class Bad: ...", "bad.py:Bad", "needs a method `choose`"),
        ("", "absent.py:Bad", "absent.py: there is no such file"),
        ("", "bad.py", "name the class too"),
        ("", "casino_sim.examples.mine:Mine,dept=1", "did you mean 'depth'"),
    ],
)
def test_a_plugin_that_will_not_load_is_bad_input(cli, folder, source, spec, message):
    write(folder / "bad.py", source)
    result = cli(f"odds --strategy {spec}")
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize("preset", ["classic", "selective", "storehouse"])
def test_a_view_holds_no_trace_of_the_unseen_cards(preset):
    deck = shuffled(5)
    twin = deck[:12][::-1] + deck[12:22] + deck[22:][::-1]
    if preset == "storehouse":  # Taking out the twos must leave the face-up cards in place.
        deck.sort(key=lambda card: card[0] == "2")
        twin = deck[22:34] + deck[12:22] + deck[:12] + deck[34:]
    first, second = (
        start_game(Dealer(PRESETS[preset]), Deal(number, parse_deck(" ".join(cards)))).view
        for number, cards in enumerate([deck, twin])
    )
    assert first._seen == second._seen


def test_guesses_agree_with_the_view_vary_and_leave_the_game_alone():
    game = start_game(Dealer(PRESETS["classic"]), Deal(5))
    game.play("turn")
    view = game.view
    turned_up = set()
    for _ in range(500):
        guess = view.guess()
        assert (str(guess.view), guess.moves) == (str(view), game.moves)
        twin = guess.copy()
        guess.play("turn")
        assert twin.view.waste == view.waste
        twin.play("turn")
        assert twin.view.waste == guess.view.waste
        turned_up.add(guess.view.waste[-1])
    assert turned_up == set(view.unseen)
    assert game.view.moves_made == 1
    with pytest.raises(ValueError, match="not a legal move"):
        view.guess().play("AS>9")


@pytest.mark.slow
def test_a_class_from_a_notebook_reaches_the_workers():
    class Local:
        def choose(self, view, moves):
            return moves[0] if view.moves_made < 9 else casino_sim.RESIGN

    scenario = Scenario({"nights": 1, "replications": 2, "gamblers": {"me": {"strategy": Local}}})
    assert casino_sim.run(scenario, jobs=2).summary == casino_sim.run(scenario, jobs=1).summary


def test_a_plugin_may_be_a_dataclass_that_inherits_the_protocol(folder):
    source = """
        from __future__ import annotations
        from dataclasses import dataclass
        from casino_sim import RESIGN, Strategy

        @dataclass
        class Brief(Strategy):
            moves: int = 1

            def choose(self, view, moves):
                return moves[0] if view.moves_made < self.moves else RESIGN
    """
    write(folder / "brief.py", source)
    [game] = casino_sim.replay("brief.py:Brief,moves=4", deal=1).summary["games"]
    assert len(game["moves"]) == 4


def test_init_overwrites_nothing(cli, folder):
    write(folder / "mine.py", "# my own")
    assert cli("init").status == 0
    assert (folder / "mine.py").read_text() == "# my own"
    assert contents(folder / "scenarios") == contents(ROOT / "scenarios")


@pytest.mark.slow
def test_sets_of_moves_and_numbers_drawn_on_loading_repeat_in_any_process(folder):
    source = """
        import random

        LONGEST = 20 + random.randrange(1000) / 10

        class Unordered:
            def choose(self, view, moves):
                return next(iter(set(moves))) if view.moves_made < LONGEST else "resign"
    """
    write(folder / "unordered.py", source)
    unfixed = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    line = ["odds", "--strategy", "unordered.py:Unordered", "--deals", 400, "--json", "--jobs"]
    assert len({spawn(*line, jobs, env=unfixed, check=True).stdout for jobs in (1, 1, 2)}) == 1


@pytest.mark.parametrize(
    ("table", "is_costly"),
    [("TABLE = make()", True), ("table = functools.cache(make)\ntable()", False)],
)
@pytest.mark.slow
def test_a_costly_table_gets_a_notice_and_the_cure_works(folder, table, is_costly):
    source = f"""import functools
def make(): return {{key: [0] for key in range(50_000)}}
{table}
class Reads:
    def choose(self, view, moves): return "resign"
"""
    name = f"table_{is_costly}.py"
    (folder / name).write_text(source)
    result = spawn("odds", "--strategy", f"{name}:Reads", "--deals", 100, "--jobs", 1)
    assert result.stderr.count("@functools.cache") == is_costly


def test_a_slow_game_gets_a_notice_that_names_it(capsys, monkeypatch):
    class Sleepy:
        def choose(self, view, moves):
            time.sleep(0.8)
            return casino_sim.RESIGN

    monkeypatch.setattr("casino_sim.plugins.watchdog.PATIENCE_SECONDS", 0.1)
    casino_sim.replay(Sleepy, deal=77)
    assert "Sleepy has spent over 0.1 s on deal 77" in capsys.readouterr().err


def test_a_failure_shows_the_plugins_own_frames_and_no_command_that_would_not_work():
    def helper():
        return {}["lost"]

    class Local:
        def choose(self, view, moves):
            return helper()

    with pytest.raises(casino_sim.CasinoSimError) as failure:
        casino_sim.replay(Local, deal=5)
    message = str(failure.value)
    assert re.search(r"in choose: return helper\(\)\n.*in helper: return", message)
    assert "plugin_player" not in message
    assert "casino-sim replay" not in message
    assert "deal 5" in message
