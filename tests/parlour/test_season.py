"""Coming back, learning, barring and the week."""

import itertools
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim import CasinoSimError, InputError
from tests.helpers import ROOT, agrees, contents, estimate_of, grouped, simple, small

GREEDY_WINS = 0.0404


def run(scenario):
    return casino_sim.run(scenario, ledger=True, visits=True, jobs=1)


def chance(p):
    return dict.fromkeys(("after_gain", "after_loss", "after_walk_out"), p)


def by_person(rows):
    return grouped(rows, "replication", "person").values()


def cents(dollars):
    return int(Decimal(str(dollars)) * 100)


@pytest.mark.slow
def test_the_nth_night_expects_a_geometric_sum_of_newcomers():
    nights = run(simple({"replications": 60}, returns=chance(0.6))).tables["nights"]
    for (night,), rows in grouped(nights, "night").items():
        assert agrees(estimate_of([row["arrivals"] for row in rows]), 40 * (1 - 0.6**night) / 0.4)


@pytest.mark.parametrize("outcome", ["after_gain", "after_loss", "after_walk_out"])
def test_who_returns_depends_on_how_the_visit_went(outcome):
    returns = {outcome: 1, "nights_later": 2, "purse": "kept"}
    result = run(
        simple({"staff.croupiers": 1, "house.max_queue": 0, "replications": 3}, returns=returns)
    )
    assert max(row["visit"] for row in result.tables["visits"]) > 1
    for visits in by_person(result.tables["visits"]):
        assert [row["visit"] for row in visits] == list(range(1, len(visits) + 1))
        for row, later in itertools.zip_longest(visits, visits[1:]):
            played = "after_gain" if row["bankroll_out"] > row["bankroll_in"] else "after_loss"
            is_due = outcome == (played if row["decks"] else "after_walk_out") and row["night"] <= 3
            assert bool(later) == is_due
            if later:
                assert (later["night"], later["bankroll_in"]) == (
                    row["night"] + 2,
                    row["bankroll_out"],
                )
    kind = result.summary["gamblers"]["all"]
    assert (kind["people"], kind["visits"]) == (
        len(by_person(result.tables["visits"])),
        len(result.tables["visits"]),
    )


def test_those_due_on_a_closed_night_come_the_next_at_its_own_hours_with_a_fresh_purse():
    calendar = {2: "closed", 3: {"arrivals": {"per_hour": {"21:00": 1, "22:00": 3, "23:00": 0}}}}
    purse = {"distribution": "uniform", "low": 100, "high": 900}
    scenario = simple({"nights": 3, "calendar": calendar}, returns=chance(1), bankroll=purse)
    pairs = [
        visits for visits in by_person(run(scenario).tables["visits"]) if visits[0]["night"] == 1
    ]
    assert {back["night"] for _, back in pairs} == {3}
    assert all(60 <= back["arrival_minute"] < 180 for _, back in pairs)
    assert agrees(estimate_of([back["arrival_minute"] >= 120 for _, back in pairs]), 0.75)
    assert (
        sum(
            back["bankroll_in"] in (first["bankroll_in"], first["bankroll_out"])
            for first, back in pairs
        )
        < 3
    )


def test_a_persons_nth_deck_of_their_mth_visit_is_the_same_under_any_terms():
    def deals(changes):
        tables = run(small({"nights": 4, "gamblers.tourist.returns": chance(0.7)} | changes)).tables
        visit = {
            (row["replication"], row["night"], row["person"]): row["visit"]
            for row in tables["visits"]
        }
        return {
            (key[0], key[2], visit[key], index): deck["deal"]
            for key, decks in grouped(tables["decks"], "replication", "night", "person").items()
            for index, deck in enumerate(decks)
        }

    first = deals({})
    second = deals({"payouts.per_card": 8, "staff.croupiers": 5})
    shared = first.keys() & second.keys()
    assert sum(visit > 1 for _, _, visit, _ in shared) > 50
    assert all(first[key] == second[key] for key in shared)
    assert len(set(second.values())) == len(second)


def test_a_new_strategy_starts_with_the_deck_after_the_number_given():
    learns = [{"after_decks": 5, "strategy": "tips"}, {"after_decks": 3, "strategy": "casual"}]
    scenario = simple({"replications": 1}, returns=chance(1), learns=learns, quit={"max_decks": 2})
    longest = max(by_person(run(scenario).tables["decks"]), key=len)
    assert [deck["strategy"] for deck in longest] == ["greedy"] * 3 + ["casual"] * 2 + ["tips"] * 5
    for deck in longest:
        assert (
            casino_sim.replay(deck["strategy"], deal=deck["deal"]).summary["games"][0]["cards"]
            == deck["cards"]
        )


def test_barring_at_the_first_jackpot_cuts_the_decks_as_the_closed_form_says():
    quick = {
        "house.bars.jackpots": 1,
        "pace": {"shuffle_seconds": 0, "move_seconds": 0},
        "nights": 2,
    }
    result = run(simple(quick, quit={"max_decks": 20}))
    visits = result.tables["visits"]
    assert agrees(
        estimate_of([row["decks"] for row in visits]), (1 - (1 - GREEDY_WINS) ** 20) / GREEDY_WINS
    )
    kind = result.summary["gamblers"]["all"]
    assert kind["barred"] == kind["jackpots"] == sum(row["reason"] == "barred" for row in visits)


def test_a_person_is_barred_on_reaching_the_seasons_limit_and_never_returns():
    result = run(
        simple(
            {"house.bars": {"net_win": 400}, "replications": 4},
            returns=chance(1),
            quit={"max_decks": 3},
        )
    )
    barred = {
        (row["replication"], row["person"])
        for row in result.tables["visits"]
        if row["reason"] == "barred"
    }
    assert len(barred) > 50
    for person, decks in grouped(result.tables["decks"], "replication", "person").items():
        *before, last = itertools.accumulate(deck["payout"] - 50 for deck in decks)
        assert max(before, default=0) < 400
        assert (last >= 400) == (person in barred)


def test_a_doorman_plugin_sees_the_record_and_not_the_type():
    class SameAsLimits:
        def should_bar(self, guest):
            assert not {"type", "strategy", "profile"} & set(dir(guest))
            assert guest.visits <= guest.night
            assert guest.last_cards <= guest.cards <= 52 * guest.decks
            return guest.net_win >= 300 or guest.jackpots >= 2

    scenario = simple({"replications": 2}, returns=chance(0.8), quit={"max_decks": 3})
    limits = {"net_win": 300, "jackpots": 2}
    by_plugin, by_limits = (
        run(scenario.with_settings({"house.bars": bars})) for bars in (SameAsLimits, limits)
    )
    assert by_plugin.tables == by_limits.tables


def test_a_doorman_that_fails_is_named():
    class Silent:
        def should_bar(self, guest):
            pass

    with pytest.raises(CasinoSimError, match=r"doorman .*Silent failed.*should_bar returned None"):
        run(simple({"house.bars": Silent}))


def test_the_calendar_changes_arrivals_and_staff_and_a_number_wins():
    week = {
        "Sat": {"arrivals": {"scale": 3}, "staff": {"croupiers": 7, "wage_per_hour": 2}},
        "sunday": "closed",
        10: "open",
    }
    changes = {
        "nights": 10,
        "first_night": "Friday",
        "calendar": week,
        "house.overhead_per_night": 9,
    }
    staff = {
        "staff": {"shifts": [{"croupiers": 2}]},
        "pace": {"shuffle_seconds": 0, "move_seconds": 0},
    }
    nights = grouped(run(simple(changes | staff)).tables["nights"], "night")
    assert [rows[0]["wages"] for rows in nights.values()] == [
        20,
        112,
        0,
        20,
        20,
        20,
        20,
        20,
        112,
        20,
    ]
    assert agrees(estimate_of([row["arrivals"] for row in nights[2,]]), 120)
    assert {(row["arrivals"], row["profit"]) for row in nights[3,]} == {(0, -9)}


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("calendar", {"saterday": "closed"}, "did you mean 'saturday'"),
        ("calendar", {"sunday": "shut"}, "write closed, open, or changes"),
        ("calendar", {"sun": "closed", "sunday": "open"}, "is the same night"),
        (
            "calendar.monday.staff.shifts",
            [{"from": "10:00"}],
            "monday.staff.shifts.0: lies outside",
        ),
        ("calendar.monday.payouts", {}, "unknown key"),
        ("payouts.per_card", {0: 4}, "write 1 to 52"),
        ("payouts.bonus", 5, "as in {13: 25"),
        ("payouts.progressive", 2, "write 0 to 1"),
        ("gamblers.all.learns", [{"after_decks": 3}], "learns.0.strategy: is missing; write both"),
        ("gamblers.all.returns.purse", "keep", "did you mean 'kept'"),
        ("house.bars", {"netwin": 5}, "did you mean 'net_win'"),
    ],
)
def test_a_bad_value_gets_its_cure(key, value, message):
    with pytest.raises(InputError) as error:
        simple({key: value})
    assert message in str(error.value)


def hundredths(most):
    return st.integers(0, 100 * most).map(lambda number: number / 100)


NEW_KEYS = {
    "payouts.per_card": st.sampled_from([{1: 4, 11: 8}, {5: 9.99}]),
    "payouts.bonus": st.just({7: 2.5, 52: 11}),
    "payouts.progressive": st.sampled_from(["2%", "3.33%"]),
    "payouts.jackpot_adds_to_cards": st.booleans(),
    "arrivals.scale": hundredths(3),
    "calendar": st.just({"tuesday": "closed", 3: {"staff": {"croupiers": 5}}}),
    "house.bars": st.sampled_from([{"net_win": 40}, {"jackpots": 1}]),
    "gamblers.regular.elasticity": hundredths(3),
    "gamblers.regular.returns": st.just(chance(0.8) | {"purse": "kept"}),
    "gamblers.tourist.returns": hundredths(1).map(chance),
    "gamblers.tourist.learns": st.just([{"after_decks": 2, "strategy": "tips"}]),
}


@settings(max_examples=40)
@given(st.fixed_dictionaries({}, optional=NEW_KEYS))
def test_the_books_balance_to_the_cent_under_any_mix_of_keys(changes):
    scenario = small({"nights": 4, "replications": 1, "gamblers.regular.share": 60} | changes)
    result = run(scenario)
    decks, visits = (grouped(result.tables[name], "night") for name in ("decks", "visits"))
    balance = 1270_00
    jackpot = 500_00
    for row in result.tables["nights"]:
        night = {key: cents(value) for key, value in row.items()}
        kept = night["takings"] - night["payouts"]
        assert night["payouts"] == sum(cents(deck["payout"]) for deck in decks[row["night"],])
        assert kept == sum(
            cents(each["bankroll_in"]) - cents(each["bankroll_out"])
            for each in visits[row["night"],]
        )
        assert (
            night["profit"] == kept - night["wages"] - night["overhead"] - night["jackpot_growth"]
        )
        balance = balance + night["profit"]
        jackpot = jackpot + night["jackpot_growth"]
        assert (night["balance"], night["jackpot"]) == (balance, jackpot)


@pytest.mark.slow
def test_everything_at_once_is_the_same_for_any_jobs_and_repeats_from_its_report(
    cli, folder, monkeypatch
):
    cli("init")
    options = (
        "--replications 3 --set nights=9 --set payouts.progressive=2% --set gamblers.sharp.share=0"
    )
    records = "--ledger --visits --events"
    doorman = "--set house.bars=mine.py:MyDoorman"
    cli(f"run scenarios/regulars.yaml {options} {doorman} {records} --jobs 2 --out two")
    monkeypatch.setattr("casino_sim.studies.tasks.TASK_SECONDS", 0)  # Cut after every night.
    assert cli(f"run two/scenario.yaml {records} --jobs 1 --out one").status == 0
    ours = contents(folder / "one")
    theirs = contents(folder / "two")
    assert ours == theirs
    assert ours["mine.py"] == (ROOT / "casino_sim/examples/mine.py").read_bytes()


def test_with_returns_only_seasons_count_as_independent():
    alone, linked = (
        run(simple({"payouts.per_card": 0, "payouts.jackpot": 0}, returns=chance(p)))
        for p in (0, 0.5)
    )
    highs = [result.summary["losing_night_probability"]["high"] for result in (alone, linked)]
    assert highs == pytest.approx([1 - 0.025 ** (1 / 100), 1 - 0.025 ** (1 / 20)])


@pytest.mark.slow
def test_intervals_cover_with_returns_on():
    # Nobody's return depends on their cards, so the truth has a closed form.
    visits = 8 * sum((1 - 0.7**night) / 0.3 for night in range(1, 6)) / 5
    truth = visits * (50 - 2 * 11.364)
    scenario = simple({"arrivals.per_hour": 1, "replications": 10}, returns=chance(0.7))
    terms = {"payouts": {"per_card": 2, "jackpot": 0, "jackpot_adds_to_cards": True}}
    runs = (
        casino_sim.run(scenario.with_settings(terms | {"seed": seed}), jobs=1)
        for seed in range(120)
    )
    profits = [result.summary["profit_per_night"] for result in runs]
    assert 108 <= sum(profit["low"] <= truth <= profit["high"] for profit in profits) < 120
