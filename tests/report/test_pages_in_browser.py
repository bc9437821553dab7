import json
import re
import shlex

import pytest

import casino_sim
from casino_sim.report.charts import style
from tests.browsing import MARKUP, fits, serious_findings
from tests.helpers import ROOT, agrees, small, spawn

pytestmark = pytest.mark.slow

CROWD = {"replications": 12, "gamblers.regular.share": 60}
MEMORY = {
    "nights": 6,
    "house.bars": {"net_win": 100},
    "payouts.progressive": "2%",
    "gamblers.regular.returns": {"after_gain": 0.9, "after_loss": 0.6},
}


def as_shown(edge):
    mean, low, high = (100 * edge[end] for end in ("mean", "low", "high"))
    if abs(low + high - 2 * mean) <= 0.05 * (high - low):
        return f"{mean:.2f} ± {(high - low) / 2:.2f}%"
    return f"{mean:.2f}% ({low:.2f}% to {high:.2f}%)"


@pytest.mark.parametrize(("adds", "regulars"), [(False, 60), (True, 0)])
def test_the_sliders_show_the_edge_that_python_gives(visit, adds, regulars):
    # Nobody here runs short or quits over money, so the very same decks are sold.
    fixed = {"gamblers.tourist.bankroll": 10**5, "gamblers.tourist.quit": {"max_decks": 4}}
    changes = {"payouts.jackpot_adds_to_cards": adds, "gamblers.regular.share": regulars}
    scenario = small(CROWD | fixed | changes)
    page = visit(casino_sim.run(scenario, jobs=1))
    page.focus("#per_card")
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    page.locator("#jackpot").fill("800")
    page.fill("#deck_price_exact", "52.25")
    prices = {"payouts.deck_price": 52.25, "payouts.per_card": 6, "payouts.jackpot": 800}
    summary = casino_sim.run(scenario.with_settings(prices), jobs=1).summary
    tourist, regular = (each["house_edge"] for each in summary["gamblers"].values())
    others = (
        [as_shown(regular), "needs a run"] if regulars else ["n/a", as_shown(summary["house_edge"])]
    )
    assert page.locator(".edge").all_inner_texts() == [as_shown(tourist), *others]
    options = " ".join(f"--set {key}={value}" for key, value in prices.items())
    assert page.inner_text("#command").endswith(options)
    page.fill("#deck_price_exact", "0")
    assert page.locator(".edge").all_inner_texts()[:2] == ["n/a"] * 2
    page.click("button[type=reset]")
    page.wait_for_function("document.getElementById('command').textContent.includes('price=50 ')")


def test_all_that_the_1890s_sliders_show_agrees_with_the_run_that_they_suggest(visit):
    scenario = casino_sim.Scenario.load(ROOT / "scenarios/1890s.yaml")
    scenario = scenario.with_settings({"nights": 5, "replications": 20})
    page = visit(casino_sim.run(scenario, jobs=1))
    assert "%" in page.locator(".edge").last.inner_text()
    for per_card in (4, 6, 7):
        page.fill("#per_card_exact", str(per_card))
        *types, total = page.locator(".edge").all_inner_texts()
        found = casino_sim.run(scenario.with_settings({"payouts.per_card": per_card}), jobs=1)
        assert total == "needs a run"
        for text, kind in zip(types, found.summary["gamblers"].values(), strict=True):
            assert agrees(kind["house_edge"], float(text.split()[0].strip("%")) / 100, widest=0.6)


def test_the_page_reads_without_javascript(visit):
    page = visit(casino_sim.run(small(CROWD), jobs=1), java_script_enabled=False)
    assert not page.is_visible("#levers")
    assert all("%" in text for text in page.locator(".edge").all_inner_texts())
    assert page.locator("img").count() == 10
    assert page.inner_text("#playback").count("arrivals") == 3


def test_the_sliders_agree_with_their_results_after_back(visit):
    page = visit(casino_sim.run(small(CROWD), jobs=1))
    edges = {"5": page.locator(".edge").all_inner_texts()}
    page.fill("#per_card_exact", "6")
    edges["6"] = page.locator(".edge").all_inner_texts()
    page.goto("about:blank")
    page.go_back()
    page.wait_for_timeout(200)
    shown = page.input_value("#per_card")
    assert float(page.input_value("#per_card_exact")) == float(shown)
    assert page.locator(".edge").all_inner_texts() == edges[shown]
    assert f"per_card={shown} " in page.inner_text("#command")


def test_an_empty_box_and_a_low_jackpot_are_explained(visit):
    page = visit(casino_sim.run(small(CROWD), jobs=1))
    page.fill("#jackpot_exact", "")
    assert "Jackpot: type an amount" in page.inner_text("#lever-message")
    assert not any("%" in text for text in page.locator(".edge").all_inner_texts())
    page.fill("#jackpot_exact", "254")
    assert "stop short" in page.inner_text("#lever-message")
    page.fill("#jackpot_exact", "255")
    assert page.inner_text("#lever-message") == ""


def test_the_sliders_command_runs_from_any_folder(visit, tmp_path_factory):
    page = visit(casino_sim.run(small(), jobs=1))
    page.fill("#per_card_exact", "7")
    words = shlex.split(page.inner_text("#command"))[1:]
    printed = spawn(*words, "--json", "--jobs", 1, cwd=tmp_path_factory.mktemp("elsewhere")).stdout
    expected = casino_sim.run(small({"payouts.per_card": 7}), jobs=1).summary
    assert json.loads(printed)["profit_per_night"] == expected["profit_per_night"]


def test_the_playbacks_command_finds_a_plugin_from_any_folder(visit, folder, tmp_path_factory):
    (folder / "first.py").write_text(
        "class First:\n    def choose(self, view, moves):\n        return moves[0]\n"
    )
    changes = {f"gamblers.{name}.strategy": "first.py:First" for name in ("tourist", "regular")}
    page = visit(casino_sim.run(small(changes), jobs=1))
    page.locator(".seat .gambler").first.click()
    page.get_by_role("button", name="Deck 1", exact=True).press("Enter")
    words = shlex.split(page.inner_text(".visit .command"))[1:]
    assert spawn(*words, "--json", cwd=tmp_path_factory.mktemp("elsewhere")).returncode == 0


def marked_up(changes=None):
    named = {"name": MARKUP, f"gamblers.{MARKUP}": {"share": 30}}
    return small(named | (changes or {}))


STUDIES = {
    "run": lambda: casino_sim.run(marked_up(MEMORY), jobs=1),
    "100 croupiers": lambda: casino_sim.run(marked_up({"staff.croupiers": 100}), jobs=1),
    "no staff": lambda: casino_sim.run(marked_up({"staff.croupiers": 0}), jobs=1),
    "sweep": lambda: casino_sim.sweep(marked_up(), {"payouts.per_card": [4, 8]}, jobs=1),
    "compare": lambda: casino_sim.compare({MARKUP: marked_up(), "b": small(CROWD)}, jobs=1),
    "price": lambda: casino_sim.price(marked_up(), edge="10%", jobs=1),
    "optimise": lambda: casino_sim.optimise(
        marked_up(), {"staff.croupiers": "1..6"}, require="share_walked_out<=20%", budget=60, jobs=1
    ),
    "sensitivity": lambda: casino_sim.sensitivity(marked_up(), global_=True, samples=4, jobs=1),
    "odds": lambda: casino_sim.odds(["greedy", "tips"], deals=500, jobs=1),
    "solve": lambda: casino_sim.solve(deals=4, budget=1000, jobs=1),
    "replay": lambda: casino_sim.replay("tips", deal=7, jobs=1),
}


@pytest.mark.parametrize("kind", STUDIES)
def test_every_page_is_whole_legible_and_accessible(visit, kind):
    result = STUDIES[kind]()
    for width in (390, 1280):
        page = visit(result, width)
        assert page.locator("b, img[src=x]").count() == 0
        assert MARKUP in page.inner_text("body") or kind in ("odds", "solve", "replay")
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        boxes = [image.bounding_box() for image in page.locator("img").all()]
        # A run writes these to files of their own. Any other chart that is drawn must be shown.
        off_the_page = {"service", "waits", "service:share_waited"}
        drawn = {name for picture in result._document.pictures for name in picture.charts}
        assert len(boxes) == len(drawn - off_the_page)
        for box in boxes:
            assert 0 <= box["x"] < box["x"] + box["width"] <= width
            assert box["width"] / style.PANEL_INCHES * style.TEXT_POINTS / 72 >= 11
        if boxes and width == 1280:
            assert boxes[0]["y"] + boxes[0]["height"] <= 720
        assert fits(page)
        assert serious_findings(page) == []


def test_the_playback_equals_the_records(visit):
    shifts = [{"to": "22:10", "croupiers": 1}, {"from": "21:00", "croupiers": 2}]
    busy = (
        CROWD
        | MEMORY
        | {
            "payouts.progressive": 0,
            "arrivals.scale": 2,
            "staff": {"wage_per_hour": 1, "shifts": shifts},
        }
    )
    with pytest.warns(UserWarning, match="whole section"):
        result = casino_sim.run(small(busy), ledger=True, visits=True, events=True, jobs=1)
    page = visit(result)
    tables = result.tables
    waiting_seen = 0
    tables_of = {"shift1-seat1": 1, "shift2-seat1": 2, "shift2-seat2": 3}
    by_profit = sorted(tables["nights"], key=lambda night: night["profit"])
    nights = {
        "Typical": by_profit[len(by_profit) // 2],
        "Best": by_profit[-1],
        "Worst": by_profit[0],
    }
    for kind, night in nights.items():
        page.get_by_role("button", name=kind).click()
        own = {
            name: [
                row
                for row in tables[name]
                if (row.get("replication") or row["run_number"], row["night"])
                == (night["replication"], night["night"])
            ]
            for name in ("decks", "visits", "events")
        }
        earlier = [row for row in tables["nights"] if row["replication"] == night["replication"]]
        opening = earlier[night["night"] - 2]["balance"] if night["night"] > 1 else 1270
        for minute in range(7, 240, 29):
            page.fill(".scrub", str(minute))
            states = {
                row["entity_id"]: row["event_type"]
                for row in own["events"]
                if row["time"] <= minute
            }
            queue = {gambler for gambler, state in states.items() if state == "queue"}
            paid = [deck for deck in own["decks"] if deck["end_minute"] <= minute]
            seated = {
                tables_of[deck["croupier"]]: deck["gambler"]
                for deck in own["decks"]
                if deck["start_minute"] <= minute < deck["end_minute"]
            }
            assert (
                set(
                    page.eval_on_selector_all(
                        ".queue .gambler", "all => all.map(each => +each.dataset.gambler)"
                    )
                )
                == queue
            )
            shown = (
                "all => all.map(each => [+each.closest('.table').dataset.table, "
                "+each.dataset.gambler])"
            )
            assert dict(page.eval_on_selector_all(".seat .gambler", shown)) == seated
            balance = page.inner_text(".balance").replace("$", "").replace(",", "")
            assert float(balance) == pytest.approx(
                opening + sum(deck["price"] - deck["payout"] for deck in paid)
            )
            barred = [
                row
                for row in own["visits"]
                if row["reason"] == "barred" and row["left_minute"] <= minute
            ]
            assert page.inner_text("[data-tally=barred]") == str(len(barred))
            waiting_seen += len(queue)
    assert waiting_seen > 10


def test_the_playback_shows_who_rests_and_who_deals_at_each_table(visit):
    staff = {"staff.croupiers": 3, "staff.breaks.minutes": 20, "house.tables": 3}
    scenario = small(staff | {"nights": 1, "replications": 1, "pace.move_seconds": 20})
    result = casino_sim.run(scenario, events=True, jobs=1)
    page = visit(result)
    assert page.locator(".floor .table").count() == 3
    unattended = 0
    for minute in range(3, 240, 7):
        page.fill(".scrub", str(minute))
        events = [row for row in result.tables["events"] if row["time"] <= minute]
        latest = {row["resource_id"]: row for row in events if row["resource_id"]}
        resting = {number for number, row in latest.items() if row["event"] == "break_begins"}
        named = re.findall(r"Croupier (\d)", page.inner_text(".resting"))
        assert set(map(int, named)) == resting
        dealing = {
            n: row["entity_id"] for n, row in latest.items() if row["event"] == "game_begins"
        }
        for croupier, gambler in dealing.items():
            table = page.locator(f".table:has([data-gambler='{gambler}'])")
            assert f"croupier {croupier}" in table.inner_text()
        waiting = page.locator(".table", has_text="no croupier").count()
        assert page.locator(".seat .gambler").count() == len(dealing) + waiting
        unattended += waiting
    assert unattended > 3
    assert fits(page)
    assert serious_findings(page) == []


def test_a_gamblers_visit_and_decks_can_be_followed(visit):
    result = casino_sim.run(
        small({"nights": 1, "replications": 1}), ledger=True, visits=True, jobs=1
    )
    page = visit(result, has_touch=True)
    button = page.locator(".seat .gambler").first
    number = int(button.get_attribute("data-gambler"))
    button.tap()
    [record] = [row for row in result.tables["visits"] if row["gambler"] == number]
    for amount in (record["bankroll_in"], record["bankroll_out"]):
        assert f"with ${amount:,.2f}".removesuffix(".00") in page.inner_text(".visit p")
    page.get_by_role("button", name="Deck 1", exact=True).press("Enter")
    words = shlex.split(page.inner_text(".visit .command"))[1:]
    [game] = json.loads(spawn(*words, "--json").stdout)["games"]
    assert game["cards"] == next(
        row["cards"] for row in result.tables["decks"] if row["gambler"] == number
    )


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_night_plays_pauses_and_scrubs_by_keyboard(visit, motion):
    page = visit(casino_sim.run(small(), jobs=1), reduced_motion=motion)
    page.focus(".scrub")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".clock") == "20:01"
    page.press(".play", "Space")
    page.wait_for_function("document.querySelector('.clock').textContent > '20:04'")
    page.press(".play", "Space")
    stopped = page.inner_text(".clock")
    page.wait_for_timeout(1200)
    assert page.inner_text(".clock") == stopped
    page.fill(".scrub", "200")
    animation = page.eval_on_selector(".gambler", "each => getComputedStyle(each).animationName")
    assert (animation == "none") == (motion == "reduce")
