"""The report of `odds`: the PAR sheet, and the ranking."""

from collections.abc import Iterator
from functools import partial

from casino_sim.parlour.planning import paytable_of
from casino_sim.report import wording
from casino_sim.report.charts import games as charts
from casino_sim.report.document import Document, Figure, Row, Table, flat, plain, summary_of
from casino_sim.report.wording import CENTS, DOLLARS, MEAN_CARDS, PERCENT, WHOLE, Unit
from casino_sim.stats.returns import Returns
from casino_sim.studies.odds import Entrant, Gap, Odds, Pairing

_FINE_PERCENT = Unit(2, suffix="%", scale=100)


def _verdict(odds: Odds, variants: list[str]) -> str:
    best = min(odds.entrants, key=lambda entrant: -(entrant.returns.mean_payout.mean or 0))
    paid = f"{CENTS.show(best.returns.mean_payout)} a deck"
    result = f"{paid}, a house edge of {PERCENT.show(best.returns.house_edge)}"
    if len(odds.entrants) == 1:
        return f"The game pays {best.name} {result}."
    if len(variants) > 1:
        return f"The game pays most to {best.name} under {best.rules}: {result}."
    level = [each.name for each in odds.entrants if each.rank == 1 and each is not best]
    tie = f" It ties with {wording.listed(level)}." if level else ""
    return f"The game pays {best.name} most: {result}.{tie}"


def _ranking(entrants: list[Entrant]) -> Table:
    def rank(entrant: Entrant) -> str:
        shared = sum(other.rank == entrant.rank for other in entrants) > 1
        return f"{entrant.rank}{' (tie)' if shared else ''}"

    rows = [
        [
            rank(entrant),
            entrant.name,
            MEAN_CARDS.show(entrant.returns.mean_cards),
            PERCENT.show(entrant.returns.win_rate),
            PERCENT.show(entrant.returns.house_edge),
        ]
        for entrant in sorted(entrants, key=lambda entrant: entrant.rank)
    ]
    return Table("Ranking", ["", "Strategy", "Cards", "Wins", "House edge"], rows, labels=2)


def _variant_tables(odds: Odds, variants: list[str]) -> Iterator[Table]:
    names = list(dict.fromkeys(entrant.name for entrant in odds.entrants))
    for title, field, unit in (
        ("Cards placed", "mean_cards", MEAN_CARDS),
        ("Wins", "win_rate", PERCENT),
        ("House edge", "house_edge", PERCENT),
    ):
        cells = [unit.show(getattr(entrant.returns, field)) for entrant in odds.entrants]
        rows = [[rules, *cells[i * len(names) :][: len(names)]] for i, rules in enumerate(variants)]
        yield Table(title, ["Rules", *names], rows)


def _pairings(pairings: list[Pairing], alone: bool) -> Iterator[Table]:
    def score(gap: Gap) -> str:
        return " v ".join(map(str, sorted([gap.first_cards, gap.second_cards], reverse=True)))

    def name(pair: Pairing) -> str:
        text = f"{pair.first} {'ties with' if pair.tie else 'beats'} {pair.second}"
        return text if alone else f"{pair.rules}: {text}"

    gaps = [
        [name(pair), CENTS.show(pair.payout_difference), MEAN_CARDS.show(pair.cards_difference)]
        for pair in pairings
    ]
    yield Table("On the same deals", ["", "More a deck", "More cards"], gaps, in_terminal=alone)
    deals = [
        [winner, loser, str(gap.deal), score(gap)]
        for pair in (pairings if alone else [])
        for winner, loser, widest in (
            (pair.first, pair.second, pair.first_did_best_on),
            (pair.second, pair.first, pair.second_did_best_on),
        )
        for gap in widest[:1]
    ]
    if deals:
        header = ["Did better", "Did worse", "Deal", "Cards"]
        yield Table("Where they differ most, to replay", header, deals, labels=2)


def _return_rows(returns: Returns) -> list[list[str]]:
    return [
        [
            str(row.cards),
            _FINE_PERCENT.show(row.probability),
            wording.money(round(row.pays * 100)),
            _FINE_PERCENT(row.share_of_return),
        ]
        for row in returns.return_table
    ]


def _sheet(entrant: Entrant, title: str, in_terminal: bool) -> Iterator[Table]:
    returns = entrant.returns
    facts = {
        "Return to player": PERCENT.show(returns.return_to_player),
        "Standard deviation per deck": CENTS(returns.sd_per_deck),
        "Jackpot: one deck in": Unit(1).show(returns.jackpot_one_in)
        if returns.histogram[-1]
        else f"more than {WHOLE(returns.jackpot_one_in.low)}",
        "Chance to lose": PERCENT.show(returns.chance_to_lose),
        "Chance to break even": PERCENT.show(returns.chance_to_break_even),
        "Chance to profit": PERCENT.show(returns.chance_to_profit),
    }
    header = ["Cards", "Probability", "Pays", "Share of return"]
    yield Table(f"Return table: {title}", header, _return_rows(returns), 0, in_terminal)
    yield Table("", ["", ""], [list(fact) for fact in facts.items()], 2, in_terminal)
    bands = [
        [
            f"{band.decks:,}",
            DOLLARS.show(band.expected),
            DOLLARS.range(band.actual_low, band.actual_high),
        ]
        for band in returns.house_result
    ]
    header = ["Decks", "House expects (our error)", "95% of actual results (luck)"]
    yield Table("", header, bands, 0, in_terminal)


def _return_table_rows(odds: Odds) -> Iterator[Row]:
    for entrant in odds.entrants:
        for row in entrant.returns.return_table:
            share = {"share_of_return": row.share_of_return}
            yield {"rules": entrant.rules, "strategy": entrant.name} | flat(row) | share


def document(odds: Odds) -> Document:
    variants = list(dict.fromkeys(entrant.rules for entrant in odds.entrants))
    alone = len(variants) == 1
    sheets: list[Table] = []
    for entrant in odds.entrants:
        sheets += _sheet(
            entrant, entrant.name if alone else f"{entrant.name}, {entrant.rules}", alone
        )
    ranking = [_ranking(odds.entrants)] if alone else list(_variant_tables(odds, variants))
    ranking += _pairings(odds.pairings, alone) if odds.pairings else []
    cards = {
        "cards" if alone else f"cards:{rules}": partial(
            charts.cards_placed,
            {each.name: each.returns.histogram for each in odds.entrants if each.rules == rules},
            f"Cards placed under {rules}",
        )
        for rules in variants
    }
    edges = {"house_edge": partial(charts.edge_by_strategy, odds.entrants)}
    strategies = [
        {"name": each.name, "rules": each.rules, "rank": each.rank} | plain(each.returns)
        for each in odds.entrants
    ]
    return Document(
        command="odds",
        title="The odds of Canfield",
        verdict=_verdict(odds, variants),
        basis=f"Rules {wording.listed(variants)}; {wording.terms(paytable_of(odds.payouts))}. "
        f"{wording.deals_played(odds.deals, odds.first_deal)}. {wording.INTERVALS}",
        summary=summary_of(
            {
                "first_deal": odds.first_deal,
                "payouts": odds.payouts.model_dump(),
                "strategies": strategies,
                "comparisons": odds.pairings,
                "warnings": odds.warnings,
            }
        ),
        tables=ranking,
        details=sheets,
        warnings=odds.warnings,
        figures=[
            Figure("edge_by_strategy", "The house edge against each strategy.", edges),
            Figure("cards_placed", "How many cards each strategy places.", cards),
        ],
        data={
            "odds": lambda: (
                {"rules": each.rules, "strategy": each.name, "rank": each.rank} | flat(each.returns)
                for each in odds.entrants
            ),
            "return_table": partial(_return_table_rows, odds),
        },
    )
