"""What Firefox does in its own way: Back, reloading, sliders and counting clicks."""

import gc
import json

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

import casino_sim
from tests.browsing import program
from tests.helpers import small

pytestmark = pytest.mark.slow


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def value(self, selector):
        return self.find(selector).get_property("value")

    def wait_for(self, selector, text):
        Wait(self.driver, timeout=120).until(lambda _: text in self.find(selector).text)

    def mouse(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def click_twice(self, selector, milliseconds):
        self.mouse().click(self.find(selector)).pause(milliseconds).click().perform()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    log = str(tmp_path_factory.mktemp("firefox") / "gecko.log")
    path = program("firefox-esr", "firefox")
    browser = Firefox(Marionette("127.0.0.1", port=0, bin=path, headless=True, gecko_log=log))
    browser.driver.start_session()
    yield browser
    browser.driver.quit()
    browser.driver.cleanup()
    del browser.driver
    gc.collect()  # Its profile cannot be removed once Python has begun to exit.


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    casino_sim.run(small({"replications": 12}), jobs=1).save(folder)
    return (folder / "report.html").as_uri()


def leave_and_return(firefox, way):
    if way == "reload":
        return firefox.driver.refresh()
    firefox.driver.navigate("about:blank")
    firefox.driver.go_back()


@pytest.mark.parametrize("way", ["back", "reload"])
def test_the_sliders_and_the_playback_agree_with_their_controls(firefox, report, way):
    def sliders():
        return firefox.value("#per_card"), firefox.find(".edge").text, firefox.find("#command").text

    def playback():
        night = firefox.find("#playback [aria-pressed=true]").text
        texts = [firefox.find(each).text for each in (".clock", ".visit")]
        return night, firefox.value(".scrub"), firefox.value("[aria-label^=Gambler]"), texts

    firefox.driver.navigate("about:blank")
    firefox.driver.navigate(report)
    fresh = sliders(), playback()
    firefox.find("#per_card").send_keys(Keys.ARROW_RIGHT * 10)
    firefox.find("#playback button:nth-child(3)").click()
    firefox.find(".scrub").send_keys(Keys.END)
    firefox.find("[aria-label^=Gambler] option:nth-child(3)").click()
    changed = sliders(), playback()
    assert changed[0][0] == "6"
    assert "per_card=6 " in changed[0][2]
    assert changed[0][1] != fresh[0][1]
    assert changed[1][0].startswith("Worst")
    leave_and_return(firefox, way)
    assert sliders() in (fresh[0], changed[0])
    assert playback() in (fresh[1], changed[1])


def moves_made(firefox):
    stored = firefox.driver.execute_script("return Object.entries(sessionStorage)", sandbox=None)
    return next(json.loads(game)["moves"] for key, game in stored if key.endswith("game"))


def at_the_table(firefox, app, link=""):
    firefox.driver.navigate(app.address)
    firefox.driver.execute_script("sessionStorage.clear()", sandbox=None)
    firefox.driver.navigate(app.address.replace("/?", "/play?") + link)
    firefox.wait_for("#offer", "a deck")


@pytest.mark.parametrize("milliseconds", [0, 150, 550])
def test_a_double_click_acts_once_at_the_table(firefox, app, milliseconds):
    at_the_table(firefox, app)
    firefox.find("#deal").send_keys("1894")
    firefox.click_twice("#buy", milliseconds)
    firefox.wait_for("#tally", "1894")
    firefox.find("#stock").click()
    Wait(firefox.driver, timeout=60).until(lambda _: moves_made(firefox))
    assert moves_made(firefox) == ["turn"]
    firefox.find("#resign").click()
    firefox.wait_for("#question", "still alive")
    firefox.click_twice("#give-up", milliseconds)
    firefox.wait_for("#total", "Over 1 deck you have paid $50")
    assert "1894" in firefox.find("#tally").text


def test_a_right_click_a_double_click_and_a_drag_each_move_their_own_card(firefox, app):
    def wait_for_moves(*moves):
        Wait(firefox.driver, timeout=60).until(lambda _: moves_made(firefox) == list(moves))

    at_the_table(firefox, app, "#rules=vegas")
    firefox.find("#deal").send_keys("1" + Keys.ENTER)
    firefox.wait_for("#tally", "Placed")
    firefox.mouse().click(firefox.find("[data-card='AD']"), button=2).perform()
    wait_for_moves("AD>F")
    firefox.find("[data-card='2C']").click()
    firefox.click_twice("[data-card='9D']", 0)
    wait_for_moves("AD>F", "9D>5")
    for turns in range(1, 5):
        firefox.find("#stock").click()
        wait_for_moves("AD>F", "9D>5", *["turn"] * turns)
    held, target = firefox.find("[data-card='JH']"), firefox.find("[data-zone='7']")
    firefox.mouse().pointer_move(0, 0, origin=held).pointer_down().pointer_move(
        0, 0, duration=100, origin=target
    ).pointer_up().perform()
    wait_for_moves("AD>F", "9D>5", *["turn"] * 4, "JH>7")


@pytest.mark.parametrize("way", ["back", "reload"])
def test_a_links_terms_outlast_back_and_a_reload(firefox, app, way):
    at_the_table(firefox, app, "#payouts.per_card=7")
    firefox.wait_for("#offer", "$7 a card")
    leave_and_return(firefox, way)
    firefox.wait_for("#offer", "a deck")
    assert "$7 a card" in firefox.find("#offer").text
