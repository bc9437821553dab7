import pytest

from casino_sim import Scenario
from casino_sim.scenario.schema.keys import Key, Kind
from casino_sim.scenario.schema.settings import Settings
from tests.helpers import ROOT


@pytest.mark.parametrize(
    "path", sorted((ROOT / "scenarios").glob("*.yaml")), ids=lambda path: path.stem
)
def test_every_number_in_a_scenario_has_words_and_a_step(path):
    for key, value, about in Scenario.load(path)._settings.described():
        if type(value) in (int, float) and key != "format" and about.key.kind is not Kind.LUCK:
            assert about.key != Key(key.rpartition(".")[2]), key
            assert about.scale.decimals is not None or about.is_parameter, key


@pytest.mark.parametrize(
    ("key", "label", "unit"),
    [
        ("Payouts.Per_Card.11", "payout from card 11", "$"),
        ("gamblers.Dr. No.bankroll.mean", "Dr. No's bankroll (mean)", "$"),
        ("gamblers.share.share", "share's share", ""),
        ("gamblers.{0}.returns.after_gain", "{0}'s returns after a gain", "%"),
        ("gamblers.a.learns.1.after_decks", "a's decks before lesson 2", ""),
        ("arrivals.per_hour.8.30pm", "arrivals an hour from 8.30pm", ""),
        ("calendar.7.staff.shifts.0.croupiers", "croupiers on shift 1 on night 7", ""),
        ("demand.usual_payouts.jackpot", "jackpot in the usual terms", "$"),
    ],
)
def test_a_key_is_described_wherever_it_lies(key, label, unit):
    about = Settings.describe(key)
    assert (about.label, about.scale.unit) == (label, unit)
