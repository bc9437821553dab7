"""A run's figures, as tables."""

from casino_sim.report.document import Table
from casino_sim.report.wording import DOLLARS, MEAN_CARDS, MINUTES, PERCENT, Unit, counted, money
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.summary import Summary

_CAUSES = {
    "full_queue": "The queue was full",
    "patience": "They ran out of patience",
    "closing": "The house closed",
    "no_money": "They could not afford a deck",
}


def facts(figures: dict[str, str], title: str = "", in_terminal: bool = True) -> Table:
    rows = [list(row) for row in figures.items()]
    return Table(title, ["", ""], rows, in_terminal=in_terminal, folded=bool(title))


def types(summary: Summary) -> Table:
    rows = [
        [
            name,
            PERCENT.show(kind.share_of_decks),
            MEAN_CARDS.show(kind.mean_cards),
            PERCENT.show(kind.win_rate),
            PERCENT.show(kind.house_edge),
            DOLLARS.show(kind.house_win_per_night),
        ]
        for name, kind in summary.gamblers.items()
    ]
    header = ["Share of decks", "Cards placed", "Jackpot rate", "House edge", "House wins a night"]
    return Table("", ["Gambler", *header], rows)


def people(summary: Summary, settings: Settings) -> Table:
    """The terminal has it only where it holds more than the arrivals."""
    per_season = Unit(1, scale=1 / summary.replications)
    demand = any(kind.demand_multiple not in (1, None) for kind in summary.gamblers.values())
    kinds = summary.gamblers.values()
    columns = {"People a season": [per_season(kind.people) for kind in kinds]}
    if settings.has_returns:
        columns["Visits a season"] = [per_season(kind.visits) for kind in kinds]
    if settings.has_doorman:
        columns["Barred a season"] = [per_season(kind.barred) for kind in kinds]
    if demand:
        columns["Times the usual crowd"] = [MEAN_CARDS(kind.demand_multiple) for kind in kinds]
    is_news = len(columns) > 1
    columns["Leave ahead"] = [PERCENT.show(kind.share_left_ahead) for kind in kinds]
    rows = [list(row) for row in zip(summary.gamblers, *columns.values(), strict=True)]
    return Table("Who came", ["Gambler", *columns], rows, in_terminal=is_news, folded=not is_news)


def _bankroll_needed(needed: Estimate) -> str:
    if needed.low is None or needed.high is None:
        return f"{DOLLARS(needed.mean)} (too few seasons to be sure)"
    return DOLLARS.show(needed)


def profit_and_risk(summary: Summary, settings: Settings) -> Table:
    figures = {
        f"House edge, on {counted(summary.decks_sold, 'deck')}": PERCENT.show(summary.house_edge),
        "Profit per night": DOLLARS.show(summary.profit_per_night),
        "Profit per season": DOLLARS.show(summary.season_profit),
    }
    if summary.season_profit_today:
        figures["Profit per season, in today's dollars"] = DOLLARS.show(summary.season_profit_today)
    ruin = f"Chance of ruin, starting with {money(settings.house.bankroll)}"
    figures |= {
        "Chance of a losing night": PERCENT.show(summary.losing_night_probability),
        ruin: PERCENT.show(summary.ruin_probability),
        "Bankroll that survives 95% of seasons": _bankroll_needed(summary.bankroll_for_95_percent),
    }
    return facts(figures)


def service(summary: Summary) -> Table:
    return facts(
        {
            "Arrivals who had to wait": PERCENT.show(summary.share_waited),
            "Mean wait of those seated": MINUTES.show(summary.mean_wait_minutes),
            "Arrivals who walked out": PERCENT.show(summary.share_walked_out),
            "Croupiers' time spent dealing": PERCENT.show(summary.utilisation),
        }
    )


def walk_outs(summary: Summary) -> Table:
    causes = summary.walked_out_by_cause.items()
    rows = [[_CAUSES[cause], PERCENT.show(share)] for cause, share in causes]
    header = ["Cause", "Share of arrivals"]
    return Table("Why they walked out", header, rows, in_terminal=False, folded=True)
