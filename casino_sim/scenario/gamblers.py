"""The types of gambler."""

from typing import Annotated, Any

from pydantic import ValidationError

from casino_sim.basics import limits, values
from casino_sim.scenario import choices
from casino_sim.scenario.distribution_fields import Dollars, Duration
from casino_sim.scenario.distributions import Distribution
from casino_sim.scenario.fields import (
    Section,
    fault_at,
    plain_number,
    read_by,
    refuse,
    written_by,
)


class GamblerType(Section):
    share: Annotated[float, read_by(values.weight), written_by(plain_number)] = 1.0
    strategy: Annotated[Any, read_by(choices.read_strategy), written_by(choices.write_spec)] = (
        choices.read_strategy("casual")
    )
    bankroll: Dollars = Distribution((500,))
    patience_minutes: Duration | None = None
    quit: Annotated[Any, read_by(choices.read_quit), written_by(choices.write_quit)] = (
        choices.QuitLimits()
    )


def read_gamblers(value: Any) -> dict[str, GamblerType]:
    if not isinstance(value, dict) or not value:
        raise ValueError("must name at least one type, as in `tourist: {strategy: casual}`")
    if len(value) > limits.GAMBLER_TYPES:
        raise ValueError(f"is over the limit of {limits.GAMBLER_TYPES} types; merge some")
    types, faults = {}, []
    for key, settings in value.items():
        try:
            name = values.label(key)
            if name in types:
                raise ValueError("looks the same as another type's name; change one")
            types[name] = GamblerType.model_validate(settings)
        except ValidationError as error:
            faults += [fault | {"loc": (str(key), *fault["loc"])} for fault in error.errors()]
        except ValueError as error:
            faults.append(fault_at((str(key),), str(error)))
    refuse(faults)
    if not any(kind.share for kind in types.values()):
        raise ValueError("has every share at 0; give at least one type a share")
    return types
