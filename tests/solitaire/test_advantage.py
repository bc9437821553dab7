import hashlib
import itertools
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from casino_sim.plugins.players import CompiledPlayer
from casino_sim.solitaire.cards import Deal, parse_deck
from casino_sim.solitaire.game import Game
from casino_sim.solitaire.rules import PRESETS, Rules
from casino_sim.solitaire.strategies import advantage
from casino_sim.solitaire.strategies.advantage import network, training
from casino_sim.solitaire.strategies.advice import Adviser
from casino_sim.solitaire.strategies.registry import BUILT_IN
from casino_sim.stats.estimates import mean_of
from tests.helpers import slowly
from tests.referee import Referee, replayed, shuffled
from tests.solitaire.variants import CANFIELDS, KLONDIKES, random_rules

FLAT = (*range(0, 26_000, 500), 50_000)
STEEP = (0,) * 16 + (50_000,) * 37
BEST_AT_51 = (*FLAT[:-1], 0)
JAGGED = tuple(cards * 37 % 11 * 100 + cards * 50 for cards in range(53))

# Released moves must never change: these are never to be made again.
GOLDEN_MOVES = {
    "low": "7b10d1ca61c9fb61",
    "medium": "6946b80798c6eb7d",
    "high": "5b24a009b15932c3",
}


def seat(rules, effort="medium", pays=FLAT):
    return CompiledPlayer(rules, BUILT_IN["advantage"].kernel(effort=effort, pays=pays))


def play(player, deal):
    player.play(deal)
    return player.dealer.played()


def cards_of(player, deals):
    return np.array([player.play_number(number)[0] for number in range(deals)])


def lead(pays, first, second):
    return mean_of(np.take(pays, first) - np.take(pays, second))


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def assert_legal(rules, game):
    referee = replayed(rules, game.deck, game.moves)
    assert (game.cards, game.ending) == (len(referee.placed), referee.ending or "resigned")
    assert game.ending != "called"


def assert_cannot_peek(rules, effort, pays, deal, luck):
    player = seat(rules, effort, pays)
    game = play(player, Deal(deal))
    assert_legal(rules, game)
    for cut in luck.sample(range(len(game.moves)), min(2, len(game.moves))):
        seen = replayed(rules, game.deck, game.moves[:cut]).seen
        hidden = [card for card in shuffled(deal) if card not in seen]
        luck.shuffle(hidden)
        deck = [card if card in seen else hidden.pop() for card in shuffled(deal)]
        other = play(player, Deal(deal, parse_deck(" ".join(deck))))
        assert other.moves[: cut + 1] == game.moves[: cut + 1]
    assert play(player, Deal(deal)) == game


@pytest.mark.slow
@pytest.mark.parametrize("preset", KLONDIKES)
def test_no_move_rests_on_a_card_face_down(preset):
    """The manual's verdicts on Las Vegas rest on this, so every move of these games is tried."""
    rules = PRESETS[preset]
    player = seat(rules, "low")
    luck = random.Random(preset)
    for deal in range(40):
        game = play(player, Deal(deal))
        referee = Referee(rules, game.deck.split())
        for cut, move in enumerate(game.moves):
            hidden = [card for card in game.deck.split() if card not in referee.seen]
            luck.shuffle(hidden)
            deck = [card if card in referee.seen else hidden.pop() for card in game.deck.split()]
            other = play(player, Deal(deal, parse_deck(" ".join(deck))))
            assert other.moves[: cut + 1] == game.moves[: cut + 1]
            referee.play(move)


EFFORTS = ["low", "medium", *slowly("high")]


@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("preset", PRESETS)
def test_it_is_legal_repeatable_and_cannot_peek(preset, effort):
    luck = random.Random(preset + effort)
    for deal, pays in enumerate([FLAT, STEEP, JAGGED]):
        assert_cannot_peek(PRESETS[preset], effort, pays, deal, luck)


@pytest.mark.parametrize(
    ("effort", "games"), [("low", 100), pytest.param("medium", 300, marks=pytest.mark.slow)]
)
def test_it_is_legal_and_cannot_peek_under_any_rules_and_paytable(effort, games):
    luck = random.Random(effort)
    for deal in range(games):
        noise = [luck.randrange(10_000) for _ in FLAT]
        pays = luck.choice([FLAT, STEEP, JAGGED, noise])
        assert_cannot_peek(random_rules(luck), effort, pays, deal, luck)


@pytest.mark.parametrize("effort", EFFORTS)
def test_its_moves_never_change(effort):
    games = []
    variants = [
        *map(PRESETS.get, CANFIELDS),
        Rules(piles=6, reserve=20, draw=2, passes=2, build="any"),
    ]
    for rules, pays in itertools.product(variants, [FLAT, STEEP, JAGGED]):
        player = seat(rules, effort, pays)
        deals = {"low": 10, "medium": 3, "high": 2}[effort]
        games += [play(player, Deal(deal)).moves for deal in range(deals)]
    assert digest(repr(games).encode()) == GOLDEN_MOVES[effort]


def test_it_leads_greedy_under_one_pass():
    rules = PRESETS["one-pass"]
    greedy = CompiledPlayer(rules, BUILT_IN["greedy"].kernel())
    assert lead(FLAT, cards_of(seat(rules), 10_000), cards_of(greedy, 10_000)).low > 40


@pytest.mark.parametrize(("preset", "deals"), [("vegas", 200_000), ("vegas-three", 3000)])
def test_las_vegas_solitaire_can_be_beaten_by_the_network_alone(preset, deals):
    assert mean_of(5 * cards_of(seat(PRESETS[preset], "low", range(53)), deals)).low > 52


def test_at_klondike_the_network_alone_places_about_half_the_cards():
    assert cards_of(seat(PRESETS["klondike"], "low", range(53)), 300).mean() > 25


def test_built_in_suit_it_places_as_many_cards_as_greedy():
    rules = PRESETS["storehouse-suit"]
    greedy = CompiledPlayer(rules, BUILT_IN["greedy"].kernel())
    assert np.mean(cards_of(seat(rules, "low"), 1000) < cards_of(greedy, 1000)) < 0.005


def test_a_player_for_another_table_takes_little_memory():
    seat(Rules(), "high")
    tracemalloc.start()
    players = [seat(Rules(), "high", [*FLAT[:-1], jackpot]) for jackpot in range(100)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak / len(players) < 50_000


def test_players_do_not_disturb_each_other_in_turn_or_in_threads():
    players = [seat(Rules(), "low", pays) for pays in (FLAT, STEEP, JAGGED)]
    alone = [cards_of(player, 40).tolist() for player in players]
    assert alone[0] != alone[1]
    in_turn = [[player.play_number(deal)[0] for player in players] for deal in range(40)]
    assert np.transpose(in_turn).tolist() == alone
    with ThreadPoolExecutor(len(players)) as pool:
        assert list(pool.map(lambda player: cards_of(player, 40).tolist(), players)) == alone


@pytest.mark.slow
def test_it_earns_more_when_told_the_true_table():
    rules = PRESETS["one-pass"]
    told, misled = (cards_of(seat(rules, pays=pays), 100_000) for pays in (STEEP, FLAT))
    assert lead(STEEP, told, misled).low > 0


@pytest.mark.parametrize(
    "preset", ["classic", "superior", "rainbow", "storehouse-suit", "klondike"]
)
def test_it_stops_at_51_if_52_pay_less(preset):
    assert cards_of(seat(PRESETS[preset], "low", BEST_AT_51), 40).max() == 51


@pytest.mark.parametrize("preset", PRESETS)
def test_it_never_passes_the_only_count_that_pays(preset):
    pays = [1000 * (cards == 9) for cards in range(53)]
    assert cards_of(seat(PRESETS[preset], "low", pays), 40).max() == 9


def test_it_risks_a_small_prize_only_for_a_large_one():
    def cards(for_a_win):
        pays = [0] * 53
        pays[6] = 1000
        pays[52] = for_a_win
        return cards_of(seat(PRESETS["rainbow"], "low", pays), 100)

    assert np.mean(cards(1001) == 6) > 0.9
    assert np.mean(cards(1_000_000) == 6) < 0.1


def test_it_resigns_at_once_if_nothing_pays_more():
    game = play(seat(Rules(), pays=[500] * 53), Deal(1))
    assert (game.moves, game.ending) == ([], "resigned")


def test_a_paytable_must_cover_every_number_of_cards():
    with pytest.raises(ValueError, match="53 amounts"):
        advantage.kernel(Rules(), "low", [500])


def follow_hints(preset, deal, pays):
    game = Game.from_deal(deal, preset)
    adviser = Adviser(PRESETS[preset], pays)
    views = []
    moves = []
    while not game.ending:
        views.append(game.view)
        moves.append(adviser.own_moves(views, moves)[-1])
        game.play(moves[-1])
    return game.view.cards_placed


def test_following_hints_wins_some_games_of_klondike():
    assert 52 in (follow_hints("klondike", deal, FLAT) for deal in range(6))


def test_hints_play_one_pass_nearly_as_the_player_does():
    """They decide afresh at each new card, where the player may keep to a decision to pass by."""
    player = seat(PRESETS["one-pass"], "low")
    hinted = [follow_hints("one-pass", deal, FLAT) for deal in range(40)]
    assert (hinted == cards_of(player, 40)).sum() >= 37


def test_hints_follow_the_paytable():
    deal = cards_of(seat(PRESETS["superior"], "low"), 10).tolist().index(52)
    assert follow_hints("superior", deal, FLAT) == 52
    assert follow_hints("superior", deal, BEST_AT_51) == 51


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["one-pass", "rainbow", "classic", *KLONDIKES])
def test_training_is_repeatable_and_learns(preset, monkeypatch):
    rules = PRESETS[preset]
    courses = training.FACE_DOWN_COURSES if rules.face_down else training.COURSES

    def trained(batches):
        return training.train(courses[network.family_of(rules)]._replace(batches=batches))

    def cards_with(learned):
        weights = network.blank_weights(rules.face_down)
        weights[:] = learned
        monkeypatch.setattr(network, "load_weights", lambda *_: weights)
        return cards_of(seat(rules, "low"), 1000)

    assert np.array_equal(trained(5), trained(5))
    assert lead(range(53), cards_with(trained(200)), cards_with(trained(0))).low > 0
