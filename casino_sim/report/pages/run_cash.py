"""What a run says of the cash that the house needs. Every figure names its habit of withdrawing."""

from collections.abc import Iterable
from functools import partial

from casino_sim.report.charts import run
from casino_sim.report.document import Chart, Headline, Table
from casino_sim.report.wording import capitalised, listed, money
from casino_sim.scenario.paytable import HouseGame
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.cash import SHARES_SURVIVED, Risk, seasons_to_bound
from casino_sim.stats.cash_intervals import OfBankroll
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.falls import USUAL_HABITS, habit_in_words
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import cash_by_habit
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import BANKROLL, PERCENT

MARK = "*"


def _falls_short(bankroll: Estimate, games: Iterable[HouseGame]) -> bool:
    """Whether a bankroll, with the winning deck's price, could not pay some game's top award."""
    return bankroll.high is not None and any(
        round(100 * (bankroll.mean or 0)) + game.paytable.deck_price < game.paytable.top_award
        for game in games
    )


def _games_at_risk(summary: Summary) -> list[HouseGame]:
    return summary.settings.games_played if summary.decks_sold else []


def _top_award(summary: Summary) -> str:
    return f"the top award of {money(summary.settings.top_award)}"


def bankroll_notes(summary: Summary, metrics: Iterable[Metric]) -> list[str]:
    """Return a note on any bankroll that is not well known, or could not pay the top award."""
    notes = []
    for metric in dict.fromkeys(metrics):
        if not isinstance(metric.interval, OfBankroll):
            continue
        if summary[metric].high is None:
            notes.append(
                seasons_wanted(summary.settings, [(metric.interval.share, summary[metric])])
            )
        elif _falls_short(summary[metric], _games_at_risk(summary)):
            notes.append(f"The {metric.label} could not pay {_top_award(summary)}.")
    return notes


def bankroll_cell(bankroll: Estimate, games: Iterable[HouseGame]) -> str:
    """Write a bankroll, with a mark if it could not pay the top award of these games."""
    return (MARK if _falls_short(bankroll, games) else "") + BANKROLL.show(bankroll)


def seasons_wanted(settings: Settings, bankrolls: Iterable[tuple[float, Estimate]]) -> str:
    """Say how many seasons it would take to estimate the bankrolls that this run could not."""
    shares = sorted({share for share, each in bankrolls if each.high is None})
    needs = [
        f"{seasons_to_bound(settings, share):,} seasons to tell the bankroll for {share:.0%}"
        for share in shares
    ]
    return f"It would take {listed(needs)}." if needs else ""


def has_mark(rows: Iterable[list[str]]) -> bool:
    return any(cell.startswith(MARK) for row in rows for cell in row)


def cash_table(summary: Summary) -> Table:
    settings = summary.settings
    rows = [
        [
            capitalised(habit_in_words(habit)),
            ruin.unit.show(summary[ruin]),
            *(bankroll_cell(summary[each], _games_at_risk(summary)) for each in needed),
        ]
        for habit, (ruin, *needed) in cash_by_habit(settings).items()
    ]
    at_risk = f"Ruin, from {money(settings.house.bankroll)}"
    needed = [f"Bankroll for {share:.0%} of seasons" for share in SHARES_SURVIVED]
    marked = f"{MARK} This could not pay {_top_award(summary)}." if has_mark(rows) else ""
    bankrolls = (
        (share, summary[metric])
        for _, *metrics in cash_by_habit(settings).values()
        for share, metric in zip(SHARES_SURVIVED, metrics, strict=True)
    )
    footnote = f"{marked} {seasons_wanted(settings, bankrolls)}".strip()
    return Table("", ["Owner's habit", at_risk, *needed], rows, footnote=footnote)


def ruin_headline(summary: Summary) -> Headline:
    """Give the chance of ruin under the scenario's own habit, beside the riskiest or the safest."""
    house = summary.settings.house
    own = house.withdraw_every_nights
    other = USUAL_HABITS["never" if own == USUAL_HABITS["nightly"] else "nightly"]
    by_habit = cash_by_habit(summary.settings)
    chance, its_chance = (PERCENT.show(summary[by_habit[habit][0]]) for habit in (own, other))
    return Headline(
        f"Chance of ruin in a season from {money(house.bankroll)}, {habit_in_words(own)}",
        chance,
        f"{capitalised(habit_in_words(other))}: {its_chance}",
    )


def _curve(risk: Risk) -> run.RuinCurve:
    safe = risk.needed[max(SHARES_SURVIVED)].estimate.mean or 0
    return run.RuinCurve(risk.bankrolls, risk.chances, safe)


def ruin_chart(results: RunResults) -> Chart:
    risks = {
        capitalised(habit_in_words(habit)): _curve(results.cash.risk(habit))
        for habit in (*USUAL_HABITS.values(), results.settings.house.withdraw_every_nights)
    }
    source = "all the nights played" if results.cash.reuses_nights else "whole seasons"
    bands = ", with 95% intervals" if results.seasons > 1 else ""
    return Chart(
        partial(run.ruin, risks, results.settings.house.bankroll / 100),
        f"Choose a risk, and read off the bankroll for each habit. From {source}{bands}.",
    )
