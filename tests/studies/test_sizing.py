import pytest

import casino_sim
from casino_sim import CasinoSimError, InputError
from casino_sim.basics import limits
from casino_sim.basics.errors import InputWarning
from casino_sim.parlour.season import Season
from tests.helpers import linear, simple, small

# 40,000 arrivals of 40 decks each: within the limits, until the crowd grows.
BUSY = {
    "nights": 3,
    "replications": 1,
    "arrivals.per_hour": 5000,
    "staff.croupiers": 10_000,
    "pace": {"shuffle_seconds": 1, "move_seconds": 0},
    "gamblers.all.quit.max_decks": 40,
}
LONG = {"nights": 1000, "replications": 400}  # Of one deck a visit.


class StartedError(Exception):
    pass


@pytest.fixture
def no_nights(monkeypatch):
    """A study that is not refused at once gets as far as its first night."""

    def start(*_):
        raise StartedError

    monkeypatch.setattr(Season, "play_night", start)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (linear(4), "these terms draw, .* 3,2..,... decks a night, .* 2,000,000"),
        (linear(9) | {"arrivals.per_hour": 6000}, "216,000 arrivals a night, over the limit"),
        (
            linear(4) | LONG | {"gamblers.all.quit.max_decks": 1, "arrivals.per_hour": 200},
            "1,280,000,000 decks or arrivals in all, over the limit of",
        ),
    ],
)
def test_a_crowd_that_the_terms_draw_past_a_limit_is_refused_at_once(no_nights, changes, message):
    with pytest.raises(InputError, match=message):
        casino_sim.run(simple(BUSY | changes, elasticity=1), jobs=1)


@pytest.mark.parametrize(
    "changes",
    [
        linear(2.2) | {"demand.max_multiple": 100},
        linear(4) | {"staff.croupiers": 50},
        {"payouts.progressive": 0.001},
        {"gamblers.all.returns": {"after_gain": 1, "after_loss": 1, "nights_later": 7}},
    ],
)
def test_a_crowd_that_only_might_have_grown_so_far_is_run(no_nights, changes):
    with pytest.raises(StartedError):
        casino_sim.run(simple(BUSY | changes, elasticity=1), jobs=1)


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("ARRIVALS_A_NIGHT", 100, "night 3 .* limit of 100 arrivals a night"),
        ("DECKS_A_NIGHT", 200, "night 3 .* limit of 200 decks a night"),
        ("TOTAL_DECKS", 500, "night 4 .* limit of 500 decks in all"),
    ],
)
def test_growth_by_returns_is_stopped_at_the_limit_with_its_cause(
    monkeypatch, limit, value, message
):
    always = {"after_gain": 1, "after_loss": 1}
    scenario = simple({"replications": 1}, returns=always, quit={"max_decks": 2})
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(CasinoSimError, match=f"{message}.*the chances of returning"):
        casino_sim.run(scenario, jobs=1)


class NeverQuits:
    def keep_playing(self, visit):
        return True


def test_a_night_that_could_not_be_foreseen_is_stopped_at_the_limit(monkeypatch):
    scenario = simple(returns={"after_loss": 1}, quit=NeverQuits)
    monkeypatch.setattr(limits, "DECKS_A_NIGHT", 500)
    with pytest.raises(CasinoSimError, match="night 1 the crowd has grown past the limit of 500"):
        casino_sim.run(scenario, jobs=1)


@pytest.mark.parametrize(
    ("changes", "vary", "budget"),
    [
        ({}, {"nights": [2, 10_000]}, 100_000),
        ({}, {"nights": [2, 10_000, 3]}, 1000),
        # Neither adds much work without the other.
        (
            {"nights": 30, "arrivals.per_hour": 20, "gamblers.all.quit.max_decks": 6},
            {"staff.croupiers": [1, 9000], "arrivals.scale": [5, 1]},
            20_000,
        ),
        (
            linear(2) | {"nights": 30, "arrivals.per_hour": 100, "staff.croupiers": 9000},
            {"gamblers.all.elasticity": [0, 1], "payouts.per_card": [2, 9]},
            20_000,
        ),
    ],
)
def test_optimise_is_sized_by_its_largest_point(no_nights, changes, vary, budget):
    scenario = simple({"staff.croupiers": 1} | changes)
    with pytest.raises(InputError, match="over the limit of"):
        casino_sim.optimise(scenario, vary, budget=budget, jobs=1)
    for key in vary:
        fewer = vary | {key: [min(vary[key])]}
        with pytest.raises(StartedError):
            casino_sim.optimise(scenario, fewer, budget=budget, jobs=1)


def test_global_sensitivity_is_sized_over_its_ranges(no_nights):
    def study(nights):
        casino_sim.sensitivity(small(), {"nights": nights}, global_=True, samples=1024, jobs=1)

    with pytest.raises(InputError, match="over the limit of 3,000,000 nights"):
        study([2, 2000])
    with pytest.raises(StartedError):  # Though not if every point were as long as the longest.
        study([2, 800])


def test_global_sensitivity_refuses_a_corner_whose_nights_are_too_large(no_nights):
    scenario = simple(BUSY | {"staff.croupiers": 50, "pace.shuffle_seconds": 200})
    vary = {
        "staff.croupiers": [50, 10_000],
        "arrivals.scale": [1, 1.3],
        "pace.shuffle_seconds": [100, 200],
    }
    with pytest.raises(InputError, match="decks a night, over the limit"):
        casino_sim.sensitivity(scenario, vary, global_=True, samples=4, jobs=1)


def test_price_is_refused_if_two_runs_do_not_fit(no_nights):
    with pytest.raises(InputError, match=r"two runs .* 4,000,000 nights"):
        casino_sim.price(simple({"nights": 1000, "replications": 2000}), edge="10%", jobs=1)


class Reader:
    reads_paytable = True

    def choose(self, view, moves):
        raise StartedError


def test_price_counts_every_round_of_a_player_who_reads_the_paytable():
    with pytest.raises(InputError, match="1,100,000,000 games, over the limit"):
        casino_sim.price(small(), edge="10%", strategy=Reader, deals=10**8, jobs=1)


def test_price_stops_searching_at_the_limit(monkeypatch):
    scenario = small({"gamblers.tourist.elasticity": 3, "nights": 5})
    assert len(casino_sim.price(scenario, edge="-20%", jobs=1).summary["trials"]) > 2
    monkeypatch.setattr(limits, "TOTAL_NIGHTS", 40)
    with pytest.warns(InputWarning, match="room for only 2"):
        assert len(casino_sim.price(scenario, edge="-20%", jobs=1).summary["trials"]) == 2


def test_a_precision_stops_where_the_grown_crowd_meets_the_limit(monkeypatch):
    scenario = simple(linear(4) | {"nights": 1, "replications": 1}, elasticity=1)
    monkeypatch.setattr(limits, "TOTAL_DECKS", 2000)  # 25 seasons of 80 arrivals.
    summary = casino_sim.run(scenario, precision=0.01, jobs=1).summary
    assert summary["replications"] == summary["precision"]["max_replications"] == 25
