"""Saying where in a user's own code a plug-in failed."""

import itertools
import os
import sysconfig
import traceback
from pathlib import Path

PLUGIN_FAULTS = (Exception, SystemExit)
_OUR_FOLDER = str(Path(__file__).parents[1]) + os.sep
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_FRAMES_SHOWN = 12


def shown_path(path: str | Path) -> str:
    """Write a path relative to the current folder, if it lies within that."""
    file = Path(path)
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((_OUR_FOLDER, "<"))]
    return [frame for frame in theirs if not frame.filename.startswith(_LIBRARIES)] or theirs


def describe_fault(error: BaseException) -> str:
    """Describe an exception in one line, with the place in the user's code that raised it."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{shown_path(error.filename)}:{error.lineno}: SyntaxError: {error.msg}"
    own = _own_frames(error)
    place = f"{shown_path(own[-1].filename)}:{own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {str(error)[:300]}"


def trace_fault(error: BaseException) -> str:
    """Describe an exception, and add the user's own frames of its traceback, outermost first."""
    frames = (
        f"  {shown_path(frame.filename)}:{frame.lineno}, in {frame.name}: {frame.line}"
        for frame in _own_frames(error)
    )
    distinct = [frame for frame, _ in itertools.groupby(frames)]  # Recursion repeats itself.
    return "\n".join([describe_fault(error), *distinct[-_FRAMES_SHOWN:]])
