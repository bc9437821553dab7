"""Playing a deck oneself, and looking back on a game."""

import pytest

import casino_sim
from casino_sim import Game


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


def test_a_game_starts_from_a_deal_number_under_any_rules():
    rules = casino_sim.Scenario({"gamblers": {"a": {}}, "rules": {"piles": 6}}).rules
    assert len(Game.from_deal(7, rules).view.piles) == 6
    assert Game.from_deal(7).view.piles == (("AH",), ("QD",), ("2C",), ("KC",))
    with pytest.raises(casino_sim.InputError, match="classic"):
        Game.from_deal(7, "clasic")
