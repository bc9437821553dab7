"""Playing a deck oneself, and looking back on a game."""

import io
import itertools
import random
import sys

import pytest

import casino_sim
from casino_sim import Game
from casino_sim.commands.seat import Seat, why_not
from casino_sim.execution.workers import Workers
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import CARD_NAMES
from casino_sim.solitaire.rules import PRESETS
from tests.helpers import small


def can_be_won(game):
    """By trying everything, with no pruning: a referee for the solver's hindsight."""
    waiting = [game]
    seen = set()
    while waiting:
        game = waiting.pop()
        view = game.view
        position = (view.piles, view.waste, view.stock, len(view.reserve), view.idle_passes)
        if game.ending == "won":
            return True
        if position not in seen:
            seen.add(position)
            assert len(seen) < 100_000, "too large a position to try everything"
            for move in game.moves:
                waiting.append(game.copy())
                waiting[-1].play(move)
    return False


@pytest.mark.parametrize("deal", [9, 13, 18])
def test_the_losing_move_is_the_one_after_which_no_line_wins(deal):
    found = casino_sim.replay("greedy", deal=deal, against="tips", jobs=1).summary
    review = found["reviews"][0]
    game = Game.from_deal(deal)
    *before, losing = found["games"][0]["moves"][: review["losing_move"]]
    for move in before:
        game.play(move)
    better = game.copy()
    better.play(review["instead"])
    game.play(losing)
    assert can_be_won(better)
    assert not can_be_won(game)


def test_against_says_where_the_games_part_and_when_the_budget_ran_out(cli):
    found = cli("replay --deal 18 --against expert --json --jobs 1").json
    own, theirs = (game["moves"] for game in found["games"])
    parts = found["reviews"][0]["parts_at"]
    assert own[: parts - 1] == theirs[: parts - 1]
    assert own[parts - 1] != theirs[parts - 1]
    text = cli("replay --deal 18 --against expert --budget 5 --jobs 1").out
    assert f"The games part at move {parts}: greedy plays {own[parts - 1]}" in text
    assert "budget ran out" in text
    assert "hindsight" in text


def test_solve_shows_its_line_on_the_board(cli):
    [game] = cli("solve --deal 18 --json --jobs 1").json["games"]
    text = cli("solve --deal 18 --boards --jobs 1").out
    assert text.count("up from") == 1 + sum(move != "turn" for move in game["moves"])


def test_the_tables_hints_and_review_are_for_its_own_payouts():
    """Nothing more is paid after the ninth card, until a jackpot of less."""
    terms = {"payouts": {"per_card": {1: 5, 10: 0}, "jackpot": 1}}
    seat = Seat(OneGame.of(small(terms)._settings, "main"), 18)
    with Workers(1) as workers:
        while not seat.game.ending:
            assert seat.play(seat.hint(workers)) is None
        review = seat.review(workers)
    assert review.others["expert"].cards == 52
    assert 9 <= review.game.cards < 52
    assert 9 <= review.others["advantage"].cards < 52


@pytest.mark.parametrize("preset", PRESETS)
def test_every_illegal_move_is_given_a_reason_that_is_true(preset):
    game = Game.from_deal(3, preset)
    for _ in range(40):
        view = game.view
        for card, place in itertools.product(CARD_NAMES, "F125"):
            if game.moves and f"{card}>{place}" not in game.moves:
                reason = why_not(view, f"{card}>{place}")
                is_free = card in (
                    *view.reserve[-1:],
                    *view.waste[-1:],
                    *itertools.chain(*view.piles),
                )
                assert view.offer or ("is not free" in reason) != is_free
                if "Piles go down" in reason:
                    top = view.piles[int(place) - 1][-1]
                    [own] = [
                        each
                        for each in (*view.reserve, *view.waste, *itertools.chain(*view.piles))
                        if each == card
                    ]
                    matches = {
                        "alternate": own.is_red != top.is_red,
                        "suit": own.suit == top.suit,
                        "any": True,
                    }
                    assert not (matches[view.rules.build] and (top.rank - own.rank) % 13 == 1)
        if game.moves:
            game.play(game.moves[0])


def test_a_winning_deal_typed_into_play_is_paid_the_jackpot(cli, monkeypatch):
    [won] = casino_sim.solve(deal=18, jobs=1).summary["games"]
    assert won["cards"] == 52
    typed = [
        "" if move == "turn" else move.lower().replace(">", " ").replace("t", "10")
        for move in won["moves"]
    ]
    monkeypatch.setattr(
        sys, "stdin", io.StringIO("\n".join(["nonsense", "hint", *typed, "y", "resign"]))
    )
    result = cli("play --deal 18")
    assert result.status == 0
    for words in (
        "That is not a move",
        "The advantage player would",
        "a $50 deck pays $500",
        "Over 2 decks you have paid $100 and won $505",
    ):
        assert words in result.out


def test_the_manuals_first_deal_is_won_by_whoever_overlooks_no_move():
    for seed in range(20):
        game = Game.from_deal(617)
        choices = random.Random(seed)
        while game.moves:
            game.play(choices.choice([move for move in game.moves if move != "turn"] or ["turn"]))
        assert game.ending == "won"


def test_play_gives_the_rules_and_shows_the_position_at_the_losing_move(cli, monkeypatch):
    found = casino_sim.replay("greedy", deal=18, against="tips", jobs=1).summary
    moves = found["games"][0]["moves"]
    losing = found["reviews"][0]["losing_move"]
    game = Game.from_deal(18)
    for move in moves[: losing - 1]:
        game.play(move)
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(moves)))
    said = " ".join(cli("play --deal 18").out.split())
    assert "Piles go down in alternating colours" in said
    assert f"Move {losing} threw that away: it was to move 7S to pile 3" in said
    assert f"Before move {losing}: {' '.join(str(game.view).split())}" in said


def test_a_game_starts_from_a_deal_number_under_any_rules():
    rules = casino_sim.Scenario({"gamblers": {"a": {}}, "rules": {"piles": 6}}).rules
    assert len(Game.from_deal(7, rules).view.piles) == 6
    assert Game.from_deal(7).view.piles == (("AH",), ("QD",), ("2C",), ("KC",))
    with pytest.raises(casino_sim.InputError, match="classic"):
        Game.from_deal(7, "clasic")
