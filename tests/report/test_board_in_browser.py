"""The board that steps through a game, on the pages of `replay` and `solve`."""

import pytest

import casino_sim
from casino_sim import Game, Scenario
from casino_sim.solitaire.rules import PRESETS
from tests.browsing import WIDTHS, accessibility_faults, fits, in_view

pytestmark = pytest.mark.slow

ODD_RULES = [
    {"piles": 8, "reserve": 0, "draw": 5, "spaces": "reserve-then-any", "moves": "any-run"},
    {"piles": 1, "reserve": 26, "base": "chosen", "open_reserve": True},
    {"base": "chosen", "spaces": "free", "build": "any", "draw": 2},
    {"preset": "klondike", "piles": 8, "base": "dealt", "spaces": "reserve-then-any"},
]
EVERY_POSITION = """() => {
  const slider = document.querySelector(".steps input");
  return Array.from({length: Number(slider.max) + 1}, (_, made) => {
    slider.value = made;
    slider.dispatchEvent(new Event("input"));
    return Object.fromEntries([...document.querySelectorAll(".zone")].map(zone => [
      zone.firstChild.textContent,
      [...zone.querySelectorAll("[data-card], .stack > .back")].map(card => card.dataset.card),
    ]));
  });
}"""


class Restless:
    """It tries every kind of move, and plays on until the table stops it."""

    def choose(self, view, moves):
        return view.rng.choice(moves) if view.moves_made < 80 else moves[-1]


def zones_of(view):
    piles = {
        f"Pile {number}": [*[None] * hidden, *pile]
        for number, (hidden, pile) in enumerate(zip(view.face_down, view.piles, strict=True), 1)
    }
    reserve = {f"Reserve {len(view.reserve)}": [card for card in view.reserve if card]}
    offer = {f"Base {number}": [card] for number, card in enumerate(view.offer, 1)}
    return {
        f"Stock {len(view.stock)}": [],
        f"Waste {len(view.waste)}": list(view.waste[-view.rules.draw :]),
        f"Foundations {view.cards_placed}": [own[-1] for own in view.foundations.values() if own],
        **(reserve if view.rules.reserve else {}),
        **(offer or piles),
    }


@pytest.mark.parametrize("rules", [*PRESETS, *ODD_RULES], ids=str)
def test_every_position_is_the_one_that_the_player_saw(visit, rules):
    scenario = Scenario({"gamblers": {"a": {}}, "rules": rules})
    result = casino_sim.replay(["greedy", Restless], scenario, deal=617, jobs=1)
    page = visit(result)
    for index, played in enumerate(result.summary["games"]):
        page.get_by_label("Game").select_option(index=index)
        game = Game.from_deal(617, scenario.rules)
        seen = [zones_of(game.view)]
        for move in played["moves"]:
            game.play(move)
            seen.append(zones_of(game.view))
        assert page.evaluate(EVERY_POSITION) == seen
    assert fits(page)


def caption(page):
    return page.inner_text(".caption").replace("\ufe0e", "")


@pytest.mark.parametrize("width", WIDTHS)
def test_a_replay_is_stepped_through_in_words_by_touch_and_by_keyboard(visit, width):
    result = casino_sim.replay("greedy", deal=18, against="expert", jobs=1)
    page = visit(result, width, has_touch=True)
    assert ">" not in page.inner_text("main")
    assert caption(page).startswith("Move 81 of 87: 7♠ from the waste to the space at pile 3.")
    page.get_by_role("button", name="Where it parts from expert").tap()
    assert caption(page) == (
        "Move 1 of 87: J♠ from pile 2 to its foundation. The reserve's Q♦ fills pile 2. "
        "The move of expert is ringed in blue."
    )
    assert all(map(in_view, page.locator(".steps, .caption, .baize").all()))
    page.get_by_role("button", name="Next").tap()
    assert caption(page).startswith("Move 2 of 87: Q♠ from pile 1 to its foundation.")
    page.get_by_label("Moves made").press("End")
    assert caption(page).endswith("With 30 cards placed, a $50 deck pays $150.")
    page.keyboard.press("ArrowLeft")
    assert caption(page).startswith("Move 87 of 87: ")
    assert accessibility_faults(page) == []


def test_a_page_of_many_decks_holds_the_first_games_and_says_so(visit):
    [game] = casino_sim.replay("greedy", deal=1, jobs=1).summary["games"]
    result = casino_sim.replay("greedy", decks=[game["deck"]] * 201, jobs=1)
    page = visit(result)
    assert page.locator(".choice option").count() == 200
    assert "the first 200 of 201 games" in page.inner_text("main")
    assert f"With {game['cards']} cards" in visit(result, java_script_enabled=False).inner_text(
        "ul"
    )


def test_the_solvers_line_ends_in_a_win(visit):
    page = visit(casino_sim.solve(deal=18, jobs=1))
    page.get_by_role("button", name="The end").click()
    assert "all 52 cards were placed" in caption(page)


def test_both_games_name_both_moves_where_they_part_or_say_that_they_do_not(visit):
    page = visit(casino_sim.replay("tips", deal=18, against="greedy", jobs=1))
    for own, other in (("tips", "greedy"), ("greedy", "tips")):
        page.get_by_label("Game").select_option(own)
        parting = page.inner_text(".parting")
        assert "tips chooses to turn the stock" in parting
        assert "greedy chooses to move 3♣\ufe0e to pile 1" in parting
        page.get_by_role("button", name=f"Where it parts from {other}").press("Enter")
        assert caption(page).startswith("Move 10 of")
        assert page.locator(".chosen").count() + page.locator(".hinted").count() == 3
    twin = "casino_sim.examples.greedy:Greedy"
    page = visit(casino_sim.replay(twin, deal=18, against="greedy", jobs=1))
    assert page.inner_text(".parting").endswith("make the same moves.")
