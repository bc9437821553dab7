"""What `help` shows of each public name."""

import doctest
import inspect
import operator
import typing

import pytest

import casino_sim
import casino_sim.gym

NAMES = [name for name in casino_sim.__all__ if name not in ("RESIGN", "optimize")]


@pytest.mark.parametrize("name", [*NAMES, *(f"gym.{name}" for name in casino_sim.gym.__all__)])
def test_a_public_name_has_an_example_that_runs(name):
    found = doctest.DocTestFinder().find(operator.attrgetter(name)(casino_sim), name, globs={})
    results = [doctest.DocTestRunner().run(each) for each in found]
    assert sum(each.attempted for each in results)
    assert not any(each.failed for each in results)


@pytest.mark.parametrize("name", [n for n in NAMES if inspect.isfunction(getattr(casino_sim, n))])
def test_a_study_explains_each_parameter_and_its_result(name):
    study = getattr(casino_sim, name)
    hints = typing.get_type_hints(study)
    assert hints.pop("return") is casino_sim.Result
    assert list(hints) == list(inspect.signature(study).parameters)
    assert all(f"    {parameter}: " in study.__doc__ for parameter in hints)
    assert "Returns:" in study.__doc__
