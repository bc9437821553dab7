"""The Gymnasium environment, and policies as strategies."""

import copy
import pickle
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import casino_sim
import casino_sim.gym
from casino_sim import CasinoSimError, InputError
from casino_sim.examples.greedy import Greedy
from casino_sim.solitaire.cards import SUITS
from casino_sim.solitaire.encoding import observation_of
from casino_sim.solitaire.rules import PRESETS
from tests.helpers import BANDS, ROOT, small

ID = "casino_sim.gym:Solitaire-v0"


def random_steps(env, luck, **options):
    """Yields the observation and the mask after the deal and after each move."""
    observation, info = env.reset(options=options)
    yield observation, info["action_mask"]
    while legal := list(env.actions)[1:]:
        observation, *_, info = env.step(luck.choice(legal))
        yield observation, info["action_mask"]


def greedy_rewards(env, deal):
    env.reset(options={"deal": deal})
    rewards = []
    is_over = False
    while not is_over:
        numbers = {move: action for action, move in env.actions.items()}
        move = Greedy().choose(env.view, list(numbers)[1:])
        _, reward, is_over, _, info = env.step(numbers[move])
        rewards.append(reward)
    return rewards, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("preset", PRESETS)
def test_gymnasium_accepts_it(preset):
    check_env(gymnasium.make(ID, rules=preset))


@pytest.mark.parametrize("mode", ["sync", pytest.param("async", marks=pytest.mark.slow)])
def test_vector_environments_work(mode):
    options = {"vector_kwargs": {"context": "spawn"}} if mode == "async" else {}
    envs = gymnasium.make_vec(ID, 3, mode, rules="vegas", **options)
    _, info = envs.reset(seed=1)
    luck = random.Random(1)
    ended = 0
    for _ in range(40):
        actions = [luck.choice(np.flatnonzero(mask)) for mask in info["action_mask"]]
        observations, _, is_over, _, info = envs.step(np.array(actions))
        assert observations in envs.observation_space
        assert not np.any(info.get("illegal"))
        ended += is_over.sum()
    envs.close()
    assert ended > 3


def as_documented(view):
    """The observation, worked out plainly from a view."""
    cards = np.zeros((13, 4, 15), np.float32)
    places = [(0, row[::-1]) for row in view.foundations.values()]
    places += [(1, view.reserve[::-1]), (2, view.waste[::-1]), (3, view.stock), (4, view.offer)]
    places += [(5 + index, pile[::-1]) for index, pile in enumerate(view.piles)]
    for column, row in places:
        for depth, card in enumerate(row):
            if card:
                own = cards[view.height(card), SUITS.index(card.suit)]
                own[[column, 13, 14]] = 1, depth == 0, depth / 52
    face_down = [count / 8 for count in view.face_down] + [0] * (8 - len(view.piles))
    counts = [len(view.reserve) / 52, len(view.stock) / 52, 1 / view.pass_number]
    counts += [view.idle_passes / 3, view.moves_made / 2000]
    return np.array([*cards.ravel(), *face_down, *counts], np.float32)


@pytest.mark.parametrize("preset", PRESETS)
def test_observations_and_actions_are_as_documented(preset):
    env = gymnasium.make(ID, rules=preset)
    for deal in range(3):
        for observation, mask in random_steps(env, random.Random(deal), deal=deal):
            view = env.view
            assert np.array_equal(observation, as_documented(view))
            assert np.array_equal(observation, observation_of(view))
            assert np.flatnonzero(mask).tolist() == sorted(env.actions)
            assert np.array_equal(env.action_masks(), mask)
            for action, move in list(env.actions.items())[1:]:
                if move.card:
                    card = 4 * view.height(move.card) + SUITS.index(move.card.suit)
                assert action == (2 + 9 * card + (move.to_pile or 0) if move.card else 1)


@pytest.mark.parametrize("preset", PRESETS)
def test_deals_that_differ_only_in_unseen_cards_look_the_same(preset):
    deck = casino_sim.replay(scenario={"rules": preset}, deal=5).summary["games"][0]["deck"].split()
    env = gymnasium.make(ID, rules=preset)
    steps = random_steps(env, random.Random(1), deck=deck)
    seen = [next(steps) for _ in range(6)]
    unseen = list(env.view.unseen)
    swaps = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    assert len(swaps) > 5
    others = random_steps(env, random.Random(1), deck=[swaps.get(card, card) for card in deck])
    for first, second in zip(seen, others, strict=False):
        assert all(map(np.array_equal, first, second))


@pytest.mark.parametrize("action", [469, -1, 470, 10**30, np.array(469)])
def test_an_illegal_action_resigns_and_says_so(action):
    env = gymnasium.make(ID)
    env.reset(options={"deal": 0})
    *outcome, info = env.step(action)[1:]
    assert outcome == [5, True, False]
    assert (info["illegal"], info["ending"], info["deal"]) == (True, "resigned", 0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"rules": "selective", "payouts": {"deck_price": 10, "table": BANDS}},
        {"rules": "storehouse", "payouts": {"jackpot": 100, "per_card": 4.25}},
        {"rules": "vegas", "payouts": {"jackpot": 260}},
    ],
    ids=["classic", "bands", "a small jackpot", "vegas"],
)
def test_greedy_earns_what_odds_says_deal_for_deal(terms):
    env = gymnasium.make(ID, scenario=terms or None)
    for deal in range(25):
        rewards, info = greedy_rewards(env, deal)
        found = casino_sim.odds("greedy", terms or None, deals=1, first_deal=deal, jobs=1).summary
        [player] = found["strategies"]
        assert sum(rewards) == pytest.approx(player["mean_payout"]["mean"])
        assert (info["cards"], info["illegal"]) == (player["mean_cards"]["mean"], False)


def test_it_takes_a_saved_scenarios_game_and_pays_a_progressive_at_its_start(folder):
    changes = {"payouts.progressive": "2%", "rules": "rainbow", "calendar": {"sunday": "closed"}}
    casino_sim.run(small(changes), jobs=1).save("out")
    env = gymnasium.make(ID, scenario="out/scenario.yaml")
    assert max(sum(greedy_rewards(env, deal)[0]) for deal in range(8)) == 500
    vegas = gymnasium.make(ID, scenario=ROOT / "scenarios/floor.yaml", game="vegas")
    vegas.reset()
    assert vegas.view.rules == PRESETS["vegas"]
    assert gymnasium.make(ID, rules=vegas.view.rules).reset()[0].any()


def test_a_copy_goes_on_alone():
    env = gymnasium.make(ID)
    env.reset(seed=3)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    after = env.step(1)[0]
    assert all(np.array_equal(each.step(1)[0], after) for each in copies)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deel": 1}, "did you mean 'deal'"),
        ({"deal": -1}, "deal"),
        ({"deck": "AS"}, "missing"),
        ({"deck": 5}, "not a deck"),
        ({"deck": None}, "not a deck"),
        ({"deck": range(52)}, "not a card"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(ID).reset(options=options)


def test_writing_to_a_mask_leaves_the_environments_own_alone():
    env = gymnasium.make(ID)
    for step in (lambda: env.reset(seed=1), lambda: env.step(1)):
        step()[-1]["action_mask"][:] = 0
        assert env.action_masks().any()


class Remembers:
    """Its choices depend on the observation, and on its own state."""

    def __init__(self):
        self.steps = 0

    def __call__(self, observation, mask):
        self.steps += 1
        legal = np.flatnonzero(mask)[1:]
        return legal[-1 - int(observation.sum() * 7) % 9 // 8 % len(legal)] * (self.steps < 70)


def test_a_policy_plays_in_odds_and_the_parlour_as_it_does_in_the_environment():
    player = casino_sim.gym.strategy(Remembers())
    changes = {"gamblers.regular.strategy": player, "gamblers.regular.share": 50}
    decks = casino_sim.run(small(changes), ledger=True, jobs=1).tables["decks"]
    own = [deck for deck in decks if deck["strategy"] == "Remembers"][:30]
    assert len({deck["cards"] for deck in own}) > 3
    env = gymnasium.make(ID)
    for deck in own:
        policy = Remembers()
        observation, info = env.reset(options={"deal": deck["deal"]})
        while "cards" not in info:
            observation, *_, info = env.step(policy(observation, env.action_masks()))
        assert info["cards"] == deck["cards"]


def test_a_policy_that_ignores_its_mask_is_an_error_in_odds():
    with pytest.raises(CasinoSimError, match="chose action 469, which its mask does not allow"):
        casino_sim.odds(casino_sim.gym.strategy(lambda observation, mask: 469), deals=1)


@pytest.mark.slow
def test_without_the_optional_packages_all_else_works(folder):
    script = """
import sys
sys.modules.update(pandas=None, gymnasium=None, IPython=None)
import casino_sim
result = casino_sim.run("small.yaml", jobs=1)
result.save("out")
print(len(result.tables["seasons"]), "<img" in result._repr_html_())
import casino_sim.gym
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout == "4 True\n"
    assert "install the `gym` extra" in ran.stderr.splitlines()[-1]
