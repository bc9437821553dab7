"""How near `optimise` gets to a known best, beside Optuna's default sampler if it is installed."""

import importlib.util
import itertools
import statistics
import sys

import casino_sim
from casino_sim.stats.estimates import proportion
from tests.known_best import SCENARIO, profit_and_walk_outs

PER_CARD = [cents / 100 for cents in range(100, 401, 5)]
CROUPIERS = range(1, 31)
GRID = list(itertools.product(PER_CARD, CROUPIERS))
GRID_SEASONS = 2  # A point. With so many the whole grid does no better, as `whole_grid` shows.
BUDGET = GRID_SEASONS * len(GRID) // 10
WALK_OUTS = 0.05


def scenario(seed: int, **changes: object) -> casino_sim.Scenario:
    return casino_sim.Scenario(SCENARIO | {"seed": seed} | changes)


def ours(seed: int, require: list[str]) -> tuple[tuple[float, int], dict] | None:
    vary = {"payouts.per_card": PER_CARD, "staff.croupiers": CROUPIERS}
    found = casino_sim.optimise(
        scenario(seed), vary, require=require, budget=BUDGET, jobs=1
    ).summary
    assert found["seasons_used"] <= BUDGET
    best = found["best"]
    return best and (tuple(best["settings"].values()), best["summary"]["profit_per_night"])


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
    losses = [1 - profit_and_walk_outs(*point)[0] / best for point in points]
    print(
        f"{name:32} within 2% in {sum(loss <= 0.02 for loss in losses)} of {len(points)}; "
        f"mean loss {statistics.fmean(losses):.2%}; truly allowed {sum(map(is_allowed, points))}"
    )


def main() -> None:
    seeds = range(1, 1 + int(sys.argv[1] if sys.argv[1:] else 40))
    print(f"{len(GRID):,} points, {BUDGET} seasons")
    free = [ours(seed, []) for seed in seeds]
    show("optimise", [point for point, _ in free])
    bound = [found for seed in seeds if (found := ours(seed, [f"share_walked_out<={WALK_OUTS}"]))]
    show("optimise, 5% walking out", [point for point, _ in bound], WALK_OUTS)
    held = sum(
        own["low"] <= profit_and_walk_outs(*point)[0] <= own["high"] for point, own in free + bound
    )
    share = proportion(held, len(free + bound))
    print(
        f"The interval held the truth in {held} of {len(free + bound)} ({share.low:.0%} to "
        f"{share.high:.0%})"
    )
    show(f"the grid, {GRID_SEASONS} seasons a point", list(map(whole_grid, seeds)))
    for seasons in (2, 4) if importlib.util.find_spec("optuna") else ():
        show(f"Optuna, {seasons} seasons a trial", [optunas(seed, seasons) for seed in seeds])


if __name__ == "__main__":
    main()
