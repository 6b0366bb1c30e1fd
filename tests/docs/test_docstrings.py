"""The examples in the docstrings of the public API."""

import doctest
import enum
import inspect
import pkgutil

import pytest
from docs.run_page import FLAGS

from release.public_api import public_names

pytestmark = pytest.mark.slow

NAMES = [
    path for path, value in public_names() if inspect.isfunction(value) or inspect.isclass(value)
]


def has_methods(cls):
    return any(
        inspect.isroutine(member) for name, member in vars(cls).items() if not name.startswith("_")
    )


@pytest.mark.parametrize("path", NAMES)
def test_the_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value = pkgutil.resolve_name(path)
    runner = doctest.DocTestRunner(optionflags=FLAGS)
    for test in doctest.DocTestFinder().find(value, path, globs={"__name__": "__main__"}):
        runner.run(test)
    assert runner.failures == 0
    if inspect.isfunction(value) or (has_methods(value) and not issubclass(value, enum.Enum)):
        assert runner.tries, "it has no example"
