"""The report of `run`."""

from functools import partial
from typing import Any

from casino_sim.parlour.planning import paytable_of
from casino_sim.report import wording
from casino_sim.report.document import Document, Table, flat, summary_of
from casino_sim.report.pages.run_figures import figures
from casino_sim.report.pages.sliders import sliders
from casino_sim.report.rows import hour_rows, night_rows
from casino_sim.report.wording import CENTS, DOLLARS, MEAN_CARDS, MINUTES, PERCENT, counted
from casino_sim.scenario.model import Settings
from casino_sim.scenario.writing import scenario_files
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import judge
from casino_sim.studies.run import Precision, Run


def basis(settings: Settings) -> str:
    return (
        f"Rules {settings.rules}; {wording.terms(paytable_of(settings.payouts))}. "
        f"{counted(settings.replications, 'season')} of {counted(settings.nights, 'night')}, "
        f"seed {settings.seed}. {wording.INTERVALS}"
    )


def _verdict(summary: Summary) -> str:
    profit = summary.profit_per_night
    gains = (profit.mean or 0) >= 0
    amount = f"{DOLLARS.show(profit if gains else profit.scaled(-1))} a night"
    if judge(profit).tie:
        verdict = f"The house cannot be told from breaking even, at {DOLLARS.show(profit)} a night"
    else:
        verdict = f"The house {'makes' if gains else 'loses'} {amount}"
    if not summary.decks_sold:
        return f"{verdict}: it sells no decks."
    edges = {name: kind.house_edge for name, kind in summary.gamblers.items()}
    clear = {name: edge.mean or 0 for name, edge in edges.items() if judge(edge).is_clear}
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
            DOLLARS.show(kind.house_win_per_night),
        ]
        for name, kind in summary.gamblers.items()
    ]
    header = [
        "Gambler",
        "Decks",
        "Cards",
        "Wins",
        "House edge",
        "Leave ahead",
        "A night",
    ]
    return Table("", header, rows)


def _walk_outs_table(summary: Summary) -> Table:
    rows = [
        [cause.replace("_", " ").capitalize(), PERCENT.show(share)]
        for cause, share in summary.walked_out_by_cause.items()
    ]
    return Table("Why they walked out", ["Cause", "Share of arrivals"], rows, in_terminal=False)


def _precision_note(precision: Precision, replications: int) -> str:
    return (
        f"Precision {'reached' if precision.reached else 'not reached'} with {replications:,} "
        f"replications (minimum {precision.minimum_replications}, cap "
        f"{precision.max_replications:,}): ± {CENTS(precision.half_width)} a night, against "
        f"± {CENTS(precision.wanted_half_width)} wanted."
    )


def document(run: Run) -> Document:
    results, precision = run.results, run.precision
    settings, summary = results.settings, summarise(results)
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
        figures=figures(results, summary),
        data={
            "nights": partial(night_rows, results),
            "hours": partial(hour_rows, results),
            "gamblers": lambda: ({"type": name} | flat(x) for name, x in summary.gamblers.items()),
        },
        attachments=scenario_files(settings),
        sliders=sliders(results, summary) if summary.decks_sold else None,
    )
