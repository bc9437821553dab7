"""What `sweep`, `compare` and `sensitivity` claim, against known answers."""

import numpy as np

import casino_sim
from casino_sim.stats import sobol
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import DOLLARS
from casino_sim.stats.verdicts import widened
from tests import known_best, known_indices
from tests.calibration.truth import holds
from tests.helpers import linear, simple

HOURS = 8
PER_HOUR = 3
DECKS = HOURS * PER_HOUR
PER_CARD = 3
PAYOUT = PER_CARD * known_best.MEAN_CARDS
MARGIN = 50 - PAYOUT
PROFIT = "profit_per_night"


def parlour(seed, seasons, changes=None):
    """Each night it sells `DECKS` decks on average, and keeps `MARGIN` of each."""
    size = {"seed": seed, "nights": 1, "replications": seasons, "arrivals.per_hour": PER_HOUR}
    return simple(linear(PER_CARD) | size | (changes or {}))


def crossings(claim, summary, metric, truth):
    found = [each["value"] for each in summary["crossings"] if each["metric"] == metric]
    return {claim: all(holds(each, truth) for each in found)} if found else {}


def coarse_crossing(seed):
    """The edge is a hyperbola in the deck's price."""
    vary = {"payouts.deck_price": [15, 60, 120]}
    summary = casino_sim.sweep(parlour(seed, 6), vary, jobs=1).summary
    step = summary["points"][1]["difference"][PROFIT]
    return crossings("sweep: crossing of a curve", summary, "house_edge", PAYOUT) | {
        "sweep: difference between neighbours": holds(step, 45 * DECKS)
    }


def fine_crossing(seed):
    vary = {"payouts.deck_price": "14..54:4"}
    summary = casino_sim.sweep(parlour(seed, 4), vary, jobs=1).summary
    return crossings("sweep: crossing on a fine grid, 4 seasons", summary, PROFIT, PAYOUT)


def staffing(seed):
    """Profit is a curve with a flat top, which falls below zero between two whole numbers."""
    staff = [3, 4, 5, 6, 13, 14, 24]
    truths = [known_best.profit_and_walk_outs(known_best.USUAL_PER_CARD, n)[0] for n in range(25)]
    scenario = casino_sim.Scenario(known_best.SCENARIO | {"nights": 1, "replications": 5})
    vary = {"staff.croupiers": staff}
    summary = casino_sim.sweep(scenario.with_settings({"seed": seed}), vary, jobs=1).summary
    first_loss = next(n for n in range(1, 25) if truths[n] < 0)
    return crossings(
        "sweep: crossing in a whole number", summary, PROFIT, first_loss - 0.5
    ) | ranking("staff, 5 seasons", summary, [truths[n] for n in staff])


def ranking(kind, summary, truths):
    [best] = summary["best"]
    top = best["point"]
    leaders = {index for index, truth in enumerate(truths) if truth == max(truths)}
    gaps = (
        holds(point["difference"][PROFIT], truth - truths[top])
        for point, truth in zip(summary["points"], truths, strict=True)
        if point["difference"]
    )
    return {
        f"sweep: the best and its ties ({kind})": leaders <= {top, *best["ties"]},
        f"sweep: all differences from the best ({kind})": all(gaps),
    }


def equal_points(seed):
    """Points that differ only in their luck: none earns most, and the first was lucky."""
    vary = {"seed": range(10 * seed, 10 * seed + 10)}
    summary = casino_sim.sweep(parlour(seed, 5), vary, jobs=1).summary
    [best] = summary["best"]
    profit = Estimate(**summary["points"][best["point"]]["summary"][PROFIT])
    quoted = widened(profit, 5, 1 + len(best["ties"]))
    assert DOLLARS.show(quoted) in summary["notes"][0]
    return ranking("10 equals", summary, [0] * 10) | {
        "sweep: profit of the first in a tie": holds(vars(quoted), DECKS * MARGIN)
    }


def near_equal_scenarios(seed):
    """Larger crowds, with overheads that leave each a dollar behind the one before."""
    scales = [1, 1.2, 1.4, 1.6, 1.8, 2]
    scenarios = {
        str(behind): parlour(
            seed,
            8,
            {
                "arrivals.scale": scale,
                "house.overhead_per_night": round((scale - 1) * DECKS * MARGIN + behind, 2),
            },
        )
        for behind, scale in enumerate(scales)
    }
    summary = casino_sim.compare(scenarios, jobs=1).summary
    best = summary["best"]
    gaps = (
        holds(other["difference"], int(best["label"]) - int(other["label"]))
        for other in best["others"]
    )
    return {
        "compare: the best and its ties (6 near equals)": "0" in (best["label"], *best["ties"]),
        "compare: all differences from the best": all(gaps),
        "compare: difference in edge": holds(summary["differences"][-1]["house_edge"], 0),
    }


def near_equal_inputs(seed):
    """Each hour's arrivals matter alike, and the overhead a dollar more."""
    hours = [f"{(20 + hour) % 24:02}:00" for hour in range(HOURS)]
    scenario = parlour(seed, 5, {"arrivals.per_hour": dict.fromkeys(hours, PER_HOUR)})
    overhead = {"house.overhead_per_night": (0, round(10 * MARGIN + 1))}
    vary = {f"arrivals.per_hour.{hour}": (1, 11) for hour in hours} | overhead
    summary = casino_sim.sensitivity(scenario, vary, jobs=1).summary
    effects = {one["key"]: one["effect"] for one in summary["inputs"]}
    return {
        "sensitivity: an effect": holds(effects["arrivals.per_hour.20:00"], 10 * MARGIN),
        "sensitivity: the largest effect (9 near equals)": set(overhead) <= set(summary["largest"]),
    }


def near_losses(seed):
    """Each input, at its worse end, leaves a few dollars of profit."""
    vary = {
        "house.overhead_per_night": (0, round(DECKS * MARGIN - 3)),
        "staff.wage_per_hour": (0, 0.94),
        "payouts.per_card": (PER_CARD, 4.39),
        "payouts.deck_price": (round(PAYOUT + 0.1, 2), 50),
        "arrivals.scale": (0.01, 1),
    }
    inputs = casino_sim.sensitivity(parlour(seed, 6), vary, jobs=1).summary["inputs"]
    return {
        "sensitivity: turns to loss (5 inputs)": not any(one["turns_to_loss"] for one in inputs)
    }


def sobol_indices(seed):
    """On drawn seasons. Each seed tries one input, in turn."""
    claims = {}
    for kind, model, rows, noise, lumpy in (
        ("24 inputs, 32 samples", known_indices.MANY, 32, 0.5, False),
        ("24 inputs, lumpy noise", known_indices.MANY, 128, 1, True),
        ("interactions", known_indices.INTERACTING, 64, 0.5, False),
        ("curves and steps", known_indices.CURVED, 32, 0.5, True),
    ):
        inputs = len(model.total)
        values = known_indices.seasons_of(model, rows, seed, noise, lumpy)
        if found := sobol.indices(values, [0] * inputs):
            one = seed % inputs
            first_order, total = map(vars, found[one][:2])
            claims[f"Sobol: first order ({kind})"] = holds(first_order, model.first_order[one])
            claims[f"Sobol: total ({kind})"] = holds(total, model.total[one])
    return claims


def chance_of_profit(seed):
    """On drawn seasons, with zero just under the least that the figure can be, or in its midst."""
    claims = {}
    for kind, model, rows, lumpy in (
        ("one input", known_indices.linear([1]), 256, False),
        ("24 inputs", known_indices.MANY, 32, False),
        ("curves, lumpy noise", known_indices.CURVED, 256, True),
    ):
        figures = model.figure(np.random.default_rng(0).random((20_000, len(model.total))))
        values = known_indices.seasons_of(model, rows, seed, 0.6, lumpy)
        for place, zero in (
            ("sure", figures.min() - 0.1),
            ("in doubt", np.quantile(figures, 0.35)),
        ):
            chance = vars(sobol.chance_above_zero(values - zero, 0))
            claims[f"chance of profit: {place} ({kind})"] = holds(chance, (figures > zero).mean())
    return claims


CASES = [
    coarse_crossing,
    fine_crossing,
    staffing,
    equal_points,
    near_equal_scenarios,
    near_equal_inputs,
    near_losses,
    sobol_indices,
    chance_of_profit,
]
