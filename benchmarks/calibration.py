"""How often each kind of interval and verdict holds, on cases whose answers are known.

Give words to run only the cases whose module or name has one of them.
"""

import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.calibration.counting import CASES, is_too_seldom, tally

SEEDS = range(1001, 1201)


def main() -> None:
    words = sys.argv[1:] or [""]
    cases = [
        case
        for case in CASES
        if any(word in f"{case.__module__}.{case.__name__}" for word in words)
    ]
    with ProcessPoolExecutor(initializer=warnings.simplefilter, initargs=("ignore",)) as pool:
        for outcomes in pool.map(partial(tally, seeds=SEEDS), cases):
            for claim, held in outcomes.items():
                verdict = " TOO SELDOM" if is_too_seldom(held) else ""
                print(f"| {claim} | {sum(held)} of {len(held)} |{verdict}", flush=True)


if __name__ == "__main__":
    main()
