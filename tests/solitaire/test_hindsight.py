import pytest

from casino_sim.plugins.games import new_player
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import Deal, parse_deck
from casino_sim.solitaire.game import game_after
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.search.best_first import EXHAUSTED, FOUND_WIN
from casino_sim.solitaire.search.hindsight import look_back
from casino_sim.solitaire.search.solver import Solver
from tests.helpers import slowly

BUDGET = 200_000


def games_of(strategy, rules, count):
    player = new_player(read_strategy(strategy), rules)
    games = []
    for deal in range(count):
        player.play_number(deal)
        games.append(player.dealer.played())
    return games


def fresh_search(solver, game, moves):
    game_after(solver.dealer, Deal(0, parse_deck(game.deck)), moves)
    solver.dealer.forget_moves()
    return solver.search(True, solver.budget)[0]


@pytest.mark.parametrize(
    "preset", ["classic", *slowly("open-runs", "storehouse", "superior", "selective", "klondike")]
)
@pytest.mark.parametrize("budget", [600, BUDGET])
def test_what_is_found_going_back_is_what_fresh_searches_find(preset, budget):
    """The small budget often runs out on the way back, and leaves the rest to bisection."""
    rules = PRESETS[preset]
    games = games_of("greedy", rules, 60)
    solver = Solver(rules, 10 * BUDGET)
    pinned = 0
    for game, found in zip(games, look_back(games, rules, budget), strict=True):
        if found.verdict == "lost":
            assert solver.solve(Deal(0, parse_deck(game.deck))).verdict == "lost"
        if found.losing_move:
            pinned += 1
            *before, losing = game.moves[: found.losing_move]
            assert fresh_search(solver, game, [*before, found.instead]) == FOUND_WIN
            assert fresh_search(solver, game, [*before, losing]) == EXHAUSTED
    assert pinned >= 5


def test_a_games_hindsight_does_not_depend_on_the_games_before_it():
    rules = PRESETS["classic"]
    games = games_of("casual", rules, 40)
    assert look_back(games, rules, 5000) == [look_back([game], rules, 5000)[0] for game in games]
