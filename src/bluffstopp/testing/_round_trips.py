"""Checks that a plugin's values can be hashed, pickled and sent as JSON."""

import contextlib
import pickle
from collections.abc import Callable, Sequence

import attrs

from bluffstopp import RulePlugin, Rules, State, View
from bluffstopp.codec import dumps, loads

from ._checked_game import Fault


def is_local(value: object) -> bool:
    return "<locals>" in type(value).__qualname__


def check_round_trips(value: object, plugins: Sequence[object]) -> None:
    name, classes = type(value).__name__, list(map(type, plugins))
    ways: dict[str, Callable[[object], object]] = {
        "hashed": lambda it: {it}.pop(),
        "pickled": lambda it: pickle.loads(pickle.dumps(it)),
        "written as JSON and read again": lambda it: loads(dumps(it), type(it), plugins=classes),
    }
    if any(map(is_local, plugins if isinstance(value, Rules | State | View) else [value])):
        del ways["pickled"]  # No class that is defined in a function can be. A warning says so.
    for what, way in ways.items():
        try:
            copy = way(value)
        except Exception as error:
            raise Fault(f"a {name} cannot be {what}: {type(error).__name__}: {error}") from error
        if copy != value or hash(copy) != hash(value):
            raise Fault(f"a {name} changes when it is {what}: {value!r} became {copy!r}")


def check_same_parts(plugin: RulePlugin) -> None:
    """Check that options do not change the classes of the parts, by which JSON is read."""
    cls: type = type(plugin)
    found = set()
    for field in attrs.fields(cls):
        value = getattr(plugin, field.name)
        for other in (value, field.default, not value, int(not value)):
            with contextlib.suppress(Exception):  # The rule need not accept that value.
                changed = attrs.evolve(plugin, **{field.alias: other})  # type: ignore[misc]
                found.add(frozenset(map(type, Rules(changed).all_plugins)))
        if len(found) > 1:
            raise Fault(f"its option {field.name} changes the classes of its parts")
