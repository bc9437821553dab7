"""The figures of `run`, their differences, and `price` against a crowd."""

import functools

import numpy as np

import casino_sim
from tests import known_best
from tests.calibration.truth import CARDS, chances, holds, pays
from tests.helpers import simple

DECKS = 16  # On a night of `quiet`.


def quiet(changes, **gambler):
    return simple(
        {"arrivals.per_hour": DECKS / 8, "nights": 1, "staff.croupiers": 12} | changes, **gambler
    )


def run(scenario, **options):
    return casino_sim.run(scenario, jobs=1, **options).summary


def margin(passes="unlimited", **terms):
    return 50 - chances(passes) @ pays(**terms)


@functools.cache
def drawn_seasons():
    """Seasons of `common_awards`, drawn from the chances: losing nights, and deepest falls."""
    luck = np.random.default_rng(0)
    counts = luck.poisson(DECKS, 100_000)
    gains = 70 - luck.choice(pays(), (len(counts), counts.max()), p=chances())
    balances = (gains * (np.arange(counts.max()) < counts[:, None])).cumsum(axis=1)
    return (balances[:, -1] < 0).mean(), -np.minimum(balances.min(axis=1), 0)


def common_awards(seed):
    changes = {"nights": 1, "replications": 80, "payouts.deck_price": 70, "house.bankroll": 600}
    found = run(quiet(changes | {"seed": seed}))
    own = found["gamblers"]["all"]
    losing, falls = drawn_seasons()
    return {
        "run: house edge": holds(found["house_edge"], (margin() + 20) / 70),
        "run: profit": holds(found["profit_per_night"], DECKS * (margin() + 20)),
        "run: takings": holds(found["accounts"]["takings"], DECKS * 70),
        "run: payouts": holds(found["accounts"]["payouts"], DECKS * (50 - margin())),
        "run: chance of a losing night": holds(found["losing_night_probability"], losing),
        "run: chance of ruin": holds(found["ruin_probability"], (falls > 600).mean()),
        "run: bankroll for 95%": holds(found["bankroll_for_95_percent"], np.quantile(falls, 0.95)),
        "run: cards placed": holds(own["mean_cards"], chances() @ CARDS),
        "run: win rate": holds(own["win_rate"], chances()[-1]),
        "run: share who leave ahead": holds(own["share_left_ahead"], chances() @ (pays() > 70)),
    }


def few_seasons(seed):
    found = run(simple({"nights": 1, "replications": 3, "arrivals.per_hour": 1, "seed": seed}))
    return {
        "run: house edge, three seasons of eight decks": holds(found["house_edge"], margin() / 50),
        "run: profit, three seasons of eight decks": holds(found["profit_per_night"], 8 * margin()),
    }


def rare(seed, seasons, decks_each, changes=None):
    """Eight visits a night. One win is expected in about 900 decks."""
    terms = {
        "rules.passes": 3,
        "payouts.jackpot": 30_000,
        "pace": {"shuffle_seconds": 0.01, "move_seconds": 0},
    }
    size = {"nights": 1, "replications": seasons, "arrivals.per_hour": 1, "seed": seed}
    return simple(terms | size | (changes or {}), quit={"max_decks": decks_each})


def rare_awards(seed):
    gain = margin(passes=3, jackpot=30_000)
    held = {}
    for wins, seasons, decks_each in ((0.3, 10, 3), (2, 20, 12), (5, 20, 28)):
        found = run(rare(seed, seasons, decks_each))
        held[f"run: house edge, {wins} jackpots expected"] = holds(found["house_edge"], gain / 50)
        held[f"run: profit, {wins} jackpots expected"] = holds(
            found["profit_per_night"], 8 * decks_each * gain
        )
    return held


def seldom_progressive(seed):
    """A tenth of the takings goes to a jackpot that falls about once in three runs."""
    terms = {"payouts.jackpot": 500, "payouts.progressive": 0.1}
    found = run(rare(seed, 10, 3, terms))
    gain = margin(passes=3) - 5
    return {
        "run: house edge, a progressive that seldom falls": holds(found["house_edge"], gain / 50),
        "run: profit, a progressive that seldom falls": holds(found["profit_per_night"], 24 * gain),
    }


def precision(seed):
    found = run(quiet({"seed": seed}), precision=130, max_replications=100)
    miss = abs(found["profit_per_night"]["mean"] - DECKS * margin())
    return {"run: precision reached": miss <= 130} if found["precision"]["reached"] else {}


def differences(seed):
    was = margin(passes=3, jackpot=30_000)
    others = {
        "jackpot": ({"payouts.jackpot": 10_000}, margin(passes=3, jackpot=10_000)),
        "crowd": ({"arrivals.scale": 1.5}, 1.5 * was),
    }
    held = {}
    for name, (change, now) in others.items():
        pair = {"first": rare(seed, 10, 8), "second": rare(seed, 10, 8, change)}
        [gaps] = casino_sim.compare(pair, jobs=1).summary["differences"]
        held[f"difference: profit with another {name}, rare jackpots"] = holds(
            gaps["profit_per_night"], 64 * (now - was)
        )
    return held


def trend(seed):
    """Whoever plays comes back the next night with a chance of a half."""
    habit = dict.fromkeys(("after_gain", "after_loss"), 0.5)
    found = run(quiet({"nights": 3, "replications": 8, "seed": seed}, returns=habit))
    return {
        "run: house edge, with returns": holds(found["house_edge"], margin() / 50),
        "run: trend": holds(found["trend"]["change"], 0.75 * DECKS * margin()),
    }


def queue(croupiers, seed, replications, nights=1):
    changes = {"house.max_queue": None, "staff.croupiers": croupiers, "nights": nights}
    scenario = casino_sim.Scenario(known_best.SCENARIO)
    return scenario.with_settings(changes | {"seed": seed, "replications": replications})


@functools.cache
def long_run(croupiers):
    return run(queue(croupiers, 10**9, 100, nights=50))


def waiting(seed):
    pair = {str(croupiers): queue(croupiers, seed, 12) for croupiers in (5, 12)}
    found = casino_sim.compare(pair, jobs=1).summary
    busy, quiet = (each["summary"] for each in found["scenarios"])
    held = {}
    for key, name in (("share_waited", "share who wait"), ("mean_wait_minutes", "mean wait")):
        held[f"run: {name}"] = holds(busy[key], long_run(5)[key]["mean"])
        held[f"run: {name}, seldom a queue"] = holds(quiet[key], long_run(12)[key]["mean"])
    gap = long_run(12)["mean_wait_minutes"]["mean"] - long_run(5)["mean_wait_minutes"]["mean"]
    return held | {
        "run: utilisation": holds(busy["utilisation"], long_run(5)["utilisation"]["mean"]),
        "difference: mean wait": holds(found["differences"][0]["mean_wait_minutes"], gap),
    }


def walking_out(seed):
    scenario = casino_sim.Scenario(known_best.SCENARIO).with_settings(
        {"seed": seed, "nights": 1, "replications": 8}
    )
    pair = {str(n): scenario.with_settings({"staff.croupiers": n}) for n in (11, 12)}
    found = casino_sim.compare(pair, jobs=1).summary
    truths = [known_best.profit_and_walk_outs(2, n)[1] for n in (3, 11, 12)]
    return {
        "run: share who walk out": holds(run(scenario)["share_walked_out"], truths[0]),
        "difference: rare walk-outs": holds(
            found["differences"][0]["share_walked_out"], truths[2] - truths[1]
        ),
    }


def pricing_a_crowd(seed):
    """A higher payout draws more of the careless, which takes away part of its effect."""
    careless = {"strategy": "casual", "quit": {"max_decks": 1}, "elasticity": 2, "bankroll": 100}
    scenario = quiet({"seed": seed, "arrivals.scale": 2, "gamblers.careless": careless})
    found = casino_sim.price(scenario, edge=0.1, jobs=1).summary
    casual = chances(strategy="casual", deals=500_000)

    def edge(per_card):
        crowd = np.array([1, min(5, (casual @ pays(per_card) / (casual @ pays())) ** 2)])
        return 1 - crowd @ np.array([chances(), casual]) @ pays(per_card) / crowd.sum() / 50

    truth = min(np.arange(3, 10, 0.01), key=lambda per_card: abs(edge(per_card) - 0.1))
    return {"price: the payout, as the crowd responds": holds(found["value_interval"], truth)}


CASES = [
    common_awards,
    few_seasons,
    rare_awards,
    seldom_progressive,
    precision,
    differences,
    trend,
    waiting,
    walking_out,
    pricing_a_crowd,
]
