"""Playing a deck oneself, and looking back on a game."""

import io
import itertools
import sys

import pytest

import casino_sim
from casino_sim import Game
from casino_sim.canfield.cards import CARD_NAMES
from casino_sim.canfield.explaining import why_not
from casino_sim.canfield.rules import PRESETS
from casino_sim.canfield.strategies.advice import hint


def can_be_won(game, seen):
    """By trying everything, with no pruning: a referee for the solver's hindsight."""
    view = game.view
    key = (view.piles, view.waste, view.stock, len(view.reserve), view.pass_number)
    if game.ending or key in seen:
        return game.ending == "won"
    seen.add(key)
    for move in game.moves:
        after = game.copy()
        after.play(move)
        if can_be_won(after, seen):
            return True
    return False


def test_the_losing_move_is_the_one_after_which_no_line_wins():
    result, checked = (
        casino_sim.replay("greedy", decks=decks_of(range(12)), against="tips", jobs=1),
        0,
    )
    for review, played in zip(result.summary["reviews"], result.summary["games"], strict=True):
        if not review["losing_move"] or review["losing_move"] < 25 or checked == 2:
            continue
        game = Game.from_deal(review["deck"] - 1)
        for move in played["moves"][: review["losing_move"] - 1]:
            game.play(move)
        assert review["instead"] in game.moves
        assert review["instead"] != played["moves"][review["losing_move"] - 1]
        game.play(played["moves"][review["losing_move"] - 1])
        assert not can_be_won(game, set())
        checked += 1
    assert checked


def decks_of(deals):
    return [
        casino_sim.replay("greedy", deal=deal, jobs=1).summary["games"][0]["deck"] for deal in deals
    ]


def test_against_says_where_the_games_part_and_when_the_budget_ran_out(cli):
    found = cli("replay --deal 1 --against expert --json --jobs 1").json
    own, theirs = (game["moves"] for game in found["games"])
    parts = found["reviews"][0]["parts_at"]
    assert own[: parts - 1] == theirs[: parts - 1]
    assert own[parts - 1] != theirs[parts - 1]
    text = cli("replay --deal 1 --against expert --budget 5 --jobs 1").out
    assert f"The games part at move {parts}: greedy plays {own[parts - 1]}" in text
    assert "budget ran out" in text
    assert "hindsight" in text


def test_solve_shows_its_line_on_the_board(cli):
    [game] = cli("solve --deal 1 --json --jobs 1").json["games"]
    text = cli("solve --deal 1 --boards --jobs 1").out
    assert text.count("up from") == 1 + sum(move != "turn" for move in game["moves"])


def test_following_every_hint_plays_about_as_well_as_the_expert():
    placed = 0
    for deal in range(30):
        game, moves = Game.from_deal(deal), []
        while not game.ending:
            moves.append(hint(PRESETS["classic"], deal, moves))
            game.play(moves[-1])
        placed += game.view.cards_placed
    greedy, expert = casino_sim.odds(["greedy", "expert"], deals=30, first_deal=0, jobs=1).summary[
        "strategies"
    ]
    assert placed / 30 > (greedy["mean_cards"]["mean"] + expert["mean_cards"]["mean"]) / 2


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
                    top, [own] = (
                        view.piles[int(place) - 1][-1],
                        [
                            each
                            for each in (*view.reserve, *view.waste, *itertools.chain(*view.piles))
                            if each == card
                        ],
                    )
                    matches = {
                        "alternate": own.is_red != top.is_red,
                        "suit": own.suit == top.suit,
                        "any": True,
                    }
                    assert not (matches[view.rules.build] and (top.rank - own.rank) % 13 == 1)
        if game.moves:
            game.play(game.moves[0])


def test_a_winning_deal_typed_into_play_is_paid_the_jackpot(cli, monkeypatch):
    [won] = casino_sim.solve(deal=1, jobs=1).summary["games"]
    assert won["cards"] == 52
    typed = [
        "" if move == "turn" else move.lower().replace(">", " ").replace("t", "10")
        for move in won["moves"]
    ]
    monkeypatch.setattr(
        sys, "stdin", io.StringIO("\n".join(["nonsense", "hint", *typed, "y", "resign"]))
    )
    result = cli("play --deal 1")
    assert result.status == 0
    for words in (
        "That is not a move",
        "The expert would",
        "a $50 deck pays $500",
        "Over 2 decks you have paid $100 and won $505",
    ):
        assert words in result.out


def test_a_game_starts_from_a_deal_number_under_any_rules():
    rules = casino_sim.Scenario({"gamblers": {"a": {}}, "rules": {"piles": 6}}).rules
    assert len(Game.from_deal(7, rules).view.piles) == 6
    assert Game.from_deal(7).view.piles == (("AH",), ("QD",), ("2C",), ("KC",))
    with pytest.raises(casino_sim.InputError, match="classic"):
        Game.from_deal(7, "clasic")
