"""Instances and functions as plug-ins, and what they take with them to the workers."""

import dataclasses
import functools
import pickle
import subprocess
import sys
import threading

import pytest

import casino_sim
from casino_sim import RESIGN, CasinoSimError, InputError, Scenario
from tests.helpers import small


def moves_made(strategy, deals=(1, 2, 3), **options):
    decks = [casino_sim.replay(deal=deal).summary["games"][0]["deck"] for deal in deals]
    games = casino_sim.replay(strategy, decks=decks, jobs=1, **options).summary["games"]
    return [len(game["moves"]) for game in games]


@dataclasses.dataclass
class Tires:
    stamina: int = 5

    def choose(self, view, moves):
        self.stamina -= 1
        return moves[0] if self.stamina >= 0 else RESIGN


class TiresWhenCalled:
    def __init__(self):
        self.made = []

    def __call__(self, view, moves):
        self.made.append(moves[0])
        return moves[0] if len(self.made) <= 5 else RESIGN


def brief(view, moves, length=5):
    return moves[0] if view.moves_made < length else RESIGN


def with_a_closure():
    made = []

    def tires(view, moves):
        made.append(moves[0])
        return moves[0] if len(made) <= 5 else RESIGN

    return tires


@pytest.mark.parametrize(
    "strategy",
    [
        Tires(),
        Tires().choose,
        TiresWhenCalled(),
        brief,
        with_a_closure(),
        functools.partial(brief, length=5),
        {"name": brief, "length": 5},
        lambda view, moves: brief(view, moves),
    ],
    ids=lambda strategy: type(strategy).__name__,
)
def test_each_game_starts_afresh(strategy):
    assert moves_made(strategy) == [5, 5, 5]


def test_the_instance_given_is_left_as_it_was():
    mine = Tires(3)
    casino_sim.odds(mine, deals=5, jobs=1)
    assert mine == Tires(3)


def test_instances_of_one_class_are_different_players():
    class Plain(Tires):
        __repr__ = object.__repr__

    found = casino_sim.odds([Plain(0), Plain(40), Tires(40)], deals=200, jobs=1).summary
    cards = {each["name"]: each["mean_cards"]["mean"] for each in found["strategies"]}
    assert cards["Plain"] == 1 < cards["Plain (2)"] == cards["Tires(stamina=40)"]
    assert moves_made(Plain(2), [1], against=Plain(4)) == [2, 4]

    key = "gamblers.regular.strategy"
    swept = casino_sim.sweep(small(), {key: [Plain(0), Plain(40)]}, jobs=1).summary
    assert [point["settings"][key] for point in swept["points"]] == ["Plain", "Plain (2)"]
    crowd = {"gamblers": {"a": {"strategy": Plain(0)}, "b": {"strategy": Plain(40)}}}
    assert len(casino_sim.odds(scenario=crowd, deals=5, jobs=1).summary["strategies"]) == 2


def test_an_object_is_never_taken_for_the_built_in_strategy_of_its_name(folder):
    def greedy(view, moves):
        return RESIGN

    class Disguised(Tires):
        def __repr__(self):
            return "greedy"

    assert moves_made(greedy) == moves_made(Disguised(0)) == [0, 0, 0]
    casino_sim.run(small({"gamblers.regular.strategy": greedy}), jobs=1).save("out")
    with pytest.raises(InputError, match=r"no strategy 'greedy \(your own\)'"):
        Scenario.load("out/scenario.yaml")


def test_a_function_that_can_be_imported_repeats_from_the_saved_scenario(folder):
    changes = {
        "gamblers.regular.strategy": {"name": brief, "length": 30},
        "payouts.progressive": "2%",
        "calendar": {"tuesday": {"arrivals": {"scale": 2}}},
    }
    result = casino_sim.run(small(changes), jobs=1)
    result.save("out")
    assert casino_sim.run("out/scenario.yaml", jobs=1).tables == result.tables


def test_a_file_may_offer_a_function(cli, folder):
    (folder / "mine.py").write_text("def stop(view, moves):\n    return 'resign'\n")
    [player] = cli("odds --strategy mine.py:stop --deals 5 --jobs 1 --json").json["strategies"]
    assert player["mean_cards"]["mean"] == 1


def test_a_function_may_read_the_paytable():
    def reader(view, moves):
        return brief(view, moves, view.payouts[1])

    reader.reads_paytable = True
    assert moves_made(reader, [1], scenario={"payouts": {"per_card": 7}}) == [7]


def test_policies_may_be_instances_and_functions():
    @dataclasses.dataclass
    class Counts:
        asked: int = 0

        def keep_playing(self, visit):
            self.asked += 1
            return self.asked < 3

    def nights(quit_rule):
        return casino_sim.run(small({"gamblers.regular.quit": quit_rule}), jobs=1).tables["nights"]

    assert nights(Counts()) == nights(lambda visit: visit.decks < 3) == nights({"max_decks": 3})


def test_what_cannot_play_is_refused_with_the_reason():
    locked = Tires()
    locked.lock = threading.Lock()
    with pytest.raises(InputError, match=r"must be copied.*lock.*Give a function"):
        casino_sim.odds(locked, deals=1)
    with pytest.raises(InputError, match=r"called with \(view, moves\); lambda: too many"):
        casino_sim.odds(lambda view: RESIGN, deals=1)
    with pytest.raises(InputError, match="needs the name of a strategy"):
        casino_sim.odds(object(), deals=1)


SCRIPT = """
import dataclasses, functools, pathlib, pickle, threading
import casino_sim

@functools.cache
def worth(rank):
    return worth(rank - 1) + 1 if rank else 0

def by_rank(view, moves, score=None):
    if view.idle_passes > 1:
        return casino_sim.RESIGN
    return max(moves, key=lambda move: (score or worth)(move.card.rank) if move.card else 0)

@dataclasses.dataclass
class Cached:
    calls: int = 0

    def choose(self, view, moves):
        self.calls += 1
        return by_rank(view, moves) if self.calls < 60 else casino_sim.RESIGN

players = [Cached, Cached(30), by_rank, {"name": by_rank, "score": worth}]
crowd = {str(number): {"strategy": player} for number, player in enumerate(players)}
parlour = {"nights": 2, "replications": 4, "gamblers": crowd}
for study in (functools.partial(casino_sim.odds, players, deals=700),
              functools.partial(casino_sim.run, parlour)):
    assert study(jobs=2).tables == study(jobs=1).tables

pathlib.Path("result").write_bytes(pickle.dumps(casino_sim.odds(by_rank, deals=5)))
door = threading.Lock()

def locks(view, moves):
    with door:
        return casino_sim.RESIGN

try:
    casino_sim.odds(locks, deals=5000, jobs=2)
except casino_sim.CasinoSimError as error:
    print(error)
"""


@pytest.mark.slow
def test_a_scripts_own_objects_reach_the_workers_or_are_named(folder):
    (folder / "script.py").write_text(SCRIPT)
    ran = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert "locks cannot be sent to a worker, since it uses `door`, a lock" in ran.stdout, (
        ran.stderr
    )
    assert "by_rank" in str(pickle.loads((folder / "result").read_bytes()))


def refuse_to_load():
    raise ModuleNotFoundError("No module named 'torch'")


@pytest.mark.slow
def test_what_a_worker_cannot_load_is_named():
    class Stranded(Tires):
        def __reduce__(self):
            return refuse_to_load, ()

        def __deepcopy__(self, memo):
            return self

    with pytest.raises(CasinoSimError, match=r"could not load Stranded.*torch"):
        casino_sim.odds(Stranded(), deals=5000, jobs=2)
