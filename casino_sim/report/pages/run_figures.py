"""Which charts a run has, and the figures that each is given."""

from functools import partial

from casino_sim.report.charts import run as charts
from casino_sim.report.document import Draw, Figure
from casino_sim.stats import series
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.fan import fan
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary

_TYPES_CHARTED = 6


def edges_of(summary: Summary) -> list[tuple[str, Estimate]]:
    edges = [(name, kind.house_edge) for name, kind in summary.gamblers.items()]
    return [*edges, ("All gamblers", summary.house_edge)]


def _visit_charts(results: RunResults, summary: Summary) -> dict[str, Draw]:
    busiest = sorted(summary.gamblers, key=lambda name: -summary.gamblers[name].decks_sold)
    drawn: dict[str, Draw] = {}
    for index, name in enumerate(summary.gamblers):
        if name in busiest[:_TYPES_CHARTED]:
            paths, spread = series.bankroll_paths(results, index)
            draw = partial(charts.gambler_bankroll, name, paths[: charts.PATHS_DRAWN], spread)
            drawn[f"gambler_bankroll:{name}"] = draw
    return drawn


def figures(results: RunResults, summary: Summary) -> list[Figure]:
    hours = series.by_hour(results)
    profits = (*series.nightly_profits(results), summary.profit_per_night.mean or 0)
    cumulative = fan(series.cumulative_profit(results))
    bankroll = (series.house_bankroll(results), series.lowest_by_night(results))
    return [
        Figure(
            "house_edge",
            "The house edge against each type of gambler, and how the estimate settles.",
            {
                "house_edge": partial(charts.edge_by_type, edges_of(summary)),
                "edge_convergence": partial(charts.edge_convergence, series.running_edge(results)),
            },
        ),
        Figure(
            "house_profit",
            "The spread of nightly profit, and how it adds up over a season.",
            {
                "nightly_profit": partial(charts.nightly_profit, *profits),
                "cumulative_profit": partial(charts.cumulative_profit, cumulative),
            },
        ),
        Figure(
            "house_bankroll",
            "The house's balance at each night's end, and the lowest that it went in any season.",
            {"house_bankroll": partial(charts.house_bankroll, *bankroll)},
        ),
        Figure(
            "gambler_bankroll",
            "A sample of visits for the busiest types. Those who leave keep what they left with.",
            _visit_charts(results, summary),
        ),
        Figure(
            "staffing",
            "The mean length of the queue, and croupiers on duty and dealing, by clock hour.",
            {
                "queue": partial(charts.queue_by_hour, *hours),
                "croupiers": partial(charts.croupiers_by_hour, *hours),
            },
        ),
        Figure(
            "waits",
            "The wait for a first seat, for those who got one and those who gave up.",
            {"waits": partial(charts.waits, *series.waits(results))},
        ),
    ]
