"""Keeping a plug-in away from what the whole process shares: its output and its generators."""

import contextlib
import os
import random
import sys
from collections.abc import Iterator

import numpy as np


@contextlib.contextmanager
def _descriptor_1_to_2() -> Iterator[None]:
    """Catches what compiled libraries and child processes print."""
    if sys.__stdout__ is None or sys.__stderr__ is None:
        yield
        return
    sys.__stdout__.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.__stdout__.flush()
        os.dup2(saved, 1)
        os.close(saved)


@contextlib.contextmanager
def plugin_scope() -> Iterator[None]:
    """Send prints to standard error, and give the caller's generators back as they were."""
    pythons, numpys = random.getstate(), np.random.get_state(legacy=False)
    try:
        with contextlib.redirect_stdout(sys.stderr), _descriptor_1_to_2():
            yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


def seed_global_generators(seed: int) -> None:
    """So that a plug-in repeats even if it draws from these instead of its own `rng`."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
