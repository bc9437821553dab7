"""The report of `run`."""

import math
from functools import partial
from typing import Any

from casino_sim.basics.values import dollars
from casino_sim.report import wording
from casino_sim.report.charts import run as charts
from casino_sim.report.document import Document, Figure, Table, flat, summary_of
from casino_sim.report.ledger import night_rows
from casino_sim.report.wording import CENTS, DOLLARS, MEAN_CARDS, MINUTES, PERCENT, counted
from casino_sim.scenario.model import Settings
from casino_sim.scenario.writing import scenario_files
from casino_sim.stats.results import RunResults
from casino_sim.stats.series import repricing_basis
from casino_sim.stats.summary import Summary, summarise
from casino_sim.studies.run import Precision

_TYPES_CHARTED = 6
_LEVERS = {"deck_price": "Deck price", "per_card": "Per card", "jackpot": "Jackpot"}


def basis(settings: Settings) -> str:
    return (
        f"Rules {settings.rules}; {wording.terms(settings.payouts)}. "
        f"{counted(settings.replications, 'season')} of {counted(settings.nights, 'night')}, "
        f"seed {settings.seed}. {wording.INTERVALS}"
    )


def _verdict(summary: Summary) -> str:
    profit = summary.profit_per_night
    gains = (profit.mean or 0) >= 0
    amount = f"{DOLLARS.show(profit if gains else profit.scaled(-1))} a night"
    if profit.half_width is not None and not profit.excludes(0):
        verdict = f"The house cannot be told from breaking even, at {DOLLARS.show(profit)} a night"
    else:
        verdict = f"The house {'makes' if gains else 'loses'} {amount}"
    if not summary.decks_sold:
        return f"{verdict}: it sells no decks."
    edges = {name: kind.house_edge for name, kind in summary.gamblers.items()}
    clear = {name: edge.mean or 0 for name, edge in edges.items() if edge.excludes(0)}
    sides = {
        "wins from": [name for name, edge in clear.items() if edge > 0],
        "loses to": [name for name, edge in clear.items() if edge < 0],
    }
    clauses = [
        f"{verb} {wording.listed(names) if len(names) <= 3 else counted(len(names), 'type')}"
        for verb, names in sides.items()
        if names
    ]
    return f"{verdict}: it {', and '.join(clauses)}." if clauses else f"{verdict}."


def _house_table(summary: Summary, settings: Settings) -> Table:
    def profit(then: Any, today: Any) -> str:
        return DOLLARS.show(then) + (f" (today {DOLLARS.show(today)})" if today else "")

    ruin = f"Chance of ruin from {wording.money(settings.house.bankroll)}"
    queued = f"{PERCENT.show(summary.share_waited)}; {MINUTES.show(summary.mean_wait_minutes)}"
    rows = {
        "House edge": f"{PERCENT.show(summary.house_edge)} on {summary.decks_sold:,} decks",
        "Profit per night": profit(summary.profit_per_night, summary.profit_per_night_today),
        "Profit per season": profit(summary.season_profit, summary.season_profit_today),
        "Chance of a losing night": PERCENT.show(summary.losing_night_probability),
        ruin: PERCENT.show(summary.ruin_probability),
        "Bankroll for 95% of seasons": DOLLARS.show(summary.bankroll_for_95_percent),
        "Had to wait; mean wait": queued,
        "Walked out": PERCENT.show(summary.share_walked_out),
        "Croupiers' utilisation": PERCENT.show(summary.utilisation),
    }
    return Table("", ["", ""], [list(row) for row in rows.items()], labels=2)


def _types_table(summary: Summary) -> Table:
    rows = [
        [
            name,
            PERCENT.show(kind.share_of_decks),
            MEAN_CARDS.show(kind.mean_cards),
            *map(PERCENT.show, (kind.win_rate, kind.house_edge, kind.share_left_ahead)),
        ]
        for name, kind in summary.gamblers.items()
    ]
    return Table("", ["Gambler", "Decks", "Cards", "Wins", "House edge", "Leave ahead"], rows)


def _walk_outs_table(summary: Summary) -> Table:
    rows = [
        [cause.replace("_", " ").capitalize(), PERCENT.show(share)]
        for cause, share in summary.walked_out_by_cause.items()
    ]
    return Table("Why they walked out", ["Cause", "Share of arrivals"], rows, in_terminal=False)


def _figures(seasons: RunResults, summary: Summary) -> list[Figure]:
    busiest = sorted(summary.gamblers, key=lambda name: -summary.gamblers[name].decks_sold)
    charted = [name for name in summary.gamblers if name in busiest[:_TYPES_CHARTED]]
    return [
        Figure(
            "house_edge",
            "The house edge against each type of gambler, and how the estimate settles.",
            {
                "house_edge": partial(charts.edge_by_type, summary),
                "edge_convergence": partial(charts.edge_convergence, seasons),
            },
        ),
        Figure(
            "house_profit",
            "The spread of nightly profit, and how it adds up over a season.",
            {
                "nightly_profit": partial(charts.nightly_profit, seasons),
                "cumulative_profit": partial(charts.cumulative_profit, seasons),
            },
        ),
        Figure(
            "house_bankroll",
            "The house's balance at each night's end, and the lowest that it went in any season.",
            {"house_bankroll": partial(charts.house_bankroll, seasons)},
        ),
        Figure(
            "gambler_bankroll",
            "A sample of visits for the busiest types. Those who leave keep what they left with.",
            {
                f"gambler_bankroll:{name}": partial(charts.gambler_bankroll, seasons, name)
                for name in charted
            },
        ),
        Figure(
            "staffing",
            "The mean length of the queue, and croupiers on duty and dealing, by clock hour.",
            {
                "queue": partial(charts.queue_by_hour, seasons),
                "croupiers": partial(charts.croupiers_by_hour, seasons),
            },
        ),
    ]


def _lever(key: str, cents: int) -> dict[str, Any]:
    """A slider whose steps suit the amount, and land on it."""
    step = math.gcd(cents, 10 ** max(len(str(cents)) - 2, 0) if cents else 100)
    most = max(3 * cents, 100 * step)
    return {
        "key": key,
        "label": _LEVERS[key],
        "value": dollars(cents),
        "step": dollars(step),
        "max": dollars(most),
    }


def _sliders(seasons: RunResults, summary: Summary) -> dict[str, Any]:
    payouts = seasons.settings.payouts
    edges = [(name, kind.house_edge) for name, kind in summary.gamblers.items()]
    edges.append(("All gamblers", summary.house_edge))
    return {
        "levers": [_lever(key, getattr(payouts, key)) for key in _LEVERS],
        "edges": [(name, PERCENT.show(edge)) for name, edge in edges],
        "basis": {
            "groups": repricing_basis(seasons),
            "jackpotAddsToCards": payouts.jackpot_adds_to_cards,
        },
    }


def _precision_note(precision: Precision, replications: int) -> str:
    return (
        f"Precision {'reached' if precision.reached else 'not reached'} with {replications:,} "
        f"replications (minimum {precision.minimum_replications}, cap "
        f"{precision.max_replications:,}): ± {CENTS(precision.half_width)} a night, against "
        f"± {CENTS(precision.wanted_half_width)} wanted."
    )


def document(seasons: RunResults, precision: Precision | None) -> Document:
    settings, summary = seasons.settings, summarise(seasons)
    notes = [_precision_note(precision, settings.replications)] if precision else []
    missed = precision is not None and not precision.reached
    return Document(
        command="run",
        title=settings.name,
        verdict=_verdict(summary),
        basis=basis(settings),
        summary=summary_of(summary, {"precision": precision} if precision else {}),
        tables=[_house_table(summary, settings), _types_table(summary)],
        details=[_walk_outs_table(summary)],
        notes=[] if missed else notes,
        warnings=summary.warnings + notes if missed else summary.warnings,
        figures=_figures(seasons, summary),
        data={
            "nights": partial(night_rows, seasons),
            "gamblers": lambda: ({"type": name} | flat(x) for name, x in summary.gamblers.items()),
        },
        attachments=scenario_files(settings),
        sliders=_sliders(seasons, summary) if summary.decks_sold else None,
    )
