"""The report of `price`."""

from functools import partial

from casino_sim.parlour.planning import paytable_of
from casino_sim.report import wording
from casino_sim.report.charts.games import edge_by_price
from casino_sim.report.document import Document, Figure, Table, flat, summary_of
from casino_sim.report.wording import CENTS, PERCENT, counted
from casino_sim.studies.price import Price

_LEVERS = {"per_card": "payout per card", "jackpot": "jackpot", "deck_price": "deck price"}


def _verdict(price: Price, lever: str) -> str:
    result = (
        f"{lever} of {CENTS(price.value)}, which gives an edge of {PERCENT.show(price.house_edge)}"
    )
    wanted = f"an edge of {PERCENT(price.goal.edge)} against {price.against}"
    if price.reason:
        return f"No {lever} gives {wanted}: {price.reason}. The nearest is a {result}."
    return f"For {wanted}, set a {result}."


def document(price: Price) -> Document:
    lever, run = _LEVERS[price.goal.lever], price.summary
    rows = [
        [
            name,
            f"{kind.decks:,}",
            PERCENT.show(kind.house_edge),
            "none" if kind.break_even.mean is None else CENTS.show(kind.break_even),
        ]
        for name, kind in price.types.items()
    ]
    notes = []
    if run:
        notes.append(
            f"The edge is from a full simulation at that value, one of {len(price.trials)} made, "
            f"since payouts shift the mix of decks. To repeat it: run --set "
            f"payouts.{price.goal.lever}={price.value:.2f}"
        )
    decks = counted(sum(kind.decks for kind in price.types.values()), "deck")
    terms = wording.terms(paytable_of(price.payouts))
    chart = {"price": partial(edge_by_price, price, lever)}
    return Document(
        command="price",
        title=f"Pricing the {lever}",
        verdict=_verdict(price, lever),
        basis=f"Rules {price.rules}; {terms}. {decks}. {wording.INTERVALS}",
        summary=summary_of(
            {
                "value": price.value,
                "value_interval": price.value_interval,
                "house_edge": price.house_edge,
                "house_edge_stopping_short": price.house_edge_stopping_short,
                "payouts": price.payouts.model_dump(),
                "adjust": price.goal.lever,
                "wanted_edge": price.goal.edge,
                "reached": price.reason is None,
                "reason": price.reason,
                "types": price.types,
                "trials": price.trials,
                "summary": run and summary_of(run),
                "warnings": price.warnings,
            }
        ),
        tables=[Table("", ["Against", "Decks", "House edge", f"Break-even {lever}"], rows)],
        notes=notes,
        warnings=price.warnings,
        figures=[Figure("price", f"The edge at each {lever}, with the mix of decks fixed.", chart)],
        data={"price": lambda: ({"type": name} | flat(kind) for name, kind in price.types.items())},
    )
