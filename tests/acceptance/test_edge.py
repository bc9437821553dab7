"""The house edge has one meaning, whichever command gives it."""

import json
import math
import re

import numpy as np
import pytest

import casino_sim
from casino_sim.stats.outcomes import Outcomes
from casino_sim.studies.design.program import Bound, Sketch, paid_by_cards
from tests.helpers import ROOT, agrees, simple, slowly, small

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

BANDS = {"deck_price": 10, "table": {4: 5, 7: 6.5, 10: 9, 14: 14.5, 20: 29, 52: 100}}
TIERS = {"deck_price": 10, "per_card": {1: 0.7, 11: 1.5}, "jackpot": 100}
SLOW = {"rules": "one-pass", "payouts": BANDS | {"progressive": "5%"}}
QUARTER = {"rules": "one-pass", "payouts": {"deck_price": 0.25, "per_card": 0.02, "jackpot": 2.5}}
QUARTER_TABLE = {
    "rules": "one-pass",
    "payouts": {"deck_price": 0.25, "table": {4: 0.1, 7: 0.2, 10: 0.3, 14: 0.5, 52: 2.5}},
}


def house(changes, **gambler):
    """One type, and no costs."""
    return simple({"replications": 10} | changes, quit={"max_decks": 8}, **gambler)


def slider_edge(result, folder):
    """As the page's script works it out from the page's data, at the run's own payouts."""
    result.save(folder)
    page = (folder / "report.html").read_text()
    basis = json.loads(re.search(r'id="basis">(.*?)</script>', page)[1])
    decks, paid, *_ = basis["groups"][-1]["totals"]
    return 1 - paid / decks / dict(basis["levers"])["deck_price"]


@pytest.mark.parametrize(
    "payouts",
    [SLOW["payouts"], *slowly(BANDS, TIERS, TIERS | {"progressive": "7.55%"})],
    ids=["bands, progressive", "bands", "tiers", "tiers, progressive"],
)
def test_every_command_gives_one_player_the_same_edge(payouts, tmp_path):
    scenario = house({"rules": "one-pass", "payouts": payouts})
    result = casino_sim.run(scenario, jobs=1)
    run = result.summary
    takings = sum(night["takings"] for night in result.tables["nights"])
    profit = sum(night["profit"] for night in result.tables["nights"])
    assert run["house_edge"]["mean"] * takings == pytest.approx(profit, abs=0.005)
    assert slider_edge(result, tmp_path) == pytest.approx(run["house_edge"]["mean"])

    [odds] = casino_sim.odds("greedy", scenario, deals=100_000, jobs=1).summary["strategies"]
    edge = odds["house_edge"]["mean"]
    asked = {"edge": edge, "adjust": "deck_price", "jobs": 1}
    alone = casino_sim.price(scenario, strategy="greedy", deals=100_000, **asked).summary
    crowd = casino_sim.price(scenario, **asked).summary
    keep = [int(cards) for cards in payouts.get("table", range(1, 53))]
    design = casino_sim.design(
        scenario, edge=edge - 0.1, against="greedy", keep=keep, deals=200, jobs=1
    ).summary
    returned = design["par"]["players"][1]["return_to_player"]
    optimum = casino_sim.optimise(scenario, {"staff.croupiers": [50]}, budget=32, jobs=1).summary
    edges = {
        "run": run["house_edge"],
        "price against the player": alone["trials"][0]["house_edge"],
        "price against the crowd": crowd["trials"][0]["house_edge"],
        "design": design["house_edge"],
        "par": {
            "mean": 1 - returned["mean"],
            "low": 1 - returned["high"],
            "high": 1 - returned["low"],
        },
        "optimise": optimum["best"]["summary"]["house_edge"],
    }
    doubt = odds["house_edge"]["high"] - edge
    assert [name for name, own in edges.items() if not agrees(own, edge, doubt, 0.025)] == []
    assert odds["return_to_player"]["mean"] == pytest.approx(1 - edge)
    assert odds["house_result"][0]["expected"]["mean"] == pytest.approx(100 * 10 * edge)


def test_a_price_leaves_the_house_its_edge_after_what_it_owes_the_jackpot():
    scenario = house(SLOW, strategy="casual")
    found = casino_sim.price(scenario, edge="3%", jobs=1).summary
    run = found["summary"]
    assert found["reached"]
    assert run["season_profit"]["mean"] * 10 / (10 * run["decks_sold"]) == pytest.approx(
        0.03, abs=0.005
    )


def test_a_house_that_loses_to_its_jackpot_is_not_said_to_beat_its_gamblers():
    scenario = house(SLOW | {"payouts.progressive": "60%"}, strategy="casual")
    assert re.search(r"loses .* a night\. It loses to its", str(casino_sim.run(scenario, jobs=1)))
    two = scenario.with_settings({"gamblers.others": {"share": 1, "quit": {"max_decks": 8}}})
    assert "It loses to the all and the others" in str(casino_sim.run(two, jobs=1))


def test_a_types_edge_counts_what_it_fed_the_jackpot_and_not_what_that_had_grown():
    result = casino_sim.run(small({"payouts.progressive": "20%"}), ledger=True, jobs=1)
    for name, figures in result.summary["gamblers"].items():
        own = [row for row in result.tables["decks"] if row["type"] == name]
        paid = sum(min(row["payout"], 500) + 10 for row in own) / (50 * len(own))
        assert figures["house_edge"]["mean"] == pytest.approx(1 - paid)
    assert max(row["payout"] for row in result.tables["decks"]) > 500


def test_design_deducts_the_jackpots_share_once_and_needs_no_caveat():
    found = casino_sim.design(SLOW, edge="3%", against="casual", round=0.01, deals=300, jobs=1)
    returned = found.summary["par"]["players"][0]["return_to_player"]["mean"]
    assert found.summary["house_edge"]["mean"] == pytest.approx(1 - returned)
    assert "progressive" not in " ".join(found.summary["warnings"])


def test_par_says_at_what_jackpot_each_player_breaks_even():
    table = {7: 2, 14: 4, 20: 6, 52: 10}
    payouts = {"deck_price": 10, "table": table, "progressive": 0.15}
    terms = {"rules": {"preset": "one-pass", "passes": 2}, "payouts": payouts}
    result = casino_sim.par(terms, deals=40, jobs=1)
    sheet = result.summary
    assert "Safe for the house as a whole" in str(result)
    greedy = sheet["players"][1]
    level = greedy["break_even_jackpot"]
    assert sheet["ceiling_break_even_jackpot"]["low"] < level["low"] < level["mean"] < level["high"]
    fixed = terms | {"payouts": {"deck_price": 10, "table": table | {52: round(level["mean"], 2)}}}
    [odds] = casino_sim.odds("greedy", fixed, deals=greedy["deals"], jobs=1).summary["strategies"]
    assert odds["house_edge"]["mean"] == pytest.approx(0, abs=1e-4)
    bands = sum(band["return"] for band in greedy["bands"])
    assert greedy["return_to_player"]["mean"] == pytest.approx(bands + 0.15)


def test_pars_verdict_and_chart_break_even_at_the_same_line():
    """Without what is fed to the jackpot, even the ceiling would be short of 100%."""
    terms = casino_sim.Scenario.load(ROOT / "scenarios/bands.yaml")
    sheet = casino_sim.par(terms.with_settings({"payouts.progressive": 0.3}), deals=60, jobs=1)
    assert sheet.summary["verdict"] == "beatable"
    assert 1 < sheet.summary["best_found"]["return_to_player"]["low"] < 1.3


@pytest.mark.parametrize(("price", "share"), [(0.25, 0.01), (0.5, 0.01), (10, 0.0333)])
def test_fractions_of_a_cent_add_up_in_the_jackpot(price, share):
    payouts = {"deck_price": price, "per_card": 0.02, "progressive": share}
    scenario = simple({"rules.passes": 1, "replications": 1, "payouts": payouts})
    nights = casino_sim.run(scenario, jobs=1).tables["nights"]
    grown, takings = (sum(night[key] for night in nights) for key in ("jackpot_growth", "takings"))
    assert grown == pytest.approx(share * takings, abs=0.00501)
    assert nights[-1]["jackpot"] == pytest.approx(500 + grown)


@pytest.mark.parametrize(
    ("options", "advised"),
    [
        ({"strategy": "greedy", "deals": 20_000}, 0.02),
        ({"strategy": "greedy", "deals": 20}, 0.02),
        ({"strategy": "greedy", "deals": 20_000, "adjust": "deck_price", "edge": "7%"}, 0.2),
        ({}, 0.02),
    ],
)
def test_an_edge_between_two_cents_is_not_reached_and_the_safe_one_is_advised(options, advised):
    found = casino_sim.price(house(QUARTER), **{"edge": "3%", "jobs": 1} | options).summary
    assert not found["reached"]
    assert found["value"] == advised
    assert found["house_edge"]["mean"] > found["wanted_edge"]
    assert len(re.findall(r"\$0\.\d\d gives", found["reason"])) == 2


def design(settings, **options):
    return casino_sim.design(settings, against="greedy", jobs=1, **{"deals": 300} | options).summary


def test_the_usual_rounding_suits_the_price_of_a_deck():
    found = design(QUARTER_TABLE, edge="5%")
    assert found["reached"]
    assert 0.05 < found["house_edge"]["mean"] < 0.08


@pytest.mark.parametrize(
    ("settings", "options", "cause"),
    [
        (QUARTER_TABLE, {"round": 1}, "finer rounding"),
        ({"rules": "one-pass", "payouts": {"jackpot": 0}}, {}, "give it a jackpot"),
    ],
)
def test_a_table_that_pays_nothing_is_not_reached(settings, options, cause):
    found = design(settings, edge="5%", deals=20, **options)
    assert not found["reached"]
    assert cause in found["reason"]


def test_the_most_edge_that_can_be_had_is_that_of_the_nearest_table():
    sketch = {"rules": "one-pass", "payouts": BANDS}
    found = design(sketch, edge="20%", least_return="75%", keep="52,20", deals=20)
    edge = found["house_edge"]["mean"]
    assert found["conflict"]["edge_to_ask"] < found["conflict"]["most_edge"] == edge
    assert f"about {edge:.1%}" in found["reason"]


def test_too_few_deals_are_named_as_the_cause_of_a_high_edge_with_how_many_would_do():
    sketch = {"rules": "one-pass", "payouts": BANDS}
    few = design(sketch, edge="3%", round=0.01, deals=20)
    assert f"About {few['deals_needed']:,} deals" in few["warnings"][0]
    enough = design(sketch, edge="3%", round=0.01, deals=few["deals_needed"])
    assert enough["house_edge"]["mean"] < 0.045 < few["house_edge"]["mean"]


def test_a_vast_top_award_in_cents_gives_the_nearest_table():
    games = Outcomes.alone(np.append(np.round(1e9 * 0.7 ** np.arange(52)), 1000).astype(int))
    table = {4: 500, 10: 2000, 52: 10**9}
    bound = Bound(games, 0.8 * games.mean(paid_by_cards(table)).mean, is_most=True, margin=0)
    sketch = Sketch(table, 1)
    assert all(
        math.isclose(x, -0.2, abs_tol=0.003) for x in sketch.changes(sketch.nearest([bound]))
    )


def test_a_cap_without_a_precision_is_warned_of_alike_everywhere(cli):
    typed = cli("run small.yaml --max-replications 9 --json --jobs 1").json["warnings"]
    assert typed == casino_sim.run(small(), max_replications=9, jobs=1).summary["warnings"]
    assert "does nothing without a precision" in typed[0]
