"""The failures that a user is meant to read. Anything else is a bug."""

import difflib
from collections.abc import Iterable


class CasinoSimError(Exception):
    """A failure while running, such as a plug-in that raised or a full disk."""


class InputError(CasinoSimError, ValueError):
    """A scenario, deck file, option or plug-in that cannot be used as given."""


class WorkerDiedError(CasinoSimError):
    """The workers that it was one of can do no more."""


class InputWarning(UserWarning):
    """Input that was used, but may not mean what was intended."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The cure for an unknown name: its nearest match, or else all the choices."""
    known = list(choices)
    if ":" in word and word.partition(":")[0].lower() in known:
        return f"put a space after the colon, as in '{word.replace(':', ': ', 1)}'"
    nearest = difflib.get_close_matches(word.lower(), known, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(known)}"


def brief(value: object, width: int = 60) -> str:
    """A user's value, quoted and cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."
