"""The rows of a run's CSV files, and the tidy tables of any number of runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from casino_sim.basics.values import clock_text, dollars
from casino_sim.parlour.books import WALK_OUT_CAUSES
from casino_sim.parlour.records import RECORDERS, Values
from casino_sim.parlour.till import COSTS
from casino_sim.scenario.loading.python_values import as_cell
from casino_sim.stats import series, service
from casino_sim.stats.plain import HeadedRows, Row, flat, plain
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary

_MONEY = ("takings", "payouts", *COSTS, "profit", "balance", "lowest_balance")


def _book_columns(totals: Mapping[str, Any]) -> Row:
    return {
        **{key: totals[key] for key in ("arrivals", "waited", "played")},
        "walked_out": sum(totals[cause] for cause in WALK_OUT_CAUSES),
        **{f"walked_out_{cause}": totals[cause] for cause in WALK_OUT_CAUSES},
        "decks_sold": totals["decks"],
        **{key: dollars(totals[key]) for key in _MONEY},
        **{key: round(totals[key], 6) for key in totals if key.endswith("_minutes")},
        **{key: dollars(totals[key]) for key in ("jackpot_growth", "jackpot", "withdrawn")},
    }


def night_rows(results: RunResults) -> Iterator[Row]:
    fields = results.nights.dtype.names or ()
    for season, nights in enumerate(results.nights, 1):
        for number, values in enumerate(nights.tolist(), 1):
            night = dict(zip(fields, values, strict=True))
            yield {"replication": season, "night": number} | _book_columns(night)


def _season_rows(results: RunResults) -> Iterator[Row]:
    nights = results.nights
    columns = {field: results.total(field) for field in nights.dtype.names or ()}
    columns |= {field: nights[field][:, -1] for field in ("balance", "jackpot")}
    columns["lowest_balance"] = nights["lowest_balance"].min(axis=1)
    seasons = zip(*(column.tolist() for column in columns.values()), strict=True)
    for season, values in enumerate(seasons, 1):
        yield {"replication": season} | _book_columns(dict(zip(columns, values, strict=True)))


def tidy_tables(
    settings: Sequence[Row], summaries: Sequence[Summary], runs: Sequence[RunResults]
) -> dict[str, Iterator[Row]]:
    """Make `estimates` and `seasons`. Each row starts with the settings that mark out its run."""
    cells = [{key: as_cell(value) for key, value in own.items()} for own in settings]
    return {
        "estimates": (
            own | {"metric": key} | plain(estimate)
            for own, summary in zip(cells, summaries, strict=True)
            for key, estimate in summary.estimates.items()
        ),
        "seasons": (
            own | row for own, run in zip(cells, runs, strict=True) for row in _season_rows(run)
        ),
    }


def record_rows(table: str, rows: list[Values]) -> HeadedRows:
    return HeadedRows(RECORDERS[table].columns.split(), rows)


def hour_rows(results: RunResults, day: int | None = None) -> Iterator[Row]:
    edges, figures = series.by_hour(results, day)
    figures |= service.by_hour(results, service.BY_ARRIVAL, day)
    for index, start in enumerate(edges[:-1]):
        hour = {"hour": clock_text(start), "minutes": edges[index + 1] - start}
        yield hour | flat({name: hours[index] for name, hours in figures.items()})


def weekday_rows(results: RunResults) -> Iterator[Row]:
    for weekday, day in service.days_of(results).items():
        yield from ({"weekday": weekday} | row for row in hour_rows(results, day))
