"""The declared types of the fields of a plugin's classes."""

import sys
import types
import typing
from collections.abc import Iterable

import attrs


def field_types(cls: type, neighbours: Iterable[type] = ()) -> dict[str, object]:
    """Each field's type by the field's name; `None` where it is missing or cannot be resolved.

    A postponed annotation may name what its module lacks at run time: a name imported only for
    type checkers, or a class made in a function. So the library's names and `neighbours` are
    tried too, and each field is resolved by itself.
    """
    fallback = vars(sys.modules["bluffstopp"]) | {other.__name__: other for other in neighbours}
    hints: dict[str, object] = {}
    for name, annotation in _annotations(cls).items():
        declares = (base for base in cls.__mro__ if name in getattr(base, "__annotations__", ()))
        module = sys.modules.get(next(declares, cls).__module__)
        names = fallback | (vars(module) if module else {})
        holder = types.SimpleNamespace(__annotations__={name: annotation})
        try:
            hints[name] = annotation and typing.get_type_hints(holder, names, {})[name]
        except (NameError, AttributeError, TypeError, SyntaxError):
            hints[name] = None
    return hints


def _annotations(cls: type) -> dict[str, object]:
    if attrs.has(cls):
        return {field.name: field.type for field in attrs.fields(cls)}
    declared = getattr(cls, "__annotations__", {})
    return {name: declared.get(name) for name in getattr(cls, "_fields", ())}  # A named tuple.
