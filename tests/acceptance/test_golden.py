import pytest

from tests import golden


@pytest.mark.parametrize("name", golden.RUNS)
def test_a_stored_scenario_gives_the_released_decks_and_books(name):
    assert golden.run(name) == golden.stored(name)


@pytest.mark.parametrize("player", golden.PLAYERS)
def test_a_released_player_makes_the_released_moves(player):
    assert golden.moves(player) == golden.stored("moves")[player]
