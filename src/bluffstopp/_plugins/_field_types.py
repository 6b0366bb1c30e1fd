"""The declared types of the fields of a plugin's classes."""

import functools
import sys
import types
import typing
from collections.abc import Iterable

import attrs

from bluffstopp._core import Between, SeatMark


def field_types(
    cls: type, neighbours: Iterable[type] = (), *, annotated: bool = False
) -> dict[str, object]:
    """Each field's type by the field's name; `None` where it is missing or cannot be resolved.

    A postponed annotation may name what its module lacks at run time: a name imported only for
    type checkers, or a class made in a function. So the library's names and `neighbours` are
    tried too, and each field is resolved by itself. `annotated` keeps marks such as `SeatNumber`.
    """
    fallback = vars(sys.modules["bluffstopp"]) | {other.__name__: other for other in neighbours}
    hints: dict[str, object] = {}
    for name, annotation in _annotations(cls).items():
        declares = (base for base in cls.__mro__ if name in getattr(base, "__annotations__", ()))
        module = sys.modules.get(next(declares, cls).__module__)
        names = fallback | (vars(module) if module else {})
        holder = types.SimpleNamespace(__annotations__={name: annotation})
        try:
            hints[name] = annotation and typing.get_type_hints(holder, names, {}, annotated)[name]
        except (NameError, AttributeError, TypeError, SyntaxError):
            hints[name] = None
    return hints


@functools.lru_cache(maxsize=512)
def seat_fields(cls: type) -> frozenset[str]:
    """The names of the fields that are declared to hold a `SeatNumber`, or several."""

    def names_seat(hint: object) -> bool:
        return isinstance(hint, SeatMark) or any(map(names_seat, typing.get_args(hint)))

    return frozenset(n for n, hint in field_types(cls, annotated=True).items() if names_seat(hint))


def bounds_of(field: "attrs.Attribute[object]") -> Between | None:
    """The field's `between`, also where it is one of several validators, or an optional one."""
    validators: list[object] = [field.validator]
    for validator in validators:
        if isinstance(validator, Between):
            return validator
        # attrs has no public way to look inside `and_`.
        validators += getattr(validator, "_validators", ())
        validators += [validator.validator] if hasattr(validator, "validator") else []
    return None


def _annotations(cls: type) -> dict[str, object]:
    if attrs.has(cls):
        return {field.name: field.type for field in attrs.fields(cls)}
    declared = getattr(cls, "__annotations__", {})
    return {name: declared.get(name) for name in getattr(cls, "_fields", ())}  # A named tuple.
