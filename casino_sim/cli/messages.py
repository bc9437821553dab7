"""Errors and warnings, on standard error."""

import sys


def say(message: str) -> None:
    """Print a message. It may quote a user's file, so control characters are made visible."""
    text = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
    print(text, file=sys.stderr, flush=True)
