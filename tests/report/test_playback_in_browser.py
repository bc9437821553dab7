"""Finding one's way in a night: to its longest queue, to a gambler and to a deck."""

import itertools

import pytest
from playwright.sync_api import expect

import casino_sim
from tests.browsing import WIDTHS, accessibility_faults, in_view
from tests.helpers import small

pytestmark = pytest.mark.slow

LONG = "a gambler of a type whose name goes on and on"
ONE_NIGHT = {"nights": 1, "replications": 1}


@pytest.fixture(scope="module")
def crowded():
    changes = {"house.max_queue": 30, "arrivals.scale": 2, f"gamblers.{LONG}": {"share": 100}}
    return casino_sim.run(small(ONE_NIGHT | changes), events=True, jobs=1)


def longest_queue(events):
    states = {}
    lengths = {}
    for time, rows in itertools.groupby(events, lambda row: row["time"]):
        states |= {row["entity_id"]: row["event_type"] for row in rows}
        lengths[time] = list(states.values()).count("queue")
    return max(lengths.items(), key=lambda pair: pair[1])


def test_a_night_opens_at_its_longest_queue_and_can_jump_back_to_it(visit, crowded):
    time, length = longest_queue(crowded.tables["events"])
    clock = f"{20 + int(time) // 60}:{int(time) % 60:02}"
    assert length > 10
    for width in WIDTHS:
        page = visit(crowded, width)
        peak = page.get_by_role("button", name=f"Longest queue: {length}, at {clock}")
        assert page.inner_text("[data-tally=waiting]") == str(length)
        page.fill(".scrub", "1")
        assert peak.get_attribute("aria-pressed") == "false"
        peak.click()
        assert page.inner_text("[data-tally=waiting]") == str(length)
        assert page.inner_text(".clock") == clock
        is_filled = "(path, [x, y]) => path.isPointInFill(new DOMPoint(x, y))"
        outline = page.locator(".timeline path")
        assert outline.evaluate(is_filled, [time + 0.011, 0.5])
        assert not outline.evaluate(is_filled, [time - 0.011, 0.5])


def test_a_night_with_no_queue_says_so(visit):
    page = visit(casino_sim.run(small(ONE_NIGHT | {"staff.croupiers": 30}), jobs=1))
    seated = page.inner_text("[data-tally=seated]")
    assert page.inner_text(".peak").startswith(f"No queue. Most at play: {seated}, at ")


def test_a_chosen_gambler_and_deck_come_into_view_and_keep_their_numbers(visit, crowded):
    for width in WIDTHS:
        page = visit(crowded, width)
        numbers_show = """names => names.map(name => {
          const range = document.createRange();
          range.selectNode(name.lastChild);
          const purse = name.nextSibling.getBoundingClientRect();
          return range.getBoundingClientRect().right <= purse.left;
        })"""
        assert set(page.locator(".gambler .name", has_text=LONG).evaluate_all(numbers_show)) == {
            True
        }
        page.locator(".seat .gambler").first.click()
        assert in_view(page.locator(".visit > p"))
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".deck h3")).to_contain_text("Deck 1: ")
        assert page.locator(".visit [aria-pressed=true]").all_inner_texts() == ["Deck 1"]
        assert in_view(page.locator(".deck h3"))
        assert accessibility_faults(page) == []


def test_a_reader_steps_through_a_deck_and_is_given_the_command_that_finds_its_losing_move(
    visit, cli
):
    changes = {"gamblers.tourist.strategy": "greedy", "payouts.per_card": 6}
    result = casino_sim.run(small(ONE_NIGHT | changes), ledger=True, jobs=1)
    for row in result.tables["decks"]:
        found = casino_sim.replay("greedy", deal=row["deal"], against="tips", jobs=1).summary
        if losing := found["reviews"][0]["losing_move"]:
            break
    own = [each for each in result.tables["decks"] if each["gambler"] == row["gambler"]]
    for width in WIDTHS:
        page = visit(result, width)
        page.get_by_label("Gambler to follow").select_option(f"{row['type']} {row['gambler']}")
        page.get_by_role("button", name=f"Deck {own.index(row) + 1}", exact=True).click()
        expect(page.locator(".caption")).to_contain_text(f"Move 1 of {row['moves']}")
        assert accessibility_faults(page) == []
        page.get_by_role("button", name="The end").click()
        assert page.inner_text(".caption").endswith(f"pays ${row['payout']}.")
        command = page.locator(".deck .command").last.text_content()
        assert f"Move {losing} threw that away" in cli(command.removeprefix("casino-sim ")).out


def test_after_back_the_playback_is_as_it_was_or_begins_afresh(visit):
    def state():
        controls = [page.input_value(each) for each in (".scrub", "[aria-label^=Gambler]")]
        texts = [page.inner_text(each) for each in (".clock", ".visit", "[aria-pressed=true]")]
        return controls, texts

    page = visit(casino_sim.run(small(), jobs=1))
    fresh = state()
    page.get_by_role("button", name="Worst").click()
    page.get_by_label("Gambler to follow").select_option(index=2)
    page.fill(".scrub", "77")
    changed = state()
    page.goto("about:blank")
    page.go_back()
    page.wait_for_timeout(300)
    assert state() in (fresh, changed)


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("decks", [9, 20])
def test_a_list_of_decks_is_whole_or_plainly_goes_on(visit, width, decks):
    gambler = {"bankroll": 10**5, "quit": {"max_decks": decks}}
    changes = {"gamblers": {"a": gambler}, "pace.move_seconds": 0, "staff.croupiers": 9}
    page = visit(casino_sim.run(small(ONE_NIGHT | changes), jobs=1), width)
    page.get_by_label("Gambler to follow").select_option(index=1)
    is_cut = page.locator(".visit .scrolls").evaluate(
        "list => list.scrollHeight > list.clientHeight"
    )
    assert page.locator(".visit tbody tr").count() == decks
    assert is_cut == (decks == 20) == ("for all 20 decks" in page.inner_text(".visit"))
    assert accessibility_faults(page) == []


def test_one_who_is_seated_at_the_days_end_has_the_right_purse_and_a_deck_in_play(visit):
    gambler = {"games": ["main", "double"], "betting": "martingale", "bankroll": 10**5}
    changes = {
        "nights": 2,
        "replications": 1,
        "house.closes": "20:00",
        "games": {"double": {"stake": 2}},
        "gamblers": {"a": gambler | {"quit": {"max_minutes": 3000}}},
        "staff.croupiers": 1,
    }
    result = casino_sim.run(small(changes), ledger=True, jobs=1)
    paid = [deck for deck in result.tables["decks"] if deck["night"] == 1]
    purse = 10**5 + sum(deck["payout"] - deck["price"] for deck in paid)
    in_play = result.tables["decks"][len(paid)]["price"]
    page = visit(result)
    page.get_by_label("Gambler to follow").select_option(index=1)
    story = page.inner_text(".visit > p")
    assert f"with ${purse:,.0f}, ${in_play:.0f} of it on a deck in play." in story
    assert page.locator(".visit tbody td").last.inner_text() == f"${purse:,.0f}"
    assert "double" in page.inner_text(".visit tbody")
