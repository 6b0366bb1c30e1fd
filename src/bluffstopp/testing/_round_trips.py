"""Checks that a plugin's values can be hashed, pickled and sent as JSON."""

import io
import pickle
from collections.abc import Callable, Sequence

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
