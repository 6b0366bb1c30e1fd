"""The declared types of the fields of a plugin's classes."""

import enum
import functools
import sys
import types
import typing
from collections import abc
from collections.abc import Iterable

import attrs

from bluffstopp._core import Between, SeatMark

if typing.TYPE_CHECKING:
    from typing_extensions import TypeAliasType


SEQUENCES = (tuple, abc.Sequence, abc.Collection, abc.Iterable)
SETS = (frozenset, abc.Set)
UNIONS = (typing.Union, types.UnionType)


def is_alias(hint: object) -> bool:
    """Return whether `hint` is a named alias, from `typing` or from `typing_extensions`."""
    return type(typing.get_origin(hint) or hint).__name__ == "TypeAliasType"


def underlying_type(hint: object) -> object:
    """Return the type behind a `NewType`, an alias, `Final` or `Annotated`, or else `hint`."""
    origin = typing.get_origin(hint) or hint
    if isinstance(hint, typing.NewType):
        return hint.__supertype__
    if is_alias(hint):
        return typing.cast("TypeAliasType", origin).__value__
    if origin in (typing.Final, typing.Annotated):
        return next(iter(typing.get_args(hint)), object)
    return hint


def choices_of(hint: object) -> tuple[object, ...]:
    """Return the values of an enum or a `Literal`, and `()` for any other type."""
    if isinstance(hint, enum.EnumType):
        return tuple(hint)
    return typing.get_args(hint) if typing.get_origin(hint) is typing.Literal else ()


def field_types(
    cls: type, neighbours: Iterable[type] = (), *, annotated: bool = False
) -> dict[str, object]:
    """Return each field's type by name, with `None` where it is missing or cannot be resolved.

    A postponed annotation may name what its module lacks at run time: a name imported only for
    type checkers, or a class made in a function. So the library's names and `neighbours` are
    tried too, and each field is resolved separately. `annotated` keeps marks such as `SeatNumber`.
    """
    fallback = vars(sys.modules["bluffstopp"]) | {other.__name__: other for other in neighbours}
    hints: dict[str, object] = {}
    if attrs.has(cls):
        annotations: dict[str, object] = {field.name: field.type for field in attrs.fields(cls)}
    else:  # A named tuple.
        annotations = {name: _declared(cls).get(name) for name in getattr(cls, "_fields", ())}
    for name, annotation in annotations.items():
        declares = (base for base in cls.__mro__ if name in _declared(base))
        module = sys.modules.get(next(declares, cls).__module__)
        names = fallback | (vars(module) if module else {})
        hints[name] = resolved(annotation, names, annotated=annotated)
    return hints


@functools.lru_cache(maxsize=512)
def seat_fields(cls: type) -> frozenset[str]:
    """Return the names of the fields that are declared to hold one or more `SeatNumber`s."""

    def names_seat(hint: object) -> bool:
        return isinstance(hint, SeatMark) or any(map(names_seat, typing.get_args(hint)))

    return frozenset(n for n, hint in field_types(cls, annotated=True).items() if names_seat(hint))


def resolved(annotation: object, names: dict[str, object], *, annotated: bool = False) -> object:
    """Return the type that an annotation means, looking it up in `names`; `None` on failure."""
    holder = type("Holder", (), {"__annotations__": {"it": annotation}})  # `Final` needs a class.
    try:
        return annotation and typing.get_type_hints(holder, names, names, annotated)["it"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return None


def bounds_of(field: "attrs.Attribute[object]") -> Between | None:
    """Return the field's `between` validator, even from inside `and_` or `optional`, or `None`."""
    validators: list[object] = [field.validator]
    for validator in validators:
        if isinstance(validator, Between):
            return validator
        # attrs has no public way to look inside `and_`.
        validators += getattr(validator, "_validators", ())
        validators += [validator.validator] if hasattr(validator, "validator") else []
    return None


def _declared(cls: type) -> dict[str, object]:
    """Return the class's own annotations. A name that is missing at run time stays unresolved."""
    if sys.version_info >= (3, 14):
        import annotationlib

        return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    return dict(vars(cls).get("__annotations__", {}))
