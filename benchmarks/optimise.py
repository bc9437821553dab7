"""How near `optimise` gets to a known best, beside Optuna's default sampler if it is installed.

Give some of free, bound, grid and optuna to run only those parts.
"""

import importlib.util
import itertools
import statistics
import sys

import casino_sim
from tests.calibration.truth import holds
from tests.known_best import SCENARIO, profit_and_walk_outs

PER_CARD = [cents / 100 for cents in range(100, 401, 5)]
CROUPIERS = range(1, 31)
GRID = list(itertools.product(PER_CARD, CROUPIERS))
GRID_SEASONS = 2  # A point. With so many the whole grid does no better, as `whole_grid` shows.
BUDGET = GRID_SEASONS * len(GRID) // 10
BUDGET_WITH_BOUND = 400  # Twice the scenario's default.
WALK_OUTS = 0.05
SEEDS = range(1, 41)  # The search was not tuned on these, nor on the next.
SEEDS_WITH_BOUND = range(101, 141)


def scenario(seed: int, **changes: object) -> casino_sim.Scenario:
    return casino_sim.Scenario(SCENARIO | {"seed": seed} | changes)


def ours(name: str, budget: int, most_walk_outs: float = 1) -> None:
    vary = {"payouts.per_card": PER_CARD, "staff.croupiers": CROUPIERS}
    require = [f"share_walked_out<={most_walk_outs}"] if most_walk_outs < 1 else []
    points = []
    held = 0
    met = 0
    for seed in SEEDS_WITH_BOUND if require else SEEDS:
        found = casino_sim.optimise(scenario(seed), vary, require=require, budget=budget, jobs=1)
        assert found.summary["seasons_used"] <= budget
        if best := found.summary["best"]:
            points.append(tuple(best["settings"].values()))
            held += holds(best["summary"]["profit_per_night"], profit_and_walk_outs(*points[-1])[0])
            met += any(own["verdict"] == "met" for own in best["requirements"])
        print(f"seed {seed}: {best and best['settings']}", file=sys.stderr)
    show(f"{name}, {budget} seasons", points, most_walk_outs)
    print(f"  the profit's interval held in {held}" + (f'; "met" in {met}' if require else ""))


def optunas(seed: int, seasons_a_trial: int) -> tuple[float, int]:
    """Its trials share their random numbers too, and it spends nothing on confirming."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    base = scenario(seed, replications=seasons_a_trial)

    def profit(trial: optuna.Trial) -> float:
        changes = {
            "payouts.per_card": trial.suggest_int("cents", 100, 400, step=5) / 100,
            "staff.croupiers": trial.suggest_int("croupiers", 1, 30),
        }
        return casino_sim.run(base.with_settings(changes), jobs=1).summary["profit_per_night"][
            "mean"
        ]

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(profit, BUDGET // seasons_a_trial)
    return study.best_params["cents"] / 100, study.best_params["croupiers"]


def whole_grid(seed: int) -> tuple[float, int]:
    """Only the part around the true best is run, which can only flatter it."""
    vary = {"payouts.per_card": PER_CARD[18:44], "staff.croupiers": range(3, 13)}
    found = casino_sim.sweep(scenario(seed, replications=GRID_SEASONS), vary, jobs=1).summary
    return tuple(found["points"][found["best"][0]["point"]]["settings"].values())


def show(name: str, points: list[tuple[float, int]], most_walk_outs: float = 1) -> None:
    def is_allowed(point: tuple[float, int]) -> bool:
        return profit_and_walk_outs(*point)[1] <= most_walk_outs

    best = max(profit_and_walk_outs(*point)[0] for point in filter(is_allowed, GRID))
    losses = [1 - profit_and_walk_outs(*point)[0] / best for point in points if is_allowed(point)]
    print(
        f"{name}: allowed and within 2% in {sum(loss <= 0.02 for loss in losses)} of {len(SEEDS)}; "
        f"past the bound in {len(points) - len(losses)}; no answer in {len(SEEDS) - len(points)}; "
        f"mean loss of those allowed {statistics.fmean(losses):.2%}"
    )


def main() -> None:
    parts = sys.argv[1:] or ["free", "bound", "grid", "optuna"]
    print(f"{len(GRID):,} points")
    if "free" in parts:
        ours("optimise", BUDGET)
    if "bound" in parts:
        ours("optimise, 5% walking out", BUDGET_WITH_BOUND, WALK_OUTS)
    if "grid" in parts:
        show(f"the grid, {GRID_SEASONS} seasons a point", list(map(whole_grid, SEEDS)))
    if "optuna" in parts and importlib.util.find_spec("optuna"):
        for seasons in (2, 4):
            show(f"Optuna, {seasons} seasons a trial", [optunas(seed, seasons) for seed in SEEDS])


if __name__ == "__main__":
    main()
