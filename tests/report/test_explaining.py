"""A page gives the reason for its answer, and says only what its figures bear out."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import casino_sim
from casino_sim import Game, Scenario
from casino_sim.report.files import figure_and_interval
from casino_sim.report.pages.how_to_play import how_to_play, prompt
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.rules import PRESETS
from casino_sim.stats import series
from casino_sim.stats.caveats import rare_award
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import DOLLARS, MEAN_CARDS, PERCENT
from tests.helpers import ROOT, small
from tests.report.test_wording import said

SKETCH = {
    "rules": "one-pass",
    "payouts": {"deck_price": 10, "table": {4: 4, 7: 8, 10: 12, 14: 20, 20: 40, 52: 100}},
}


def section(result, title):
    return next(each for each in result._document.sections if each.title == title)


def reasons(result):
    return {int(row[0]): row[-1] for row in section(result, "The new table").tables[0].rows}


def test_a_design_opens_with_the_sketchs_fault_and_says_which_limit_moved_each_band():
    asked = {"edge": "22%", "least_return": "62%", "round": 0.5, "keep": 52}
    result = casino_sim.design(SKETCH, against="greedy", deals=200, jobs=1, **asked)
    [own] = casino_sim.odds("greedy", SKETCH, deals=20_000, jobs=1).summary["strategies"]
    opening = re.match(
        r"The sketch has an edge of (\S+) .*?greedy, short of the 22% asked for\.",
        result._document.verdict,
    )
    assert float(opening[1].strip("%")) / 100 == pytest.approx(own["house_edge"]["mean"], abs=0.02)
    assert "to casual, above the 62% asked for" in said(result)
    assert "designed.yaml" in said(result)
    changes = {row["from"]: row["change"] for row in result.tables["design"]}
    assert min(changes.values()) < 0 < max(changes.values())
    for cards, why in reasons(result).items():
        words = {-1: "for the edge against greedy", 1: "for the return to casual", 0: ""}
        assert why == ("kept, as asked" if cards == 52 else words[np.sign(changes[cards])])


def test_a_design_also_explains_a_sketch_that_is_mean_or_not_round():
    mean = {
        "rules": "one-pass",
        "payouts": {"deck_price": 10, "table": {4: 2, 10: 5, 51: 6.25, 52: 7}},
    }
    result = casino_sim.design(mean, edge="10%", against="greedy", deals=200, jobs=1)
    assert "above the 10% asked for" in said(result)
    assert reasons(result)[4] == "to keep the edge near the one asked for"
    assert reasons(result)[51] == "so that no band pays less than the one before"
    ragged = {"rules": "one-pass", "payouts": {"deck_price": 10, "table": {1: 8.9, 52: 9}}}
    result = casino_sim.design(ragged, edge="9.5%", against="greedy", deals=200, jobs=1)
    assert reasons(result) == {1: "to a multiple of $1", 52: ""}


WEEK = {
    "nights": 14,
    "calendar": {"sunday": "closed", "monday": "closed"},
    "payouts.progressive": "2%",
    "staff.breaks.minutes": 20,
}


def test_a_roster_names_its_worst_hour_its_wages_its_croupiers_and_its_files():
    scenario = small(WEEK | {"staff.croupiers": 9})
    result = casino_sim.roster(scenario, seated="80%", within=10, shift_hours=[2, 4], jobs=1)
    [roster] = result.summary["rosters"]
    headlines = {each.label: each.figure for each in result._document.headlines}
    assert (
        headlines["Rostered hours per open night"] == f"{roster['rostered_hours']:g} (36 as given)"
    )
    worst = min(roster["hours"], key=lambda hour: hour["seated_in_time"]["mean"])
    [label] = [label for label in headlines if label.startswith("Worst hour")]
    assert f"from {worst['hour']} to" in label
    shown = float(re.match(r"[\d.]+", headlines[label])[0])
    assert shown == pytest.approx(100 * worst["seated_in_time"]["mean"], abs=0.5)
    as_given = casino_sim.run(scenario, jobs=1).summary["wages_per_night"]["mean"]
    saved = as_given - result.summary["summary"]["wages_per_night"]["mean"]
    shown = headlines["Wages saved on the staff as given"].split()[0].strip("$")
    assert float(shown) == pytest.approx(saved, abs=0.01)
    *_, who = result._document.sections[0].tables
    columns = ("croupier", "from", "to", "breaks")
    assert who.rows == [[str(row[key]) for key in columns] for row in result.tables["roster"]]
    assert all(words in said(result) for words in ("roster.csv", "roster.yaml", "4 closed nights"))


def test_the_floor_and_a_nights_luck_are_of_open_nights():
    result = casino_sim.run(small(WEEK | {"staff.croupiers": 8}), jobs=1)
    profits = [night["profit"] for night in result.tables["nights"] if night["paid_minutes"]]
    assert len(profits) == 40
    losing = result.summary["losing_night_probability"]["mean"]
    assert losing == pytest.approx(np.mean(np.less(profits, 0)))
    assert [hour["croupiers_on_duty"] for hour in result.tables["hours"]] == [8] * 4
    assert series.nightly_profits(result._findings.results)[-1] == pytest.approx(np.mean(profits))
    assert "Money per night counts a season's 4 closed nights too" in said(result)
    assert dict(section(result, "Assumptions").tables[0].rows)["Crowd"].startswith("26.0 newcomers")
    assert "closed" not in said(casino_sim.run(small(), jobs=1))


def test_every_study_says_when_it_counts_closed_nights():
    week = small(WEEK | {"nights": 7, "replications": 2})
    staff = {"staff.croupiers": [1, 2]}
    for result in (
        casino_sim.sweep(week, staff, jobs=1),
        casino_sim.compare({"a": small(), "b": week}, jobs=1),
        casino_sim.price(week, edge="10%", jobs=1),
        casino_sim.optimise(week, staff, budget=16, jobs=1),
        casino_sim.sensitivity(week, staff, jobs=1),
    ):
        assert re.search(r"Money per night counts [^.]*closed nights too", said(result))


def test_a_house_that_is_never_open_has_no_chance_of_a_losing_night(folder):
    result = casino_sim.run(small({"calendar": {1: "closed", 2: "closed"}}), jobs=1)
    assert result.summary["losing_night_probability"]["mean"] is None
    assert "never open" in result.plot("nightly_profit").texts[0].get_text()


@pytest.mark.parametrize(
    ("unit", "estimate", "mark", "text"),
    [
        (PERCENT, Estimate(0.897, 0.78, 0.96), 0.9, "89.7% (78.0% to 96.0%)"),
        (PERCENT, Estimate(0.95, 0.9002, 0.98), 0.9, "95.00% (90.02% to 98.00%)"),
        (MEAN_CARDS, Estimate(-0.081, -0.156, 0.001), 0, "-0.081 (-0.156 to 0.001)"),
        (DOLLARS, Estimate(81, -0.6, 156), 0, "$81 (-$1 to $156)"),
        (DOLLARS, Estimate(81, 3, 159), 0, "$81 ± 78"),
    ],
)
def test_no_rounding_belies_a_verdict(unit, estimate, mark, text):
    assert unit.show(estimate, mark) == text


@given(st.floats(-500, 500), st.floats(0.1, 500), st.floats(0.9, 1.1))
def test_what_is_shown_holds_zero_just_when_the_interval_does(mean, below, lean):
    estimate = Estimate(mean, mean - below, mean + lean * below)
    shown = [
        float(x) for x in re.findall(r"-?[\d.]+", re.sub("[$,]", "", DOLLARS.show(estimate, 0)))
    ]
    low, high = shown[1:] if len(shown) == 3 else (shown[0] - shown[1], shown[0] + shown[1])
    if min(abs(estimate.low), abs(estimate.high)) > 1e-4:
        assert (low <= 0 <= high) == (estimate.low <= 0 <= estimate.high)


def test_a_figure_set_apart_from_its_interval_takes_only_the_unit():
    assert figure_and_interval("0.4 ± 1.3 points (tie)") == (
        "0.4",
        " ± 1.3 points (tie)",
        " points",
    )
    assert figure_and_interval("$40 ± 50 (tie)") == ("$40", " ± 50 (tie)", "")


def test_a_sweep_says_that_its_best_payout_is_the_least_tried():
    scenario = small({"gamblers.tourist.elasticity": 0.1, "replications": 12, "arrivals.scale": 2})
    vary = {"staff.croupiers": [1, 2], "payouts.per_card": [2, 3]}
    verdict = casino_sim.sweep(scenario, vary, jobs=1).summary["notes"][0]
    assert verdict.startswith(
        "At $2 a card (the least tried), 2 croupiers earn most (the most tried)"
    )


def test_a_sweep_or_comparison_says_when_everything_loses():
    losing = small({"payouts.per_card": 30, "replications": 12})
    verdict = casino_sim.sweep(losing, {"staff.croupiers": [0, 1, 2]}, jobs=1).summary["notes"][0]
    assert verdict.startswith("Every point loses money. 0 croupiers lose least (the least tried)")
    three = {str(n): losing.with_settings({"staff.croupiers": n}) for n in range(3)}
    text = said(casino_sim.compare(three, jobs=1))
    assert "Every scenario loses money. The house loses least with 0." in text


@given(st.integers(2, 10**6), st.integers(0, 29), st.sampled_from([500, 5000, 10**6]))
def test_a_warning_never_asks_for_fewer_decks_than_were_played(decks, wins, jackpot):
    histogram = np.zeros(53, int)
    histogram[[5, 6, 52]] = decks // 2, decks // 2, wins
    for warning in rare_award(Payouts(jackpot=jackpot).paytable, histogram):
        assert int(warning.split()[-1].strip(".").replace(",", "")) > histogram.sum()


def test_a_type_that_never_comes_wins_nothing():
    summary = casino_sim.run(small({"gamblers.regular.share": 0}), jobs=1).summary
    win = summary["gamblers"]["regular"]["house_win_per_night"]
    assert DOLLARS.show(Estimate(**win)) == "$0"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        (
            {"gamblers.tourist.learns": [{"after_decks": 2, "strategy": "tips"}]},
            "need a run.*learns",
        ),
        (
            {"games.quick": {"rules": "one-pass"}, "gamblers": {"a": {"game": "quick"}}},
            "no sliders.*nobody plays the main game",
        ),
    ],
)
def test_a_report_says_why_it_cannot_price_its_decks_again(changes, why):
    result = casino_sim.run(small(changes), jobs=1)
    assert re.search(why, section(result, "What if the payouts changed?").lead)


def test_odds_gives_a_command_only_for_a_game_that_one_can_show():
    def commands(*players, **options):
        result = casino_sim.odds(players, {"rules": "one-pass"}, jobs=1, **options)
        assert "far better" not in str(result._document.sections)
        return section(result, "Where they differ most").content()["commands"]

    def stops(view, moves):
        return casino_sim.RESIGN

    assert [line.split()[1] for line in commands("greedy", "ceiling", deals=9)] == [
        "solve",
        "replay",
    ]
    assert "stops" not in "".join(commands("greedy", stops, deals=9))
    deck = casino_sim.replay(deal=1).summary["games"][0]["deck"]
    assert commands("greedy", stops, decks=[deck]) == []


def test_a_page_names_the_files_beside_it(cli, folder):
    cli("run small.yaml --ledger --jobs 1 --out out")
    named = re.findall(r'<a href="\./([^"]+)"', (folder / "out/report.html").read_text("utf-8"))
    beside = {path.name for path in (folder / "out").glob("[!.]*")}
    assert set(named) == beside - {"report.html"}


def test_the_table_tells_a_player_what_ends_a_game_and_what_to_do_first():
    def stock(preset):
        return how_to_play(PRESETS[preset])[-1]

    def said_at(game):
        return prompt(game.view, is_dead=False, may_gain=True)

    assert "ends after 3 new passes in a row with no card moved" in stock("classic")
    assert stock("rainbow").endswith("3 times.")
    assert said_at(Game.from_deal(5, "selective")).startswith("Choose the base")
    game = Game.from_deal(5)
    prompts = {}
    while not game.ending:
        prompts[game.view.pass_number] = said_at(game)
        game.play("turn")
    assert [number for number, text in prompts.items() if text] == [4] == [max(prompts)]
    ending = said(casino_sim.replay(lambda view, moves: "turn", deal=5))
    assert "Stopped by the table after 48 moves: 3 new passes in a row went by" in ending
    assert "Called" not in ending


@pytest.mark.slow
def test_the_readmes_advice_is_safe_and_comes_with_its_caveat():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    [safe] = re.findall(r"At \$([\d.]+) a card, nobody can beat it", readme)
    [advised] = re.findall(r"`one-pass` rules, \$([\d.]+) a card", readme)
    terms = {"rules": "one-pass", "payouts.per_card": advised, "staff.croupiers": 15}
    scenario = Scenario.load(ROOT / "scenarios/1890s.yaml").with_settings(terms)
    assert safe == advised
    assert casino_sim.par(scenario).summary["verdict"] == "safe"
    result = casino_sim.optimise(scenario, {"payouts.per_card": [advised]}, budget=100)
    [ahead] = re.findall(r"only (\d+) tourists in 10,000", readme)
    share = result.summary["best"]["summary"]["gamblers"]["tourist"]["share_left_ahead"]
    assert share["low"] < int(ahead) / 10_000 < share["high"]
    assert "of visits end ahead at these terms" in said(result)
