import itertools

import numpy as np
import pytest

import casino_sim
from casino_sim.stats.cash import Cash
from casino_sim.stats.estimates import Estimate, difference_of
from casino_sim.stats.falls import Nights, deepest_falls
from tests.exact_ruin import KnownHouse
from tests.helpers import simple, small

# A house that wins $20, or loses $30 or $200, on each of about ten decks a night.
HOUSE = KnownHouse(np.array([20, -30, -200]), np.array([0.8, 0.17, 0.03]), [10] * 14, 10)
BANKROLL = 400


def played(seasons, house=HOUSE, changes=None, seed=0):
    """The cash of seasons drawn from the house's chances, with no cards dealt."""
    luck = np.random.RandomState(seed)
    decks = luck.poisson(house.decks, (seasons, len(house.decks)))
    gains = luck.choice(house.gains, (*decks.shape, decks.max()), p=house.chances)
    balances = (gains * (np.arange(decks.max()) < decks[..., None])).cumsum(axis=2)
    profits = balances[..., -1] - house.overhead
    dips = -np.minimum(np.minimum(balances.min(axis=2), profits), 0)
    terms = {"nights": len(house.decks), "house.bankroll": BANKROLL, "payouts.jackpot": 250}
    cards = np.bincount([5, 52], [0.97 * decks.sum(), 0.03 * decks.sum()]).astype(int)
    settings = simple(terms | (changes or {}))._settings
    return Cash(settings, 100 * dips, 100 * profits, {settings.game_named("main"): cards})


def agrees(estimate, truth):
    """Within three standard errors, since a 95% interval must miss now and then."""
    return abs(estimate.mean - truth) <= 1.5 * estimate.margin


@pytest.mark.parametrize(("habit", "fall"), [(None, 40), (3, 70), (2, 140), (1, 140)])
def test_a_withdrawal_takes_the_gains_that_would_have_cushioned_a_fall(habit, fall):
    nights = [Nights(10, 60), Nights(0, 40), Nights(90, -70), Nights(70, 5)]
    assert deepest_falls(nights, habit) == fall


@pytest.mark.parametrize("habit", [None, 7, 3, 1])
def test_the_estimates_agree_with_an_exact_recursion(habit):
    risk = played(2000).risk(habit)
    assert agrees(risk.ruin.estimate, HOUSE.ruin(BANKROLL, habit))
    assert risk.ruin.estimate.half_width < 0.02
    for share, needed in risk.needed.items():
        assert agrees(needed.estimate, HOUSE.bankroll(share, habit))
        assert needed.estimate.half_width < 0.1 * needed.estimate.mean


def test_the_calendars_order_is_kept():
    busy_first = HOUSE._replace(decks=[60] + [2] * 6, overhead=100)
    busy_last = busy_first._replace(decks=busy_first.decks[::-1])
    truths = [house.ruin(BANKROLL, None) for house in (busy_first, busy_last)]
    assert truths[1] - truths[0] > 0.2
    for house, night, truth in zip((busy_first, busy_last), (1, 7), truths, strict=True):
        cash = played(1000, house, {"calendar": {night: {"arrivals": {"scale": 30}}}})
        assert agrees(cash.risk(None).ruin.estimate, truth)


def test_nights_tell_more_than_their_seasons_unless_they_are_linked():
    alone = played(100).risk(None)
    linked = played(100, changes={"payouts.progressive": 0.01}).risk(None)
    assert linked.seasons_worth == 100 < 200 < alone.seasons_worth
    assert alone.ruin.estimate.half_width < 0.7 * linked.ruin.estimate.half_width


def test_an_award_that_never_fell_is_allowed_for():
    cash = played(100)
    huge = simple({"nights": 14, "house.bankroll": 5000, "payouts.jackpot": 100_000})._settings
    never_won = Cash(
        huge, *cash._played, {huge.game_named("main"): np.bincount([5], [14_000], 53).astype(int)}
    )
    risk = never_won.risk(None)
    assert risk.ruin.estimate.mean == 0
    assert 0.03 < risk.ruin.estimate.high < 0.045  # 3.7 awards in 100 seasons.
    assert risk.needed[0.99].estimate.high > 99_000 > 2000 > risk.needed[0.95].estimate.high


def test_the_estimates_are_the_same_with_any_numpy():
    places = np.arange(40 * 14).reshape(40, 14)
    profits = 100 * (places * 7919 % 401 - 160)
    dips = np.maximum(-profits, 0) + 100 * (places * 31 % 97)
    settings = simple({"nights": 14, "house.bankroll": 400})._settings
    risk = Cash(settings, dips, profits, {settings.game_named("main"): np.full(53, 10)}).risk(7)
    assert vars(risk.ruin.estimate) == pytest.approx(
        vars(Estimate(0.092375, 0.0529017553, 0.1728753847)), abs=1e-9
    )
    assert risk.needed[0.95].estimate == Estimate(474, 403, 597)


def test_a_difference_is_sharper_the_more_luck_is_shared():
    own, other = Estimate(5, 2, 9), Estimate(1, -2, 5)
    assert difference_of(own, other, 0) == Estimate(4, -1, 9)
    assert difference_of(own, other, 1) == Estimate(4, 3, 5)
    assert difference_of(Estimate(5, 2, None), other, 0) == Estimate(4, -1, None)


MEETINGS = {
    "plain": {},
    "a progressive": {"payouts.progressive": 0.05},
    "a calendar and returns": {
        "calendar": {2: "closed"},
        "gamblers.tourist.returns.after_loss": 0.3,
    },
}


@pytest.mark.parametrize("changes", MEETINGS.values(), ids=MEETINGS)
def test_withdrawals_change_the_balance_and_nothing_else(changes):
    scenario = small({"nights": 7, "replications": 4} | changes)
    kept, banked = (
        casino_sim.run(scenario.with_settings({"house.withdraw_every_nights": every}), jobs=1)
        for every in (None, 2)
    )
    bankroll = round(100 * scenario.to_dict()["house"]["bankroll"])
    nights = banked.tables["nights"]
    for _, season in itertools.groupby(nights, lambda night: night["replication"]):
        balance = bankroll
        for night in season:
            balance += round(100 * night["profit"])
            due = max(balance - bankroll, 0) if night["night"] % 2 == 0 else 0
            balance -= due
            assert (round(100 * night["withdrawn"]), round(100 * night["balance"])) == (
                due,
                balance,
            )
    assert sum(night["withdrawn"] for night in nights) > 0
    changed = dict.fromkeys(("withdrawn", "balance", "lowest_balance"))
    assert [night | changed for night in nights] == [
        night | changed for night in kept.tables["nights"]
    ]
    assert not any(night["withdrawn"] for night in kept.tables["nights"])
    assert banked.summary["cash"] == kept.summary["cash"]


def test_the_top_figures_are_for_the_scenarios_own_habit():
    thin = {"nights": 8, "replications": 6, "house.bankroll": 100, "gamblers.regular.share": 20}
    for word, every in {"never": None, "weekly": 7, "nightly": 1}.items():
        found = casino_sim.run(small(thin | {"house.withdraw_every_nights": every}), jobs=1).summary
        assert {name: found[name] for name in found["cash"][word]} == found["cash"][word]
    risks = [habit["ruin_probability"]["mean"] for habit in found["cash"].values()]
    assert risks[0] < risks[1] < risks[2]
