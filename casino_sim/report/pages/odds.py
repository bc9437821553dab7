"""The report of `odds`: each strategy's returns, and the ranking."""

from collections.abc import Iterator, Sequence
from functools import partial

from casino_sim.plugins.spec import PluginSpec
from casino_sim.report import wording
from casino_sim.report.charts import games as charts
from casino_sim.report.charts import style
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.odds_gaps import widest_gaps
from casino_sim.report.pages.odds_purse import purse_picture, purse_section
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.returns import ReturnSheet
from casino_sim.stats.units import CENTS, DOLLARS, FINE_PERCENT, MEAN_CARDS, PERCENT, WHOLE, Unit
from casino_sim.studies.bench import ADVANTAGE
from casino_sim.studies.odds import Entrant, Odds, Pairing

_STRONGER = (
    "Stronger players exist. To measure the one that plays for the most money, use --strategy "
    "advantage before you trust this edge."
)


def _best_paid(odds: Odds) -> Entrant:
    """Find who gets most back for a dollar, since rules may come with different prices."""
    return max(
        odds.entrants,
        key=lambda each: (each.sheet.mean_payout.mean or 0) / (each.payouts.deck_price or 1),
    )


def _tied_with(entrant: Entrant, odds: Odds) -> list[str]:
    pairs = [(pair.first, pair.second) for pair in odds.pairings if pair.tie is not False]
    return [
        second if first == entrant.name else first
        for first, second in pairs
        if entrant.name in (first, second)
    ]


def _verdict(odds: Odds, variants: list[str]) -> str:
    best = _best_paid(odds)
    paid = f"{CENTS.show(best.sheet.mean_payout)} a deck"
    result = f"{paid}, a house edge of {PERCENT.show(best.sheet.house_edge)}"
    name = "the ceiling (no real player)" if best.is_ceiling else best.name
    if len(odds.entrants) == 1:
        return f"The game pays {name} {result}."
    if best.sheet.mean_payout.half_width is None:
        return "One deal cannot tell which strategy is best."
    if len(variants) > 1:
        return f"On these deals the game paid most to {name} under {best.rules}: {result}."
    level = _tied_with(best, odds)
    if level:
        return f"The game pays {name} {result}. It ties for the most with {wording.listed(level)}."
    return f"The game pays {name} most: {result}."


def _ranking(odds: Odds) -> Table:
    def rank(entrant: Entrant) -> str:
        return f"{entrant.rank}{' (tie)' if _tied_with(entrant, odds) else ''}"

    rows = [
        [
            entrant.name,
            rank(entrant),
            MEAN_CARDS.show(entrant.sheet.mean_cards),
            PERCENT.show(entrant.sheet.win_rate),
            PERCENT.show(entrant.sheet.house_edge),
        ]
        for entrant in sorted(odds.entrants, key=lambda each: -(each.sheet.mean_payout.mean or 0))
    ]
    return Table("Ranking", ["Strategy", "Rank", "Cards placed", "Win rate", "House edge"], rows)


def _variant_tables(odds: Odds, variants: list[str]) -> Iterator[Table]:
    names = list(dict.fromkeys(entrant.name for entrant in odds.entrants))
    for title, field, unit in (
        ("Cards placed", "mean_cards", MEAN_CARDS),
        ("Win rate", "win_rate", PERCENT),
        ("House edge", "house_edge", PERCENT),
    ):
        cells = [unit.show(getattr(entrant.sheet, field)) for entrant in odds.entrants]
        rows = [[rules, *cells[i * len(names) :][: len(names)]] for i, rules in enumerate(variants)]
        yield Table(title, ["Rules", *names], rows)


def _pairings(pairings: list[Pairing], alone: bool) -> Table:
    def name(pair: Pairing) -> str:
        verb = {True: "ties with", False: "beats", None: "against"}[pair.tie]
        text = f"{pair.first} {verb} {pair.second}"
        return text if alone else f"{pair.rules}: {text}"

    rows = [
        [name(pair), CENTS.show(pair.payout_difference, 0), MEAN_CARDS.show(pair.cards_difference)]
        for pair in pairings
    ]
    header = ["Pair", "Extra payout a deck", "Extra cards"]
    return Table("On the same deals", header, rows, in_terminal=alone)


def _return_rows(sheet: ReturnSheet) -> list[list[str]]:
    return [
        [
            str(row.cards),
            FINE_PERCENT.show(row.probability),
            wording.money(round(row.pays * 100)),
            FINE_PERCENT(row.share_of_return),
        ]
        for row in sheet.return_table
    ]


def _sheet(entrant: Entrant, title: str, in_terminal: bool) -> Iterator[Table]:
    sheet = entrant.sheet
    facts = {
        "Return to player": PERCENT.show(sheet.return_to_player),
        "Standard deviation per deck": CENTS(sheet.sd_per_deck),
        "A win: one deck in": Unit(1).show(sheet.jackpot_one_in)
        if sheet.histogram[-1]
        else f"more than {WHOLE(sheet.jackpot_one_in.low)}",
        "Chance to lose": PERCENT.show(sheet.chance_to_lose),
        "Chance to break even": PERCENT.show(sheet.chance_to_break_even),
        "Chance to profit": PERCENT.show(sheet.chance_to_profit),
    }
    header = ["Cards", "Probability", "Pays", "Share of return"]
    table = partial(Table, in_terminal=in_terminal, folded=True)
    yield table(f"Return table: {title}", header, _return_rows(sheet))
    yield table(f"A single deck: {title}", ["", ""], [list(fact) for fact in facts.items()])
    bands = [
        [
            f"{band.decks:,}",
            DOLLARS.show(band.expected),
            DOLLARS.range(band.actual_low, band.actual_high),
        ]
        for band in sheet.house_result
    ]
    header = ["Decks", "House expects (our error)", "95% of actual results (luck and error)"]
    yield table(f"The house's result over many decks: {title}", header, bands)


def _pictures(odds: Odds, variants: list[str]) -> list[Picture]:
    alone = len(variants) == 1
    names = list(dict.fromkeys(each.name for each in odds.entrants))
    edges = partial(
        charts.edge_by_strategy,
        [each.title(not alone) for each in odds.entrants],
        [each.sheet.house_edge for each in odds.entrants],
        [style.colour(names.index(each.name)) for each in odds.entrants],
    )
    cards = {
        "cards" if alone else f"cards:{rules}": Chart(
            partial(
                charts.cards_placed,
                {each.name: each.sheet.histogram for each in odds.entrants if each.rules == rules},
                f"Cards placed under {rules}",
            ),
            "How often a game ends with each number of cards on the foundations.",
        )
        for rules in variants
    }
    caption = "The share of the deck's price that the house keeps. Below zero, the player wins."
    return [
        Picture("edge_by_strategy", {"house_edge": Chart(edges, caption)}),
        Picture("cards_placed", cards),
    ]


def _sections(
    odds: Odds, variants: list[str], charts: list[str], more: list[Section], tables: bool
) -> Iterator[Section]:
    alone = len(variants) == 1
    ranking = [_ranking(odds)] if alone else list(_variant_tables(odds, variants))
    yield Section("The strategies", "Each played the same deals.", charts, ranking)
    if odds.pairings:
        lead = f"Each pair is compared deal by deal, {wording.PAIRING}"
        yield Section("Head to head", lead, tables=[_pairings(odds.pairings, alone)])
    yield from more
    yield Section(
        "Return tables",
        "What each number of cards pays and how often, and how far luck can move the house's "
        "result.",
        tables=[
            table for each in odds.entrants for table in _sheet(each, each.title(not alone), tables)
        ],
    )


def _headlines(best: Entrant) -> list[Headline]:
    return [
        Headline("Payout a deck", CENTS.show(best.sheet.mean_payout)),
        Headline("House edge", PERCENT.show(best.sheet.house_edge)),
        Headline("Cards placed", MEAN_CARDS.show(best.sheet.mean_cards)),
        Headline("Win rate", PERCENT.show(best.sheet.win_rate)),
    ]


def _terms(odds: Odds) -> str:
    """Word each set of payouts, with the rules that it goes with."""
    rules_at: dict[str, dict[str, None]] = {}
    for each in odds.entrants:
        rules_at.setdefault(wording.terms(each.payouts.paytable), {})[each.rules] = None
    return "; and ".join(
        f"at {terms}, under {wording.listed(rules)} rules" for terms, rules in rules_at.items()
    )


def document(
    odds: Odds,
    rules: Sequence[Rules],
    players: Sequence[PluginSpec],
    tables: bool,
    is_unchosen: bool,
) -> Document:
    """Make the report.

    `tables` also prints the return tables and every purse in the terminal. `is_unchosen` says that
    the user named no strategy, and so may not know of the strong ones.

    `is_unchosen` says that the user named no strategy, and so may not know of the strong ones.
    """
    variants = list(dict.fromkeys(entrant.rules for entrant in odds.entrants))
    pictures = _pictures(odds, variants)
    best = _best_paid(odds)
    widest = widest_gaps(odds, rules[0], players) if len(rules) == 1 else []
    purses = purse_picture(odds.entrants, len(variants) > 1)
    more = [
        purse_section(odds.entrants, purses, len(variants) > 1, tables or len(odds.entrants) == 1),
        *widest,
    ]
    lacks_the_best = is_unchosen and all(spec.name != ADVANTAGE.name for spec in players)
    return Document(
        title=f"The odds of {wording.listed(dict.fromkeys(each.game for each in rules))}",
        verdict=_verdict(odds, variants),
        basis=f"From {wording.deals_played(odds.deals, odds.first_deal)}, {_terms(odds)}."
        f"{wording.what_is_fed(odds.payouts.paytable)} {wording.INTERVALS}",
        headlines=_headlines(best),
        headlines_of=f"For {best.title(len(variants) > 1)}",
        lead_chart="house_edge",
        sections=list(_sections(odds, variants, list(pictures[-1].charts), more, tables)),
        warnings=odds.warnings,
        notes=[_STRONGER] if lacks_the_best else [],
        pictures=[*pictures, purses],
    )
