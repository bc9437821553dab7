"""How good `roster`'s answers are, and what they cost.

Give some of breaks, erlang, plain, resting, profit, 1890s and week to run only those parts.
"""

import functools
import statistics
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import casino_sim
from casino_sim import Scenario
from casino_sim.basics.values import WEEKDAYS
from casino_sim.stats.units import PERCENT
from tests import known_rosters as known
from tests.helpers import ROOT

SEEDS = range(101, 141)  # The search was not tuned on these.
OTHER_SEED = 2024
BREAKS = {"staff.breaks": {"every_minutes": 60, "minutes": 20}}
SHARE = 0.8
WITHIN = 5
SMALL = {"nights": 10, "replications": 40, "staff.croupiers": 3}
IMPATIENT = {"gamblers.all.patience_minutes": {"distribution": "uniform", "low": 0, "high": 30}}
SMALL_CASES = {
    "plain": lambda: known.exponential_visits([2, 7, 4, 1], 30, SMALL | {"replications": 100}),
    "resting": lambda: known.exponential_visits(
        [5, 2, 2, 4],
        8,
        SMALL | IMPATIENT | BREAKS | {"house.tables": 4, "gamblers.all.quit.max_decks": 3},
    ),
    "profit": lambda: known.exponential_visits(
        [2, 7, 4, 1],
        30,
        SMALL
        | IMPATIENT
        | {"payouts.per_card": 1, "payouts.jackpot": 60, "staff.wage_per_hour": 20},
    ),
}
MOST_HOURS = 20
MOST_HOURS_FOR_PROFIT = 14
# Every roster is run for a few nights, and those still in the running for more.
NIGHTS_AND_DOUBTS = {80: 0.16, 500: 0.05, 5000: 0}

Roster = tuple[int, ...]


def staffed(scenario: Scenario, roster: Roster, nights: int) -> Scenario:
    size = {"seed": OTHER_SEED, "nights": nights // 2, "replications": 2}
    return scenario.with_settings(size | {"staff.shifts": known.as_shifts(roster)})


def fewest_hours(scenario: Scenario) -> int:
    def meets(roster: Roster) -> bool:
        return all(
            min(known.seated_in_time(staffed(scenario, roster, nights), WITHIN).values())
            >= SHARE - doubt
            for nights, doubt in NIGHTS_AND_DOUBTS.items()
        )

    rosters = (each for each in known.every_roster(MOST_HOURS) if all(known.on_duty(each)))
    return known.hours_of(next(filter(meets, rosters)))


def profit_of(scenario: Scenario, roster: Roster, nights: int) -> float:
    summary = casino_sim.run(staffed(scenario, roster, nights), jobs=1).summary
    return summary["profit_per_night"]["mean"]


def answers(scenario: Scenario, **target: Any) -> list[dict[str, Any]]:
    return [
        casino_sim.roster(
            scenario.with_settings({"seed": seed}), shift_hours=known.SHIFT_HOURS, jobs=1, **target
        ).summary
        for seed in SEEDS
    ]


def against(best: int, found: list[dict[str, Any]]) -> str:
    hours = Counter(each["rosters"][0]["rostered_hours"] for each in found)
    near = (
        f"within {length} in {sum(abs(own - best) <= length for own in hours.elements())}"
        for length in known.SHIFT_HOURS
    )
    return f"the best has {best} hours; {', '.join(near)} of {len(found)}: {dict(hours)}"


def small_target(name: str) -> None:
    scenario = SMALL_CASES[name]()
    found = answers(scenario, seated=SHARE, within=WITHIN)
    reached = sum(each["reached"] for each in found)
    print(f"{name}: {against(fewest_hours(scenario), found)}; reached in {reached}")


def small_profit() -> None:
    scenario = SMALL_CASES["profit"]()
    profit = functools.cache(functools.partial(profit_of, scenario))
    rosters = known.every_roster(MOST_HOURS_FOR_PROFIT)
    for nights, kept in zip(NIGHTS_AND_DOUBTS, (20, 3, 1), strict=True):
        rosters = sorted(rosters, key=lambda roster: -profit(roster, nights))[:kept]
    found = answers(scenario)
    ours = [profit(known.croupiers_in(each["rosters"][0]["shifts"]), nights) for each in found]
    loss = 1 - statistics.fmean(ours) / profit(rosters[0], nights)
    print(f"profit: {against(known.hours_of(rosters[0]), found)}; mean loss {loss:.1%}")


def erlang() -> None:
    """Visits take 15 seconds."""
    for rates, share, within in (
        ([240, 720, 1200, 480], 0.8, 0.1),
        ([900, 300, 300, 600], 0.9, 0),
        ([100, 1500, 700, 200], 0.95, 0.5),
    ):
        scenario = known.exponential_visits(rates, 0.25, {"nights": 1, "replications": 20})
        [found] = casino_sim.roster(
            scenario, seated=share, within=within, shift_hours=known.SHIFT_HOURS, jobs=1
        ).summary["rosters"]
        exact = known.exact_cover(rates, 0.25, share, within)
        print(f"erlang: {found['rostered_hours']:g} hours; the exact cover has {exact}")


def breaks() -> None:
    full = {"house.tables": 3, "arrivals.scale": 20, "nights": 10, "replications": 10}
    scenario = Scenario.load(ROOT / "scenarios/1890s.yaml").with_settings(full)
    rested, tireless = (
        casino_sim.run(scenario.with_settings(staff), jobs=1).summary["decks_sold"]
        for staff in (BREAKS | {"staff.croupiers": 4}, {"staff.croupiers": 3})
    )
    print(f"breaks: four who rest deal {rested / tireless:.1%} as many decks as three who do not")


def timed(study: Callable[[], casino_sim.Result], folder: Path) -> tuple[casino_sim.Result, float]:
    """In processor time, with the writing of its report."""
    start = time.process_time()
    result = study()
    result.save(folder)
    return result, time.process_time() - start


def worst(hours: list[dict[str, Any]]) -> str:
    hour = min(hours, key=lambda hour: hour["seated_in_time"]["mean"])
    return f"{PERCENT(hour['seated_in_time']['mean'])} from {hour['hour']}"


def shipped(name: str) -> None:
    scenario = Scenario.load(ROOT / f"scenarios/{name}.yaml")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        brief = scenario.with_settings({"nights": 2, "replications": 2})
        casino_sim.run(brief, jobs=1).save(folder / "warm-up")
        _, plain = timed(lambda: casino_sim.run(scenario, jobs=1), folder / "run")
        study = functools.partial(casino_sim.roster, scenario, seated="90%", within=10, jobs=1)
        result, seconds = timed(study, folder)
        written = Scenario.load(folder / "roster.yaml")
    rosters = result.summary["rosters"]
    print(f"{name}: {seconds:.0f} s, or {seconds / plain:.1f} plain runs, for {len(rosters)} kinds")
    kind_of = {night: index for index, own in enumerate(rosters) for night in own["nights"]}
    elsewhere = known.seated_in_time(
        written.with_settings({"seed": OTHER_SEED}), 10, lambda n: kind_of[WEEKDAYS[(n - 1) % 7]]
    )
    for index, own in enumerate(rosters):
        least = min(share for (kind, _), share in elsewhere.items() if kind == index)
        verdicts = Counter(hour["verdict"] for hour in own["hours"])
        textbook = own["textbook"]
        print(
            f"  {own['nights'][0]}: {own['rostered_hours']:g} hours, {dict(verdicts)}, at worst "
            f"{worst(own['hours'])}, and {least:.1%} on another seed; the textbook "
            f"{textbook['rostered_hours']:g} hours, at worst {worst(textbook['hours'])}"
        )


PARTS = {
    "breaks": breaks,
    "erlang": erlang,
    "plain": lambda: small_target("plain"),
    "resting": lambda: small_target("resting"),
    "profit": small_profit,
    "1890s": lambda: shipped("1890s"),
    "week": lambda: shipped("week"),
}


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
        sys.stdout.flush()


if __name__ == "__main__":
    main()
