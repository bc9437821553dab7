"""What each line of a playbook is worth, and dropping those that are not shown to earn."""

from dataclasses import dataclass

import numpy as np

from casino_sim.execution import progress
from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.playbooks.edits import Edit
from casino_sim.solitaire.playbooks.vocabulary import Line, Playbook
from casino_sim.stats.estimates import Counts, Estimate
from casino_sim.stats.outcomes import CARD_COUNTS, paired_lead
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.playbook.trials import Trials

_SHARES_OF_THE_DEALS = (0.05, 0.2, 0.75)
_WELL_KNOWN = 0.1  # A line needs no more deals once its margin is this share of its worth.
_EXAMPLES = 30
_OUTCOMES = len(CARD_COUNTS)


@dataclass(frozen=True)
class Appraisal:
    first_deal: int
    histogram: Counts  # The playbook's own games, by the cards placed.
    worths: dict[Line, Estimate]  # The dollars a deck that are lost without each line, in order.
    examples: dict[Line, list[int]]  # Some deals on which each line earned.

    @property
    def playbook(self) -> Playbook:
        return tuple(self.worths)

    def without_the_least(self, lines: list[Line]) -> Playbook:
        least = min(lines, key=lambda line: self.worths[line].mean or 0)
        return Edit(least).applied_to(self.playbook)


def appraise(playbook: Playbook, paytable: Paytable, deals: int, trials: Trials) -> Appraisal:
    """Play the playbook on so many deals, and again without each line for as long as that needs."""
    progress.begin("Measuring the lines", deals)
    dollars = np.divide(paytable.pays, 100)
    first_deal = trials.next_deal
    histogram = np.zeros(_OUTCOMES, np.int64)
    joints = {line: np.zeros((_OUTCOMES, _OUTCOMES), np.int64) for line in playbook}
    worths = dict.fromkeys(playbook, Estimate())
    examples: dict[Line, list[int]] = {line: [] for line in playbook}
    for share in _SHARES_OF_THE_DEALS:
        start = trials.next_deal
        lines = [line for line in playbook if not _is_well_known(worths[line])]
        *without, own = trials.play(playbook, list(map(Edit, lines)), round(share * deals)).T
        histogram += np.bincount(own, minlength=_OUTCOMES)
        for line, cards in zip(lines, without, strict=True):
            np.add.at(joints[line], (own, cards), 1)
            worths[line] = paired_lead(joints[line], dollars)
            earned_on = start + np.flatnonzero(dollars[own] > dollars[cards])
            examples[line] = [*examples[line], *earned_on[:_EXAMPLES].tolist()][:_EXAMPLES]
        progress.advance(len(own))
    return Appraisal(first_deal, histogram, worths, examples)


def _is_well_known(worth: Estimate) -> bool:
    return worth.margin is not None and worth.margin < _WELL_KNOWN * (worth.mean or 0)


def shortened(
    playbook: Playbook, most_lines: int, paytable: Paytable, deals: int, trials: Trials
) -> Playbook:
    """Drop the lines that are worth least, until there are few enough."""
    while len(playbook) > most_lines:
        playbook = appraise(playbook, paytable, deals, trials).without_the_least(list(playbook))
    return playbook


def pruned(playbook: Playbook, paytable: Paytable, deals: int, trials: Trials) -> Appraisal:
    """Drop lines until all are shown to earn something.

    They go one at a time, since of two lines that do one job, neither is missed alone.
    """
    while True:
        found = appraise(playbook, paytable, deals, trials)
        idle = [line for line, worth in found.worths.items() if judge(worth) is not Verdict.BETTER]
        if not idle:
            return found
        playbook = found.without_the_least(idle)
