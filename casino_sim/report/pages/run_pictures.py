"""Which charts a run has, the figures that each is given, and what to see in it."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import scipy

from casino_sim.basics.values import WEEKDAYS
from casino_sim.report.charts import run, style
from casino_sim.report.document import Chart, Picture
from casino_sim.report.pages.run_accounts import accounts_chart
from casino_sim.report.pages.run_cash import ruin_chart
from casino_sim.report.pages.run_change import history_chart
from casino_sim.report.pages.run_service import HourlyService
from casino_sim.report.pages.run_verdict import profit_in_words
from casino_sim.report.wording import listed
from casino_sim.scenario.door.fit import DoorFit, Rates
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import series
from casino_sim.stats.breakdown import HOUSE_WIN
from casino_sim.stats.estimates import Estimate, fan
from casino_sim.stats.falls import habit_in_words
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.studies.run import Run

_TYPES_CHARTED = 6


def edges_of(summary: Summary) -> list[tuple[str, Estimate]]:
    return [*summary.by_type(HOUSE_EDGE).items(), ("All gamblers", summary[HOUSE_EDGE])]


def nights_differ(settings: Settings) -> bool:
    return settings.nights > 1 and (settings.has_memory or bool(settings.calendar))


def _busiest(summary: Summary) -> dict[int, str]:
    """Name the busiest types by their place in the scenario, which gives each its colour."""
    names = sorted(summary.gamblers, key=lambda name: -summary.gamblers[name].decks_sold)
    return {i: name for i, name in enumerate(summary.gamblers) if name in names[:_TYPES_CHARTED]}


def _edge_charts(results: RunResults, summary: Summary) -> dict[str, Chart]:
    return {
        "house_edge": Chart(
            partial(run.edge_by_type, edges_of(summary)),
            "The share of each type's money that the house keeps. Below zero, they beat it.",
        ),
        "edge_convergence": Chart(
            partial(run.edge_convergence, series.running_edge(results)),
            "The estimate of the edge settles, and its interval narrows, as decks are sold.",
        ),
        "house_win": Chart(
            partial(
                run.house_win,
                [*summary.by_type(HOUSE_WIN).items(), ("Profit, after costs", summary[PROFIT])],
            ),
            "What the house wins from each type on an average night, and what is left after costs.",
        ),
    }


def _profit_charts(results: RunResults) -> dict[str, Chart]:
    return {
        "nightly_profit": Chart(
            partial(run.nightly_profit, *series.nightly_profits(results)),
            "How far open nights stray from their mean.",
        ),
        "cumulative_profit": Chart(
            partial(run.cumulative_profit, fan(series.cumulative_profit(results))),
            "Profit adding up over a season, and how much seasons differ.",
        ),
        "profit_convergence": Chart(
            partial(run.profit_convergence, series.running_profit(results)),
            "The estimate of profit settles, and its interval narrows, as nights are played.",
        ),
    }


def _bankroll_charts(results: RunResults) -> dict[str, Chart]:
    balances = series.house_bankroll(results), series.lowest_by_night(results)
    habit = habit_in_words(results.settings.house.withdraw_every_nights)
    return {
        "house_bankroll": Chart(
            partial(run.house_bankroll, *balances, habit),
            "The balance at each night's end, and the lowest that it went in any season.",
        ),
        "ruin": ruin_chart(results),
    }


def _visit_charts(results: RunResults, summary: Summary) -> dict[str, Chart]:
    """Chart the bankrolls of each type of gambler over a visit.

    If any type chooses its stakes, all the charts share one scale, so that they can be compared.
    """
    types = _busiest(summary)
    sampled = {index: series.bankroll_paths(results, index) for index in types}
    tops = {index: run.top_of(*visits) for index, visits in sampled.items()}
    compares = results.settings.has_choosers and len(types) > 1
    charts = {
        f"gambler_bankroll:{name}": Chart(
            partial(
                run.gambler_bankroll,
                name,
                style.colour(index),
                sampled[index][0][: run.PATHS_DRAWN],
                sampled[index][1],
                max(tops.values()) if compares else tops[index],
            ),
            "A sample of visits. Those who leave are counted at what they left with.",
        )
        for index, name in types.items()
    }
    if compares:
        nets = {
            (index, name): np.array([path[-1] - path[0] for path in sampled[index][0]])
            for index, name in types.items()
        }
        charts["visit_results"] = Chart(
            partial(run.visit_results, nets),
            "What the sampled visits won or lost. A betting system can trade many small losses for "
            "a few large ones, or the other way round.",
        )
    return charts


def _floor_charts(results: RunResults) -> dict[str, Chart]:
    hours = series.by_hour(results)
    return {
        "floor": Chart(
            partial(run.floor_by_hour, *hours),
            "An average open night, with 95% intervals. When every croupier is dealing, a queue "
            "forms and people leave.",
        ),
        "waits": Chart(
            partial(run.waits, *series.waits(results)),
            "The wait for a first seat, for those who got one and those who gave up.",
        ),
        "queue": Chart(partial(run.queue_by_hour, *hours), "When the queue is longest."),
        "croupiers": Chart(
            partial(run.croupiers_by_hour, *hours), "Time on duty is paid, dealing or not."
        ),
    }


def _season_charts(results: RunResults, summary: Summary) -> dict[str, Chart]:
    busiest = _busiest(summary)
    charts = {
        "profit_by_night": Chart(
            partial(run.profit_by_night, series.profit_by_night(results)),
            "Each night's profit, averaged over the seasons.",
        ),
        "edge_by_night": Chart(
            partial(run.edge_by_night, series.edge_by_night(results)),
            "The edge moves with the mix of gamblers, and with their skill.",
        ),
    }
    if results.settings.has_memory:
        charts["mix_by_night"] = Chart(
            partial(run.mix_by_night, busiest, results.samples.visits_by_night),
            "Each type's share of the arrivals, newcomers and regulars together.",
        )
    for index, name in busiest.items():
        if results.settings.gamblers[name].returns.ever:
            charts[f"regulars:{name}"] = Chart(
                partial(run.regulars, name, style.colour(index), results.samples.regulars[index]),
                "Some who came back: their first bankroll, plus all won or lost since. With a "
                "fresh purse each visit, that can go below zero.",
            )
    if growing := [
        game.name for game in results.settings.games_played if game.paytable.contribution
    ]:
        whose = f" It is the total for {listed(growing)}." if results.settings.games else ""
        levels = series.jackpot_level(results)
        charts["jackpot_level"] = Chart(
            partial(run.jackpot_level, fan(levels), levels[0]),
            f"The jackpot grows with every deck sold, and falls back when it is won.{whose}",
        )
    return charts


def _poisson_ranges(fit: Rates) -> list[Estimate]:
    per_hour = 60 / np.diff(fit.edges)
    lows, highs = np.nan_to_num(scipy.stats.poisson.interval(0.95, fit.rates / per_hour)) * per_hour
    return [Estimate(*each) for each in zip(fit.rates, lows, highs, strict=True)]


def _door_charts(log: DoorFit) -> list[Chart]:
    name = style.short(log.file, 1.6)
    fits = {f"{day.title()}s in {name}": fit for day, fit in log.weekdays.items()}
    if len(fits) < len(WEEKDAYS):
        fits[f"The rates fitted to {name}"] = log.overall
    ranges = {title: _poisson_ranges(fit) for title, fit in fits.items()}
    counted = {title: fit.counts * 60 / np.diff(fit.edges) for title, fit in fits.items()}
    highs = [each.high or 0 for own in ranges.values() for each in own]
    top = max(*highs, *map(np.nanmax, counted.values()))  # So that weekdays share one scale.
    return [
        Chart(
            partial(run.door_counts, title, fit.edges, counted[title], ranges[title], top),
            "If many counts lie outside the band, nights differ more than the model allows.",
        )
        for title, fit in fits.items()
    ]


def charts_of(
    found: Run, service: HourlyService, door_logs: Sequence[DoorFit]
) -> tuple[list[Picture], dict[str, Chart]]:
    """Return the pictures that are written, and the charts that are drawn only on request."""
    results, summary = found.results, found.summary
    charts = _edge_charts(results, summary) | _profit_charts(results) | _floor_charts(results)

    def taken(*names: str) -> dict[str, Chart]:
        return {name: charts.pop(name) for name in names}

    for_a_letter = {"accounts": accounts_chart(summary)} | taken("cumulative_profit")
    drawn = [
        Picture(
            "house_profit", for_a_letter, heading=(results.settings.name, profit_in_words(summary))
        ),
        Picture("house_edge", taken("house_edge")),
        Picture("house_bankroll", _bankroll_charts(results)),
        Picture("gambler_bankroll", _visit_charts(results, summary)),
        Picture("staffing", taken("floor")),
        Picture("service", service.charts()),
        Picture("waits", taken("waits")),
        Picture("convergence", taken("edge_convergence", "profit_convergence")),
    ]
    if nights_differ(results.settings):
        drawn.append(Picture("season", _season_charts(results, summary)))
    if door_logs:
        fits = [chart for log in door_logs for chart in _door_charts(log)]
        names = ["door_counts", *(f"door_counts:{n}" for n in range(2, len(fits) + 1))]
        drawn.append(Picture("door_counts", dict(zip(names, fits, strict=True))))
    if found.history and len(found.history.runs) > 1:
        drawn.append(Picture("history", {"history": history_chart(found.history)}))
    return drawn, charts
