"""One reading of a door log, and the settings that would cure a doubt about it."""

import math
from dataclasses import dataclass
from typing import Any

import yaml

from casino_sim.basics.values import unquoted
from casino_sim.scenario.logs.file import LogFile
from casino_sim.scenario.schema.arrivals import Counts


@dataclass
class Reading(LogFile):
    request: Counts

    def cure(self, **changes: Any) -> str:
        """Write the whole setting with these changes, ready to paste into the scenario."""
        where = {heading: _one_or_list(kept) for heading, kept in self.request.where}
        keys = vars(self.request) | {
            "file": unquoted(str(self.request.file)),
            "count": _one_or_list(self.request.count) or None,
            "by_weekday": self.request.by_weekday or None,
            **changes,
            "where": where | changes.get("where", {}) or None,
        }
        given = {key: value for key, value in keys.items() if value is not None}
        text = yaml.safe_dump(
            given, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
        )
        return f"`counts: {text.strip()}`"


def _one_or_list(items: tuple[str, ...]) -> str | list[str]:
    return items[0] if len(items) == 1 else list(items)
