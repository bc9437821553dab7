"""How often the 95% interval for the house edge holds the long-run value, over 200 seeds."""

import casino_sim
from casino_sim.stats.estimates import proportion
from casino_sim.stats.units import PERCENT

SEEDS = 200


def main() -> None:
    scenario = casino_sim.Scenario.load("scenarios/1890s.yaml").with_settings({"nights": 3})
    long_run = scenario.with_settings({"seed": 0, "nights": 200, "replications": 100})
    truth = casino_sim.run(long_run).summary["house_edge"]
    covered = 0
    for seed in range(1, SEEDS + 1):
        short = scenario.with_settings({"seed": seed, "replications": 20})
        edge = casino_sim.run(short, jobs=1).summary["house_edge"]
        covered += edge["low"] <= truth["mean"] <= edge["high"]
    print(f"Long-run edge {truth['mean']:.2%} ({truth['low']:.2%} to {truth['high']:.2%}).")
    print(f"Covered by {covered} of {SEEDS}: {PERCENT.show(proportion(covered, SEEDS))}.")


if __name__ == "__main__":
    main()
