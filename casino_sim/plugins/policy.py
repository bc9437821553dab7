"""Asking one visit's quit policy, doorman or betting system for its decisions."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from casino_sim.basics.errors import CasinoSimError, brief
from casino_sim.plugins.faults import PLUGIN_FAULTS, trace_fault
from casino_sim.plugins.isolation import seed_global_generators
from casino_sim.plugins.loading import Plugin, PluginKind

YES_OR_NO = (True, False)


class Question(NamedTuple):
    # Makes the arguments of the plug-in's method. They are not kept, since they grow with a visit.
    arguments: Callable[[], tuple[Any, ...]]
    seed: int
    answers: Collection[Any]  # Those that are allowed.


class Policy:
    """One visit's instance of a plug-in, which may keep notes from one question to the next.

    A user's object may be impossible to pickle. So where a visit can go on in another process,
    its questions go along instead, and are put to a new instance there.
    """

    def __init__(self, kind: PluginKind, may_travel: bool) -> None:
        self._kind = kind
        self._may_travel = may_travel
        self._asked: list[Question] = []
        self._method: Callable[..., Any] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_method": None}

    def ask(self, plugin: Plugin, question: Question) -> Any:
        if self._method is None:
            for earlier in self._asked:
                self._answer(plugin, earlier)
        if self._may_travel:
            self._asked.append(question)
        return self._answer(plugin, question)

    def _answer(self, plugin: Plugin, question: Question) -> Any:
        name = self._kind.method
        arguments = question.arguments()
        seed_global_generators(question.seed + 1)
        plugin.begin(f"in one call of {name}")
        try:
            self._method = self._method or plugin.new(self._kind)
            answer = self._method(*arguments)
            if answer in question.answers:
                return answer
            allowed = " or ".join(map(repr, question.answers))
            fault = f"{plugin.place_of(self._kind)}: {name} returned {brief(answer)}, not {allowed}"
        except PLUGIN_FAULTS as error:
            fault = trace_fault(error)
        finally:
            plugin.restore()
        raise CasinoSimError(
            f"{self._kind.noun} {plugin.spec} failed: {fault}\n  {brief(arguments[0], 400)}\n"
            "The same command reproduces it."
        )
