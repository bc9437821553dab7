"""What a run says under its verdict of the run before it."""

from typing import Any

from casino_sim.report import labels
from casino_sim.report.document import Section, Table
from casino_sim.report.pages.compare import difference_text, note_on_payouts
from casino_sim.report.wording import counted, listed, more_or_less
from casino_sim.scenario.schema.games import key_of
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT, RUIN, WALKED_OUT
from casino_sim.stats.verdicts import judge
from casino_sim.studies.compare import SinceLastRun

_CHANGES_NAMED = 6


def _went(key: str, old: Any, new: Any, now: Settings) -> str:
    if key.endswith(".code"):
        return f"the code of the {labels.name_of(key.removesuffix('.code'))} was edited"
    if Settings.describe(key).is_parameter:
        key = key.removesuffix(".name")
    old, new = (labels.value_of(key, value) for value in (old, new))
    return f"the {labels.name_in(now, key)} went from {old} to {new}"


def _changes(since: SinceLastRun, now: Settings) -> str:
    differing = since.differing_settings
    for game in (name for name in now.game_names if name in since.before.game_names):
        rules = key_of(game, "rules")
        if f"{rules}.preset" in differing:  # Its name says more than each of its settings would.
            others = {
                key: pair for key, pair in differing.items() if not key.startswith(f"{rules}.")
            }
            presets = [str(each.game_named(game).rules) for each in (since.before, now)]
            differing = {rules: presets} | others
    changes = [_went(key, old, new, now) for key, (old, new) in differing.items()]
    if len(changes) > _CHANGES_NAMED + 1:
        more = counted(len(changes) - _CHANGES_NAMED, "more setting")
        changes[_CHANGES_NAMED:] = [f"{more} changed (summary.json lists them)"]
    return listed(changes)


def _pairing(since: SinceLastRun, now: Settings) -> str:
    if since.paired_seasons is None:
        return "The runs share no luck, so these differences are not paired."
    if since.before.replications == now.replications:
        return "The differences are paired, on the same random numbers."
    return f"The differences are paired, on the {counted(since.paired_seasons, 'season')} in both."


def _effect(metric: Metric, gap: Estimate) -> str:
    if judge(gap).is_clear:
        return more_or_less(gap, metric.difference_unit)
    return difference_text(metric, gap)


def since_last_run(since: SinceLastRun, now: Settings) -> Section:
    rows = [
        [metric.heading, _effect(metric, since.difference[metric.key])]
        for metric in (PROFIT, HOUSE_EDGE, RUIN.worded_for([since.before, now]), WALKED_OUT)
    ]
    sentences = [
        f"Since the last run, {_changes(since, now)}.",
        _pairing(since, now),
        *note_on_payouts(since.differing_settings, [since.before, now]),
    ]
    table = Table("", ["Figure", "Change"], rows)
    return Section("Since the last run", " ".join(sentences), tables=[table])
