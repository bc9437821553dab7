"""What `roster` prints, where one shift lasts all night and nobody queues, so that all is known."""

import casino_sim
from tests.calibration.search import one_night, walk_outs_in_hour
from tests.calibration.truth import holds
from tests.known_best import profit_and_walk_outs

PER_HOUR = 6
SHORT_NIGHT = {"house.opens": "20:00", "house.closes": "23:00", "arrivals.per_hour": PER_HOUR}


def seated(staff):
    [shift] = staff["shifts"]
    return [1 - walk_outs_in_hour(hour, PER_HOUR, shift["croupiers"]) for hour in range(3)]


def near_a_target(seed):
    """Three croupiers just miss it, and they are the staff as given."""
    share = 0.795
    scenario = one_night(seed, SHORT_NIGHT | {"nights": 4})
    summary = casino_sim.roster(scenario, seated=share, within=0, jobs=1).summary
    [found] = summary["rosters"]
    claims = {}
    for name, staff in (("the roster", found), ("the staff as given", found["as_given"])):
        hour = staff["hours"][-1]
        truth = seated(staff)[-1]
        claims[f"roster: an hour's share, for {name}"] = holds(hour["seated_in_time"], truth)
        wrong = "not met" if truth >= share else "met"
        claims[f"roster: no wrong verdict on an hour, for {name}"] = hour["verdict"] != wrong
    if all(hour["verdict"] == "met" for hour in found["hours"]):
        claims["roster: met in every hour"] = min(seated(found)) >= share
    return claims


def barely_enough_tables(seed):
    """With all three open the target is just met, so it is wrong to say that no roster can."""
    share = 1 - walk_outs_in_hour(2, PER_HOUR, 3) - 0.001
    scenario = one_night(seed, SHORT_NIGHT | {"nights": 4, "house.tables": 3})
    reason = casino_sim.roster(scenario, seated=share, within=0, jobs=1).summary["reason"]
    return {"roster: tables are not wrongly blamed": "No roster can" not in (reason or "")}


def most_profit(seed):
    summary = casino_sim.roster(one_night(seed), shift_hours=8, jobs=1).summary
    [shift] = summary["rosters"][0]["shifts"]
    profit, given = (profit_and_walk_outs(2, staff)[0] for staff in (shift["croupiers"], 3))
    return {
        "roster: the profit": holds(summary["summary"]["profit_per_night"], profit),
        "roster: the gain": holds(summary["gain"], profit - given),
    }


CASES = [near_a_target, barely_enough_tables, most_profit]
