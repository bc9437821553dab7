import codecs

import pytest

from casino_sim import InputError, Scenario
from casino_sim.scenario.loading.writing import scenario_files
from tests.helpers import DATA, ROOT, SMALL, edited, load, mistakes, small


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(folder, encoding, line_end):
    text = edited("Small", "Café Zoë €").replace("\n", line_end)
    assert load(folder, text.encode(encoding)) == small({"name": "Café Zoë €"}).to_dict()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("deck_price: 50", "Deck_Price: $50"),
        ("deck_price: 50", 'deck_price: "$50.00"'),
        ("staff:", "STAFF:"),
        ("seed: 7", "seed:\t007\t# tabs"),
        ("seed: 7", "seed: 7\nrules: CLASSIC"),
        ("seed: 7", "seed: 7\nrules: {Preset: Classic, passes: Unlimited, open_reserve: no}"),
        ("seed: 7", "seed: 7\npace:"),
        ("1270", "1,270"),
        ("1270", "$1,270.00"),
        ("1270", "1\xa0270"),
        ("mean: 1000", "mean: 1,000"),
        ("100000", "1e5"),
        ("attention: 0.1", "Attention: 10%"),
        ("share: 10", "share: 10%"),
        ("strategy: greedy", "strategy: Greedy"),
        ("{name: casual, attention: 0.1}", "casual,attention=0.1"),
        ("lognormal", "LogNormal"),
        ('opens: "20:00"', "opens: 20:00"),
        ('opens: "20:00"', "opens: 8pm"),
        ('opens: "20:00"', "opens: 8:00 P.M."),
        ('"00:00"', "24:00"),
        ('"00:00"', "12am"),
        ('{"20:00": 4, "22:00": 9}', "{8pm: 4, 22:00: 9}"),
        ("quit: {max_decks: 5}", "quit: {<<: [{max_decks: 5}, {max_decks: 9}]}"),
    ],
)
def test_ordinary_spellings_mean_the_same(folder, old, new):
    assert load(folder, edited(old, new)) == small().to_dict()


@pytest.mark.parametrize("name", ["Café Zoë €", "Казино", "ÉÉ", "賭場"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_very_short_file_is_not_misread(folder, name, encoding):
    types = load(folder, f"gamblers: {{{name}: {{}}}}".encode(encoding))["gamblers"]
    assert list(types) == [name]


def test_anchors_and_merges_are_copies(folder):
    text = edited("  regular:", "  regular: &usual") + "  rich:\n    <<: *usual\n    SHARE: 1\n"
    types = load(folder, text)["gamblers"]
    assert types["rich"] == types["regular"] | {"share": 1}
    changed = Scenario.load("s.yaml").with_settings({"gamblers.rich.quit.max_decks": 9}).to_dict()
    assert changed["gamblers"]["regular"] == types["regular"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "per_card",
            "per_crad",
            "s.yaml:5: payouts.per_crad: unknown key; did you mean 'per_card'",
        ),
        ("1.25", "1,25", "s.yaml:13: staff.wage_per_hour: '1,25' seems to have a decimal comma"),
        ("per_card: 5", "per_card: 5,50", "decimal comma; write 5.50"),
        ("1270", "1.270", "could mean 1.27 or 1270"),
        ("  croupiers", "\tcroupiers", "s.yaml:14: this line is indented with a tab"),
        ("nights: 2", "nights: 2\nNights: 3", "duplicate key, on line 3 and line 4"),
        ("1270", ".nan", "house.bankroll: '.nan' is not a finite number"),
        ("1270", "-.inf", "not a finite number"),
        ("1270", "1e999", "outside the limits"),
        ("1270", "-$5", "is negative"),
        ("1270", "0.005", "fraction of a cent"),
        ("1270", "", "has no value"),
        ("1270", "[1]", "not a list"),
        ("nights: 2", "nights: 2.5", "not a whole number"),
        ("seed: 7", "rules: {draw: 6}", "rules.draw: '6' is outside the limits; write 1 to 5"),
        ("seed: 7", "rules: clasic", "did you mean 'classic'"),
        ("seed: 7", "format: 2", "newer than format 1"),
        ('opens: "20:00"', "opens: 25:00", "not a time of day"),
        ("croupiers: 2", "shifts: [{from: 19:00, to: 21:00}]", "shifts.0: lies outside opening"),
        ("croupiers: 2", "shifts: [{from: 22:00, to: 01:00}]", "shifts.0: lies outside opening"),
        ("croupiers: 2", "croupiers: 2\n  shifts: []", "cannot be given with staff.croupiers"),
        ('"22:00": 9', "8pm: 9", "is the same time as '20:00'"),
        ('"22:00": 9', "03:00: 9", "lies outside opening hours"),
        ("greedy", "gready", "did you mean 'greedy'"),
        ("greedy", "expert,effort=hihg", "did you mean 'high'"),
        ("attention: 0.1", "attention: 10", "attention: '10' is outside the limits"),
        (", sd: 200", "", "s.yaml:21: gamblers.tourist.bankroll.sd: is missing"),
        ("Small", '"\\e[31m"', "control character"),
        ("Small", "!!python/object/apply:os.getcwd []", "is not allowed"),
        ("Small", "[unclosed", "not valid YAML"),
        ("Small", "&loop [*loop]", "nesting is over the limit"),
        ("Small", "[" * 5000, "nesting is over the limit"),
        ('"22:00": 9', '"22:00": 1e6', "arrivals a night, over the limit"),
        ("nights: 2\nreplications: 4", "nights: 9999\nreplications: 9999", "over the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(folder, old, new, message):
    assert message in mistakes(folder, edited(old, new))


def test_every_mistake_is_reported_at_once(folder):
    text = edited("croupiers: 2", "shifts: [{from: 19:00, to: 21:00}]")
    text = text.replace("seed", "sede").replace("1270", "-1").replace("max_decks: 5", "decks: 5")
    lines = mistakes(folder, text + "name: Twice\n").splitlines()
    assert [line.split(":")[1] for line in lines] == ["2", "7", "14", "28", "29"]


def test_files_that_are_no_scenario(folder):
    assert "is empty" in mistakes(folder, "")
    assert "is empty" in mistakes(folder, codecs.BOM_UTF8 + b"# only a comment\n")
    assert "gamblers: is missing" in mistakes(folder, "seed: 1")
    assert "not a text file" in mistakes(folder, b"PK\x03\x04\x00\x00\x81")
    assert "over the limit of 1 MB" in mistakes(folder, SMALL + "#" * 10**6)
    bomb = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))
    assert "aliases expanded" in mistakes(folder, bomb)
    assert "50 types" in mistakes(folder, SMALL + "".join(f"  t{n}: {{}}\n" for n in range(50)))
    assert "mixes" in mistakes(
        folder, edited("share: 90", "share: 0.9").replace("e: 10\n", "e: 10%\n")
    )


def test_set_reaches_into_shorthand_lists_and_times():
    settings = small({"rules": "rainbow", "staff.shifts": [{"to": "22:00"}]}).with_settings(
        {
            "rules.passes": 2,
            "staff.shifts.0.croupiers": 7,
            "arrivals.per_hour.10pm": 1,
            "gamblers.TOURIST.strategy.attention": "50%",
            "house.max_queue": None,
        }
    )
    tree = settings.to_dict()
    assert (tree["rules"]["draw"], tree["rules"]["passes"]) == (1, 2)
    assert tree["staff"]["shifts"][0]["croupiers"] == 7
    assert tree["arrivals"]["per_hour"] == {"20:00": 4, "22:00": 1}
    assert tree["gamblers"]["tourist"]["strategy"]["attention"] == 0.5
    assert tree["house"]["max_queue"] is None
    with pytest.warns(UserWarning, match="replaced all of staff.shifts"):
        assert "shifts" not in settings.with_settings({"staff.croupiers": 1}).to_dict()["staff"]


@pytest.mark.parametrize(
    ("changes", "rates"),
    [
        ({"house.closes": "21:30"}, {"20:00": 4}),
        ({"house.opens": "9pm"}, {"21:00": 4, "22:00": 9}),
        ({"house.opens": "22:00"}, {"22:00": 9}),
        ({"house.opens": "22:30", "house.closes": "23:00"}, {"22:30": 9}),
        ({"house.opens": "19:00", "house.closes": "21:00"}, {"20:00": 4}),
        ({"house.opens": "23:00", "house.closes": "02:00"}, {"23:00": 9}),
        ({"house.opens": "19:00", "house.closes": "02:00"}, {"20:00": 4, "22:00": 9}),
    ],
)
def test_new_hours_keep_the_rates_that_fall_within_them(changes, rates):
    scenario = small(changes)
    assert scenario.to_dict()["arrivals"]["per_hour"] == rates
    restored = scenario.with_settings({"house.opens": "20:00", "house.closes": "00:00"})
    assert restored.to_dict() == small().to_dict()


@pytest.mark.parametrize(
    "changes",
    [
        {"house.opens": "10:00", "house.closes": "14:00"},
        {"house.closes": "21:00", "arrivals.per_hour.23:00": 1},
    ],
)
def test_rates_that_new_hours_leave_no_sense_in_are_refused(changes):
    with pytest.raises(InputError, match="outside opening hours"):
        small(changes)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("payouts.percard=6", "--set payouts.percard: unknown key; did you mean 'per_card'?"),
        ("payout.per_card=6", "--set payout: unknown key; did you mean 'payouts'?"),
        ("gamblers.tourst.share=1", "did you mean 'tourist'?"),
        ("seed.x=1", "is a single value"),
        ("per_card", "write key=value"),
    ],
)
def test_a_bad_set_exits_with_2_before_any_work(cli, folder, setting, message):
    result = cli(f"run small.yaml --set {setting}")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert not (folder / "reports").exists()


@pytest.mark.parametrize("path", sorted((ROOT / "scenarios").glob("*.yaml")), ids=lambda p: p.stem)
def test_a_resolved_scenario_reads_back_the_same(folder, path):
    scenario = Scenario.load(path).with_settings({"name": "1e5: 賭場 #1"})
    assert load(folder, scenario_files(scenario._settings)["scenario.yaml"]) == scenario.to_dict()


def test_a_stored_format_1_scenario_still_opens():
    stored = Scenario.load(DATA / "format-1.yaml").to_dict()
    assert stored["payouts"]["deck_price"] == 50
    assert stored["staff"]["shifts"][1] == {"from": "22:00", "to": "02:00", "croupiers": 4}
    assert stored["gamblers"]["sharp"]["strategy"] == {"name": "expert", "effort": "low"}
