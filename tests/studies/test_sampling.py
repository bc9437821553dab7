"""How many deals the studies of the game alone play."""

from collections import Counter

import pytest

import casino_sim
from casino_sim import InputError
from casino_sim.stats.estimates import Estimate
from casino_sim.studies import bench
from casino_sim.studies.sampling import Sampling
from tests.helpers import ROOT, SKETCH, slowly, small

VEGAS = ROOT / "scenarios/vegas.yaml"


def margin(estimate):
    return Estimate(**estimate).margin


@pytest.fixture
def played(monkeypatch):
    """The deals of each player who is measured, by its name and its control's."""
    counts = Counter()
    real = bench.joint_histogram

    def counting(players, deals, *more):
        counts[tuple(spec.short_name for _, spec in reversed(players))] += len(deals)
        return real(players, deals, *more)

    monkeypatch.setattr(bench, "joint_histogram", counting)
    return counts


@pytest.mark.parametrize(
    ("paid", "wanted"), [(2, 0.1), (0.5, 0.05), (1.05, 0.01), (1.012, 0.0075), (1, 0.005)]
)
def test_a_return_is_wanted_more_exactly_the_nearer_it_is_to_breaking_even(paid, wanted):
    assert Sampling().to_judge(Estimate(paid), 1) == pytest.approx(wanted)
    assert Sampling(precision=0.02).to_judge(Estimate(paid), 1) == 0.02


def test_odds_plays_until_the_precision_is_reached_and_repeats_exactly():
    found = casino_sim.odds("greedy", precision="0.8%", jobs=1).summary
    [greedy] = found["strategies"]
    assert 0.005 < margin(greedy["house_edge"]) == found["precision"]["half_width"] <= 0.008
    assert found["precision"]["reached"]
    assert greedy["deals"] > 100_000
    assert casino_sim.odds("greedy", precision=0.8, jobs=2).summary == found
    [fixed] = casino_sim.odds("greedy", deals=greedy["deals"], jobs=1).summary["strategies"]
    assert fixed == greedy


@pytest.mark.parametrize(
    "study",
    [
        lambda **options: casino_sim.odds("greedy", **options),
        lambda **options: casino_sim.par(SKETCH, **options),
        lambda **options: casino_sim.price(edge=0.1, strategy="greedy", **options),
        *slowly(lambda **options: casino_sim.design(SKETCH, edge=0.1, against="greedy", **options)),
    ],
)
def test_where_the_most_deals_come_first_it_says_how_many_it_would_take(study):
    found = study(precision=0.5, deals=60, jobs=1).summary
    precision = found["precision"]
    assert not precision["reached"]
    assert precision["deals"] in (60, 6000)
    needed = precision["deals"] * (precision["half_width"] / precision["wanted_half_width"]) ** 2
    assert needed <= precision["deals_needed"] <= 1.1 * needed
    said = " ".join(found["warnings"])
    assert "deals would" in said or f"about {precision['deals_needed']:,} deals" in said


def test_a_price_from_too_few_deals_says_so():
    found = casino_sim.price(VEGAS, edge="3%", strategy="tips", deals=2000, jobs=1).summary
    assert f"would take about {found['precision']['deals_needed']:,} deals" in found["warnings"][-1]


def test_a_multiple_of_a_table_is_not_played_again(played):
    found = casino_sim.price(VEGAS, edge="3%", strategy="advantage", deals=60, jobs=1).summary
    assert len(found["trials"]) > 1
    assert played["advantage", "advantage,effort=low"] == 60
    assert played.keys() == {("advantage", "advantage,effort=low"), ("advantage,effort=low",)}


def test_with_cards_face_down_the_sheet_has_no_second_name_for_advantage(played):
    found = casino_sim.par(rules="vegas", deals=10, jobs=1).summary
    assert [each["name"] for each in found["players"]] == ["casual", "greedy", "advantage"]
    assert ("ceiling", "advantage,effort=low") in played


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: casino_sim.odds(precision=0), "above 0"),
        (lambda: casino_sim.par(precision="tight"), "not a number"),
        (lambda: casino_sim.odds(precision=1, decks="decks.txt"), "cannot go with it"),
        (lambda: casino_sim.price(small(), edge=0.1, precision=1), "goes with `strategy`"),
    ],
)
def test_a_precision_that_cannot_be_used_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.slow
def test_las_vegas_is_judged_and_priced_well_enough_to_act_on(played):
    priced = casino_sim.price(VEGAS, edge="3%", strategy="advantage").summary
    assert margin(priced["house_edge"]) <= 0.01
    assert not priced["warnings"]
    played.clear()
    terms = casino_sim.Scenario.load(VEGAS).with_settings({"payouts.per_card": priced["value"]})
    sheet = casino_sim.par(terms).summary
    best = sheet["best_found"]["return_to_player"]
    assert best["low"] < 0.97 < best["high"]
    assert margin(best) <= 0.01
    assert sheet["ceiling_deals"] < 3000 < played["advantage", "advantage,effort=low"] < 20_000
