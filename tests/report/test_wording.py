"""What the reports say, in words."""

import re

import pytest

import casino_sim
from casino_sim.report import labels
from tests.helpers import StopsShort, simple, small


def said(result):
    return " ".join(str(result).split())


def test_a_runs_verdict_names_whom_the_house_beats():
    text = said(casino_sim.run(small({"replications": 60, "gamblers.regular.share": 60}), jobs=1))
    assert "It beats the tourist, but loses to the regular." in text
    assert "It beats its gamblers." in said(casino_sim.run(simple(strategy="casual"), jobs=1))


def test_a_certain_profit_is_not_hedged():
    idle = small({"staff.croupiers": 0, "house.overhead_per_night": 0})
    assert "neither makes nor loses money. It sells no decks." in said(casino_sim.run(idle, jobs=1))


def test_one_season_supports_no_claim():
    one = small({"replications": 1})
    assert "In this one season" in said(casino_sim.run(one, jobs=1))
    for result in (
        casino_sim.sweep(one, {"staff.croupiers": [0, 4]}, jobs=1),
        casino_sim.compare({"a": one, "b": small({"staff.croupiers": 0})}, jobs=1),
    ):
        assert "One season cannot tell" in said(result)
        assert not re.search(r"\bties?\b|earns? (most|more|less)", said(result))


@pytest.mark.slow
def test_a_sweep_of_staff_opens_with_its_answer():
    crowded = simple(
        {"arrivals.per_hour": 60, "gamblers.all.patience_minutes": 1}, strategy="casual"
    )
    result = casino_sim.sweep(
        crowded, {"staff.croupiers": [1, 2, 3], "payouts.per_card": [4, 5]}, jobs=1
    )
    opening = r"At \$5 a card, 3 croupiers earn most \(the most tried\); 2 earn \$[\d,]+ ± \d+ less"
    assert re.match(opening, result.summary["notes"][0])
    assert "share_walked_out" in result.charts
    assert "do not respond to payouts" in said(result)
    assert "paying nothing" not in said(result)


def test_a_sweep_that_leaves_profit_alone_leads_with_what_changed():
    result = casino_sim.sweep(small({"replications": 30}), {"house.bankroll": [0, 2000]}, jobs=1)
    assert result.summary["notes"][0].startswith("Chance of ruin (never withdrawing) runs from")
    assert "earns most" not in said(result)


def test_odds_leads_with_the_ranking_and_keeps_the_tables_behind_an_option(cli):
    brief = cli("odds --deals 3000 --jobs 1").out
    assert len(brief.splitlines()) < 40
    assert "Return table" not in brief
    assert cli("odds --deals 3000 --jobs 1 --tables").out.count("Return table") == 3


def test_each_strategy_is_given_its_own_count_of_cards():
    result = casino_sim.odds(
        ["greedy", StopsShort], small({"payouts.jackpot": 45}), deals=300, jobs=1
    )
    assert re.search(r"StopsShort greedy \d+ 51 v 52", said(result))


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("payouts.per_card", 5.5, "$5.50 a card"),
        ("staff.croupiers", 1, "1 croupier"),
        ("staff.shifts.0.croupiers", 11, "11 croupiers on shift 1"),
        ("calendar.saturday.staff.croupiers", 9, "9 croupiers on Saturday"),
        ("gamblers.tourist.strategy.attention", 0.4, "the tourist's attention at 0.4"),
        ("house.bars.net_win", None, "no doorman's limit on winnings"),
    ],
)
def test_settings_are_put_in_words(key, value, words):
    assert labels.phrase(key, value) == words
