"""Paired differences between scenarios that met the same random numbers."""

import numpy as np

from casino_sim.stats.certainties import certain_figures
from casino_sim.stats.estimates import Estimate, Ratio
from casino_sim.stats.results import RunResults
from casino_sim.stats.shares import allowing_for_few, paired_difference, unpaired_difference
from casino_sim.stats.summary import ratios


def differences(results: RunResults, baseline: RunResults) -> dict[str, Estimate]:
    mine = ratios(results)
    theirs = ratios(baseline)
    return {name: _difference(name, results, baseline, mine[name], theirs[name]) for name in mine}


def _difference(
    name: str, results: RunResults, baseline: RunResults, mine: Ratio, theirs: Ratio
) -> Estimate:
    gap = mine.minus(theirs)
    seasons = len(mine.numerator)
    if gap.half_width is None:
        return gap
    if all(name in certain_figures(each.settings) for each in (results, baseline)):
        return Estimate.certain(gap.mean)
    if name == "ruin_probability":
        if seasons == len(theirs.numerator):
            return paired_difference(mine.numerator > 0, theirs.numerator > 0)
        return unpaired_difference(mine.numerator > 0, theirs.numerator > 0)
    if seasons != len(theirs.numerator):
        return gap
    differing = np.count_nonzero(
        mine.numerator * theirs.denominator != theirs.numerator * mine.denominator
    )
    return allowing_for_few(gap, int(differing)) if differing < seasons else gap
