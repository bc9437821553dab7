"""What a run says of the cash that the house needs. Every figure names its habit of withdrawing."""

from collections.abc import Iterable
from functools import partial

from casino_sim.report.charts import run
from casino_sim.report.document import Chart, Headline, Table
from casino_sim.report.wording import capitalised, money
from casino_sim.stats.cash import SHARES_SURVIVED
from casino_sim.stats.cash_intervals import OfBankroll
from casino_sim.stats.falls import USUAL_HABITS, habit_in_words
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import cash_by_habit
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary

_MARK = "*"


def _cannot_pay_top_award(summary: Summary, metric: Metric) -> bool:
    found = summary[metric].mean
    if not isinstance(metric.interval, OfBankroll) or found is None or not summary.decks_sold:
        return False
    paytables = (game.paytable for game in summary.settings.games_played)
    return any(round(100 * found) + each.deck_price < each.top_award for each in paytables)


def _top_award(summary: Summary) -> str:
    return f"the top award of {money(summary.settings.top_award)}"


def top_award_notes(summary: Summary, metrics: Iterable[Metric]) -> list[str]:
    """Say which of these figures are bankrolls that could not pay the top award."""
    return [
        f"The {metric.label} could not pay {_top_award(summary)}."
        for metric in dict.fromkeys(metrics)
        if _cannot_pay_top_award(summary, metric)
    ]


def _cell(summary: Summary, metric: Metric) -> str:
    estimate = summary[metric]
    mark = _MARK if _cannot_pay_top_award(summary, metric) else ""
    if (estimate.low is None) != (estimate.high is None):
        return f"{mark}{metric.unit(estimate.mean)} (too few seasons)"
    return mark + metric.unit.show(estimate)


def cash_table(summary: Summary) -> Table:
    settings = summary.settings
    rows = [
        [capitalised(habit_in_words(habit)), *(_cell(summary, metric) for metric in metrics)]
        for habit, metrics in cash_by_habit(settings).items()
    ]
    ruin = f"Ruin, from {money(settings.house.bankroll)}"
    needed = [f"Bankroll for {share:.0%} of seasons" for share in SHARES_SURVIVED]
    is_marked = any(cell.startswith(_MARK) for row in rows for cell in row)
    footnote = f"{_MARK} This could not pay {_top_award(summary)}."
    return Table("", ["Owner's habit", ruin, *needed], rows, footnote=footnote if is_marked else "")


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
