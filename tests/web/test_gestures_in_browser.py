"""What a hand does at the card table, and what a player of other solitaires expects."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browsing import WIDTHS, accessibility_faults, fits, in_view
from tests.seats import moves_of, seat_at
from tests.web.table import TOP_OF_CARD, buy, card, make, moves_made, tally, wait_for_move, zone

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

OPENING = ["AD>F", "9D>5", *["turn"] * 4, "JH>7"]  # Of `vegas` deal 1. 9D then lies on TS.
FACE_UP = re.compile(r"\w+[♠♥♦♣]")
RESUME = """game => {
  const key = Object.keys(sessionStorage).find(key => key.endsWith("game"));
  sessionStorage[key] = JSON.stringify({...JSON.parse(sessionStorage[key]), ...game});
}"""


def resume(page, deal, moves):
    page.evaluate(RESUME, {"deal": str(deal), "moves": moves})
    page.reload()
    expect(page.locator("#tally")).to_be_visible()


@pytest.fixture(params=WIDTHS)
def seated(app, new_page, request):
    def at(rules, deal, moves=()):
        page = app.opened(new_page(request.param, has_touch=True), "play")
        page.evaluate(f"location.hash = 'table=rules:{rules}&deal={deal}'")
        expect(page.locator("#terms")).to_contain_text(rules)
        resume(page, deal, list(moves))
        return page

    return at


def settled(page):
    """Wait until all that a gesture began is done. A key is acted on only after all of that."""
    page.keyboard.press("Escape")
    page.evaluate("document.querySelector('#message').textContent = 'waiting'")
    page.keyboard.press("Escape")
    expect(page.locator("#message")).not_to_have_text("waiting")
    return moves_made(page)


def test_a_card_is_never_moved_with_the_one_under_it(seated):
    page = seated("vegas", 1, OPENING)
    assert "TS>7" in seat_at("vegas", 1, OPENING).game.moves
    make(page, "9D>7", "drag")
    expect(page.locator("#message")).to_contain_text("takes a 10")
    card(page, "9D").dblclick()
    expect(page.locator("#message")).to_contain_text("nowhere to go")
    assert settled(page) == OPENING


@pytest.mark.parametrize("rules", ["vegas", "open-runs", "classic"])
def test_no_gesture_moves_a_card_other_than_those_picked(seated, rules):
    luck = random.Random(rules)
    page = seated(rules, 6)
    moved = 0
    for _ in range(55):
        deal = luck.randrange(1000)
        line = moves_of("tips", deal, rules)
        before = line[: luck.randrange(min(len(line), 40))]
        resume(page, deal, before)
        game = seat_at(rules, deal, before).game
        piles = [*game.view.piles, game.view.waste[-1:], game.view.reserve[-1:]]
        # A pile that has a move is the likeliest to have the wrong card moved.
        movers = [move.card for move in game.moves if move.card]
        picked = luck.choice(movers or max(piles, key=len))
        pile = next(each for each in piles if picked in each)
        picked = luck.choice([picked, luck.choice(pile)])
        places = [str(move)[-1] for move in game.moves if move.card in pile]
        place = luck.choice(places or ["F"])
        way = luck.choice(["drag", "click", "tap", "keyboard", "double click", "right click"])
        if way == "double click":
            card(page, picked).dblclick(position=TOP_OF_CARD)
        elif way == "right click":
            card(page, picked).click(position=TOP_OF_CARD, button="right")
        else:
            make(page, f"{picked}>{place}", way)
        made = settled(page)[len(before) :]
        stands_for_pile = game.view.rules.moves == "whole-pile" and picked != pile[-1]
        assert [move[:2] for move in made] in ([], [pile[0] if stands_for_pile else picked])
        moved += len(made)
    assert moved > 10


def test_a_double_click_after_a_click_elsewhere_is_the_second_cards_move(seated):
    page = seated("vegas", 1, OPENING)
    card(page, "9D").click()
    card(page, "TS").dblclick(position=TOP_OF_CARD)
    assert settled(page) == [*OPENING, "TS>7"]
    resume(page, 1, [])
    card(page, "9D").click()
    card(page, "TS").dblclick()  # 9D could go there, and TS can go nowhere.
    assert settled(page) == []


def test_a_card_lands_where_most_of_it_lies_though_the_pointer_is_outside(seated):
    page = seated("vegas", 1)
    held = card(page, "9D").bounding_box()
    target = page.locator('#board [data-zone="5"]').bounding_box()
    page.mouse.move(held["x"] + 3, held["y"] + 20)
    page.mouse.down()
    page.mouse.move(target["x"] - 2, zone(page, 5).bounding_box()["y"] + 20, steps=4)
    page.mouse.up()
    assert settled(page) == ["9D>5"]


def test_a_right_click_sends_up_and_no_card_comes_back(seated):
    page = seated("vegas", 1)
    page.click("#board", position={"x": 6, "y": 6}, button="right")
    wait_for_move(page, 1)
    make(page, "AD>4", "drag")
    expect(page.locator("#message")).to_have_text("No card comes back from a foundation.")
    assert settled(page) == ["AD>F"]


def test_moves_are_taken_back_as_far_as_the_last_new_card(seated):
    page = seated("vegas", 1, OPENING)
    page.click("#undo")
    assert settled(page) == OPENING[:-1]
    page.keyboard.press("Control+z")
    expect(page.locator("#message")).to_contain_text("showed you a new card, so it stands")
    assert moves_made(page) == OPENING[:-1]


def test_a_live_game_is_given_up_only_after_a_question_and_its_position_stays(seated):
    page = seated("vegas", 1, OPENING)
    position = FACE_UP.findall(page.inner_text("#board"))
    page.click("#resign")
    expect(page.locator("#question")).to_contain_text("Stop now, for $5?")
    assert accessibility_faults(page) == []
    page.keyboard.press("Enter")
    assert settled(page) == OPENING
    page.click("#resign")
    page.click("#give-up")
    expect(page.locator("#review .cost").first).to_contain_text("you chose to stop, which cost $")
    assert FACE_UP.findall(page.inner_text("#board")) == position != []
    assert in_view(page.locator("#board"))
    assert "could still be only luck" in page.inner_text("#total")
    assert fits(page)
    assert accessibility_faults(page) == []


def test_a_dead_game_says_so_and_is_stopped_with_no_question(seated):
    seats = (seat_at("vegas", deal, moves_of("tips", deal, "vegas")) for deal in range(200))
    seat = next(each for each in seats if each.game.moves and each.is_dead)
    page = seated("vegas", seat.deal, seat.moves)
    expect(page.locator("#message")).to_contain_text("No more cards can be placed")
    page.click("#resign")
    expect(page.locator("#buy")).to_be_visible()
    assert "Resigned" not in page.inner_text("#message")


def test_a_hint_leaves_the_board_where_it_is(seated):
    page = seated("vegas", 1)
    box = page.locator("#board").bounding_box()
    page.keyboard.press("h")
    expect(page.locator("#worths")).to_contain_text("The playbook says")
    assert page.locator("#board").bounding_box() == box
    assert in_view(page.locator("#worths table"))


@pytest.mark.parametrize("width", WIDTHS)
def test_the_game_and_the_cards_a_turn_are_chosen_at_the_table(app, new_page, width):
    page = app.opened(new_page(width), "play")
    page.select_option("#table", "rules:vegas")
    expect(page.locator("#offer")).to_contain_text("$52 a deck and $5 a card, under vegas rules")
    page.select_option("#draw", "3")
    expect(page.locator("#offer")).to_contain_text("vegas-three")
    buy(page, 1)
    assert tally(page)["Pass"] == "1 of 3"
