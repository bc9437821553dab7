"""Python's and NumPy's global generators, which a plug-in may draw from instead of its `rng`."""

import contextlib
import random
from collections.abc import Iterator

import numpy as np


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


@contextlib.contextmanager
def generators_given_back() -> Iterator[None]:
    pythons, numpys = random.getstate(), np.random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


@contextlib.contextmanager
def generators_for_loading() -> Iterator[None]:
    """So that a module draws the same numbers in every process, whenever it is imported."""
    with generators_given_back():
        seed_global_generators(0)
        yield
