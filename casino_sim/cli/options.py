"""Options that several commands share. Numbers arrive as text, for the commands to read."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from casino_sim.cli.messages import say

Scenario = Annotated[Path, Argument(metavar="SCENARIO", help="A scenario file.")]
OptionalScenario = Annotated[
    Path | None,
    Argument(metavar="[SCENARIO]", help="For its rules and payouts; else classic at 50 / 5 / 500."),
]
ScenarioOrExample = Annotated[
    Path | None, Argument(metavar="[SCENARIO]", help="A scenario file; else the 1890s example.")
]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a scenario key. Repeatable."),
]
Rules = Annotated[str | None, Option("--rules", metavar="PRESET", help="Use this rule preset.")]
Seed = Annotated[str | None, Option("--seed", metavar="N", help="Replace the scenario's seed.")]
Replications = Annotated[
    str | None, Option("--replications", metavar="N", help="Replace the number of seasons.")
]
Jobs = Annotated[
    str | None, Option("--jobs", metavar="N", help="Worker processes; one a core by default.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
]
Out = Annotated[
    Path | None, Option("--out", metavar="DIR", help="Write the report's files to this folder.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Deal = Annotated[str | None, Option("--deal", metavar="N", help="One deal, by its number.")]
Decks = Annotated[
    Path | None, Option("--decks", metavar="FILE", help="A file with one deck a line.")
]
Deals = Annotated[str | None, Option("--deals", metavar="N", help="So many consecutive deals.")]
FirstDeal = Annotated[
    str | None,
    Option("--first-deal", metavar="N", help="The first of them; by default from the seed."),
]

REPORTS = Path("reports")
STRATEGY_HELP = "greedy, casual,attention=0.2 or mine.py:Mine,depth=3."


class Command(TyperCommand):
    """Lets `--strategy greedy tips` stand for two options, and warns of an option that is lost."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        repeatable = {name for option in self.params if option.multiple for name in option.opts}
        spelled_out: list[str] = []
        for word in args:
            option = spelled_out[-2] if len(spelled_out) > 1 else None
            is_value = not (word.startswith("-") or word.lower().endswith((".yaml", ".yml")))
            if option in {"--strategy", "--rules"} & repeatable and is_value and not _is_file(word):
                spelled_out.append(str(option))
            spelled_out.append(word)
        named = Counter(word.partition("=")[0] for word in args if word.startswith("--"))
        for name in sorted(named.keys() - repeatable):
            if named[name] > 1:
                say(f"Warning: {name} was given more than once; only the last is used.")
        return super().parse_args(ctx, spelled_out)


def _is_file(word: str) -> bool:
    try:
        return Path(word).is_file()
    except OSError:
        return False
