"""A cell that holds a time of day, perhaps with a date, an end and a time zone."""

import datetime
import re
from typing import NamedTuple

from casino_sim.basics.values import MINUTES_A_DAY

LONGEST_CELL = 80  # No date and time is longer, so no pattern meets a long text.

_HALF_A_DAY = MINUTES_A_DAY // 2
_SECONDS_A_DAY = 60 * MINUTES_A_DAY
_CLOCK = (
    r"(?P<hour>\d{1,2})(?:(?:[:.]| ?h ?)(?P<minute>\d\d)(?:[:.]\d\d(?:[.,:]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?|(?P<unit>h|hrs?|uhr))?"
)
_ZONE = r"z|(?:utc|gmt)? ?[+-]\d\d:?\d\d|(?:utc|gmt)(?:[+-]\d\d?)?|[+-]\d\d|[a-z]{1,3}[sde]t"
_MOMENT = re.compile(rf"(?:(?P<date>.+?)(?:[ ,_@]+|(?<=\d)t))??{_CLOCK} ?(?P<zone>{_ZONE})?")
_RANGE = re.compile(r"(?P<start>.+?) ?(?:-|\u2013|\u2014|to) ?(?P<end>\d[\d:.h]* ?[apm.]*)")
_DATED_RANGE = re.compile(r"(?P<start>.+:\d\d.*) (?:-|\u2013|to) (?P<end>.+:\d\d.*)")
# After seconds or a T, `-04:00` is an offset. Elsewhere it is the end of an interval.
_WITH_OFFSET = re.compile(r".*(\dt[\d:.]+|\d .*:\d\d:\d\d[.\d]* ?)-\d\d(:?\d\d)?|.*:\d\d ?-0\d\d0")
# As in `20:05 03/10/2026` and `Sat Oct 3 20:05:00 2026`.
_DATE_LAST = re.compile(
    r"^(?P<before>[a-z ]+ \d\d? )?(?P<time>\d\d?:\d\d(:\d\d)?( ?[ap]m)?),? (?P<after>\d[^:]{3,})$"
)
_COULD_BE_A_DATE = re.compile(r"[^#]*\d|mo|tu|we|th|fr|sa|su(?!m|b)")
_UTC = re.compile(r"z|utc|gmt|(utc|gmt)? ?[+-]00?(:?00)?")


class Moment(NamedTuple):
    minute: int  # After midnight. 25:30 is kept as it is, since it says whose night it is.
    date: str = ""
    length: int | None = None  # In minutes, if the cell also gives an end.
    zone: str = ""
    is_bare: bool = False  # An hour alone, such as `20`, which any number could be.

    @property
    def is_utc(self) -> bool:
        return bool(_UTC.fullmatch(self.zone))


def read_moment(cell: str) -> Moment | None:
    if len(cell) > LONGEST_CELL:
        return None
    text = cell.lower().lstrip("'").replace("noon", "12pm").replace("midnight", "12am")
    text = _DATE_LAST.sub(r"\g<before> \g<after> \g<time>", text).strip()
    return _from_number(text) or _from_range(text) or _from_clock(text)


def minutes_between(start: int, end: int) -> int:
    """An interval written as 20:00 to 20:59 is a whole hour."""
    length = (end - start) % MINUTES_A_DAY
    return length + (length % 5 == 4) or MINUTES_A_DAY


def _from_number(text: str) -> Moment | None:
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", text):  # Unix time, in seconds or thousandths.
        moment = datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC)
        return Moment(moment.hour * 60 + moment.minute, moment.date().isoformat(), zone="utc")
    if not re.fullmatch(r"\d{0,5}[.,]\d{3,}|\d{5}([.,]\d+)?|0[.,](5|75)", text):
        return None
    # A spreadsheet's days, with the formatting lost. Few decimals cannot tell the second.
    number = text.replace(",", ".")
    unit = 1 if len(number.partition(".")[2]) > 5 else 60
    days, seconds = divmod(round(float(number) * (_SECONDS_A_DAY // unit)) * unit, _SECONDS_A_DAY)
    return Moment(seconds // 60, str(days or ""))


def _from_range(text: str) -> Moment | None:
    match = _RANGE.fullmatch(text) or _DATED_RANGE.fullmatch(text)
    if not match or _WITH_OFFSET.fullmatch(text):
        return None
    start = _from_clock(match["start"])
    end = _from_clock(match["end"])
    if not start or not end or (start.is_bare and start.date):
        return None
    length = minutes_between(start.minute, end.minute)
    shares_its_half = "m" in match["end"] and "m" not in match["start"][-2:]  # As in 8-9pm.
    if shares_its_half and length > _HALF_A_DAY and start.minute < _HALF_A_DAY + 60:
        return Moment(
            (start.minute + _HALF_A_DAY) % MINUTES_A_DAY, start.date, length - _HALF_A_DAY
        )
    return start._replace(length=length, is_bare=start.is_bare and end.is_bare)


def _from_clock(text: str) -> Moment | None:
    with_colon = re.sub(r"^([012]\d)([0-5]\d)$", r"\1:\2", text.strip())
    match = _MOMENT.fullmatch(re.sub(r"^(\d{8})[t ]?(\d\d)(\d\d)(\d\d)?", r"\1 \2:\3", with_colon))
    if not match or (match["date"] and not _COULD_BE_A_DATE.match(match["date"])):
        return None
    hour = int(match["hour"])
    minute = int(match["minute"] or 0)
    is_bare = not (match["minute"] or match["half"] or match["unit"])
    if match["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    if hour >= 48 or minute >= 60 or (is_bare and (match["date"] or match["zone"])):
        return None
    return Moment(hour * 60 + minute, match["date"] or "", None, match["zone"] or "", is_bare)
