"""Checks that a plugin's values can be hashed, pickled and sent as JSON."""

import contextlib
import io
import pickle
from collections.abc import Callable, Sequence

import attrs

from bluffstopp import RulePlugin, Rules
from bluffstopp._core import types_of
from bluffstopp.codec import dumps, loads

from ._trial import Fault


def is_local(plugin: object) -> bool:
    return "<locals>" in type(plugin).__qualname__


def check_round_trips(value: object, plugins: Sequence[object]) -> None:
    name = type(value).__name__

    def through_json(value: object) -> object:
        return loads(dumps(value), type(value), plugins=[type(plugin) for plugin in plugins])

    ways: dict[str, Callable[[object], object]] = {
        "hashed": lambda value: {value}.pop(),
        "pickled": lambda value: _repickled(value, plugins),
        "written as JSON and read again": through_json,
    }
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
    for field in attrs.fields(cls):
        value = getattr(plugin, field.name)
        for other in (field.default, not value, int(not value)):
            is_same = True
            with contextlib.suppress(Exception):  # The rule need not accept that value.
                rival = attrs.evolve(plugin, **{field.alias: other})  # type: ignore[misc]
                is_same = _classes_in(rival) == _classes_in(plugin)
            if not is_same:
                raise Fault(f"{rival!r} has parts of other classes. Options may only set theirs")


def _classes_in(plugin: RulePlugin) -> set[type]:
    return set(map(type, Rules(plugin).all_plugins))


def _repickled(value: object, plugins: Sequence[object]) -> object:
    # A class defined in a function cannot be pickled, so pass it by index. The plugin is warned.
    local = [cls for p in plugins if is_local(p) for cls in (type(p), *types_of(p))]

    class Pickler(pickle.Pickler):
        def persistent_id(self, item: object) -> int | None:
            return local.index(item) if isinstance(item, type) and item in local else None

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, place: int) -> type:
            return local[place]

    file = io.BytesIO()
    Pickler(file).dump(value)
    return Unpickler(io.BytesIO(file.getvalue())).load()
