"""Putting a yes-or-no question to a plug-in policy, and saying what went wrong when it fails."""

from typing import Any

from casino_sim.basics.errors import CasinoSimError, brief
from casino_sim.plugins.faults import PLUGIN_FAULTS, trace_fault
from casino_sim.plugins.isolation import seed_global_generators
from casino_sim.plugins.loading import Plugin, PluginKind


class Policy:
    """One visit's instance of a policy."""

    def __init__(self, kind: PluginKind, plugin: Plugin) -> None:
        self._kind = kind
        self._plugin = plugin
        self._instance: Any = None

    def ask(self, facts: object, seed: int) -> bool:
        method = self._kind.method
        seed_global_generators(seed + 1)
        self._plugin.begin(f"in one call of {method}")
        try:
            if self._instance is None:
                self._instance = self._plugin.new()
            answer = getattr(self._instance, method)(facts)
            if answer in (True, False):
                return bool(answer)
            place = self._plugin.place_of(method)
            fault = f"{place}: {method} returned {brief(answer)}, not True or False"
        except PLUGIN_FAULTS as error:
            fault = trace_fault(error)
        finally:
            self._plugin.restore()
        raise CasinoSimError(
            f"{self._kind.noun} {self._plugin.spec} failed: {fault}\n  {brief(facts, 400)}\n"
            "The same command reproduces it."
        )
