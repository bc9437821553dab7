"""An average night's accounts, and each type of gambler's part in them."""

import math
from dataclasses import replace
from functools import partial

from casino_sim.parlour.till import ENTRIES
from casino_sim.report.charts import money as charts
from casino_sim.report.document import Chart, Table
from casino_sim.report.wording import capitalised
from casino_sim.stats.breakdown import HOUSE_WIN, PAID_BACK, STAKED
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import ACCOUNTS, PROFIT
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import CENTS, DOLLARS

_NAMES = {"jackpot_growth": "Owed to the jackpot"}


def _entries(summary: Summary) -> dict[str, Estimate]:
    """Return each entry by its name, below zero if it is money that goes out."""
    return {
        _NAMES.get(entry, capitalised(entry.replace("_", " "))): summary[metric].scaled(
            ENTRIES[entry]
        )
        for entry, metric in ACCOUNTS.items()
        if entry != "jackpot_growth" or summary.settings.has_progressive
    }


def rounded_to_add_up(amounts: list[float], total: float) -> list[int]:
    """Round amounts so that they add up to their rounded total.

    Where some must be rounded the other way, it is those that are nearest to a half.
    """
    rounded = [math.floor(amount) for amount in amounts]
    by_fraction = sorted(range(len(amounts)), key=lambda index: rounded[index] - amounts[index])
    for index in by_fraction[: round(total) - sum(rounded)]:
        rounded[index] += 1
    return rounded


def _booked(summary: Summary, parts_of_a_dollar: int) -> dict[str, float]:
    """Return the entries and then the profit, rounded as a bookkeeper would have them."""
    entries = _entries(summary)
    amounts = [(each.mean or 0) * parts_of_a_dollar for each in entries.values()]
    rounded = rounded_to_add_up(amounts, (summary[PROFIT].mean or 0) * parts_of_a_dollar)
    names = [*entries, "Profit"]
    return {x: n / parts_of_a_dollar for x, n in zip(names, [*rounded, sum(rounded)], strict=True)}


def _interval(amount: Estimate) -> str:
    if (amount.half_width or 0) >= 1:
        return DOLLARS.range(amount.low, amount.high)
    low, high = CENTS(amount.low), CENTS(amount.high)
    return "" if low == high else f"{low} to {high}"


def accounts_table(summary: Summary) -> Table:
    estimates = [*_entries(summary).values(), summary[PROFIT]]
    rows = [
        [name, CENTS(amount), _interval(each)]
        for (name, amount), each in zip(_booked(summary, 100).items(), estimates, strict=True)
    ]
    header = ["An average night", "Amount", "95% interval"]
    columns = 3 if any(interval for *_, interval in rows) else 2
    return Table("", header[:columns], [row[:columns] for row in rows], ends_in_total=True)


def accounts_chart(summary: Summary) -> Chart:
    return Chart(
        partial(charts.accounts, _booked(summary, 1), summary[PROFIT]),
        "What comes in, what goes out, and what is left. The black line is the profit's interval.",
    )


_UNPLAYED = ("none", "", "", "")


def money_by_type(results: RunResults) -> Table:
    """Tabulate what each type stakes on each of its games, and what becomes of it."""
    settings = results.settings
    rows = []
    for name, kind in settings.gamblers.items():
        games: list[str | None] = [*dict.fromkeys(kind.plays)]
        for game in [*games, *([None] if games[1:] else [])] if kind.share else []:
            decks = results.only(name, game).decks.sum() / results.nights.size
            figures = (
                DOLLARS.show(replace(metric, gambler=name, game=game).estimate(results))
                for metric in (STAKED, PAID_BACK, HOUSE_WIN)
            )
            where = [game or "in all"] if settings.games else []
            rows.append([name, *where, *([f"{decks:,.1f}", *figures] if decks else _UNPLAYED)])
    words = ["Gambler", "Game"] if settings.games else ["Gambler"]
    return Table(
        "Where each type's money goes, on an average night",
        [*words, "Decks", "Staked", "Paid back", "Kept by the house"],
        rows,
        labels=len(words),
        in_terminal=settings.has_choosers,
        footnote="What is fed to a jackpot counts as paid back."
        if settings.has_progressive
        else "",
        folded=None if settings.has_choosers else True,
    )
