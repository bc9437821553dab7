"""`par` and `design`: a paytable, with no need of a crowd."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from casino_sim.basics import values
from casino_sim.basics.errors import InputError, bad_argument, reading
from casino_sim.canfield.cards import DECK_SIZE, consecutive
from casino_sim.commands import Job
from casino_sim.commands.arguments import optional_whole, read_strategies, whole
from casino_sim.plugins.spec import PluginSpec
from casino_sim.report.pages import design as design_page
from casino_sim.report.pages import par as par_page
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.loading.writing import SCENARIO, copied_paths, scenario_files
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.bench import Bench
from casino_sim.studies.design.program import Sketch
from casino_sim.studies.design.study import MOST_DEALS, Brief, design_table, table_of
from casino_sim.studies.par import measure_par, players_for

_HEADER = "# Every setting of the scenario. The report's page has the command that repeats it.\n"


def _priced(source: Source) -> Settings:
    settings = source.validate()
    if not settings.payouts.deck_price:
        raise InputError("decks are free, so there is no return; set payouts.deck_price above 0")
    return settings


def _crowd(settings: Settings) -> list[PluginSpec]:
    """Each strategy that its types play or learn."""
    return [
        spec
        for kind in settings.present_types
        for spec in (kind.strategy, *(lesson.strategy for lesson in kind.learns))
    ]


def _command(name: str, options: Mapping[str, object]) -> list[str]:
    given = [(f"--{key}", str(value)) for key, value in options.items() if value not in (None, "")]
    return ["casino-sim", name, SCENARIO, *itertools.chain(*given)]


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{100 * share:.10g}%"


def par(source: Source, *, deals: Any, confidence: Any) -> Job:
    source = source.with_any_crowd()
    settings = _priced(source)
    count = optional_whole("deals", deals, 1, MOST_DEALS)
    with reading("confidence"):
        share = values.percentage(confidence, 0.5, 0.99)
    players = players_for(_crowd(settings))
    first_deal = consecutive(1, None, settings.seed).start
    command = _command("par", {"deals": count, "confidence": _percent(share)})
    return Job(
        "par",
        lambda workers, _: measure_par(
            settings, players, Bench(settings.rules, first_deal, count), share, workers
        ),
        functools.partial(par_page.document, command=command),
        source.warnings,
        known_files=scenario_files(settings, header=_HEADER),
        inputs=source.files,
    )


def _sketch(settings: Settings, rounding: Any, keep: Sequence[Any]) -> Sketch:
    table = table_of(settings.payouts.paytable)
    if not any(table.values()):
        raise InputError("the sketch pays nothing, and zeros stay; give payouts.table some amounts")
    with reading("round"):
        step = values.cents(rounding)
        if not step:
            raise ValueError("must be at least a cent, as in 1 or 0.25")
    words = (word for each in keep for word in str(each).split(","))
    kept = frozenset(whole("keep", word, 1, DECK_SIZE) for word in words)
    if unknown := kept - table.keys():
        starts = ", ".join(map(str, table))
        raise bad_argument("keep", f"no band starts at {min(unknown)} cards; choose from {starts}")
    sketch = Sketch(table, step, kept)
    if not sketch.allows([]):
        cause = f"leaves no way for multiples of {values.money(step)} never to fall"
        raise bad_argument("keep", f"{cause}; keep fewer amounts, or use a finer `round`")
    return sketch


def design(
    source: Source,
    *,
    edge: Any,
    against: Any,
    least_return: Any,
    rounding: Any,
    keep: Sequence[Any],
    deals: Any,
) -> Job:
    source = source.with_any_crowd()
    settings = _priced(source)
    with reading("edge"):
        wanted = values.percentage(edge, -10, 1)
    with reading("least_return"):
        least = None if least_return is None else values.percentage(least_return, 0, 10)
    [opponent] = read_strategies([against], or_ceiling=True)
    brief = Brief(
        settings=settings,
        sketch=_sketch(settings, rounding, keep),
        edge=wanted,
        opponent=opponent,
        least_return=least,
        crowd=_crowd(settings),
        first_deal=consecutive(1, None, settings.seed).start,
        deals=optional_whole("deals", deals, 1, MOST_DEALS),
    )
    options = {
        "edge": _percent(wanted),
        "against": opponent.as_argument(copied_paths(settings, [opponent])),
        "least-return": _percent(least),
        "round": values.dollars(brief.sketch.step),
        "keep": ",".join(map(str, sorted(brief.sketch.kept))),
        "deals": brief.deals,
    }
    # Only Python can name a class that was given as an object.
    command = [] if isinstance(opponent.target, type) else _command("design", options)
    return Job(
        "design",
        lambda workers, _: design_table(brief, workers),
        functools.partial(design_page.document, command=command),
        source.warnings,
        [design_page.DESIGNED],
        scenario_files(settings, header=_HEADER, others=[opponent]),
        inputs=[*source.files, *opponent.paths],
    )
