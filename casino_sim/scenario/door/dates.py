"""The dates of a log as numbered days. Nothing here asks the machine for its date or language."""

import contextlib
import datetime
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from casino_sim.basics.values import WEEKDAYS
from casino_sim.scenario.door.times import LONGEST_CELL

ORDERS = ("dmy", "mdy", "ymd")

# English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTHS = (
    "january januar janner janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_MONTH_OF = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # June or July.
}
_WEEKDAY_OF = {
    f"{name}s"[:length]: number
    for number, name in enumerate(WEEKDAYS)
    for length in range(2, len(name) + 2)
}
_SPREADSHEET_ZERO = datetime.date(1899, 12, 30).toordinal()
_LEAST_SERIAL = 10_000  # Below it, a number counts the nights.


class _Parts(NamedTuple):
    numbers: list[str]
    month: int | None
    weekday: int | None


@dataclass(frozen=True)
class Days:
    """One way of reading a log's dates. Day 1 is a Monday, wherever weekdays are known."""

    of: dict[str, int]
    kind: Literal["dates", "dates without a year", "weekdays", "numbers", "names"]
    order: str = ""

    @property
    def span(self) -> int:
        return max(self.of.values()) - min(self.of.values())

    @property
    def knows_weekdays(self) -> bool:
        return self.kind in ("dates", "weekdays")

    def name(self, day: int) -> str:
        if self.kind in ("numbers", "names"):
            return str(day)
        if self.kind == "weekdays":
            return weekday_of(day).title()
        date = datetime.date.fromordinal(min(max(day, 1), datetime.date.max.toordinal()))
        return date.isoformat() if self.kind == "dates" else date.isoformat()[5:]


def weekday_of(day: int) -> str:
    return WEEKDAYS[(day - 1) % 7]


def named_weekday(label: str) -> int | None:
    """From 0 for Monday, if the label is a weekday's name and no more."""
    return _WEEKDAY_OF.get(label.lower().removesuffix(" night").rstrip("."))


def is_date(label: str) -> bool:
    """Whether it is a whole date, in some order, or a day of a month that it names."""
    parts = _parts(label)
    if parts.month and len(parts.numbers) == 1:
        return len(parts.numbers[0]) <= 2
    return any(_day(parts, order) for order in ORDERS)


def readings(labels: Collection[str], order: str | None) -> list[Days]:
    """Every different way of reading all the labels, with the closest-set days first."""
    if days := _as_weekdays(labels) or _as_numbers(labels):
        return [days]
    parts = {label: _parts(label) for label in labels}
    found: list[Days] = []
    for each in [order] if order else ORDERS:
        days = _as_dates(parts, each) or _as_yearless(parts, each)
        if days and all(days.of != other.of for other in found):
            found.append(days)
    fitting = [days for days in found if _fits_its_weekdays(days, parts)]
    return sorted(fitting or found, key=lambda days: days.span)


def _as_weekdays(labels: Collection[str]) -> Days | None:
    named = {label: day for label in labels if (day := named_weekday(label)) is not None}
    if len(named) < len(labels):
        return None
    # The week starts where that keeps its days closest, so that Monday can follow Sunday.
    first = min(named.values(), key=lambda start: max((day - start) % 7 for day in named.values()))
    return Days({label: 8 + first + (day - first) % 7 for label, day in named.items()}, "weekdays")


def _as_numbers(labels: Collection[str]) -> Days | None:
    numbers = {}
    for label in labels:
        match = re.fullmatch(r"(?:day|night)? ?(\d{1,5})(?:[.,]0+)?", label.lower())
        if not match:
            return None
        numbers[label] = int(match[1])
    if min(numbers.values()) < _LEAST_SERIAL:
        return Days(numbers, "numbers")
    return Days({label: _SPREADSHEET_ZERO + day for label, day in numbers.items()}, "dates")


def _parts(label: str) -> _Parts:
    if len(label) > LONGEST_CELL:
        return _Parts([], None, None)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label.lower()))
    text = re.sub(r"[ t,]+\d\d?:\d\d.*", "", plain)  # A date column may carry a time.
    names = re.findall("[a-z]+", text)
    # The last, since `mar` may first be a French or Spanish Tuesday.
    month = next((_MONTH_OF[name] for name in reversed(names) if name in _MONTH_OF), None)
    days = (_WEEKDAY_OF[name] for name in names if len(name) > 2 and name in _WEEKDAY_OF)
    return _Parts(re.findall("[0-9]+", text), month, next(days, None))


def _day(parts: _Parts, order: str) -> int | None:
    numbers = parts.numbers
    if len(numbers) == 1 and len(digits := numbers[0]) in (6, 8):
        year_length = len(digits) - 4
        cuts = (year_length, year_length + 2) if order == "ymd" else (2, 4)
        numbers = [digits[: cuts[0]], digits[cuts[0] : cuts[1]], digits[cuts[1] :]]
        if year_length == 4 and not 1700 < int(numbers[order.index("y")]) < 2200:
            return None
    if numbers and len(numbers[0]) == 4:
        order = "ymd"
    elif numbers and len(numbers[-1]) == 4 and order == "ymd":
        return None
    roles = order.replace("m", "") if parts.month else order
    if len(numbers) != len(roles):
        return None
    field = dict(zip(roles, numbers, strict=True))
    year = int(field["y"])
    if len(field["y"]) == 2:
        year += 1900 if year >= 69 else 2000  # As POSIX has it.
    elif len(field["y"]) != 4:
        return None
    with contextlib.suppress(ValueError, OverflowError):
        return datetime.date(year, parts.month or int(field["m"]), int(field["d"])).toordinal()
    return None


def _as_dates(parts: dict[str, _Parts], order: str) -> Days | None:
    days = {}
    for label, each in parts.items():
        if not (day := _day(each, order)):
            return None
        days[label] = day
    return Days(days, "dates", order)


def _as_yearless(parts: dict[str, _Parts], order: str) -> Days | None:
    for year in (2001, 2000):  # A leap year only if 29 February is there.
        dated = {
            label: each._replace(numbers=[*each.numbers, str(year)])
            for label, each in parts.items()
        }
        if days := _as_dates(dated, order):
            july = datetime.date(year, 7, 1).toordinal()
            length = 365 + (year == 2000)
            over_new_year = {label: day + length * (day < july) for label, day in days.of.items()}
            options = [Days(of, "dates without a year", order) for of in (days.of, over_new_year)]
            return min(options, key=lambda option: option.span)
    return None


def _fits_its_weekdays(days: Days, parts: dict[str, _Parts]) -> bool:
    return all(each.weekday in (None, (days.of[label] - 1) % 7) for label, each in parts.items())
