import pickle
import re

import pytest

import casino_sim
from casino_sim import CasinoSimError, InputError
from casino_sim.basics.errors import Argument, Fault, FileLine
from tests.helpers import SMALL, load, small

STAFF = {"staff.croupiers": [1, 2]}


def test_each_fault_says_where_what_and_from_which_origin(folder):
    with pytest.raises(InputError) as caught:
        load(folder, SMALL.replace("attention: 0.1", "attention: 7").replace("seed: 7", "seed: x"))
    assert [(fault.key, fault.origin.line) for fault in caught.value.faults] == [
        (("seed",), 2),
        (("gamblers", "tourist", "strategy", "attention"), 20),
    ]
    assert pickle.loads(pickle.dumps(caught.value)).faults == caught.value.faults


@pytest.mark.parametrize(
    ("fault", "in_python", "with_flags"),
    [
        (
            Fault("bad", ("a", "b"), FileLine("s.yaml", 3)),
            "s.yaml:3: a.b: bad",
            "s.yaml:3: a.b: bad",
        ),
        (Fault("bad", ("a",), Argument("vary")), "vary a: bad", "--vary a: bad"),
        (Fault("needs `vary`"), "needs `vary`", "needs --vary"),
        (Fault("'`vary`' is bad", ("a",)), "a: '`vary`' is bad", "a: '`vary`' is bad"),
    ],
)
def test_each_front_end_words_a_fault_in_its_own_way(fault, in_python, with_flags):
    assert str(InputError(fault)) == in_python
    assert InputError(fault).worded({"vary": "--vary"}) == with_flags


class Broken:
    def choose(self, view, moves):
        raise ValueError


@pytest.mark.parametrize(
    "call",
    [
        lambda: casino_sim.run(small(), jobs=0),
        lambda: casino_sim.run(small(), precision="x"),
        lambda: casino_sim.run(small(), precision=1, max_replications=1),
        lambda: casino_sim.sweep(small(), {}),
        lambda: casino_sim.sweep(small(), {"staff.croupiers": "4...6"}),
        lambda: casino_sim.sweep(small(), {"staff.croupiers": [-1]}),
        lambda: casino_sim.odds("greedy", deals=5, first_deal=-1),
        lambda: casino_sim.replay("greedy"),
        lambda: casino_sim.replay("greedy", deal=1, budget=5),
        lambda: casino_sim.replay(f"{__name__}:Broken", deal=1, jobs=1),
        lambda: casino_sim.solve(deals=2, boards=True),
        lambda: casino_sim.price(small(), edge=10),
        lambda: casino_sim.price(small(), edge=0.1, deals=5),
        lambda: casino_sim.optimise(small(), {"seed": [1, 2]}),
        lambda: casino_sim.optimise(small(), STAFF, require="ruin<=5%"),
        lambda: casino_sim.optimise(small(), STAFF, maximise="a", minimise="b"),
        lambda: casino_sim.sensitivity(small(), STAFF, by=0.1),
        lambda: casino_sim.sensitivity(small(), samples=8),
    ],
)
def test_a_python_caller_is_never_told_of_a_flag(call):
    with pytest.raises(CasinoSimError) as caught:
        call()
    assert not re.search("--[a-z]", str(caught.value))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "solve --deal 1 --first-deal 2",
            "--first-deal goes with --deals; for one deal use --deal",
        ),
        ("sensitivity small.yaml --samples 8", "--samples goes with --global"),
        ("run small.yaml --seed x", "--seed: 'x' is not a number"),
        ("sweep small.yaml --vary nights=0,1", "--vary nights: '0' is outside"),
    ],
)
def test_the_command_line_names_its_flags(cli, line, message):
    assert message in cli(f"{line} --jobs 1").err
