"""The report of `audit`, which takes its five questions in order."""

import heapq
from collections.abc import Iterator
from functools import partial

from casino_sim.report import wording
from casino_sim.report.charts import audit as charts
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.audit_fit import FITTED, checks_section, fit_section, fitted_files
from casino_sim.report.wording import counted, money
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies.audit.checks import Finding
from casino_sim.studies.audit.study import Audit

_ROWS_SHOWN = 20
_PEOPLE_SHOWN = 10
_WORTH_A_LOOK = 0.5


def _dollars(amount: float) -> str:
    return money(round(100 * amount))


def _of_payments(audit: Audit) -> str:
    if "paid" not in audit.ledger.columns:
        return ""
    wrong = len(audit.payments.mispaid)
    if not wrong:
        return "The paytable bears out every payment."
    return (
        f"The paytable does not bear out {wrong:,} of the {counted(len(audit.books), 'payment')}."
    )


def _of_result(audit: Audit) -> str:
    if audit.house_edge is None or audit.expected.half_width is None:
        return "The house's result cannot be judged."
    allowed = PERCENT.range(audit.expected.low, audit.expected.high)
    was = f"The house's edge was {PERCENT(audit.house_edge)}"
    way = "low" if audit.house_edge < (audit.expected.mean or 0) else "high"
    return {
        Finding.AGREES: f"{was}, within the {allowed} that the scenario allows for so many decks.",
        Finding.DIFFERS: f"{was}. That is too {way} to be luck: the scenario allows {allowed}.",
        Finding.UNDECIDED: f"{was}. With so few decks, luck allows anything from {allowed}.",
    }[audit.verdict]


def _payments(audit: Audit) -> Section:
    mispaid = audit.payments.mispaid
    rows = [
        [
            f"{row.line:,}",
            _dollars(row.paid),
            "no such payout" if row.due is None else _dollars(row.due),
        ]
        for row in mispaid[:_ROWS_SHOWN]
    ]
    more = (
        f"These are the first {_ROWS_SHOWN}; audit.json has all." if mispaid[_ROWS_SHOWN:] else ""
    )
    lead = _of_payments(audit) or "The ledger has no amounts paid, so this cannot be told."
    if audit.settings.has_progressive and "paid" in audit.ledger.columns:
        lead += " A progressive jackpot is checked against the decks sold since it was last won."
    table = Table("Mispaid decks", ["Line", "Paid", "Due"], rows, footnote=more)
    return Section("Were the decks paid rightly?", lead, tables=[table] if rows else [])


def _misfit(audit: Audit) -> str:
    """Say that no mix of the types explains the cards, if that is so."""
    if not audit.misfit:
        return ""
    if not audit.misfit.is_explained:
        return (
            "No mix of the scenario's types explains the cards placed, so the shares and the fit "
            "are only the nearest. Check the rules, or add a type that plays differently."
        )
    others = [f"{name}'s attention is {x:.2f}" for name, x in audit.misfit.other_attention.items()]
    if not others:
        return ""
    return (
        "No mix of the scenario's types, as they are given, explains the cards placed. One does if "
        f"the {wording.listed(others)}, and the shares allow for that."
    )


def _unexpected(audit: Audit) -> str:
    """Name each type whose share of the players is clearly not the scenario's."""
    assert audit.mix
    types = zip(
        audit.settings.gamblers, audit.mix.share_of_players, audit.usual_shares, strict=True
    )
    ways = {Verdict.BETTER: "more", Verdict.WORSE: "less"}
    people = len(audit.mix.chances)
    return "".join(
        f" The {name} is {ways[verdict]} common than the scenario has it."
        for name, share, usual in types
        if (verdict := judge(widened(share, people, len(audit.usual_shares)), usual)).is_clear
    )


def _shares(audit: Audit) -> Table:
    assert audit.mix
    columns = {
        "Share of players": [PERCENT.show(share) for share in audit.mix.share_of_players],
        "In the scenario": list(map(PERCENT, audit.usual_shares)),
        "Share of decks": [PERCENT.show(share) for share in audit.mix.share_of_decks],
    }
    if not audit.ledger.names:
        columns = {"Share of decks": columns["Share of decks"]}
    rows = list(map(list, zip(audit.settings.gamblers, *columns.values(), strict=True)))
    note = "These are shares of those who were seated. A ledger shows nobody who walked out."
    return Table("Who is playing", ["Type", *columns], rows, footnote=note)


def _where_to_look(audit: Audit) -> Iterator[Table]:
    """List those most like the type that costs the house most, if any type costs it money."""
    edges = {place: edge for place, edge in enumerate(audit.usual_edges) if edge and edge < 0}
    if not edges:
        return
    place = min(edges, key=edges.__getitem__)
    chances = ((row[3 + place], *row[:3]) for row in audit.people())
    likeliest = heapq.nlargest(_PEOPLE_SHOWN, chances, key=lambda person: person[0])
    rows = [
        [name, f"{decks:,}", _dollars(won), "over 99%" if chance > 0.99 else PERCENT(chance, 0)]
        for chance, name, decks, won in likeliest
        if chance > _WORTH_A_LOOK
    ]
    if rows:
        yield Table(
            f"Those who play most like the {list(audit.settings.gamblers)[place]}",
            ["Person", "Decks", "Net win", "Chance of that type"],
            rows,
            in_terminal=False,
            footnote="This shows where to look, and accuses nobody. Playing well is not cheating, "
            "and a lucky player looks skilled. people.csv has everyone.",
        )


def _sections(audit: Audit) -> Iterator[Section]:
    yield _payments(audit)
    yield Section(
        "Is the result more than luck?",
        f"{_of_result(audit)} The limits allow for the cards, and for who happens to come. They "
        "are for any one number of decks, so over a long ledger the edge will stray outside them "
        "now and then.",
    )
    if audit.mix:
        lead = _misfit(audit) or "A mix of the scenario's types explains the cards placed."
        lead += _unexpected(audit)
        yield Section("Who is playing?", lead, ["cards"], [_shares(audit), *_where_to_look(audit)])
    if audit.crowd:
        yield fit_section(audit, audit.crowd)
    if audit.checks:
        yield checks_section(audit.checks)


def _charts(audit: Audit) -> dict[str, Chart]:
    found = {}
    if audit.path and audit.house_edge is not None:
        found["house_edge"] = Chart(
            partial(charts.edge_within_limits, *audit.path, audit.verdict is Finding.DIFFERS),
            "The band is where luck keeps 95% of houses that are just like the scenario.",
        )
    if audit.misfit:
        scale = (
            "" if "cards" in audit.ledger.columns else " Each payout is shown at its fewest cards."
        )
        found["cards"] = Chart(
            partial(charts.cards_beside_mix, audit.misfit.observed, audit.misfit.expected),
            f"The scale is stretched at the bottom, to show the rare high scores.{scale}",
        )
    return found


def document(audit: Audit) -> Document:
    drawn = _charts(audit)
    allowed = audit.expected
    headlines = [
        Headline("Decks", f"{len(audit.books):,}", f"over {counted(audit.ledger.nights, 'night')}"),
        Headline(
            "Mispaid", f"{len(audit.payments.mispaid):,}" if _of_payments(audit) else "not known"
        ),
    ]
    if audit.house_edge is not None and allowed.half_width is not None:
        headlines.append(Headline("House edge", PERCENT(audit.house_edge)))
        headlines.append(Headline("The scenario allows", PERCENT.range(allowed.low, allowed.high)))
    fitted = f"{FITTED}, in the report's folder, is the scenario with the fitted crowd."
    return Document(
        title=f"An audit of {audit.ledger.log.path.name} against {audit.settings.name}",
        verdict=f"{_of_payments(audit)} {_of_result(audit)}".strip(),
        basis=f"{wording.INTERVALS} The audit has been tried only on simulated ledgers.",
        headlines=headlines,
        lead_chart="house_edge" if "house_edge" in drawn else None,
        sections=list(_sections(audit)),
        notes=[audit.ledger.account, *([fitted] if audit.crowd else [])],
        warnings=[*filter(None, [_misfit(audit)]), *audit.left_out],
        pictures=[Picture("audit", drawn)] if drawn else [],
        attachments=fitted_files(audit),
    )
