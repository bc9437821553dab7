"""How often each kind of interval and verdict holds, on cases whose answers are known.

Give words to run only the cases whose module or name has one of them.
"""

import sys
import warnings

from tests.calibration.counting import CASES, is_too_seldom, tally

SEEDS = range(1001, 1201)


def main() -> None:
    warnings.simplefilter("ignore")
    for case in CASES:
        if any(word in f"{case.__module__}.{case.__name__}" for word in sys.argv[1:] or [""]):
            for claim, held in tally(case, SEEDS).items():
                verdict = " TOO SELDOM" if is_too_seldom(held) else ""
                print(f"| {claim} | {sum(held)} of {len(held)} |{verdict}", flush=True)


if __name__ == "__main__":
    main()
