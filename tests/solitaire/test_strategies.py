import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim import Scenario
from casino_sim.plugins.games import new_player
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import Deal, parse_deck
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.strategies.registry import BUILT_IN
from tests.helpers import DEALS, agrees
from tests.referee import play_greedy, replayed, shuffled
from tests.solitaire.variants import ANY_RULES, KLONDIKES

GREEDY_PLUGIN = "casino_sim.examples.greedy:Greedy"
EVERY_STRATEGY = [
    *(name for name in BUILT_IN if name != "advantage"),  # Which is tried at many paytables.
    "expert,effort=low",
    "expert,effort=high",
    "casino_sim.examples.mine:Mine",
    "tests.solitaire.test_strategies:Lookahead",
]

# From a separate C++ model of the rules, a million deals each: cards, its ±, and wins.
GREEDY_FIGURES = [
    ("classic", 11.364, 0.021, 0.0404),
    ({"passes": 1}, 3.806, 0.004, 0),
    ({"passes": 2}, 5.647, 0.007, 0.00008),
    ({"passes": 3}, 7.234, 0.009, 0.0011),
    ("one-pass", 9.028, 0.008, 0.0003),
    ("rainbow", 30.523, 0.037, 0.4071),
    ("chameleon", 11.517, 0.010, 0.0008),
    ("storehouse", 25.132, 0.029, 0.1864),
    ("storehouse-suit", 31.634, 0.036, 0.4377),
    ("vegas", 8.185, 0.013, 0.0120),
    ("vegas-three", 7.482, 0.017, 0.0251),
    ("klondike", 9.930, 0.024, 0.0608),
]


class Lookahead:
    """Lets its guesses steer it, so that any leak into them would change its play."""

    def choose(self, view, moves):
        if view.idle_passes > 1 or view.moves_made > 80:
            return casino_sim.RESIGN
        game = view.guess()
        game.play(moves[-1])
        hint = sum(map(ord, str(game.view))) + view.rng.randrange(3)
        return moves[0] if hint % 3 else moves[-1]


def odds(strategies, rules="classic", deals=100_000):
    scenario = Scenario({"rules": rules, "gamblers": {"any": {}}})
    return casino_sim.odds(strategies, scenario, deals=deals, jobs=1).summary


def play(player, deal):
    player.play(deal)
    return player.dealer.played()


@pytest.mark.parametrize(("rules", "cards", "half_width", "wins"), GREEDY_FIGURES)
def test_greedy_matches_independent_figures(rules, cards, half_width, wins):
    [result] = odds("greedy", rules)["strategies"]
    assert agrees(result["mean_cards"], cards, half_width)
    assert agrees(result["win_rate"], wins, 1.96 * (wins / 1e6) ** 0.5, widest=0.005)


def test_greedy_beats_the_house():
    assert agrees(odds("greedy")["strategies"][0]["house_edge"], -0.330, 0.004)


@pytest.mark.parametrize(
    ("attention", "cards"), [(0, 4.60), (0.1, 5.40), (0.15, 5.77), (0.5, 8.34)]
)
def test_casual_matches_independent_figures(attention, cards):
    [result] = odds(f"casual,attention={attention}")["strategies"]
    assert agrees(result["mean_cards"], cards, 0.03)


@pytest.mark.parametrize("preset", PRESETS)
def test_greedy_is_the_same_compiled_plain_and_plugged_in(preset):
    rules = PRESETS[preset]
    compiled, plugin = (
        new_player(read_strategy(name), rules) for name in ("greedy", GREEDY_PLUGIN)
    )
    for deal in range(200):
        game = play(compiled, Deal(deal))
        assert game.moves == play_greedy(rules, deal).log
        assert game == play(plugin, Deal(deal))


@settings(max_examples=100)
@given(variant=ANY_RULES, deal=DEALS)
def test_greedy_follows_its_list_under_any_settings(variant, deal):
    game = play(new_player(read_strategy("greedy"), variant), Deal(deal))
    assert game.moves == play_greedy(variant, deal).log


@pytest.mark.parametrize("preset", ["classic", *KLONDIKES])
def test_tips_places_more_cards_than_greedy(preset):
    [pair] = odds(["greedy", "tips"], preset, deals=20_000)["comparisons"]
    assert pair["first"] == "tips"
    assert pair["cards_difference"]["low"] > 0


@pytest.mark.parametrize("preset", PRESETS)
def test_the_expert_is_paid_no_less_than_greedy(preset):
    [pair] = odds(["greedy", "expert,effort=low"], preset, deals=1000)["comparisons"]
    assert pair["first"] != "greedy" or pair["tie"]


@pytest.mark.parametrize(
    ("effort", "deals", "wins"),
    [("low", 2000, 0.25), pytest.param("medium", 1000, 0.38, marks=pytest.mark.slow)],
)
def test_the_expert_wins_enough(effort, deals, wins):
    [result] = odds(f"expert,effort={effort}", deals=deals)["strategies"]
    assert result["win_rate"]["mean"] >= wins


@settings(max_examples=200)
@given(variant=ANY_RULES, deal=DEALS, strategy=st.sampled_from(["casual", "tips", "expert"]))
def test_built_in_players_are_legal_under_any_settings(variant, deal, strategy):
    game = play(new_player(read_strategy(strategy), variant), Deal(deal))
    referee = replayed(variant, game.deck, game.moves)
    assert (game.cards, game.ending) == (len(referee.placed), referee.ending or "resigned")
    assert game.ending != "called"


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("strategy", EVERY_STRATEGY)
def test_every_strategy_is_legal_repeatable_and_cannot_peek(strategy, preset):
    rules = PRESETS[preset]
    luck = random.Random(strategy + preset)
    player, another = (new_player(read_strategy(strategy), rules) for _ in range(2))
    for deal in range(1 if "high" in strategy else 5):
        game = play(player, Deal(deal))
        referee = replayed(rules, game.deck, game.moves)
        assert len(referee.placed) == game.cards
        assert game.ending == (referee.ending or "resigned")

        for cut in luck.sample(range(len(game.moves)), 3):
            seen = replayed(rules, game.deck, game.moves[:cut]).seen
            hidden = [card for card in shuffled(deal) if card not in seen]
            luck.shuffle(hidden)
            deck = [card if card in seen else hidden.pop() for card in shuffled(deal)]
            other = play(another, Deal(deal, parse_deck(" ".join(deck))))
            assert other.moves[: cut + 1] == game.moves[: cut + 1]
        assert play(another, Deal(deal)) == game
