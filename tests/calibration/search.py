"""What `optimise` prints, on small budgets and on parlours whose every figure is known."""

import functools

import numpy as np
import scipy

import casino_sim
from casino_sim.stats.outcomes import Outcomes
from tests.calibration.truth import chances, holds, pays
from tests.known_best import GAME_HOURS, SCENARIO, profit_and_walk_outs

AS_GIVEN = (2, 3)
MOST_WALK_OUTS = 0.22


def one_night(seed, changes=None):
    scenario = casino_sim.Scenario(SCENARIO | {"seed": seed, "nights": 1, "replications": 20})
    return scenario.with_settings(changes or {})


def truth_at(settings):
    return profit_and_walk_outs(settings["payouts.per_card"], settings["staff.croupiers"])


def requirement_holds(found, truth):
    """Of one that is decided."""
    if found["verdict"] == "undecided":
        return {}
    return {"optimise: met, or not met": (truth <= found["bound"]) == (found["verdict"] == "met")}


def binding_requirement(seed):
    vary = {"payouts.per_card": [1.7, 1.8, 1.9, 2], "staff.croupiers": [4]}
    require = f"share_walked_out<={MOST_WALK_OUTS}"
    result = casino_sim.optimise(one_night(seed), vary, require=require, budget=72, jobs=1)
    best = result.summary["best"] or result.summary["nearest"]
    profit, walk_outs = truth_at(best["settings"])
    gain = profit - profit_and_walk_outs(*AS_GIVEN)[0]
    [required] = best["requirements"]
    claims = {
        "optimise: the figure at the choice": holds(best["summary"]["profit_per_night"], profit),
        "optimise: the gain": holds(best["gain"], gain),
        "optimise: a requirement's figure": holds(required["estimate"], walk_outs),
    } | requirement_holds(required, walk_outs)
    if "Choose" in str(result):
        claims["optimise: a point to choose qualifies"] = walk_outs <= MOST_WALK_OUTS
    if caution := best["caution"]:
        cost = truth_at(caution["settings"])[0] - profit
        claims["optimise: the cost of caution"] = holds(caution["cost"], cost)
    return claims


def flat_top(seed):
    """Nearly equal points, the best of them as given, so that luck picks the winner."""
    given = {"payouts.per_card": 2.25, "staff.croupiers": 6}
    vary = {"payouts.per_card": [2.1, 2.15, 2.2, 2.25], "staff.croupiers": [6]}
    result = casino_sim.optimise(one_night(seed, given), vary, budget=48, jobs=1)
    best = result.summary["best"]
    profit = truth_at(best["settings"])[0]
    gain = profit - truth_at(given)[0]
    claims = {"optimise: the gain, on a flat top": holds(best["gain"], gain)}
    claims["optimise: no advice to choose a worse point"] = gain > 0 or "Choose" not in str(result)
    for tie in result.summary["ties"][:1]:
        gap = truth_at(tie["settings"])[0] - profit
        claims["optimise: a near-tie's difference"] = holds(tie["difference"], gap)
    return claims


@functools.cache
def walk_outs_in_hour(hour, per_hour, croupiers):
    """The chance that all are busy, as in `known_best`, averaged over that hour of the night."""
    busy = np.arange(croupiers + 1)
    chain = np.diag(np.full(croupiers, float(per_hour)), 1) + np.diag(busy[1:] / GAME_HOURS, -1)
    chain -= np.diag(chain.sum(axis=1))
    times = hour + (np.arange(200) + 0.5) / 200
    return scipy.linalg.expm(times[:, None, None] * chain)[:, 0, -1].mean()


def worst_time(seed):
    """Many hours and nights are all but equal, so that luck picks the worst."""
    week = {"nights": 3, "house.opens": "20:00", "house.closes": "00:00", "arrivals.per_hour": 6}
    scenario = one_night(seed, week | {"calendar": {"sunday": "closed"}})
    found = casino_sim.optimise(
        scenario, {"staff.croupiers": [2]}, require="share_walked_out<=90%", budget=40, jobs=1
    )
    night, hour = found.summary["best"]["requirements"][0]["worst"]
    by_hour = [walk_outs_in_hour(index, 6, 2) for index in range(4)]
    return {
        "optimise: the worst weekday": holds(night["estimate"], np.mean(by_hour)),
        "optimise: the worst hour": holds(hour["estimate"], by_hour[int(hour["hour"][:2]) - 20]),
    }


def paired_player(seed):
    """Drawn games: a player who mostly does as `greedy` does, but wins one deal in 300 more."""
    draws = np.random.default_rng(seed)
    cheap = chances(1)
    joint = 0.8 * np.diag(cheap) + 0.2 * np.outer(np.roll(cheap, 1), cheap)
    joint *= 1 - 1 / 300
    joint[-1] += cheap / 300
    truth = 1 - joint.sum(axis=1) @ pays() / 50
    control = draws.multinomial(200_000, cheap)
    claims = {}
    for deals in (500, 8000):
        pairs = draws.multinomial(deals, joint.ravel()).reshape(joint.shape)
        edge = Outcomes.paired(pairs.T, control).mean(pays()).scaled(-1 / 50, 1)
        claims[f"a paired edge, on {deals:,} deals"] = holds(vars(edge), truth)
    return claims


CASES = [binding_requirement, flat_top, worst_time, paired_player]
