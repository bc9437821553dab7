import html
import itertools
import re

import numpy as np
import pytest

import casino_sim
from casino_sim import Scenario
from casino_sim.stats.outcomes import Outcomes
from casino_sim.studies.design.program import Bound, Sketch, paid_by_cards
from tests.helpers import BANDS, SKETCH, agrees

SHORT = {"rules": "one-pass", "payouts": {"deck_price": 10, "table": {7: 9, 12: 20, 52: 40}}}


def design(settings=SKETCH, edge="20%", against="greedy", deals=300, **options):
    return casino_sim.design(settings, edge=edge, against=against, deals=deals, jobs=1, **options)


def distance(sketch, table):
    changes = np.abs(sketch.changes(table))
    return round(changes.max(), 9), round(changes.sum(), 9)


@pytest.mark.parametrize("seed", range(8))
def test_the_program_equals_exhaustive_search(seed):
    draws = np.random.default_rng(seed)
    amounts = np.sort(draws.integers(100, 900, 4)).tolist()
    sketch = Sketch(
        dict(zip((5, 9, 14, 52), amounts, strict=True)), 100, frozenset([9][: seed % 2])
    )
    strong, weak = (
        Outcomes.alone(draws.multinomial(400, draws.dirichlet(fall ** np.arange(53) * 9)))
        for fall in (0.93, 0.8)
    )
    scale = draws.uniform(0.7, 1.3)
    pays = paid_by_cards(sketch.table)
    bounds = [
        Bound(strong, scale * strong.mean(pays).mean, is_most=True),
        Bound(weak, 0.55 * scale * weak.mean(pays).mean, is_most=False),
    ]
    grid = [
        [cents] if cards in sketch.kept else range(0, 1500, 100)
        for cards, cents in sketch.table.items()
    ]
    rising = (each for each in itertools.product(*grid) if list(each) == sorted(each))
    tables = (dict(zip(sketch.table, each, strict=True)) for each in rising)
    nearest_first = sorted(tables, key=lambda table: distance(sketch, table))
    best = next((each for each in nearest_first if all(b.holds(each) for b in bounds)), None)
    found = sketch.nearest(bounds)
    assert (found and distance(sketch, found)) == (best and distance(sketch, best))


def test_the_table_is_round_rising_and_keeps_the_edge_on_other_deals():
    found = design(edge="30%", round=0.25, keep=52).summary
    table = found["table"]
    assert found["reached"]
    assert list(table) == list(map(str, BANDS))
    assert list(table.values()) == sorted(table.values())
    assert all(amount % 0.25 == 0 for amount in table.values())
    assert table["52"] == 1000
    changes = [abs(table[str(cards)] / amount - 1) for cards, amount in BANDS.items()]
    assert found["largest_change"] == pytest.approx(max(changes))
    assert found["house_edge"]["low"] >= 0.3
    designed = Scenario(SKETCH).with_settings({"payouts.table": table})
    odds = casino_sim.odds("greedy", designed, deals=100_000, first_deal=10**14, jobs=1)
    edge = odds.summary["strategies"][0]["house_edge"]
    assert agrees(found["house_edge"], edge["mean"], edge["high"] - edge["mean"])


def test_a_sketch_that_keeps_too_much_is_raised():
    found = design(SHORT, edge="-50%", round=0.05).summary
    assert found["table"]["7"] > 9
    assert -0.5 < found["house_edge"]["mean"] < -0.46


def test_coarse_rounding_is_said_to_miss_the_edge():
    found = design(SHORT, edge="-20%", round=10, keep=[12, 52]).summary
    assert found["table"] == {"7": 10, "12": 20, "52": 40}
    assert not found["reached"]
    assert "within a point" in found["reason"]


@pytest.mark.slow
def test_other_payouts_are_written_as_a_table_and_zeros_stay():
    payouts = {"per_card": {1: 0, 4: 6}, "jackpot": 100, "jackpot_adds_to_cards": True}
    found = design({"rules": "one-pass", "payouts": payouts}, keep=52).summary
    assert list(found["table"]) == list(map(str, range(4, 53)))
    assert found["table"]["52"] == found["par"]["payouts"]["table"]["52"] == 100 + 6 * 49
    with_zero = Scenario(SHORT).with_settings({"payouts.table.3": 0})
    assert design(with_zero, edge="-50%").summary["table"]["3"] == 0


@pytest.mark.slow
def test_a_least_return_holds_for_the_weakest_type_or_the_conflict_is_named():
    crowd = SHORT | {"gamblers": {"a": {"strategy": "tips"}, "b": {"strategy": "casual"}}}
    found = design(crowd, least_return="75%", round=0.05).summary
    assert not found["reached"]
    assert "an edge of 20% against greedy and also a return of 75% to casual" in found["reason"]
    most = found["conflict"]
    assert most["most_edge"] < 0.2
    assert most["most_return"] < 0.75
    for edge, least in ((most["edge_to_ask"] - 0.01, 0.75), (0.2, most["most_return"] - 0.01)):
        eased = design(crowd, edge=edge, least_return=least, round=0.05).summary
        assert eased["reached"]
        assert eased["par"]["players"][0]["return_to_player"]["low"] >= least


def test_amounts_that_are_kept_may_put_the_edge_out_of_reach():
    found = design(SHORT, edge="90%", keep="12,52").summary
    assert not found["reached"]
    assert "the $20 kept at 12" in found["reason"]
    assert agrees(found["house_edge"], found["conflict"]["most_edge"], 0.02)


def test_a_table_designed_against_the_ceiling_is_safe_and_ready_to_use(cli, folder):
    design(SHORT, edge="2%", against="ceiling", deals=200).save("out")
    assert cli("par out/designed.yaml --deals 200 --json --jobs 1").json["verdict"] == "safe"


def test_the_best_player_answers_each_table(monkeypatch):
    from casino_sim.studies import bench

    tables = []
    real = bench.joint_histogram

    def noting(players, deals, *more):
        if pays := players[-1][1].pays:
            tables.append((deals.start, pays[7]))
        return real(players, deals, *more)

    monkeypatch.setattr(bench, "joint_histogram", noting)
    found = design(SHORT, against="advantage", edge="40%").summary
    (searched, sketched), *others, (fresh, confirmed) = tables
    assert sketched == 900 != confirmed == 100 * found["table"]["7"]
    assert (searched, confirmed) in others
    assert searched != fresh == found["par"]["first_deal"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--edge 3", "--edge: write 3% for a percentage"),
        ("--edge 3% --round 0", "--round: must be at least a cent"),
        ("--edge 3% --keep 53", "--keep"),
        ("--edge 3% --keep 9 --set 'payouts.table={8: 5}'", "no band starts at 9 cards"),
        ("--edge 3% --keep 51,52 --set payouts.jackpot=9", "never to fall"),
        ("--edge 3% --set payouts.per_card=0 --set payouts.jackpot=0", "the sketch pays nothing"),
        ("--edge 3% --against nobody", "nobody"),
    ],
)
def test_bad_input_is_refused(cli, options, message):
    result = cli(f"design {options}")
    assert result.status == 2
    assert message in result.err


@pytest.mark.slow
def test_the_pages_command_repeats_a_design_against_a_plugin(cli, folder, monkeypatch):
    cli("init")
    line = "scenarios/bands.yaml --edge 30% --against mine.py:Mine,depth=1 --deals 3 --round 0.5"
    found = cli(f"design {line} --out out --json --jobs 1").json
    page = html.unescape((folder / "out/report.html").read_text())
    [command] = re.findall(r'<pre class="command">casino-sim (.*)</pre>', page)
    monkeypatch.chdir("out")
    assert cli(f"{command} --json --jobs 1").json == found
