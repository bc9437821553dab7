"""What an interval supports. Every sentence, table and chart takes its verdict from here."""

from enum import StrEnum

import scipy

from casino_sim.stats.estimates import TAIL, Estimate, t_multiplier


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    TIE = "tie"  # The interval allows for no difference.
    CANNOT_TELL = "cannot tell"  # There is no interval.

    @property
    def is_clear(self) -> bool:
        return self in (Verdict.BETTER, Verdict.WORSE)

    @property
    def tie(self) -> bool | None:
        """Whether it is a tie, or None if there is no interval to tell by."""
        return None if self is Verdict.CANNOT_TELL else self is Verdict.TIE


def judge(figure: Estimate, against: float = 0, more_is_better: bool = True) -> Verdict:
    """Say whether an estimate is shown to be above or below a mark, which is zero by default."""
    if figure.low is None or figure.high is None:
        return Verdict.CANNOT_TELL
    if figure.low <= against <= figure.high:
        return Verdict.TIE
    return Verdict.BETTER if (figure.low > against) == more_is_better else Verdict.WORSE


def widened(estimate: Estimate, seasons: int, claims: int) -> Estimate:
    """Widen an interval, so that so many all hold at once 95% of the time (Bonferroni).

    Whichever of them is then picked for its size holds too. Each side grows by the ratio of t
    quantiles, so a lopsided interval stays lopsided.
    """
    mean = estimate.mean
    if claims <= 1 or mean is None or estimate.low is None or estimate.high is None:
        return estimate
    degrees = max(seasons, 2) - 1  # A figure that is certain has an interval even after one season.
    stretch = float(scipy.special.stdtrit(degrees, 1 - TAIL / claims)) / t_multiplier(degrees + 1)
    return Estimate(
        mean, mean - stretch * (mean - estimate.low), mean + stretch * (estimate.high - mean)
    )
