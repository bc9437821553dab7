"""The failures that a user is meant to read. Anything else is a bug."""

import contextlib
import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

KeyPath = tuple[str, ...]
_FAULTS_SHOWN = 50


class Argument(NamedTuple):
    """An argument of a command, by the name that the Python API gives it."""

    name: str


class FileLine(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class Fault:
    """One mistake in the input. Without a key, its message may name arguments in backticks."""

    message: str
    key: KeyPath = ()  # In the scenario.
    origin: Argument | FileLine | None = None

    def worded(self, spellings: Mapping[str, str]) -> str:
        """Put the fault in words.

        `spellings` has a front end's own names for the arguments, such as the command line's flags.
        """
        place = ".".join(self.key)
        match self.origin:
            case Argument(name):
                spelt = spellings.get(name, name)
                place = spelt if place in ("", name) else f"{spelt} {place}"
            case FileLine(file, line):
                place = f"{file}:{line}: {place}".removesuffix(": ")
        message = re.sub(r"`(\w+)`", lambda word: spellings.get(word[1], word[0]), self.message)
        return f"{place}: {self.message if self.key else message}" if place else message


class CasinoSimError(Exception):
    """A failure while running, such as a plug-in that raised or a full disk.

    Example:
        >>> import casino_sim
        >>> issubclass(casino_sim.InputError, casino_sim.CasinoSimError)
        True
    """

    command = ""  # One that reproduces it, for the front ends that show commands.

    def worded(self, spellings: Mapping[str, str]) -> str:
        return f"{self}\nTo reproduce: {self.command}" if self.command else str(self)


class InputError(CasinoSimError, ValueError):
    """A scenario, deck file, argument or plug-in that cannot be used as given.

    Args:
        faults: Each mistake, as a `Fault` or just its message. Each gets a line of the text.

    Example:
        >>> import casino_sim
        >>> try:
        ...     casino_sim.Scenario({"rules": "clasic"})
        ... except casino_sim.InputError as error:
        ...     print(error)
        rules: 'clasic' is not known; did you mean 'classic'?
    """

    def __init__(self, *faults: object) -> None:
        located = (each if isinstance(each, Fault) else Fault(str(each)) for each in faults)
        self.faults = list(dict.fromkeys(located))
        super().__init__(self.worded({}))

    def worded(self, spellings: Mapping[str, str]) -> str:
        lines = [fault.worded(spellings) for fault in self.faults[:_FAULTS_SHOWN]]
        more = len(self.faults) - len(lines)
        return "\n".join([*lines, f"and {more:,} more"] if more else lines)


class WorkerDiedError(CasinoSimError):
    """A worker process died, so its pool can do no more work."""


class NotInstalledError(CasinoSimError, ImportError):
    """An optional package is missing. The message says how to install it."""


class InputWarning(UserWarning):
    """Input that was used, but may not mean what was intended."""


def bad_argument(name: str, message: str, key: str = "") -> InputError:
    return InputError(Fault(message, (key,) if key else (), Argument(name)))


@contextlib.contextmanager
def reading(argument: str, key: str = "") -> Iterator[None]:
    """Turn an error in reading a value into an InputError that names this argument."""
    try:
        yield
    except ValueError as error:
        raise bad_argument(argument, str(error), key) from None


def suggest(word: str, choices: Iterable[str]) -> str:
    """Suggest what an unknown name should be: its nearest match, or else all the choices."""
    known = list(choices)
    if ":" in word and word.partition(":")[0].lower() in known:
        return f"put a space after the colon, as in '{word.replace(':', ': ', 1)}'"
    nearest = difflib.get_close_matches(word.lower(), known, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(known)}"


def brief(value: object, width: int = 60) -> str:
    """Quote a user's value, and cut it short enough for a message."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."
