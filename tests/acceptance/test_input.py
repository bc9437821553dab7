"""Input is read as it was meant, or met with a message."""

import datetime
import json
import multiprocessing
import pickle

import numpy as np
import pandas as pd
import pytest

import casino_sim
from casino_sim import Scenario
from casino_sim.scenario.loading.overrides import parse_setting
from tests.helpers import SMALL, edited, load, mistakes, small
from tests.referee import shuffled

CARDS = shuffled(7)
DECK = " ".join(CARDS)


class Echo:
    def __init__(self, value=None):
        self.value = value

    def choose(self, view, moves):
        return casino_sim.RESIGN


def test_decks_may_come_from_python_and_go_to_odds(cli, folder):
    [game] = casino_sim.replay("greedy", deal=7).summary["games"]
    for decks in ([DECK], [CARDS], CARDS, DECK):
        assert casino_sim.replay("greedy", decks=decks).summary["games"] == [game]
    (folder / "decks").write_text(f"{DECK}\n{DECK}")
    [sheet] = cli("odds --strategy greedy --decks decks --json").json["strategies"]
    assert sheet["histogram"][game["cards"]] == sheet["deals"] == 2


def test_replay_plays_every_strategy_named_and_gives_many_decks_a_line_each(cli, folder):
    games = cli("replay --strategy greedy --strategy tips --deal 3 --json").json["games"]
    alone = [casino_sim.replay(name, deal=3).summary["games"][0] for name in ("greedy", "tips")]
    assert games == alone
    (folder / "decks").write_text(f"{DECK}\n" * 20)
    assert len(cli("replay --decks decks").out.splitlines()) < 30
    assert cli("replay --decks decks --boards").out.count("pile 4") > 40


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ("--set gamblers.expert.share=50", "added a new type of gambler named 'expert'"),
        ("--set gamblers.*.bankroll=100", "* is not a wildcard"),
        ("--set gamblers.tourist=null", "back to the defaults"),
        ("--set 'staff={croupiers: 1}'", "the defaults for wage_per_hour"),
        ("--set gamblers.regular.share=10% --set 'gamblers.tourist={bankroll: 99}'", "regular 91%"),
        ("--set gamblers.regular.share=10% --set gamblers.tourist.share=1.0", "regular 91%"),
    ],
)
def test_a_surprising_change_is_made_with_a_warning(cli, options, warning):
    result = cli(f"odds small.yaml --deals 1 --json {options}")
    assert warning in result.err
    assert warning in " ".join(result.json["warnings"])


def test_an_option_given_twice_gets_a_warning(cli):
    assert "--deal was given more than once" in cli("replay --deal 1 --deal 2").err


def test_the_api_warns_of_the_same_things():
    with pytest.warns(UserWarning, match="added a new type"):
        small({"gamblers.expert.share": 50})
    with pytest.warns(UserWarning, match="does nothing without"):
        result = casino_sim.run(small(), max_replications=2, jobs=1)
    assert "it was ignored" in result.summary["warnings"][0]


@pytest.mark.parametrize("name", ["Table #2", "Saratoga: August", "&Co", "[x]"])
def test_a_name_on_the_command_line_is_kept_whole(name):
    assert small(dict([parse_setting(f"name={name}")])).to_dict()["name"] == name


def test_a_hash_on_the_command_line_starts_no_comment():
    assert parse_setting("k={label: no #2}") == ("k", {"label": "no #2"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1270", "10⁶", "'10⁶' is not a number"),
        ("1270", "1½", "is not a number"),
        ("  wage_per_hour: 1.25", "  wage_per_hour:1.25", "s.yaml:13: put a space after the colon"),
        ("  croupiers: 2", "  croupiers:2", "s.yaml:14: put a space after the colon"),
        ("per_card: 5", "per_card:5.5", "s.yaml:5: payouts.per_card:5.5: unknown key; put a space"),
        ('  per_hour: {"20:00": 4, "22:00": 9}', "  per_hour:5", "s.yaml:16: put a space"),
        ("Small", '"\\U00110000"', "s.yaml:1: a backslash here stands for no character"),
        ("Small", '"\\ud800"', "s.yaml:1: a backslash here stands for no character"),
    ],
)
def test_what_yaml_would_misread_is_named(folder, old, new, message):
    assert message in mistakes(folder, edited(old, new))


def test_numbers_are_never_joined_across_lines(folder):
    assert "270: unknown key" in mistakes(folder, f"{SMALL}todays_dollars_factor: 1\n270:\n")


def test_a_parameter_tagged_as_text_stays_text(folder):
    strategy = f"{{name: {__name__}:Echo, value: !!str 5}}"
    assert (
        load(folder, edited("greedy", strategy))["gamblers"]["regular"]["strategy"]["value"] == "5"
    )


@pytest.mark.parametrize(
    ("key", "given", "plain"),
    [
        ("house.opens", "7.30pm", "19:30"),
        ("house.opens", datetime.time(19, 30), "19:30"),
        ("gamblers.regular.strategy", "“casual”", "casual"),
        ("gamblers.regular.strategy", {"name": "“tips”"}, "tips"),
        ("arrivals.per_hour", pd.Series({"20:00": 1, "21:00": 2}), {"20:00": 1, "21:00": 2}),
        ("staff.shifts", pd.DataFrame({"croupiers": [1, 2]}), [{"croupiers": 1}, {"croupiers": 2}]),
        ("staff.shifts", ({"to": "22:00"},), [{"to": "22:00"}]),
        ("payouts.per_card", np.float32(5.1), 5.1),
        ("payouts.jackpot_adds_to_cards", np.True_, True),
    ],
)
def test_ordinary_values_are_read_as_in_a_file(key, given, plain):
    assert small({key: given}).to_dict() == small({key: plain}).to_dict()


def test_counts_may_be_written_as_in_a_file(cli):
    assert (
        cli("odds --strategy greedy --deals 1,000 --json").json
        == casino_sim.odds("greedy", deals=1e3).summary
    )


def test_the_limit_on_deals_counts_every_strategy(cli):
    result = cli("odds --deals 600000000 --strategy greedy tips")
    assert result.status == 2
    assert "1,200,000,000 games, over the limit" in result.err


def test_a_night_shift_in_a_house_that_never_shuts():
    shifts = [
        {"from": start, "to": end}
        for start, end in [("6am", "2pm"), ("2pm", "10pm"), ("10pm", "6am")]
    ]
    hours = {"house.opens": "00:00", "house.closes": "24:00", "arrivals.per_hour": 0}
    result = casino_sim.run(small(hours | {"staff.shifts": shifts}), jobs=1)
    assert [hour["croupiers_on_duty"] for hour in result.tables["hours"]] == [1] * 24


def test_results_with_classes_and_numpy_values_can_be_saved_and_pickled(folder):
    class Local(Echo):
        pass

    scenario = Scenario({"nights": 1, "replications": 2, "gamblers": {"a": {"strategy": Local}}})
    result = casino_sim.sweep(scenario, {"gamblers.a.strategy.value": np.arange(1, 3)}, jobs=1)
    copy = pickle.loads(pickle.dumps(result))
    copy.save("out")
    assert json.loads((folder / "out/sweep.json").read_text()) == result.summary
    assert copy.tables == result.tables


def edge_of_small(jobs):
    return casino_sim.run(small(), jobs=jobs).summary["house_edge"]


@pytest.mark.slow
def test_a_run_works_inside_somebody_elses_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(edge_of_small, [2]) == [edge_of_small(1)]


def test_a_bad_parameter_is_blamed_on_the_option_that_set_it(cli):
    error = cli("run small.yaml --set gamblers.tourist.strategy.attention=3").err
    assert error.startswith("Error: --set gamblers.tourist.strategy.attention: '3' is outside")
