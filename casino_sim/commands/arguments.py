"""Options that are not scenario keys. Text and numbers are read as a scenario file's would be."""

from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers

NEEDS_PRECISION = "--max-replications caps --precision, and does nothing without it"


def whole(option: str, value: Any, low: int, high: int) -> int:
    try:
        return values.whole(value, low, high)
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None


def optional_whole(option: str, value: Any, low: int, high: int) -> int | None:
    return None if value is None else whole(option, value, low, high)


def read_jobs(jobs: Any) -> int | None:
    return optional_whole("--jobs", jobs, 1, limits.JOBS)


def workers_for(jobs: Any, scheduler: str | None = None) -> Workers:
    return Workers(read_jobs(jobs), scheduler)
