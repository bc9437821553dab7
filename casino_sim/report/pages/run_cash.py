"""What a run says of the cash that the house needs. Every figure names its habit of withdrawing."""

from collections.abc import Iterable
from functools import partial

from casino_sim.report.charts import run
from casino_sim.report.document import Chart, Headline, Table
from casino_sim.report.wording import capitalised, money
from casino_sim.scenario.paytable import HouseGame
from casino_sim.stats.cash import SHARES_SURVIVED
from casino_sim.stats.cash_intervals import OfBankroll
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.falls import USUAL_HABITS, habit_in_words
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import cash_by_habit
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import DOLLARS

MARK = "*"


def _falls_short(bankroll: Estimate, games: Iterable[HouseGame]) -> bool:
    """Whether a bankroll, with the winning deck's price, could not pay some game's top award."""
    return bankroll.mean is not None and any(
        round(100 * bankroll.mean) + game.paytable.deck_price < game.paytable.top_award
        for game in games
    )


def _games_at_risk(summary: Summary) -> list[HouseGame]:
    return summary.settings.games_played if summary.decks_sold else []


def _top_award(summary: Summary) -> str:
    return f"the top award of {money(summary.settings.top_award)}"


def top_award_notes(summary: Summary, metrics: Iterable[Metric]) -> list[str]:
    """Say which of these figures are bankrolls that could not pay the top award."""
    return [
        f"The {metric.label} could not pay {_top_award(summary)}."
        for metric in dict.fromkeys(metrics)
        if isinstance(metric.interval, OfBankroll)
        and _falls_short(summary[metric], _games_at_risk(summary))
    ]


def bankroll_cell(bankroll: Estimate, games: Iterable[HouseGame]) -> str:
    """Write a bankroll, with a mark if it could not pay the top award of these games."""
    mark = MARK if _falls_short(bankroll, games) else ""
    if (bankroll.low is None) != (bankroll.high is None):
        return f"{mark}{DOLLARS(bankroll.mean)} (too few seasons)"
    return mark + DOLLARS.show(bankroll)


def has_mark(rows: Iterable[list[str]]) -> bool:
    return any(cell.startswith(MARK) for row in rows for cell in row)


def cash_table(summary: Summary) -> Table:
    settings = summary.settings
    rows = [
        [
            capitalised(habit_in_words(habit)),
            ruin.unit.show(summary[ruin]),
            *(bankroll_cell(summary[each], _games_at_risk(summary)) for each in bankrolls),
        ]
        for habit, (ruin, *bankrolls) in cash_by_habit(settings).items()
    ]
    at_risk = f"Ruin, from {money(settings.house.bankroll)}"
    needed = [f"Bankroll for {share:.0%} of seasons" for share in SHARES_SURVIVED]
    footnote = f"{MARK} This could not pay {_top_award(summary)}." if has_mark(rows) else ""
    return Table("", ["Owner's habit", at_risk, *needed], rows, footnote=footnote)


def ruin_headlines(summary: Summary) -> list[Headline]:
    """Give the chance of ruin under the scenario's own habit, and then under the others."""
    bankroll = money(summary.settings.house.bankroll)
    return [
        Headline(
            f"Chance of ruin in a season from {bankroll}, {habit_in_words(habit)}",
            ruin.unit.show(summary[ruin]),
        )
        for habit, (ruin, *_) in cash_by_habit(summary.settings).items()
    ]


def ruin_chart(results: RunResults) -> Chart:
    risks = {
        capitalised(habit_in_words(habit)): results.cash.risk(habit)
        for habit in (*USUAL_HABITS.values(), results.settings.house.withdraw_every_nights)
    }
    source = "all the nights played" if results.cash.reuses_nights else "whole seasons"
    bands = ", with 95% intervals" if results.seasons > 1 else ""
    return Chart(
        partial(run.ruin, risks, results.settings.house.bankroll / 100),
        f"Choose a risk, and read off the bankroll for each habit. From {source}{bands}.",
    )
