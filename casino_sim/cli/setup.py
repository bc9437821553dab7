"""Commands for getting started: list and init."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from casino_sim.basics.errors import InputError
from casino_sim.basics.shell import command_line
from casino_sim.cli import options as o
from casino_sim.solitaire.playbooks import SHIPPED
from casino_sim.solitaire.rules import PRESET_SUMMARIES, PRESETS

_PACKAGE = Path(__file__).parents[1]


def _catalogue() -> dict[str, Any]:
    from casino_sim.plugins import loading
    from casino_sim.scenario.betting import BETTING_SYSTEMS
    from casino_sim.solitaire.strategies.registry import BUILT_IN

    def offered(kind: loading.PluginKind) -> list[dict[str, Any]]:
        return [
            {"name": name, "description": f"installed, from {target}", "parameters": {}}
            for name, target in loading.installed(kind).items()
        ]

    presets = [
        {"name": name, "description": PRESET_SUMMARIES[name], "rules": dataclasses.asdict(rules)}
        for name, rules in PRESETS.items()
    ]
    strategies = [
        {
            "name": name,
            "description": strategy.summary,
            "parameters": {key: each.default for key, each in strategy.parameters.items()},
        }
        for name, strategy in BUILT_IN.items()
    ]
    limits = {
        "name": "limits",
        "description": "leaves at any of max_decks, max_minutes, stop_loss and win_goal",
        "parameters": {},
    }
    return {
        "presets": presets,
        "strategies": strategies + offered(loading.STRATEGY),
        "quit_policies": [limits, *offered(loading.QUIT_POLICY)],
        "betting_systems": [
            *(
                {"name": name, "description": system.summary, "parameters": {}}
                for name, system in BETTING_SYSTEMS.items()
            ),
            *offered(loading.BETTING_SYSTEM),
        ],
        "doormen": [
            limits | {"description": "bars at net_win or at jackpots"},
            *offered(loading.DOORMAN),
        ],
    }


def describe(as_json: o.Json = False) -> None:
    """Describe the rule presets and the strategies.

    \b
    Example:
      casino-sim list
    """

    catalogue = _catalogue()
    if as_json:
        print(json.dumps({"format": 1, **catalogue}, indent=2))
        return
    for section, entries in catalogue.items():
        print(section.replace("_", " ").capitalize())
        for entry in entries:
            print(f"  {entry['name']:<16} {entry['description']}")
            settings = entry.get("parameters")
            if section == "presets":
                settings = PRESETS[entry["name"]].changes_from(PRESETS["classic"]) or entry["rules"]
            if settings:
                print(" " * 19 + ", ".join(f"{k}={v}".lower() for k, v in settings.items()))


def examples() -> dict[str, Path]:
    # A wheel carries the scenarios inside the package; a checkout has them beside it.
    packaged = _PACKAGE / "scenarios"
    scenarios = packaged if packaged.is_dir() else _PACKAGE.parent / "scenarios"
    files = {f"scenarios/{path.name}": path for path in sorted(scenarios.glob("*.*"))}
    files |= {f"playbooks/{path.name}": path for path in sorted(SHIPPED.glob("*.yaml"))}
    return files | {"mine.py": _PACKAGE / "examples" / "mine.py"}


def or_example(scenario: Path | None) -> Path:
    return scenario or examples()["scenarios/1890s.yaml"]


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write them.")] = Path(),
) -> None:
    """Write the example scenarios, ledger, playbooks and plug-in, overwriting nothing.

    \b
    Example:
      casino-sim init my-parlour
    """
    for name, source in examples().items():
        target = folder / name
        if target.exists() or target.is_symlink():
            print(f"kept   {target} (already there)")
            continue
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            _write_new(target, source.read_bytes())
        except OSError as error:
            raise InputError(f"cannot write {target}: {error.strerror}") from None
        print(f"wrote  {target}")
    first = folder / "scenarios" / "1890s.yaml"
    print("Next:", command_line(["casino-sim", "run", first.as_posix()]))


def _write_new(path: Path, content: bytes) -> None:
    with path.open("xb", buffering=0) as file:
        try:
            file.write(content)
        except OSError:  # Half a file would be kept as the user's own next time.
            path.unlink()
            raise
