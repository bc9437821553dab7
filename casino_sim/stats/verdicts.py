"""What an interval supports. Every sentence, table and chart takes its verdict from here."""

from enum import StrEnum

from casino_sim.stats.estimates import Estimate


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
        """As the JSON field of that name has it."""
        return None if self is Verdict.CANNOT_TELL else self is Verdict.TIE


def judge(figure: Estimate, against: float = 0, more_is_better: bool = True) -> Verdict:
    """A difference against zero, or a figure against a mark."""
    if figure.low is None or figure.high is None:
        return Verdict.CANNOT_TELL
    if figure.low <= against <= figure.high:
        return Verdict.TIE
    return Verdict.BETTER if (figure.low > against) == more_is_better else Verdict.WORSE
