import json
import re

import pytest
from playwright.sync_api import expect

import casino_sim
from casino_sim import Game
from tests.browsing import WIDTHS, accessibility_faults, fits, in_view
from tests.seats import moves_of, seat_at
from tests.web.table import buy, give_up, make, moves_made, tally, wait_for_move

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)

LONG_PILE = 180  # A deal in which greedy builds a pile of twelve.


@pytest.fixture(params=WIDTHS)
def table(app, new_page, request):
    page = app.opened(new_page(request.param, has_touch=True), "play")
    expect(page.locator("#buy")).to_have_text("Buy a deck for $50")
    return page


def keys_for(deal, moves, rules="classic"):
    game = Game.from_deal(deal, rules)
    for text in moves:
        [move] = [each for each in game.moves if each == text]
        if move == "turn":
            yield "t"
        elif move.source == "offer":
            yield str(game.view.offer.index(move.card) + 1)
        else:
            yield f"{move.from_pile or move.source[0]}{move.to_pile or 'f'}"
        game.play(move)


def test_a_winning_deal_is_played_through_the_page_and_paid_the_jackpot(app, new_page):
    page = app.opened(new_page(has_touch=True), "play")
    buy(page, 617)
    moves = moves_of("greedy", 617)
    for made, move in enumerate(moves, 1):
        if seat_at("classic", 617, moves[: made - 1]).sure_win:
            break  # The page makes the rest.
        make(page, move, ("click", "drag", "tap", "keyboard")[made % 4])
        wait_for_move(page, made)
        if made == 30:
            before = page.inner_text("#board")
            page.reload()
            expect(page.locator("#board")).to_have_text(before, use_inner_text=True)
    expect(page.locator("#message")).to_contain_text("a $50 deck pays $500")
    assert tally(page)["Purse"] == "+$450"
    assert made < len(moves)
    expect(page.locator(".hindsight")).to_have_text("You placed every card.")
    assert in_view(page.locator("#board.won"))
    assert accessibility_faults(page) == []


@pytest.mark.parametrize("width", WIDTHS)
def test_klondike_is_played_through_the_page_which_is_sent_no_hidden_card(app, new_page, width):
    page = app.opened(new_page(width, has_touch=True), "play")
    page.evaluate("location.hash = 'rules=vegas-three&deal=5'")
    expect(page.locator("#board .stack > .back")).to_have_count(21)
    assert "Only a king may fill a space" in page.inner_text("#rules")
    assert all(map(in_view, page.locator("#board [data-card]").all()))
    page.keyboard.press("r")  # There is no reserve.
    game = Game.from_deal(5, "vegas-three")
    moves = moves_of("tips", 5, "vegas-three")[:19]
    for made, move in enumerate(moves, 1):
        make(page, move, ("click", "drag", "tap", "keyboard")[made % 4])
        wait_for_move(page, made)
        game.play(move)
        answer = app.ask("move", changes={"rules": "vegas-three"}, deal="5", moves=moves[:made])
        sent = set(re.findall(r"\b[2-9ATJQK][CDHS]\b", json.dumps(answer)))
        assert sent.isdisjoint(game.view.unseen)
        assert sent.issuperset(game.view.piles[-1])
    assert 21 > page.locator("#board .stack > .back").count() == sum(game.view.face_down)
    assert fits(page)
    assert accessibility_faults(page) == []
    page.click("#hint")
    expect(page.locator(".hinted").first).to_be_visible()
    give_up(page)
    expect(page.locator("#review .stack > .back").first).to_be_visible()


def test_the_terms_and_the_rules_are_shown_before_buying(table):
    assert "$5 a card and a $500 jackpot, under classic rules" in table.inner_text("#offer")
    assert in_view(table.locator("#offer"))
    assert re.search("alternating colours.*only as a whole", table.inner_text("#rules"), re.DOTALL)
    assert accessibility_faults(table) == []


@pytest.mark.parametrize("delay", [0, 150])
def test_a_double_click_acts_once(table, delay):
    """With the delay, the second click lands on whatever the first has put there."""
    table.fill("#deal", "1894")
    table.dblclick("#buy", delay=delay, position={"x": 120, "y": 20})
    expect(table.locator("#resign")).to_be_visible()
    table.keyboard.press("t")
    wait_for_move(table, 1)
    assert tally(table).items() >= {"Deal": "1894", "Purse": "-$45"}.items()
    table.click("#resign")
    table.dblclick("#give-up", delay=delay, position={"x": 20, "y": 20})
    expect(table.locator("#total")).to_contain_text("Over 1 deck you have paid $50")
    assert tally(table)["Deal"] == "1894"


def test_enter_after_buying_plays_and_giving_up_brings_the_payout_and_review(table):
    table.focus("#buy")
    table.keyboard.press("Enter")
    expect(table.locator("#board button:focus")).to_be_visible()
    deal = tally(table)["Deal"]
    table.keyboard.press("t")
    table.keyboard.press("Enter")
    wait_for_move(table, 2)
    assert not table.is_visible("#buy")
    table.press("#resign", "Enter")
    table.press("#give-up", "Enter")
    expect(table.locator("#message")).to_contain_text("a $50 deck pays $5.")
    expect(table.locator("#message")).to_be_focused()
    table.keyboard.press("Enter")
    expect(table.locator("#review .hindsight")).to_be_visible()
    assert tally(table).items() >= {"Deal": deal, "Purse": "-$45"}.items()
    table.keyboard.press("Tab")
    expect(table.locator("#buy")).to_be_focused()


def test_two_keys_make_a_move_and_the_review_shows_the_one_that_lost(table):
    moves = moves_of("greedy", 18)
    buy(table, 18)
    table.keyboard.type("".join(keys_for(18, moves)))
    wait_for_move(table, len(moves))
    give_up(table)
    expect(table.locator(".hindsight")).to_contain_text(
        "Move 81 threw that away: it was to move 7♠\ufe0e to pile 3, and a winner would turn"
    )
    assert table.inner_text(".caption").startswith(
        f"Move 81 of {len(moves)}: 7♠\ufe0e from the waste to the space at pile 3."
    )
    ringed = "all => all.map(each => each.closest('.zone').firstChild.textContent)"
    assert table.eval_on_selector_all(".game .losing", ringed) == ["Waste 1", "Pile 3"]
    assert table.eval_on_selector_all(".game .hinted", ringed) == ["Stock 7"]
    table.locator("#review .game").scroll_into_view_if_needed()
    assert all(map(in_view, table.locator("#message, .caption, .losing").all()))
    assert accessibility_faults(table) == []
    table.get_by_label("Game").select_option("expert")
    table.get_by_role("button", name="The end").click()
    assert "a $50 deck pays $500" in table.inner_text(".caption")


@pytest.mark.parametrize("rules", ["selective", "open-runs"])
def test_the_keys_serve_under_other_rules(app, new_page, rules):
    moves = moves_of("tips", 5, rules)
    page = app.opened(new_page(), "play")
    page.evaluate(f"location.hash = 'deal=5&rules={rules}'")
    expect(page.locator("#terms")).to_contain_text(rules)
    page.keyboard.type("".join(keys_for(5, moves, rules)))
    wait_for_move(page, len(moves))
    [game] = [text for key, text in page.evaluate("({...sessionStorage})").items() if "game" in key]
    assert json.loads(game)["moves"] == moves


def test_messages_stay_in_view_beside_a_long_pile(table):
    game = Game.from_deal(LONG_PILE)
    moves = []
    for move in moves_of("greedy", LONG_PILE):
        if max(map(len, game.view.piles)) < 12:
            game.play(move)
            moves.append(move)
    buy(table, LONG_PILE)
    table.keyboard.type("".join(keys_for(LONG_PILE, moves)))
    wait_for_move(table, len(moves))
    last = table.locator("#board .stack > :nth-child(12)")
    last.scroll_into_view_if_needed()
    table.keyboard.press("h")
    expect(table.locator("#worths table")).to_be_visible()
    assert in_view(table.locator("#message"))
    assert in_view(last)
    assert fits(table)
    assert accessibility_faults(table) == []
    give_up(table)
    expect(table.locator(".hindsight")).to_be_visible()
    assert in_view(table.locator("#message"))


def test_a_refusal_a_hint_and_a_record(table):
    table.evaluate("location.hash = 'deal=7'")
    make(table, "QD>F", "click")
    expect(table.locator("#message")).to_contain_text("Each foundation starts with a 4")
    make(table, "QD>4", "click")
    make(table, "AH>3", "click")
    wait_for_move(table, 2)  # Or the next click on 2C would make a double click of it.
    make(table, "2C>4", "click")
    expect(table.locator("#message")).to_contain_text("Q♦\ufe0e takes a jack")
    table.click("#hint")
    expect(table.locator(".hinted").first).to_be_visible()
    table.evaluate("location.hash = 'deal=8'")
    expect(table.locator("#message")).to_contain_text("Deal 8 is ready to buy when")
    give_up(table)
    cards = casino_sim.replay("tips", deal=7, jobs=1).summary["games"][0]["cards"]
    expect(table.locator("#others tr", has_text="tips").locator("td").first).to_have_text(
        f"{cards}"
    )
    table.click("#buy")
    give_up(table)
    expect(table.locator("#total")).to_contain_text("you have paid $100 and won $10")
    assert tally(table)["Deal"] == "8"


def test_a_review_that_fails_can_be_tried_again(table):
    failure = json.dumps({"error": "a worker process died"})
    table.route("**/api/review?*", lambda route: route.fulfill(body=failure), times=1)
    buy(table, 7)
    give_up(table)
    expect(table.locator("#review")).to_contain_text("The review failed: a worker process died")
    table.get_by_role("button", name="Try again").click()
    expect(table.locator(".hindsight")).to_be_visible()


@pytest.mark.parametrize("width", WIDTHS)
def test_a_new_tab_deals_on_the_terms_that_it_names(app, new_page, width):
    tweak = app.opened(new_page(width))
    tweak.fill('[name="payouts.per_card"]', "7")
    linked = new_page(width)
    linked.goto(tweak.get_attribute("#to-play", "href"))
    for page, per_card in ((linked, "$7"), (app.opened(new_page(width), "play"), "$5")):
        expect(page.locator("#offer")).to_contain_text(f"{per_card} a card")
        buy(page, 7)
        assert tally(page)["Pays"] == per_card
    linked.context.grant_permissions(["clipboard-read", "clipboard-write"])
    linked.click("#share")
    expect(linked.locator("#message")).to_contain_text("Copied")
    friend = new_page(width)
    friend.goto(linked.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator("#tally")).to_have_text(linked.text_content("#tally"))


@pytest.mark.parametrize("milliseconds", [550, 1500])
def test_a_second_tap_where_buy_was_loses_no_deck(table, milliseconds):
    for decks, share in enumerate((0.1, 0.5, 0.95), 1):
        table.fill("#deal", "1894")
        box = table.locator("#buy").bounding_box()
        spot = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        table.touchscreen.tap(*spot)
        expect(table.locator("#resign")).to_be_visible()
        table.wait_for_timeout(milliseconds)
        table.touchscreen.tap(*spot)
        table.keyboard.press("t")
        wait_for_move(table, 1)
        assert moves_made(table) == ["turn"]
        give_up(table)
        expect(table.locator("#total")).to_contain_text(f"Over {decks} deck")
        table.wait_for_timeout(1300)


def test_a_held_key_turns_the_stock_once(table):
    buy(table, 1894)
    for _ in range(60):
        table.keyboard.down("t")  # All but the first are repeats.
    table.keyboard.up("t")
    table.keyboard.press("h")
    expect(table.locator("#worths table")).to_be_visible()
    assert moves_made(table) == ["turn"]


def test_a_links_terms_outlast_a_reload_and_leave_the_tweak_page_alone(app, new_page):
    page = app.opened(new_page())
    page.fill('[name="payouts.per_card"]', "6")
    page.goto(app.address.replace("/?", "/play?") + "#payouts.per_card=7")
    for step in (page.reload, lambda: page.click("#to-play"), page.reload):
        expect(page.locator("#offer")).to_contain_text("a card")
        step()
        expect(page.locator("#offer")).to_contain_text("a card")
        assert "$7 a card" in page.inner_text("#offer")
    page.get_by_role("link", name="Tweak").click()
    expect(page.locator('[name="payouts.per_card"]')).to_have_value("6")
    page.go_back()
    expect(page.locator("#offer")).to_contain_text("$7 a card")


def test_the_player_is_asked_to_choose_a_base(table):
    table.evaluate("location.hash = 'deal=5&rules=selective'")
    expect(table.locator("#message")).to_contain_text("Choose the base")
    assert in_view(table.locator("#message"))
    table.keyboard.press("1")
    expect(table.locator("#message")).to_be_empty()
