"""The whole of `playbook`: search, drop idle lines, and measure what is left on fresh deals."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from casino_sim.basics import limits
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.playbooks.edits import Editor
from casino_sim.solitaire.playbooks.files import shipped, spelled, tips_for
from casino_sim.solitaire.playbooks.vocabulary import Playbook
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.strategies.registry import Cost
from casino_sim.stats.caveats import rare_award, stopping_short
from casino_sim.stats.estimates import Estimate, Floats, mean_of
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.plain import HeadedRows, Row, summary_of
from casino_sim.studies.bench import NETWORK_ALONE, Bench, first_deal_of
from casino_sim.studies.playbook import worth
from casino_sim.studies.playbook.examples import Example, example_of, use_examples
from casino_sim.studies.playbook.search import Search
from casino_sim.studies.playbook.trials import Trials
from casino_sim.studies.sampling import rounded_up

# Milliseconds for each game that a search plays, with its share of the work around the games.
_SEARCH_COST = Cost((0.004, 0.008, 0.005), (0.0042, 0.0046, 0.008), demand_deals=0)
_SEARCH_SECONDS = 90  # The default budget is about this many seconds of one processor's work.
_SECONDS_FOR_A_RIVAL = 4
_BUDGET_FOR_EACH_DEAL_MEASURED = 50
_DEALS_MEASURED = (4000, 1_000_000)
_BRIEF_DEALS = 20_000
# The search keeps to the second half of the seed's deals, so that `odds` does not meet them.
_SEARCH_OFFSET = limits.TOTAL_DECKS // 2
_COLUMNS = ("line", "text", "words", "worth", "worth_low", "worth_high")


@dataclass(frozen=True)
class Brief:
    one_game: OneGame
    start: Playbook
    most_lines: int
    budget: int


def usual_start(rules: Rules) -> Playbook:
    return shipped("cautious") if rules.face_down else tips_for(rules)


def usual_budget(rules: Rules) -> int:
    return rounded_up(_SEARCH_SECONDS / _SEARCH_COST.under(rules))


@dataclass(frozen=True)
class FoundPlaybook:
    brief: Brief
    appraisal: worth.Appraisal
    games_searched: int
    rivals: dict[str, Outcomes] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)  # One for each line.
    is_partial: bool = True

    @property
    def games(self) -> Outcomes:
        return Outcomes.alone(self.appraisal.histogram, self.brief.one_game.rules.cards_at_start)

    def figures(self, games: Outcomes) -> dict[str, Estimate]:
        paytable = self.brief.one_game.paytable
        return {
            "mean_payout": games.paid(paytable).scaled(0.01),
            "house_edge": games.edge(paytable),
        }

    @property
    def warnings(self) -> list[str]:
        paytable = self.brief.one_game.paytable
        short = stopping_short(paytable, {"the playbook": self.games.edge_stopping_short(paytable)})
        return short + rare_award(paytable, self.games.histogram)

    def _lines(self) -> Iterator[Row]:
        for line, value in self.appraisal.worths.items():
            text = line.in_words(self.brief.one_game.rules)
            yield {"text": text, "words": spelled(line), "worth": value}

    def json(self) -> dict[str, Any]:
        one_game = self.brief.one_game
        return summary_of(
            {"rules": str(one_game.rules), "payouts": one_game.payouts.model_dump()},
            self.figures(self.games),
            {
                "lines": list(self._lines()),
                "beside": [
                    {"name": name, "deals": games.deals} | self.figures(games)
                    for name, games in self.rivals.items()
                ],
                "deals": self.games.deals,
                "first_deal": self.appraisal.first_deal,
                "games_searched": self.games_searched,
            },
        )

    def tables(self) -> dict[str, HeadedRows]:
        rows = [
            (number, line["text"], line["words"], *vars(line["worth"]).values())
            for number, line in enumerate(self._lines(), 1)
        ]
        return {"playbook": HeadedRows(_COLUMNS, rows)}


def _so_far(brief: Brief, playbook: Playbook, games: int) -> FoundPlaybook:
    """Measure a playbook briefly, in this process, since an interruption stops the workers."""
    one_game = brief.one_game
    trials = Trials(one_game.rules, first_deal_of(one_game), Workers(jobs=1))
    return FoundPlaybook(
        brief, worth.appraise(playbook, one_game.paytable, _BRIEF_DEALS, trials), games
    )


def _lately_paid(payouts: Floats) -> dict[str, Estimate]:
    return {"mean_payout": mean_of(payouts / 100)}


def _search(brief: Brief, workers: Workers) -> tuple[Playbook, int]:
    """Return the playbook that the search ends with, and the games that it took."""
    one_game = brief.one_game
    trials = Trials(one_game.rules, first_deal_of(one_game) + _SEARCH_OFFSET, workers)
    start = tuple(dict.fromkeys(brief.start))  # A line that repeats an earlier one is never played.
    start = worth.shortened(start, brief.most_lines, one_game.paytable, _BRIEF_DEALS, trials)
    editor = Editor(one_game.rules, one_game.seed)
    search = Search(start, brief.most_lines, one_game.paytable, editor, trials)
    for payouts in search.rounds(brief.budget):
        progress.offer(functools.partial(_lately_paid, payouts))
        progress.keep(functools.partial(_so_far, brief, search.playbook, trials.games))
    return search.playbook, trials.games


def _rivals(one_game: OneGame, deals: int, workers: Workers) -> dict[str, Outcomes]:
    bench = Bench(one_game.rules, first_deal_of(one_game))
    rivals = {}
    for spec in (read_strategy("tips"), NETWORK_ALONE):
        affordable = rounded_up(_SECONDS_FOR_A_RIVAL / spec.seconds_under(one_game.rules))
        games = bench.outcomes(spec, one_game.paytable, min(deals, affordable), workers)
        rivals[spec.short_name] = games
    return rivals


def find_playbook(brief: Brief, workers: Workers) -> FoundPlaybook:
    one_game = brief.one_game
    playbook, games = _search(brief, workers)
    fewest, most = _DEALS_MEASURED
    deals = min(max(rounded_up(brief.budget / _BUDGET_FOR_EACH_DEAL_MEASURED), fewest), most)
    trials = Trials(one_game.rules, first_deal_of(one_game), workers)
    appraisal = worth.pruned(playbook, one_game.paytable, deals, trials)
    found = FoundPlaybook(brief, appraisal, games)
    progress.keep(lambda: found)
    show = functools.partial(example_of, rules=one_game.rules, playbook=appraisal.playbook)
    examples = list(workers.map(show, appraisal.examples.items(), WorkerSetup([use_examples])))
    rivals = _rivals(one_game, deals, workers)
    return replace(found, rivals=rivals, examples=examples, is_partial=False)
