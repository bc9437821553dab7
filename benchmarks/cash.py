"""What ruin and the bankrolls cost to estimate, and what reusing the nights gains."""

import time
from functools import partial, reduce

from benchmarks.timing import best_of
from casino_sim import Scenario
from casino_sim.execution.workers import Workers
from casino_sim.stats.cash import Cash
from casino_sim.stats.estimates import percentile, proportion
from casino_sim.stats.falls import USUAL_HABITS
from casino_sim.stats.results import RunResults
from casino_sim.studies.evaluate import evaluate

ROUNDS = 5


def estimate(results: RunResults) -> None:
    fresh = results.first(results.seasons)  # It has worked nothing out yet.
    for habit in USUAL_HABITS.values():
        fresh.cash.risk(habit)


def show_widths(cash: Cash, bankroll: int) -> None:
    for name, habit in USUAL_HABITS.items():
        falls = cash.falls(habit)
        risk = cash.risk(habit)
        ruin = proportion(int((falls > bankroll).sum()), len(falls))
        needed = percentile(falls / 100, 0.95)
        print(
            f"{name:8} of the width from whole seasons: "
            f"ruin {risk.ruin.estimate.half_width / ruin.half_width:.2f}, "
            f"bankroll {risk.needed[0.95].estimate.half_width / needed.half_width:.2f}"
        )


def main() -> None:
    settings = Scenario.load("scenarios/1890s.yaml")._settings
    with Workers(jobs=2) as workers:
        evaluate([settings.with_seasons(2)], workers)  # Starts the workers.
        start = time.perf_counter()
        [results] = evaluate([settings], workers)
        playing = time.perf_counter() - start
    more = reduce(RunResults.followed_by, [results] * 10)
    once, tenfold = best_of(ROUNDS, partial(estimate, results), partial(estimate, more))
    print(f"the estimates take {once / playing:.1%} of the time that the seasons do")
    print(f"ten times the seasons take {tenfold / once:.1f} x as long")
    show_widths(results.cash, settings.house.bankroll)


if __name__ == "__main__":
    main()
