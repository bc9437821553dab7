"""The Canfield presets, five players and the solver: the chart and tables of docs/worth.md."""

from functools import partial
from pathlib import Path
from typing import Any

import casino_sim
from benchmarks.timing import FIRST_DEAL
from casino_sim.report.charts import style
from casino_sim.report.charts.canvas import render
from casino_sim.report.charts.marks import columns
from casino_sim.report.document import Chart, Picture
from casino_sim.solitaire.rules import PRESETS
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import Unit

PLAYERS = ("casual", "greedy", "tips", "expert", "advantage")
PLAYER_DEALS = 10_000
SOLVER_DEALS = 1000
BUDGET = 1_000_000
ONE_PLACE = Unit(1)
WHOLE_PERCENT = Unit(0, suffix="%", scale=100)
MARKERS = "osD^Pv"

Results = dict[str, dict[str, Any]]


def is_unlimited(preset: str) -> bool:
    return PRESETS[preset].passes == "unlimited"


def measure(preset: str) -> dict[str, Any]:
    scenario = casino_sim.Scenario({"rules": preset, "gamblers": {"any": {}}})
    odds = casino_sim.odds(PLAYERS, scenario, deals=PLAYER_DEALS, first_deal=FIRST_DEAL).summary
    solved = casino_sim.solve(
        scenario, deals=SOLVER_DEALS, first_deal=FIRST_DEAL, goal="cards", budget=BUDGET
    )
    players = {each["name"]: each for each in odds["strategies"]}
    return players | {"solver": solved.summary}


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print(*(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]), sep="\n")
    print()


def print_tables(results: Results) -> None:
    def row(preset: str, field: str, unit: Unit) -> list[str]:
        estimates = (Estimate(**results[preset][name][field]) for name in PLAYERS)
        return [f"`{preset}`", *map(unit.show, estimates)]

    for field, bounds, unit in (
        ("mean_cards", "most_cards", ONE_PLACE),
        ("win_rate", "winnable", Unit(1, suffix="%", scale=100)),
    ):
        solver = {preset: result["solver"][bounds] for preset, result in results.items()}
        rows = [
            [*row(preset, field, unit), unit.range(solver[preset]["low"], solver[preset]["high"])]
            for preset in results
        ]
        print_table([field, *PLAYERS, "solver"], rows)
    rows = [
        [
            *row(preset, "house_edge", WHOLE_PERCENT),
            WHOLE_PERCENT.show(Estimate(**result["solver"]["house_edge_floor"])),
        ]
        for preset, result in results.items()
    ]
    print_table(["house_edge", *PLAYERS, "solver's floor"], rows)


def draw(heading: str, results: Results, ax: style.Axes) -> None:
    style.label(ax, f"What a $50 deck pays, {heading}", "Mean payout (log scale)", "")
    for index, name in enumerate([*PLAYERS, "solver"]):
        field = "house_edge_floor" if name == "solver" else "house_edge"
        pays = [Estimate(**each[name][field]).scaled(-50, 50) for each in results.values()]
        means, lows, highs = columns(pays)
        rows = [row + (index - len(PLAYERS) / 2) * 0.11 for row in range(len(results))]
        label = "solver's bound" if name == "solver" else name
        ax.hlines(rows, lows, highs, color=style.colour(index))
        ax.plot(means, rows, MARKERS[index], color=style.colour(index), markersize=4, label=label)
    ax.axvline(50, color=style.INK, linestyle="--", linewidth=1, label="The deck's price")
    ax.set(xscale="log", xlim=(22, 560), ylim=(len(results) - 0.5, -0.5))
    ticks = [25, 50, 100, 200, 500]
    ax.set_xticks(ticks, [f"${tick}" for tick in ticks])
    ax.minorticks_off()
    ax.set_yticks(range(len(results)), list(results))
    style.legend(ax)


def save_chart(results: Results) -> None:
    charts = {}
    for heading, unlimited in (("passes unlimited", True), ("few passes", False)):
        own = {name: each for name, each in results.items() if is_unlimited(name) == unlimited}
        charts[heading] = Chart(partial(draw, heading, own), "")
    note = (
        f"$5 a card, $500 for all 52. {PLAYER_DEALS:,} deals a player and {SOLVER_DEALS:,} for the "
        "solver, whose unproven deals count at $500. Lines are 95% intervals."
    )
    Path("docs/worth.png").write_bytes(render(Picture("worth", charts), note).png)


def main() -> None:
    results = {preset: measure(preset) for preset, rules in PRESETS.items() if not rules.face_down}
    print_tables(results)
    save_chart(results)


if __name__ == "__main__":
    main()
