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
    for field in attrs.fields(cls):
        declares = (
            base for base in cls.__mro__ if field.name in getattr(base, "__annotations__", ())
        )
        module = sys.modules.get(next(declares, cls).__module__)
        names = fallback | (vars(module) if module else {})
        holder = types.SimpleNamespace(__annotations__={"field": field.type})
        try:
            hints[field.name] = field.type and typing.get_type_hints(holder, names, {})["field"]
        except (NameError, AttributeError, TypeError, SyntaxError):
            hints[field.name] = None
    return hints
