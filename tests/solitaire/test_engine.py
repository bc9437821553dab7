import random

import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats

from casino_sim import RESIGN, InputError
from casino_sim.solitaire.cards import DEAL_COUNT, Deal, parse_deck
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import game_after, start_game
from casino_sim.solitaire.rules import PRESETS, Rules
from tests.helpers import DEALS, small
from tests.referee import FRESH_DECK, Referee, shuffled
from tests.solitaire.variants import ANY_RULES


def assert_same_state(view, referee):
    def as_seen(cards):
        return [card if card in referee.seen else None for card in cards]

    placed = [card for cards in view.foundations.values() for card in cards]
    assert sorted(placed) == sorted(referee.placed)
    assert list(map(list, view.piles)) == referee.piles
    assert list(view.face_down) == list(map(len, referee.face_down))
    assert list(view.waste) == referee.waste
    assert list(view.reserve) == as_seen(referee.reserve)
    assert list(view.stock) == as_seen(referee.stock)
    assert (view.pass_number, view.idle_passes) == (referee.passes, referee.idle_passes)
    rows = (placed, view.offer, view.reserve, view.stock, view.waste, view.unseen, *view.piles)
    assert sorted(card for row in rows for card in row if card) == sorted(FRESH_DECK)


def play_side_by_side(settings, deal):
    game = start_game(Dealer(settings), Deal(deal))
    referee = Referee(settings, shuffled(deal))
    luck = random.Random(deal)
    for _ in range(250):
        assert sorted(game.moves) == sorted(referee.legal())
        assert game.ending == referee.ending
        assert_same_state(game.view, referee)
        if game.ending:
            return
        # Leaning towards the head of the list reaches late positions.
        move = game.moves[0] if luck.random() < 0.6 else luck.choice(game.moves)
        game.play(move)
        referee.play(move)


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=25)
@given(deal=DEALS)
def test_random_play_matches_the_referee(preset, deal):
    play_side_by_side(PRESETS[preset], deal)


@settings(max_examples=150)
@given(variant=ANY_RULES, deal=DEALS)
def test_random_play_matches_under_any_settings(variant, deal):
    play_side_by_side(variant, deal)


def deck_of(deal):
    dealer = Dealer(Rules())
    dealer.deal(Deal(deal))
    return dealer.played().deck


@given(deal=DEALS)
def test_the_shuffle_is_the_documented_one(deal):
    assert deck_of(deal).split() == shuffled(deal)


@pytest.mark.parametrize(
    ("deal", "deck"),
    [
        (
            0,
            "4C9S3CKCAHKDKS3S8C7D5H4D6SJDASKH8D4HTCAC2C8HTHQC9DJS"
            "QH7C3DJHTS9C7S2HTD5D5S7H6D6C8S5CJC3H9H2S4S2DQSAD6HQD",
        ),
        (
            DEAL_COUNT - 1,
            "AD9S2S6HTDQDKH9H8S7H9D2D9C4D3DQSQC7DKSASJC2C5HJHAC4S"
            "6D8C3CKD5C2HKCAH6C7S3STS4HTHJS3HJDTC8HQH4C5S7C8D6S5D",
        ),
    ],
)
def test_stored_deal_numbers_keep_their_decks(deal, deck):
    assert deck_of(deal).replace(" ", "") == deck


def test_the_shuffle_is_uniform_and_consecutive_deals_are_unrelated():
    dealer = Dealer(Rules())
    decks = np.empty((52_000, 52), int)
    for deal in range(len(decks)):
        dealer.deal(Deal(deal))
        decks[deal] = dealer.tables["deck"][0]
    by_place = np.array([np.bincount(place, minlength=52) for place in decks.T])
    statistic = ((by_place - 1000) ** 2 / 1000).sum() * 51 / 52
    assert 0.001 < stats.chi2.sf(statistic, 51 * 51) < 0.999
    successive = np.bincount(52 * decks[:-1, 0] + decks[1:, 0], minlength=52 * 52)
    assert stats.chisquare(successive).pvalue > 0.001


def test_the_table_calls_a_fourth_idle_pass():
    game = start_game(Dealer(Rules()), Deal(1))
    while game.moves:
        game.play("turn")
    assert (game.ending, game.view.moves_made, game.view.pass_number) == ("called", 48, 4)


def test_the_table_calls_at_two_thousand_moves():
    row = ["AC", "9H", "8S", "9D"]
    deck = parse_deck(" ".join(row + [card for card in FRESH_DECK if card not in row]))
    game = start_game(Dealer(Rules(piles=3, reserve=0, moves="any-run")), Deal(0, deck))
    while game.moves:
        game.play("8S>1" if "8S>1" in game.moves else "8S>3")
    assert (game.ending, game.view.moves_made) == ("called", 2000)


@settings(max_examples=60)
@given(variant=ANY_RULES, deal=DEALS)
def test_a_view_and_its_guesses_hold_nothing_of_where_unseen_cards_lie(variant, deal):
    luck = random.Random(deal)
    referee = Referee(variant, shuffled(deal))
    for _ in range(luck.randrange(40)):
        if moves := referee.legal():
            referee.play(moves[0])
    hidden = [card for card in shuffled(deal) if card not in referee.seen]
    luck.shuffle(hidden)
    other = [card if card in referee.seen else hidden.pop() for card in shuffled(deal)]
    dealers = Dealer(variant), Dealer(variant)
    for dealer, deck in zip(dealers, (shuffled(deal), other), strict=True):
        game = game_after(dealer, Deal(0, parse_deck(" ".join(deck))), referee.log)
    assert dealers[0].seen() == dealers[1].seen()
    assert_same_state(game.view.guess().view, referee)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"face_down": True}, "face_down needs reserve: 0"),
        ({"face_down": True, "reserve": 0, "base": "chosen"}, "cannot go with base: chosen"),
        ({"spaces": "kings", "base": "aces"}, "kings needs reserve: 0"),
        ({"spaces": "kings", "reserve": 0}, "kings needs base: aces"),
    ],
)
def test_settings_that_cannot_be_played_together_are_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        small({"rules": changes})


def test_the_choice_of_base_cannot_be_declined():
    game = start_game(Dealer(PRESETS["selective"]), Deal(3))
    game.play(RESIGN)
    assert (game.ending, game.view.cards_placed) == ("resigned", 1)
