"""What the run's page needs to play a night back. templates/moment.js reads it."""

from typing import Any

from casino_sim.basics import limits
from casino_sim.parlour.trace import NightTrace
from casino_sim.plugins.spec import PluginSpec, replay_words
from casino_sim.report.charts import style
from casino_sim.scenario.loading.writing import copied_paths
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import DOLLARS
from casino_sim.studies.run import RepresentativeNight, Run, representative_nights

_LEFT_OUT = (
    f"A night is left out if it has over {limits.DECKS_WATCHED:,} decks, arrivals and breaks or "
    f"over {limits.TABLES_WATCHED} croupiers, or if a plug-in did not play it the same way twice."
)


def _night(chosen: RepresentativeNight, trace: NightTrace, results: RunResults) -> dict[str, Any]:
    totals = results.nights[chosen.replication - 1, chosen.night - 1]
    return {
        "kind": chosen.kind.capitalize(),
        "when": f"night {chosen.night} of season {chosen.replication}",
        "profit": DOLLARS(totals["profit"] / 100),
        "opening_balance": trace.opening_balance,
        "closing_balance": trace.closing_balance,
        "shifts": trace.shifts,
        "breaks": trace.breaks,
        "visits": trace.visits,
        "waits": trace.waits,
        # JavaScript's numbers would round a deal's.
        "sales": [[*sale[:6], str(sale.deal), *sale[7:]] for sale in trace.sales],
    }


def playback(run: Run, in_folder: bool = True) -> dict[str, Any]:
    """`in_folder` is for a page that has copies of the plug-ins beside it."""
    settings = run.results.settings
    copies = copied_paths(settings) if in_folder else {}

    def replay(spec: PluginSpec) -> dict[str, Any]:
        copy = copies.get(spec.files.path) if spec.files else None
        return {"words": replay_words(spec, settings.rules, copy), "plugin": copy}

    types = [
        {
            "name": name,
            "ink": style.colour(index),
            "replays": list(map(replay, settings.players_of(kind))),
        }
        for index, (name, kind) in enumerate(settings.gamblers.items())
    ]
    return {
        "opens": settings.house.opens,
        "minutes_open": settings.house.minutes_open,
        "tables": settings.house.tables and min(settings.house.tables, limits.TABLES_WATCHED),
        "deck_price": settings.payouts.deck_price,
        "types": types,
        "nights": [_night(chosen, trace, run.results) for chosen, trace in run.traces.items()],
        "left_out": _LEFT_OUT if len(run.traces) < len(representative_nights(run.results)) else "",
    }
