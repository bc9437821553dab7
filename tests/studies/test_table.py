"""A person's game at the table: what they may do, and what they are told."""

import io
import itertools
import random
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim import Game
from casino_sim.commands.refusals import why_not
from casino_sim.commands.seat import SEND_UP, TAKE_BACK
from casino_sim.execution.workers import Workers
from casino_sim.report.pages import how_to_play, review
from casino_sim.report.pages.games import outcome
from casino_sim.solitaire.cards import CARD_NAMES
from casino_sim.solitaire.rules import PRESETS
from casino_sim.studies import coaching
from casino_sim.studies.sitting import DeckResult
from tests.seats import dealt_again, game_of, moves_of, seat_at, so_far


def typing(monkeypatch, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(list(PRESETS)), st.integers(0, 10**6), st.randoms(use_true_random=True))
def test_taking_back_neither_shows_nor_hides_a_card(preset, deal, luck):
    seat = seat_at(preset, deal)
    before = []  # The view before each move that stands.
    while not seat.game.ending and len(seat.moves) < 60:
        view = seat.game.view
        if luck.random() < 0.3:
            may = bool(before) and before[-1].unseen == view.unseen
            assert (seat.play(TAKE_BACK) is None) == may
            assert str(seat.game.view) == str(before.pop() if may else view)
            assert seat.game.view.unseen == view.unseen
        before.append(seat.game.view)
        assert seat.play(luck.choice(seat.game.moves)) is None


def test_a_move_that_showed_a_card_stands_and_the_player_is_told_why():
    assert "showed you a new card" in seat_at("vegas", 1, ["AD>F"]).play(TAKE_BACK)
    assert "no move to take back" in seat_at("vegas", 1).play(TAKE_BACK)


@pytest.mark.parametrize("preset", ["classic", "vegas"])
def test_sending_all_up_moves_only_cards_that_were_in_view(preset):
    sent = 0
    for deal in range(10):
        moves = moves_of("tips", deal, preset)
        for made in range(0, len(moves), 3):
            seat = seat_at(preset, deal, moves[:made])
            unseen = seat.game.view.unseen
            seat.play(SEND_UP)
            assert all(move[3] == "F" and move[:2] not in unseen for move in seat.moves[made:])
            sent += len(seat.moves) - made
    assert sent > 20


def might_go_on(game):
    """Say whether any line places a card or shows one, by trying them all."""
    start = game.view.cards_placed, game.view.unseen
    waiting = [game]
    seen = set()
    while waiting:
        game = waiting.pop()
        view = game.view
        if (view.cards_placed, view.unseen) != start:
            return True
        if (position := (view.piles, view.waste, view.stock, view.pass_number)) not in seen:
            seen.add(position)
            for move in game.moves:
                waiting.append(game.copy())
                waiting[-1].play(move)
    return False


@pytest.mark.parametrize("preset", ["vegas", "vegas-three", "classic", "one-pass"])
def test_a_game_is_called_dead_only_if_no_line_places_or_shows_a_card(preset):
    verdicts = []
    for deal in range(15):
        moves = moves_of("greedy", deal, preset)
        for made in (len(moves) - 6, len(moves) - 1, len(moves)):
            seat = seat_at(preset, deal, moves[:made])
            if seat.game.ending != "won":
                verdicts.append(seat.is_dead)
                assert not (seat.is_dead and might_go_on(seat.game))
    assert 5 < sum(verdicts) < len(verdicts)


def test_a_spent_game_with_only_idle_moves_says_so_and_is_not_called_resigned():
    seats = (seat_at("vegas", deal, moves_of("tips", deal, "vegas")) for deal in range(200))
    seat = next(each for each in seats if each.game.moves and not might_go_on(each.game))
    assert "No more cards can be placed" in how_to_play.prompt(seat.game.view, seat.is_dead, False)
    seat.play("resign")
    said = outcome(seat.played(), seat.paytable.deck_price, seat.payout)
    assert "no more cards" in said.lower()
    assert "esigned" not in said


def test_where_a_win_pays_less_the_hint_is_to_stop_and_nothing_finishes_by_itself():
    moves = moves_of("greedy", 617)[:-1]
    assert seat_at("classic", 617, moves).sure_win
    seat = seat_at("classic", 617, moves, payouts={"jackpot": 100})
    assert seat.game.view.cards_placed == 51
    assert "Stopping now pays more" in review.advice(coaching.hint(so_far(seat)))
    assert not seat.sure_win
    assert seat.play(SEND_UP) == "That would pay no more."


@pytest.mark.parametrize("preset", ["classic", "vegas", "selective"])
def test_a_hint_is_the_same_however_the_unseen_cards_lie(preset):
    game = game_of("tips", 5, preset)
    seat = seat_at(preset, 5, game["moves"][:8])
    order = random.Random(1).sample(seat.game.view.unseen, len(seat.game.view.unseen))
    found = coaching.hint(so_far(seat))
    assert found.guesses > 100
    assert coaching.hint(dealt_again(seat, game["deck"], order)) == found


def test_a_hint_gives_the_playbooks_reason_and_says_which_moves_are_level():
    seat = seat_at("vegas", 1)
    found = coaching.hint(so_far(seat))
    assert review.advice(found) == "Move AD to its foundation. 2 other moves may be as good."
    assert "to its foundation" in review.reason(found.reason, seat.rules)
    assert [row[2] for row in review.rated_moves(found).rows[1:]] == ["too close to tell"] * 2


def test_the_review_says_what_it_cost_to_ignore_an_ace_and_stop():
    seat = seat_at("vegas", 1, ["turn"] * 24 + ["resign"])
    with Workers(1) as workers:
        found = seat.review(workers)
    [stopping] = [decision for decision in found.costly if decision.move == "resign"]
    assert stopping.cost.low >= 5
    assert "you chose to stop, which cost $" in review.cost_of(stopping, seat.rules)
    assert "could have been placed" in review.hindsight(found, seat.paytable)


def test_the_review_finds_no_fault_with_a_player_who_follows_advantage():
    moves = [*moves_of({"name": "advantage", "effort": "low"}, 3, "vegas")]
    assert coaching.costly_decisions(so_far(seat_at("vegas", 3, moves))) == []


def test_the_total_calls_a_gap_luck_until_it_is_clear():
    paytable = seat_at("vegas", 1).paytable
    decks = [DeckResult(5200, 500 * (deck % 5), 3000 + 500 * (deck % 7), 0) for deck in range(200)]
    assert "could still be only luck" in review.running_total(decks[:5], paytable)[1]
    assert "behind. That is more than luck" in review.running_total(decks, paytable)[1]


def test_how_to_play_says_what_wraps_and_never_calls_an_ace_the_base():
    assert "a king goes on an ace" in " ".join(how_to_play.how_to_play(PRESETS["classic"]))
    klondike = " ".join(how_to_play.how_to_play(PRESETS["klondike"]))
    assert "base" not in klondike
    assert "No card comes back from a foundation" in klondike


def test_the_terminal_takes_back_sends_up_and_finishes(cli, monkeypatch):
    moves = moves_of("greedy", 617)
    sure = next(
        made for made in range(len(moves)) if seat_at("classic", 617, moves[:made]).sure_win
    )
    typing(monkeypatch, "undo", *moves[:sure], "undo", moves[sure - 1], "finish")
    said = cli("play --deal 617").out
    assert "There is no move to take back" in said
    assert "The win is certain" in said
    assert "a $50 deck pays $500" in said
    typing(monkeypatch, "up", "quit")
    assert "pays so far  $5" in cli("play --rules vegas --deal 1").out


def test_the_tables_hints_and_review_are_for_its_own_payouts():
    """Nothing more is paid after the ninth card, until a jackpot of less."""
    terms = {"payouts": {"per_card": {1: 5, 10: 0}, "jackpot": 1}}
    seat = seat_at("classic", 18, **terms)
    with Workers(1) as workers:
        while not seat.game.ending:
            assert seat.play(seat.hint(workers).rated[0].move) is None
        found = seat.review(workers)
    assert found.others["expert"].cards == 52
    assert 9 <= found.game.cards < 52
    assert 9 <= found.others["advantage"].cards < 52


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
                is_placed = any(card in pile for pile in view.foundations.values())
                assert view.offer or ("comes back" in reason) == is_placed
                assert view.offer or ("is not free" in reason) == (not is_free and not is_placed)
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
        "A move's worth is what the deck pays",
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
