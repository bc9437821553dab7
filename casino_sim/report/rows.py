"""The rows of a run's CSV files. Money is in dollars."""

from collections.abc import Iterator

from casino_sim.basics.values import clock_text, dollars
from casino_sim.parlour.books import WALK_OUT_CAUSES
from casino_sim.parlour.records import RECORDERS, Values
from casino_sim.report.document import Row, flat
from casino_sim.stats import series
from casino_sim.stats.results import RunResults

_MONEY = ("takings", "payouts", "wages", "overhead", "profit", "balance", "lowest_balance")


def night_rows(results: RunResults) -> Iterator[Row]:
    fields = results.nights.dtype.names or ()
    for season, nights in enumerate(results.nights, 1):
        for number, values in enumerate(nights.tolist(), 1):
            night = dict(zip(fields, values, strict=True))
            yield {
                "replication": season,
                "night": number,
                **{key: night[key] for key in ("arrivals", "waited", "played")},
                "walked_out": sum(night[cause] for cause in WALK_OUT_CAUSES),
                **{f"walked_out_{cause}": night[cause] for cause in WALK_OUT_CAUSES},
                "decks_sold": night["decks"],
                **{key: dollars(night[key]) for key in _MONEY},
                **{key: round(night[key], 6) for key in fields if key.endswith("_minutes")},
                **{key: dollars(night[key]) for key in ("jackpot_growth", "jackpot")},
            }


def hour_rows(results: RunResults) -> Iterator[Row]:
    edges, figures = series.by_hour(results)
    for index, start in enumerate(edges[:-1]):
        hour = {"hour": clock_text(start), "minutes": edges[index + 1] - start}
        yield hour | flat({name: hours[index] for name, hours in figures.items()})


def record_rows(table: str, rows: list[Values]) -> Iterator[Row]:
    columns = RECORDERS[table].columns.split()
    return (dict(zip(columns, values, strict=True)) for values in rows)
