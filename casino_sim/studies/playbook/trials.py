"""Playing a playbook, and edits of it, on deals that have not been used before."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.solitaire.cards import batches
from casino_sim.solitaire.playbooks.edits import Edit
from casino_sim.solitaire.playbooks.rivals import play_rivals
from casino_sim.solitaire.playbooks.vocabulary import Playbook
from casino_sim.solitaire.rules import Rules

# The most deals times playbooks in a task, so that it lasts under a second.
_MOST_IN_A_TASK = 400_000
_SETUP = WorkerSetup([functools.partial(play_rivals, range(1), Rules(), (), [])])


class Trials:
    def __init__(self, rules: Rules, first_deal: int, workers: Workers) -> None:
        self.next_deal = first_deal
        self.games = 0
        self._rules = rules
        self._workers = workers

    def play(self, playbook: Playbook, edits: Sequence[Edit], deals: int) -> NDArray[np.uint8]:
        """Return the cards placed on each deal: a column for each edit, and then the playbook's."""
        numbers = range(self.next_deal, self.next_deal + deals)
        self.next_deal += deals
        jobs = self._workers.jobs
        tasks = jobs * math.ceil(deals * (len(edits) + 1) / _MOST_IN_A_TASK / jobs)
        play = functools.partial(play_rivals, rules=self._rules, playbook=playbook, edits=edits)
        played = list(self._workers.map(play, batches(numbers, math.ceil(deals / tasks)), _SETUP))
        self.games += sum(games for _, games in played)
        return np.concatenate([cards for cards, _ in played])
