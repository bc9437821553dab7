"""Whatever shares or re-prices games must be right for a player who reads the paytable."""

import pytest

import casino_sim
from casino_sim import RESIGN, CasinoSimError
from casino_sim.plugins.spec import replay_command
from tests.helpers import simple

THRIFTY = f"{__name__}:Thrifty"
TINY = {"nights": 1, "replications": 2, "arrivals.per_hour": 2}


class Blind:
    """Places as many cards as each pays dollars, if it can."""

    def choose(self, view, moves):
        is_done = view.cards_placed >= view.payouts[1] or view.idle_passes > 1
        return RESIGN if is_done else moves[0]


class Thrifty(Blind):
    reads_paytable = True


class Noting:
    reads_paytable = True

    def choose(self, view, moves):
        print(*view.payouts[:3], view.guess().copy().view.payouts[-1], len(view.payouts))
        return RESIGN


def thrifty(changes=None, **gambler):
    return simple(TINY | (changes or {}), strategy=THRIFTY, **gambler)


def test_the_view_has_the_dollars_for_each_number_of_cards(capsys):
    scenario = simple({"payouts.per_card": {1: 4.5, 2: 8}, "payouts.progressive": "2%"})
    casino_sim.replay(Noting, scenario, deal=1, jobs=1)
    assert capsys.readouterr().err.strip() == "0.0 4.5 12.5 500.0 53"


def test_other_plugins_do_not_have_it():
    with pytest.raises(CasinoSimError, match="sets `reads_paytable = True`"):
        casino_sim.replay(Blind, deal=1, jobs=1)
    assert not hasattr(casino_sim.Game.from_deal(1).view, "payouts")


def test_each_point_of_a_sweep_is_played_for_its_own_table():
    points = casino_sim.sweep(thrifty(), {"payouts.per_card": [1, 3]}, jobs=1).summary["points"]
    runs = [casino_sim.run(thrifty({"payouts.per_card": n}), jobs=1).summary for n in (1, 3)]
    assert [point["summary"] for point in points] == runs
    cards = [run["gamblers"]["all"]["mean_cards"]["mean"] for run in runs]
    assert cards[0] == 1 < 2.5 < cards[1] <= 3


def test_demand_plays_its_sample_at_each_table():
    changes = {"demand.usual_payouts.per_card": 1, "payouts.per_card": 2}
    found = casino_sim.run(thrifty(changes, elasticity=1), jobs=1).summary
    # Twice the cards, mostly, at twice the pay.
    assert 3.5 < found["gamblers"]["all"]["demand_multiple"] <= 4


def test_a_price_is_that_of_the_play_which_it_calls_for():
    options = {"deals": 60, "jobs": 1}
    result = casino_sim.price(thrifty(), edge="70%", strategy=THRIFTY, **options)
    found = result.summary
    at_that_price = thrifty({"payouts.per_card": found["value"]})
    [played] = casino_sim.odds(THRIFTY, at_that_price, **options).summary["strategies"]
    assert found["house_edge"] == pytest.approx(played["house_edge"])
    assert found["house_edge"]["low"] < 0.7 < found["house_edge"]["high"]
    assert found["types"][THRIFTY]["break_even"]["mean"] is None
    assert "only the edge at the answer is known" in " ".join(str(result).split())


def test_the_sliders_leave_out_such_a_player():
    scenario = thrifty({"gamblers.other": {"strategy": "greedy"}})
    sections = casino_sim.run(scenario, jobs=1)._document.sections
    [sliders] = [section for section in sections if section.template == "sliders.html"]
    groups = sliders.content()["basis"]["groups"]
    assert [group is not None for group in groups] == [False, True, False]


def test_a_replay_command_carries_the_table(cli):
    terms = {"per_card": {1: 3, 4: 7.5}, "bonus": {2: 10}, "jackpot_adds_to_cards": True}
    settings = simple({"payouts": terms}, strategy=f"{__name__}:Noting")._settings
    [spec] = settings.players_at(settings.gamblers["all"], settings.game_named("main"))
    command = replay_command(spec, settings.rules).removeprefix("casino-sim ")
    assert "0.0 3.0 16.0 886.5 53" in cli(f"{command} 1").err
