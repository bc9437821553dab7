"""The rows of nights.csv and decks.csv. Money is in dollars."""

from collections.abc import Iterator
from typing import Any

from casino_sim.basics.values import dollars
from casino_sim.parlour.books import WALK_OUT_CAUSES, Sale
from casino_sim.report.document import Row
from casino_sim.report.files import csv_bytes
from casino_sim.report.folder import Draft
from casino_sim.stats.results import RunResults

LEDGER = "decks.csv"


def night_rows(seasons: RunResults) -> Iterator[Row]:
    fields = seasons.nights.dtype.names or ()
    balances, lowest = seasons.balances(), seasons.lowest_balances()
    for season, nights in enumerate(seasons.nights):
        for index, values in enumerate(nights.tolist()):
            night = dict(zip(fields, values, strict=True))
            yield {
                "replication": season + 1,
                "night": index + 1,
                **{key: night[key] for key in ("arrivals", "waited", "played")},
                "walked_out": sum(night[cause] for cause in WALK_OUT_CAUSES),
                **{f"walked_out_{cause}": night[cause] for cause in WALK_OUT_CAUSES},
                "decks_sold": night["decks"],
                **{
                    key: dollars(night[key])
                    for key in ("takings", "payouts", "wages", "overhead", "profit")
                },
                "balance": dollars(int(balances[season, index])),
                "lowest_balance": dollars(int(lowest[season, index])),
                **{key: round(night[key], 6) for key in fields if key.endswith("_minutes")},
            }


def sale_values(sale: Sale) -> tuple[Any, ...]:
    *who, start, end, deal, cards, price, payout, moves, strategy = sale
    times = round(start, 8), round(end, 8)
    return (*who, *times, deal, cards, dollars(price), dollars(payout), moves, strategy)


class LedgerFile:
    """Streams sales to a draft as they come, so that no run has to hold its ledger."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        draft.append(LEDGER, csv_bytes([Sale._fields]))

    def __call__(self, sales: list[Sale]) -> None:
        self._draft.append(LEDGER, csv_bytes(map(sale_values, sales)))
