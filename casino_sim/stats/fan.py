"""The spread of many paths."""

from typing import NamedTuple

import numpy as np

from casino_sim.stats.estimates import Floats


class Fan(NamedTuple):
    """Percentiles of many paths at each step."""

    p5: Floats
    p25: Floats
    median: Floats
    p75: Floats
    p95: Floats


def fan(paths: Floats) -> Fan:
    return Fan(*np.percentile(paths, [5, 25, 50, 75, 95], axis=0))
