"""Errors and warnings, on standard error."""

import sys


def say(message: str) -> None:
    """A message may quote a user's file, so control characters are shown and not obeyed."""
    text = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
    print(text, file=sys.stderr, flush=True)
