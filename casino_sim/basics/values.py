"""Single values as people write them: `$1,270`, `1e5`, `10%`, `8pm`.

YAML's own guesses (`18:30` is 1110, `010` is 8) are never used: a scalar stays text until the
key that it belongs to says what kind of value is wanted.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.errors import brief, suggest

MINUTES_A_DAY = 24 * 60
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# Products and quotients of a few numbers this small still fit in a float.
_TINIEST = Decimal("1e-50")

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, _']\d{3})+(\.\d*)?")
# A dot parts hours from minutes only before am or pm: alone, 20.50 might be half past eight.
_CLOCK = re.compile(r"(\d{1,2})(?:(?:[:h]|\.(?=\d\d ?[ap]))(\d\d)(?::00)?)? ?(?:([ap])\.?m\.?)?")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPOGRAPHY = str.maketrans("\u2212\u2013", "--", "\u201c\u201d\u2018\u2019")


class Scalar(str):
    """Text from YAML, which remembers whether it was quoted and what paths in it start from."""

    quoted = False
    folder = Path()


def unquoted(text: str) -> str:
    """Strip the curly quotes that a word processor puts for straight ones."""
    return text.strip().strip("\u201c\u201d\u2018\u2019")


def _word(value: Any, wanted: str) -> str:
    if value is None:
        raise ValueError(f"has no value; write {wanted}, or leave the key out")
    if isinstance(value, dict | list):
        raise ValueError(f"must be {wanted}, not a {'list' if isinstance(value, list) else 'map'}")
    # Full-width digits are digits, but a raised one, as in 10⁶, must not become one.
    letters = (
        letter if unicodedata.category(letter) == "No" else unicodedata.normalize("NFKC", letter)
        for letter in str(value)
    )
    return "".join(letters).translate(_TYPOGRAPHY).strip().lower()


def _decimal(word: str, written: Any) -> Decimal:
    if _GROUPED.fullmatch(word):
        word = re.sub("[, _']", "", word)
    if len(word) < 100 and _NUMBER.fullmatch(word):
        return Decimal(word)
    if re.fullmatch(r"[+-]?[\d. ]*,\d+", word):
        point = re.sub("[. ]", "", word).replace(",", ".")
        raise ValueError(f"{brief(written)} seems to have a decimal comma; write {point}")
    if word.strip("+-.") in ("nan", "inf", "infinity"):
        raise ValueError(f"{brief(written)} is not a finite number; write an ordinary one")
    raise ValueError(f"{brief(written)} is not a number; write digits, as in 12 or 2.5")


def _within(amount: Decimal, written: Any, low: float, high: float) -> Decimal:
    if amount < 0 <= low:
        raise ValueError(f"{brief(written)} is negative; write {low:,} or more")
    if not Decimal(str(low)) <= amount <= Decimal(str(high)):  # As a float, 0.99 is a little less.
        raise ValueError(f"{brief(written)} is outside the limits; write {low:,} to {high:,}")
    if 0 < abs(amount) < _TINIEST:
        raise ValueError(f"{brief(written)} is too near 0 to work with; the least is {_TINIEST:e}")
    return amount + 0  # No negative zero.


def decimal(value: Any, low: float = 0, high: float = 10**9) -> Decimal:
    return _within(_decimal(_word(value, "a number"), value), value, low, high)


def number(value: Any, low: float = 0, high: float = 10**9) -> float:
    return float(decimal(value, low, high))


def whole(value: Any, low: int, high: int) -> int:
    amount = decimal(value, low, high)
    _refuse_dotted_thousands(_word(value, "a whole number"), value)
    if amount != amount.to_integral_value():
        raise ValueError(f"{brief(value)} is not a whole number; write {round(amount)}, say")
    return int(amount)


def _refuse_dotted_thousands(word: str, written: Any) -> None:
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", word):
        either = f"{Decimal(word).normalize():f} or {word.replace('.', '')}"
        raise ValueError(f"{brief(written)} could mean {either}; write one of those")


def is_numeric(items: Collection[Any]) -> bool:
    return all(isinstance(item, int | float) and not isinstance(item, bool) for item in items)


def is_percent(value: Any) -> bool:
    return isinstance(value, str) and value.strip().endswith("%")


def fraction(value: Any, low: float = 0, high: float = 1) -> float:
    """Read a fraction, written as `10%` or as `0.1`."""
    amount = _decimal(_word(value, "a number").removesuffix("%").strip(), value)
    return float(_within(amount / 100 if is_percent(value) else amount, value, low, high))


def percentage(value: Any, low: float, high: float) -> float:
    """Read a fraction that may be over 100%. A bare 10 is refused, since it could be either."""
    if not is_percent(value) and abs(fraction(value, -(10**12), 10**12)) > 1:
        raise ValueError(f"write {value}% for a percentage, or a fraction such as 0.1")
    return fraction(value, low, high)


def weight(value: Any) -> float:
    """Read a weight. `10%` is read as 10, so that it can stand beside a plain 90."""
    return number(value.strip().removesuffix("%") if is_percent(value) else value)


def cents(value: Any) -> int:
    word = re.sub(r"^([+-]?)\$ ?| ?\$$", r"\1", _word(value, "an amount in dollars"))
    amount = 100 * _within(_decimal(word, value), value, 0, limits.DOLLARS)
    _refuse_dotted_thousands(word, value)
    if isinstance(value, float) and abs(amount - round(amount)) < 1e-6:
        return round(amount)  # Python's 0.1 + 0.2 is meant as 30 cents.
    if amount != amount.to_integral_value():
        raise ValueError(f"{brief(value)} has a fraction of a cent; write {amount / 100:.2f}, say")
    return int(amount)


def dollars(amount: int) -> int | float:
    """Turn cents into dollars, without a needless `.0`."""
    return amount // 100 if amount % 100 == 0 else amount / 100


def money(amount: int) -> str:
    """Write cents as text, as in `$1,270` or `$1.25`."""
    return f"{'-' * (amount < 0)}${abs(amount) / 100:,.{2 if amount % 100 else 0}f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def clock(value: Any) -> int:
    """Read a time of day, as minutes after midnight."""
    word = _word(value, "a time")
    match = _CLOCK.fullmatch({"noon": "12pm", "midnight": "12am"}.get(word, word))
    if match and (match[2] or match[3]):
        hour = int(match[1])
        minute = int(match[2] or 0)
        half = match[3]
        if half and 1 <= hour <= 12 and minute < 60:
            return (hour % 12 + (12 if half == "p" else 0)) * 60 + minute
        if not half and minute < 60 and hour * 60 + minute <= MINUTES_A_DAY:
            return (hour * 60 + minute) % MINUTES_A_DAY
    raise ValueError(f"{brief(value)} is not a time of day; write it as 20:00 or 8pm")


def clock_text(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def flag(value: Any) -> bool:
    word = _word(value, "true or false")
    if word not in _FLAGS:
        raise ValueError(f"{brief(value)} is neither true nor false; write one of those")
    return _FLAGS[word]


def one_of(value: Any, choices: Collection[str]) -> str:
    """Return the choice that a text names. Spaces, hyphens and underscores are all alike."""
    word = _word(value, "a name")
    for choice in choices:
        if re.split("[ _-]", choice) == re.split("[ _-]", word):
            return choice
    raise ValueError(f"{brief(value)} is not known; {suggest(word, choices)}")


def label(value: Any) -> str:
    """Read a name that will be shown in tables and charts."""
    if not _word(value, "a name"):
        raise ValueError("is empty; write a name")
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if len(text) > limits.NAME_LENGTH:
        raise ValueError(f"is over the limit of {limits.NAME_LENGTH} characters; shorten it")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError(f"{brief(text)} holds a control character; remove it")
    return text


def natural(value: Any) -> Any:
    """Read a plug-in's parameter, as a number or a flag if it looks like one."""
    if isinstance(value, dict):
        return {str(key): natural(item) for key, item in value.items()}
    if isinstance(value, list):
        return [natural(item) for item in value]
    if not isinstance(value, Scalar):
        return value
    word = value.strip().lower()
    if value.quoted:
        return str(value)
    if word in _FLAGS:
        return _FLAGS[word]
    try:
        amount = _decimal(word.removeprefix("$").removesuffix("%"), value)
    except ValueError:
        return str(value)
    if math.isinf(amount):  # As a float, which no file of results could hold.
        return str(value)
    if is_percent(word):
        return float(amount / 100)
    return float(amount) if "." in word or "e" in word else int(amount)


def numbered(names: list[str]) -> list[str]:
    """Tell apart names that repeat, as in `Mine` and `Mine (2)`."""
    repeats = (names[:index].count(name) for index, name in enumerate(names))
    return [f"{name} ({n + 1})" if n else name for name, n in zip(names, repeats, strict=True)]
