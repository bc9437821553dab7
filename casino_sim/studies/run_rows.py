"""The rows of a run's CSV files."""

from collections.abc import Iterator

from casino_sim.basics.values import clock_text, dollars
from casino_sim.parlour.books import WALK_OUT_CAUSES
from casino_sim.parlour.records import RECORDERS, Values
from casino_sim.parlour.till import COSTS
from casino_sim.stats import series, service
from casino_sim.stats.plain import Row, flat
from casino_sim.stats.results import RunResults

_MONEY = ("takings", "payouts", *COSTS, "profit", "balance", "lowest_balance")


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
                **{key: dollars(night[key]) for key in ("jackpot_growth", "jackpot", "withdrawn")},
            }


def record_rows(table: str, rows: list[Values]) -> Iterator[Row]:
    return (dict(zip(RECORDERS[table].columns.split(), values, strict=True)) for values in rows)


def hour_rows(results: RunResults, day: int | None = None) -> Iterator[Row]:
    edges, figures = series.by_hour(results, day)
    figures |= service.by_hour(results, service.BY_ARRIVAL, day)
    for index, start in enumerate(edges[:-1]):
        hour = {"hour": clock_text(start), "minutes": edges[index + 1] - start}
        yield hour | flat({name: hours[index] for name, hours in figures.items()})


def weekday_rows(results: RunResults) -> Iterator[Row]:
    for weekday, day in service.days_of(results).items():
        yield from ({"weekday": weekday} | row for row in hour_rows(results, day))
