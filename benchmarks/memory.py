"""What a parlour with a memory costs, beside one without."""

from functools import partial

import casino_sim
from benchmarks.decisions import command
from benchmarks.parlour import SCENARIO
from benchmarks.timing import best_of

EVERYTHING = {
    "payouts": {"per_card": {1: 4, 11: 6}, "bonus": {26: 20}, "progressive": "2%"},
    "house.bars": {"net_win": 2000, "jackpots": 5},
    "calendar.saturday.arrivals.scale": 1.2,
    "gamblers.all.elasticity": 1,
    "gamblers.all.returns": {"after_gain": 0.3, "after_loss": 0.1},
    "gamblers.all.learns": [{"after_decks": 8, "strategy": "greedy"}],
}


def main() -> None:
    plain = casino_sim.Scenario(SCENARIO)
    full = plain.with_settings(EVERYTHING)
    runs = [
        partial(casino_sim.run, each, jobs=1)
        for each in (plain, full, full.with_settings({"nights": 200}))
    ]
    decks = [run().summary["decks_sold"] for run in runs]
    off, on, long = (
        1e6 * time / count for time, count in zip(best_of(5, *runs), decks, strict=True)
    )
    print(f"a deck: {off:.1f} µs plain; {on:.1f} µs with every feature, {on / off:.2f} x")
    print(f"at ten times the nights: {long:.1f} µs, {long / on:.2f} x")
    released, regulars = best_of(
        2, *(partial(command, "run", scenario=name) for name in ("1890s", "regulars"))
    )
    print(
        f"regulars.yaml {regulars:.1f} s; 1890s.yaml {released:.1f} s; {regulars / released:.2f} x"
    )


if __name__ == "__main__":
    main()
