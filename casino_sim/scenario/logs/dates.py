"""Dates and times as logs write them. Nothing here asks the machine for its date or language."""

import datetime
import re
import unicodedata
from collections.abc import Collection
from typing import Literal, NamedTuple

from casino_sim.basics.values import MINUTES_A_DAY, WEEKDAYS
from casino_sim.scenario.schema.arrivals import DATE_ORDERS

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
_LONGEST_CELL = 80  # No date and time is longer, so no pattern meets a long text.
_HALF_A_DAY = MINUTES_A_DAY // 2

_MOMENT = re.compile(
    r"(?:(?P<date>[^#].*?)(?:[ ,]+|(?<=\d)t))??"
    r"(?P<hour>\d\d?)(?:[:.h](?P<minute>[0-5]\d|(?<=:)\d)(?:(?::|\.(?=\d\d))(?P<second>\d\d?)"
    r"(?:[.,]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.? ?m\.?|h|uhr)?"
    r" ?(?P<zone>z|utc|gmt|[+-]\d\d(?::?\d\d)?|[a-z]{1,3}[sde]t)?"
)
_RANGE = re.compile(r"(.+?) ?(?:-|\u2013|to) ?(\d[\d:.h]* ?[apm.]*)")
_DATED_RANGE = re.compile(r"(.+:\d.*) (?:-|\u2013|to) (.+:\d.*)")
# After seconds or a T, `-04:00` is an offset. Elsewhere it is the end of an interval.
_WITH_OFFSET = re.compile(r".*(\dt[\d:.]+|\d .*:\d\d?:\d[.\d]* ?)-\d\d(:?\d\d)?|.*:\d\d ?-0\d\d0")


class Moment(NamedTuple):
    minute: int  # After midnight. 25:30 is kept as it is, since it says whose night it is.
    date: str = ""
    length: int = 0  # In minutes, if an end is given.
    zone: str = ""
    is_bare: bool = False  # An hour alone, such as `20`, which any number could be.
    second: int = 0

    def until(self, end: "Moment") -> "Moment":
        """Give a moment the length that takes it to this end. 20:00 to 20:59 is a whole hour."""
        length = (end.minute - self.minute) % MINUTES_A_DAY
        return self._replace(length=length + (length % 5 == 4) or MINUTES_A_DAY)


class Days(NamedTuple):
    """One way of numbering a log's dates. Day 1 is a Monday, wherever weekdays are known."""

    of: dict[str, int]
    kind: Literal["dates", "dates without a year", "weekdays", "numbers", "names"]
    order: str = ""

    @property
    def span(self) -> int:
        return max(self.of.values()) - min(self.of.values())

    @property
    def knows_weekdays(self) -> bool:
        return self.kind in ("dates", "weekdays")

    def is_surer_than(self, others: Collection["Days"]) -> bool:
        """Whether its days are so much closer together that the other readings can be ignored.

        Three dates in a fortnight are not the 8th of three months.
        """
        return all(len(self.of) > 2 and 4 * self.span < other.span for other in others)

    def name(self, day: int) -> str:
        if self.kind == "numbers":
            return str(day)
        date = datetime.date.fromordinal(min(max(day, 1), datetime.date.max.toordinal()))
        return date.isoformat() if self.kind == "dates" else date.isoformat()[5:]


def read_moment(cell: str) -> Moment | None:
    if len(cell) > _LONGEST_CELL:
        return None
    text = cell.lower().lstrip("'").replace("noon", "12pm").replace("midnight", "12am")
    if re.fullmatch(r"\d{0,5}[.,]\d{3,}|\d{5}([.,]\d+)?|0[.,](5|75)", text):
        # A spreadsheet's days, with the formatting lost. Few decimals cannot tell the second.
        parts_of_a_minute = 60 if re.search(r"\d{6}$", text) else 1
        parts = round(float(text.replace(",", ".")) * MINUTES_A_DAY * parts_of_a_minute)
        days, minute = divmod(parts // parts_of_a_minute, MINUTES_A_DAY)
        return Moment(minute, str(days or ""), second=parts % parts_of_a_minute)
    return _read_range(text) or _read_clock(text)


def is_clock(cell: str) -> bool:
    """Say whether a text can only be a time. `20` and `12.50` could be other things."""
    moment = read_moment(cell) if re.search(r":|\dh\d|\d ?[ap]\.?m", cell.lower()) else None
    return moment is not None and (not moment.date or any(map(str.isdecimal, moment.date)))


def _read_range(text: str) -> Moment | None:
    match = _RANGE.fullmatch(text) or _DATED_RANGE.fullmatch(text)
    if not match or _WITH_OFFSET.fullmatch(text):
        return None
    start, end = map(_read_clock, match.groups())
    if not start or not end:
        return None
    shares_its_half = "m" in match[2] and "m" not in match[1][-2:]  # As in 8-9pm.
    if shares_its_half and start.until(end).length > _HALF_A_DAY >= start.minute // 60 * 60:
        start = Moment((start.minute + _HALF_A_DAY) % MINUTES_A_DAY, start.date)
    return start.until(end)


def _read_clock(text: str) -> Moment | None:
    match = _MOMENT.fullmatch(re.sub(r"^([012]\d)([0-5]\d)$", r"\1:\2", text))
    if not match:
        return None
    hour = int(match["hour"])
    is_bare = not (match["minute"] or match["half"])
    if match["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    if hour >= 48 or (is_bare and (match["date"] or match["zone"])):
        return None
    minute = hour * 60 + int(match["minute"] or 0)
    second = int(match["second"] or 0)
    return Moment(minute, match["date"] or "", 0, match["zone"] or "", is_bare, second)


def weekday_of(day: int) -> str:
    return WEEKDAYS[(day - 1) % 7]


def is_weekday(label: str) -> bool:
    return _bare(label) in _WEEKDAY_OF


def is_date(label: str) -> bool:
    """Say whether a text can only be a date. Six digits or `3.5` could be other things."""
    fields, month = _fields(label)
    is_long_enough = len(label) >= 8 or not label.isdecimal()
    return is_long_enough and any(
        _day(fields, month, order) or (month and _day([*fields, "2000"], month, order))
        for order in DATE_ORDERS
    )


def readings(labels: Collection[str], order: str | None) -> list[Days]:
    """List every different way of reading the labels, with the closest-set days first."""
    if all(map(is_weekday, labels)):
        named = {label: _WEEKDAY_OF[_bare(label)] for label in labels}
        # The week starts where that keeps its days closest, so that Monday can follow Sunday.
        weeks = [
            Days({label: 8 + first + (day - first) % 7 for label, day in named.items()}, "weekdays")
            for first in dict.fromkeys(named.values())
        ]
        return [min(weeks, key=lambda week: week.span)]
    if all(re.fullmatch(r"\d{1,5}", _bare(label)) for label in labels):
        numbers = {label: int(_bare(label)) for label in labels}
        if min(numbers.values()) < _LEAST_SERIAL:
            return [Days(numbers, "numbers")]
        return [Days({label: _SPREADSHEET_ZERO + n for label, n in numbers.items()}, "dates")]
    fields = {label: _fields(label) for label in labels}
    found: list[Days] = []
    for each in [order] if order else DATE_ORDERS:
        days = _as_dates(fields, each) or _as_yearless(fields, each)
        if days and all(days.of != other.of for other in found):
            found.append(days)
    names: dict[str, int] = {}
    return sorted(found, key=lambda days: days.span) or [
        Days({label: names.setdefault(label.casefold(), len(names)) for label in labels}, "names")
    ]


def _bare(label: str) -> str:
    """Strip a label of words that say nothing: `Day 3` is 3, and `Friday night` is friday."""
    return re.sub(r"^(day|night) ?| night$|\.0*$", "", label[:_LONGEST_CELL].lower())


def _fields(label: str) -> tuple[list[str], int | None]:
    """Return the numbers in a date, and the month that it names."""
    plain = unicodedata.normalize("NFKD", label[:_LONGEST_CELL].lower())
    text = re.sub(r"[\u0300-\u036f]|[ t,]\d\d?:\d.*", "", plain)  # Accents, and any time.
    months = [_MONTH_OF[name] for name in re.findall("[a-z]+", text) if name in _MONTH_OF]
    # The last, since `mar` may first be a French or Spanish Tuesday.
    return re.findall("[0-9]+", text), months[-1] if months else None


def _day(fields: list[str], month: int | None, order: str) -> int | None:
    if len(fields) == 1 and len(digits := fields[0]) in (6, 8):
        cut = len(digits) - 4 if order == "ymd" else 2
        fields = [digits[:cut], digits[cut : cut + 2], digits[cut + 2 :]]
    if fields and len(fields[0]) == 4:
        order = "ymd"
    try:
        field = dict(zip(order.replace("m", "") if month else order, fields, strict=True))
        year = int(field["y"])
        if len(field["y"]) == 2:
            year += 1900 if year >= 69 else 2000  # As POSIX has it.
        date = datetime.date(year, month or int(field["m"]), int(field["d"]))
    except (ValueError, OverflowError):
        return None
    return date.toordinal() if year > 1700 else None


def _as_dates(
    fields: dict[str, tuple[list[str], int | None]], order: str, *year: str
) -> Days | None:
    days = {}
    for label, (numbers, month) in fields.items():
        if not (day := _day([*numbers, *year], month, order)):
            return None
        days[label] = day
    return Days(days, "dates without a year" if year else "dates", order)


def _as_yearless(fields: dict[str, tuple[list[str], int | None]], order: str) -> Days | None:
    for year, length in ((2001, 365), (2000, 366)):  # A leap year only if 29 February is there.
        if days := _as_dates(fields, order, str(year)):
            july = datetime.date(year, 7, 1).toordinal()
            over_new_year = {label: day + length * (day < july) for label, day in days.of.items()}
            return min(days, days._replace(of=over_new_year), key=lambda each: each.span)
    return None
