"""Gamblers who choose their games and their stakes."""

import itertools
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import casino_sim
from casino_sim import CasinoSimError, InputError, Scenario
from casino_sim.studies import tasks
from tests.calibration import betting
from tests.calibration.runs import margin
from tests.helpers import agrees, grouped, simple

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LADDER = ["main", "double", "fourfold"]
STAKES = {"games": {"double": {"stake": 2}, "fourfold": {"stake": 4}}}
TINY = {"nights": 1, "replications": 2, "arrivals.per_hour": 2, "pace.move_seconds": 0}
RECORDS = {"ledger": True, "visits": True, "jobs": 1}


def bettors(system, changes=None, **gambler):
    gambler = {"games": LADDER, "betting": system, "quit": {"max_decks": 12}} | gambler
    own = {f"gamblers.all.{key}": value for key, value in gambler.items()}
    return simple(TINY | STAKES | (changes or {}) | own)


def visits_of(scenario):
    decks = casino_sim.run(scenario, **RECORDS).tables["decks"]
    return list(grouped(decks, "replication", "night", "gambler").values())


def steps_of(scenario):
    """Each pair of games in a row, with the sign of the gain on the first."""
    return {
        (one["game"], (one["payout"] > one["price"]) - (one["payout"] < one["price"]), then["game"])
        for decks in visits_of(scenario)
        for one, then in itertools.pairwise(decks)
    }


@pytest.mark.parametrize(
    ("system", "rises"),
    [
        ("flat", {}),
        (
            "martingale",
            {("main", -1): "double", ("double", -1): "fourfold", ("fourfold", -1): "fourfold"},
        ),
        ("paroli", {("main", 1): "double", ("double", 1): "fourfold"}),
    ],
)
def test_each_system_goes_up_only_as_the_manual_says(system, rises):
    scenario = bettors(system, {"replications": 12})
    played = ["main", *rises.values()]
    assert {decks[0]["game"] for decks in visits_of(scenario)} == {"main"}
    assert steps_of(scenario) == {
        (game, sign, rises.get((game, sign), "main")) for game in played for sign in (-1, 0, 1)
    }


def test_a_stake_multiplies_the_price_and_every_payout():
    terms = {"payouts": {"deck_price": 50, "per_card": {1: 4, 9: 6}, "bonus": {7: 3}}}
    dealt = [
        [(deck["deal"], deck["price"] / stake, deck["payout"] / stake) for deck in decks]
        for game, stake in (("main", 1), ("fourfold", 4))
        for decks in visits_of(bettors("flat", terms, games=[game]))[:1]
    ]
    assert dealt[0] == dealt[1]
    assert len(dealt[0]) == 12


class Always:
    def __init__(self, game):
        self.game = game

    def choose_game(self, visit, games):
        return self.game


@pytest.mark.parametrize(
    ("games", "wanted", "purse", "taken"),
    [
        (LADDER, "fourfold", 200, "fourfold"),
        (LADDER, "fourfold", 199, "double"),
        (["double", "main", "fourfold"], "fourfold", 199, "main"),
        (["fourfold", "double", "main"], "fourfold", 199, "double"),
        (LADDER, "fourfold", 49, None),
    ],
)
def test_one_who_cannot_pay_takes_the_nearest_earlier_game_or_else_any(games, wanted, purse, taken):
    visits = visits_of(bettors(Always(wanted), games=games, bankroll=purse))
    assert {decks[0]["game"] for decks in visits} == ({taken} if taken else set())


def test_best_value_moves_to_a_jackpot_once_it_has_grown_and_back_when_it_is_won():
    growing = {"payouts": {"deck_price": 50, "per_card": 4.5, "jackpot": 500, "progressive": 0.1}}
    feeder = {"game": "growing", "strategy": "greedy", "bankroll": 10**6, "quit": {"max_decks": 3}}
    changes = {"games": {"growing": growing}, "gamblers.feeder": feeder, "arrivals.per_hour": 40}
    scenario = bettors("best-value", changes | {"replications": 1}, games=["main", "growing"])
    decks = casino_sim.run(scenario, **RECORDS).tables["decks"]
    chosen = sorted((x["start_minute"], x["game"]) for x in decks if x["type"] == "all")
    spells = [game for game, _ in itertools.groupby(game for _, game in chosen)]
    assert spells[:4] == ["main", "growing", "main", "growing"]
    wins = [x["end_minute"] for x in decks if x["game"] == "growing" and x["cards"] == 52]
    for (before, was), (after, now) in itertools.pairwise(chosen):
        assert (was, now) != ("growing", "main") or any(before <= x <= after for x in wins)


class Inspecting:
    def __init__(self):
        self.chosen = []

    def choose_game(self, visit, games):
        assert [(game.name, game.price) for game in games] == [("main", 50), ("double", 100)]
        assert games[0].jackpot >= 500
        assert (visit.games, visit.decks) == (tuple(self.chosen), len(self.chosen))
        assert visit.net == pytest.approx(sum(visit.gains))
        self.chosen.append(games[games[0].jackpot > 520].name)
        return self.chosen[-1]


def test_a_plugin_is_shown_the_games_as_they_stand_and_the_visit_so_far():
    scenario = bettors(Inspecting, {"payouts.progressive": 0.1}, games=LADDER[:2])
    assert {deck["game"] for decks in visits_of(scenario) for deck in decks} == {"main", "double"}


def test_a_plugin_that_names_another_game_is_told_which_there_are():
    with pytest.raises(CasinoSimError, match=r"(?s)'triple'.*main.*double.*fourfold"):
        visits_of(bettors(Always("triple")))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"gamblers.all.betting": "martingal"}, "did you mean 'martingale'"),
        ({"gamblers.all.games": ["main", "dubble"]}, "did you mean 'double'"),
        ({"gamblers.all.games": []}, "must be a list of games"),
        ({"gamblers.all": {"game": "double", "games": LADDER}}, "keep one"),
        ({"games.double.stake": 0}, "outside the limits"),
        ({"games.double.stake": 10**6}, "10,000,000"),
    ],
)
def test_mistakes_are_named(change, message):
    with pytest.raises(InputError, match=message):
        bettors("flat").with_settings(change).to_dict()


def test_demand_follows_the_most_appealing_of_a_types_games():
    def multiple(games):
        changes = {"games.rich": {"payouts": {"per_card": 7}}, "gamblers.other": {"game": "rich"}}
        found = casino_sim.run(bettors("flat", changes, games=games, elasticity=1), jobs=1)
        return found.summary["gamblers"]["all"]["demand_multiple"]

    assert multiple(["main", "rich"]) == multiple(["rich"]) != multiple(["main", "double"])
    assert multiple(["main", "double"]) == multiple(["main"])


def test_a_type_may_have_its_own_pace():
    slow = {"move_seconds": 7, "bankroll": 10**6, "quit": {"max_decks": 1}}
    pace = {"shuffle_seconds": 30, "move_seconds": 2}
    decks = casino_sim.run(simple({"pace": pace, "gamblers.slow": slow}), **RECORDS).tables["decks"]
    assert {
        (x["type"], round((60 * (x["end_minute"] - x["start_minute"]) - 30) / x["moves"], 3))
        for x in decks
    } == {("all", 2), ("slow", 7)}


def test_limits_may_vary_from_visit_to_visit():
    def visits(**limit):
        pace = {"pace": {"shuffle_seconds": 60, "move_seconds": 0}}
        found = casino_sim.run(simple(pace, quit=limit, returns={"after_loss": 0.9}), **RECORDS)
        return [visit for visit in found.tables["visits"] if visit["reason"] != "closing"]

    by_decks = visits(max_decks={"distribution": "empirical", "values": [1, 1, 4, 9]})
    counts = Counter(visit["decks"] for visit in by_decks)
    assert counts.keys() == {1, 4, 9}
    assert counts[1] / counts.total() == pytest.approx(0.5, abs=0.03)
    people = grouped(by_decks, "replication", "person").values()
    assert any(len({visit["decks"] for visit in own}) == 3 for own in people)
    by_minutes = visits(max_minutes={"distribution": "uniform", "low": 2, "high": 5})
    assert {visit["decks"] for visit in by_minutes} == {3, 4, 5}


@pytest.mark.slow
@pytest.mark.parametrize("purse", [10**7, 400])
@pytest.mark.parametrize("system", ["flat", "martingale", "paroli"])
def test_no_system_changes_the_edge_and_leaving_ahead_agrees_with_a_recursion(system, purse):
    scenario = betting.ladder(system, 1, 40, purse).with_settings({"nights": 100})
    found = casino_sim.run(scenario).summary
    ahead, staked = betting.exact_visit(system, purse)
    assert agrees(found["house_edge"], margin() / betting.PRICE, 0.003, widest=0.04)
    assert agrees(found["gamblers"]["all"]["share_left_ahead"], ahead, 0.002, widest=0.007)
    assert agrees(found["accounts"]["takings"], 8 * staked)


class Whimsical:
    """It keeps a note of its own, which must last across a day's end."""

    def __init__(self):
        self.asked = 0

    def choose_game(self, visit, games):
        self.asked += 1
        assert self.asked == visit.decks + 1
        return visit.rng.choice(games).name


GAMES = {
    "double": {"stake": 2},
    "odd": {"stake": 0.37, "rules": "vegas"},
    "rich": {"payouts": {"deck_price": 70, "per_card": 6, "jackpot": 400, "progressive": 0.033}},
}
TYPES = st.fixed_dictionaries(
    {
        "games": st.lists(st.sampled_from(["main", *GAMES]), min_size=1, max_size=4),
        "betting": st.sampled_from(
            ["flat", "martingale", "paroli", "best-value", f"{__name__}:Whimsical"]
        ),
        "strategy": st.just("greedy"),
        "bankroll": st.sampled_from([60, {"distribution": "uniform", "low": 0, "high": 900}]),
        "patience_minutes": st.sampled_from([None, 30]),
        "move_seconds": st.sampled_from([None, {"distribution": "exponential", "mean": 20}]),
        "priority": st.integers(0, 1),
        "elasticity": st.sampled_from([0, 1]),
        "quit": st.sampled_from([{}, {"max_decks": {"distribution": "exponential", "mean": 6}}]),
        "returns": st.sampled_from([{}, {"after_gain": 0.9, "after_loss": 0.5, "purse": "kept"}]),
    }
)
EVERYTHING = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 1000),
        "nights": st.just(4),
        "replications": st.just(2),
        "payouts": st.sampled_from([{"per_card": 5}, {"progressive": 0.07}]),
        "games": st.just(GAMES),
        "house": st.fixed_dictionaries(
            {
                "opens": st.just("20:00"),
                "closes": st.sampled_from(["20:00", "04:00"]),
                "bars": st.sampled_from([{}, {"net_win": 300}]),
                "overhead_per_night": st.just(12.34),
            }
        ),
        "staff": st.just({"croupiers": 2, "breaks": {"minutes": 10}}),
        "arrivals": st.just({"per_hour": 1.5}),
        "calendar": st.sampled_from([{}, {3: "closed"}, {2: {"arrivals": {"scale": 2}}}]),
        "gamblers": st.dictionaries(st.sampled_from("abc"), TYPES, min_size=1),
    }
)
NO_SHRINKING = [Phase.generate]  # That would take many minutes.


def cents(dollars):
    return round(100 * dollars)


def total(rows, column):
    return sum(Decimal(str(row[column])) for row in rows)


def assert_the_books_agree(result):
    found, decks, nights = result.summary, result.tables["decks"], result.tables["nights"]
    assert total(nights, "takings") == total(decks, "price")
    assert total(nights, "payouts") == total(decks, "payout")
    kept = total(decks, "price") - total(decks, "payout") - total(nights, "jackpot_growth")
    assert total(nights, "profit") == kept - total(nights, "wages") - total(nights, "overhead")
    for parts in (found["gamblers"], found["games"]):
        wins = [part["house_win_per_night"]["mean"] or 0 for part in parts.values()]
        assert cents(sum(wins) * len(nights)) == cents(kept)
    sold = Counter((deck["type"], deck["game"]) for deck in decks)
    assert sold == Counter(
        {
            (name, game): count
            for name, own in found["gamblers"].items()
            for game, count in own["decks_by_game"].items()
        }
    )
    assert {name: own["decks_sold"] for name, own in found["games"].items()} == {
        name: sum(deck["game"] == name for deck in decks) for name in found["games"]
    }


def assert_nobody_overspends(result):
    by_person = grouped(result.tables["decks"], "replication", "person")
    for person, visits in grouped(result.tables["visits"], "replication", "person").items():
        decks = iter(by_person[person])
        for visit in sorted(visits, key=lambda visit: visit["visit"]):
            purse = cents(visit["bankroll_in"])
            for deck in itertools.islice(decks, visit["decks"]):
                assert cents(deck["price"]) <= purse
                purse += cents(deck["payout"]) - cents(deck["price"])
            assert purse == cents(visit["bankroll_out"])
        assert not list(decks)


@settings(max_examples=15, phases=NO_SHRINKING)
@given(EVERYTHING)
def test_with_everything_together_the_books_agree_however_the_work_is_divided(written):
    scenario = Scenario(written)
    whole = casino_sim.run(scenario, **RECORDS)
    assert_the_books_agree(whole)
    assert_nobody_overspends(whole)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasks, "TASK_SECONDS", 0)  # Each night is then a task of its own.
        cut = casino_sim.run(Scenario(scenario.to_dict()), **RECORDS)
    assert cut.summary == whole.summary
    assert all(cut.tables[name] == whole.tables[name] for name in whole.tables)


@pytest.mark.slow
@settings(max_examples=12, phases=NO_SHRINKING)
@given(EVERYTHING)
def test_with_everything_together_results_do_not_depend_on_the_jobs(written):
    scenario = Scenario(written | {"nights": 12, "replications": 8})
    alone, shared = (casino_sim.run(scenario, **RECORDS | {"jobs": jobs}) for jobs in (1, 2))
    assert_the_books_agree(shared)
    assert_nobody_overspends(shared)
    assert shared.summary == alone.summary
    assert all(shared.tables[name] == alone.tables[name] for name in alone.tables)
