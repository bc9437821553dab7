"""A change does what it says, and says what else it does."""

import warnings

import pytest
import yaml

import casino_sim
from casino_sim import InputError, Scenario
from casino_sim.basics import values
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.schema.keys import walk
from casino_sim.solitaire.rules import PRESETS
from casino_sim.web.controls import Controls
from tests.helpers import DATA, ROOT, small

SHIPPED = sorted((ROOT / "scenarios").glob("*.yaml"))
WEEK = ROOT / "scenarios/week.yaml"
BANDS = ROOT / "scenarios/bands.yaml"
REGULARS = ROOT / "scenarios/regulars.yaml"
SAVED_BY_1_2 = DATA / "reports/1.2.0/scenario.yaml"


def changed(path, *changes):
    return Source.read(path).with_changes(changes, "changes")


def saved(source, folder):
    path = folder / "saved.yaml"
    path.write_bytes(scenario_files(source.validate())["scenario.yaml"])
    return path


def leaves(settings):
    """Every single value in force. The 52 of a table is the jackpot, under whichever name."""
    tree = settings.model_dump()
    tree["payouts"]["jackpot"] = values.dollars(settings.payouts.jackpot)
    tree["payouts"].get("table", {}).pop("52", None)
    return {".".join(path): x for path, x in walk(tree) if not isinstance(x, dict | list)}


OTHER_WORDS = {
    "name": ["tips", "greedy"],
    "preset": ["rainbow", "selective"],
    "passes": [4],
    "build": ["suit", "any"],
    "moves": ["any-run", "whole-pile"],
    "spaces": ["free"],
    "base": ["deuces"],
    "effort": ["medium", "low"],
    "purse": ["kept", "fresh"],
    "first_night": ["tuesday"],
    "opens": ["17:30"],
    "closes": ["05:00"],
    "from": ["20:10", "22:10"],
    "to": ["23:50", "03:50"],
}


def other_values(key, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return ["open"] if value == "closed" else OTHER_WORDS.get(key.rpartition(".")[2], [])
    return [3] if value is None else [value + 1, value - 1, value / 2]


def goes_with(key, other):
    """Whether the manual says that the other key follows this one."""
    section, _, last = key.rpartition(".")
    if key == "arrivals.scale":
        return other.startswith("calendar.") and other.endswith(key)
    if key in ("house.opens", "house.closes"):
        return "arrivals.per_hour." in other
    is_of_rules = section.endswith("rules")
    names_a_whole = last == "name" or (is_of_rules and last == "preset")
    follows = names_a_whole or (is_of_rules and other == f"{section}.preset")
    return follows and other.startswith(f"{section}.")


@pytest.mark.parametrize("is_saved", [False, True], ids=["shipped", "saved"])
@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_setting_any_key_changes_it_and_no_other_unannounced(path, is_saved, tmp_path):
    source = Source.read(saved(Source.read(path), tmp_path) if is_saved else path)
    before = leaves(source.validate())
    refused = []
    for key, value in before.items():
        for new in other_values(key, value):
            after = source.with_changes([(key, new)], "changes")
            try:
                now = leaves(after.validate())
            except InputError:
                continue
            if new == value:
                continue
            moved = {each for each in before | now if before.get(each) != now.get(each)}
            assert now.get(key, new) == new or after.change_warnings, key
            assert moved, key
            others = {each for each in moved - {key} if not goes_with(key, each)}
            assert not others or after.change_warnings, (key, others)
            break
        else:
            refused.append(key)
    assert len(refused) < len(before) / 6, refused


@pytest.mark.parametrize("section", ["rules", "demand.usual_rules"])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_arrives_on_a_scenario_that_an_earlier_release_saved(section, preset):
    source = changed(SAVED_BY_1_2, (f"{section}.preset", preset))
    settings = source.validate()
    in_force = settings.rules if section == "rules" else settings.demand.usual_rules
    assert in_force == PRESETS[preset]
    assert source.warnings == []


def test_a_preset_arrives_on_a_scenario_made_from_a_dictionary():
    again = Scenario(small().to_dict()).with_settings({"rules.preset": "one-pass"})
    assert again.rules == PRESETS["one-pass"]


def test_a_preset_keeps_the_users_own_settings_and_says_so(tmp_path):
    for source in (
        changed(saved(changed(WEEK, ("rules.piles", 5)), tmp_path), ("rules.preset", "rainbow")),
        changed(SAVED_BY_1_2, ("rules.piles", 5), ("rules.preset", "rainbow")),
    ):
        assert str(source.validate().rules) == "rainbow, piles 5"
        assert source.warnings == [
            "Setting rules.preset kept piles: 5. For the preset alone, set rules=rainbow."
        ]


def test_a_preset_edited_in_a_saved_file_is_said_to_be_overruled(tmp_path):
    path = tmp_path / "s.yaml"
    path.write_text(SAVED_BY_1_2.read_text().replace("preset: classic", "preset: one-pass", 1))
    [warning] = Source.read(path).warnings
    assert "make the rules classic" in warning


def test_a_new_strategy_does_not_inherit_a_saved_ones_defaults():
    key = "gamblers.regular.strategy.name"
    source = changed(SAVED_BY_1_2, (key, "casual"))
    assert source.validate().gamblers["regular"].strategy.short_name == "casual"
    path = ROOT / "reports/example/scenario.yaml"
    settings = changed(path, ("gamblers.tourist.strategy.name", "greedy")).validate()
    assert settings.gamblers["tourist"].strategy.short_name == "greedy"


@pytest.mark.parametrize(
    "change",
    [("per_card", 1), ("table", {4: 1}), ("table", None), ("bonus.13", 5), ("per_card.11", 2)],
)
def test_a_tables_jackpot_stays_when_the_table_goes(change):
    key, value = change
    assert changed(BANDS, (f"payouts.{key}", value)).validate().payouts.jackpot == 100_00


def test_a_table_with_a_52_brings_its_own_jackpot():
    assert changed(BANDS, ("payouts.table", {4: 1, 52: 7})).validate().payouts.jackpot == 7_00


def scales(source):
    return [night.scale for night in source.validate().schedule[3:6]]


def test_the_calendars_scales_follow_the_usual_one(tmp_path):
    assert scales(changed(WEEK, ("arrivals.scale", 3))) == [3, 4.5, 3]
    assert scales(changed(WEEK, ("arrivals.scale", 0))) == [0, 0, 0]
    assert scales(changed(WEEK, ("arrivals.scale", 0), ("arrivals.scale", 0.1))) == [0.1, 0.15, 0.1]
    assert scales(changed(WEEK, ("arrivals", {"scale": 2}))) == [2, 3, 2]
    doubled = saved(changed(WEEK, ("arrivals.scale", 2)), tmp_path)
    assert scales(Source.read(doubled)) == [2, 3, 2]
    assert scales(changed(doubled, ("arrivals.scale", 1))) == [1, 1.5, 1]
    assert scales(Controls(Source.read(WEEK), []).applied({"arrivals.scale": "0"})) == [0, 0, 0]
    with pytest.raises(InputError, match=r"takes calendar\.friday\.arrivals\.scale to 120"):
        changed(WEEK, ("arrivals.scale", 80)).validate()


def test_a_file_with_two_scales_means_what_it_did(tmp_path):
    tree = yaml.safe_load(WEEK.read_text())
    for usual in (3, 0):
        tree["arrivals"]["scale"] = usual
        (tmp_path / "s.yaml").write_text(yaml.safe_dump(tree))
        assert scales(Source.read(tmp_path / "s.yaml")) == [usual, 1.5, usual]
    [warning] = changed(tmp_path / "s.yaml", ("arrivals.scale", 1)).warnings
    assert "left calendar.friday.arrivals.scale alone" in warning


@pytest.mark.parametrize(
    ("path", "key", "value", "said"),
    [
        (REGULARS, "staff.croupiers", 9, "is for Monday to Thursday only, since the calendar"),
        (REGULARS, "staff.shifts", [{"croupiers": 2}], "its own for Friday and Saturday."),
        (WEEK, "arrivals.per_hour", 9, "is for Monday to Friday only"),
        (WEEK, "arrivals.per_hour.18:00", 9, "its own for Saturday."),
        (WEEK, "calendar.sunday.staff.croupiers", 2, "opened the house on that night"),
        (WEEK, "calendar.5.staff.croupiers", 2, "in place of Friday's"),
        (WEEK, "calendar.friday.arrivals.per_hour.20:00", 2, "the night's only rate"),
        (WEEK, "calendar.99.staff.croupiers", 2, "No night of the season follows calendar.99"),
        (BANDS, "payouts.per_card", 1, "replaced all of payouts.table"),
        (ROOT / "scenarios/shifts.yaml", "staff.croupiers", 3, "replaced all of staff.shifts"),
    ],
)
def test_a_change_that_does_more_or_less_than_it_seems_to_says_so(path, key, value, said):
    [warning] = changed(path, (key, value)).warnings
    assert said in warning


@pytest.mark.parametrize("key", ["staff.croupiers", "staff.wage_per_hour", "arrivals.scale"])
def test_a_change_that_reaches_every_night_needs_no_word(key):
    assert changed(WEEK, (key, 2)).warnings == []


def test_studies_and_the_app_name_the_nights_that_their_answer_is_about():
    with warnings.catch_warnings(action="error"):
        scenario = small({"nights": 3, "calendar": {"wednesday": {"staff": {"croupiers": 5}}}})
        vary = {"staff.croupiers": [1, 3]}
        sweep = casino_sim.sweep(scenario, vary, jobs=1)
    only = "croupiers is for Monday and Tuesday only"
    assert only in sweep.summary["notes"][0]
    assert only in " ".join(str(casino_sim.optimise(scenario, vary, budget=16, jobs=1)).split())
    assert "on Monday and Tuesday" in str(casino_sim.sensitivity(scenario, vary, jobs=1))
    groups = Controls(Source.read(REGULARS), []).described()
    labels = {each["key"]: each["label"] for group in groups for each in group["controls"]}
    assert labels["staff.croupiers"] == "Croupiers on Monday to Thursday"
    assert labels["staff.wage_per_hour"] == "Hourly wage"


@pytest.mark.parametrize("limit", [0.001, 0.01, 0.1, 0.3, 0.99, 0.999])
def test_a_stated_limit_is_itself_accepted(limit):
    for written in (limit, str(limit), f"{100 * limit:g}%"):
        assert values.fraction(written, limit, limit) == limit


@pytest.mark.parametrize(
    "line",
    [
        "par small.yaml --rules one-pass --confidence 99% --deals 2",
        "roster small.yaml --seated 99.9% --within 10",
        "roster small.yaml --seated 1% --within 1440 --shift-hours 0.25,4",
    ],
)
def test_a_command_takes_the_limits_that_it_names(cli, line, monkeypatch):
    monkeypatch.setattr("casino_sim.cli.delivery.deliver", lambda *_, **__: None)
    assert cli(f"{line} --jobs 1").status == 0
