"""Fields that were added to a class after it was released.

A game that does not use such a field must give the same output as before. So while the field has
its default, it is left out of the `repr` and of JSON. A pickle that lacks it gets the default.
"""

from typing import TypeVar

import attrs

T = TypeVar("T")

ADDED = {"bluffstopp.added": True}
"""The `metadata` of such a field. Its class needs `@has_added_fields`."""


def is_added(field: "attrs.Attribute[object]") -> bool:
    return field.metadata == ADDED


def has_added_fields(cls: type[T]) -> type[T]:
    fields: tuple[attrs.Attribute[object], ...] = attrs.fields(cls)  # type: ignore[arg-type]
    defaults = {field.name: field.default for field in fields if is_added(field)}

    def setstate(self: T, stored: dict[str, object]) -> None:
        for name, value in (defaults | stored).items():
            object.__setattr__(self, name, value)

    def short_repr(self: T) -> str:
        values = [(field.name, getattr(self, field.name)) for field in fields if field.repr]
        shown = [f"{name}={value!r}" for name, value in values if (name, value) not in unused]
        return f"{cls.__name__}({', '.join(shown)})"

    unused = list(defaults.items())
    cls.__setstate__ = setstate  # type: ignore[attr-defined]
    if "__repr__" not in vars(cls):
        cls.__repr__ = short_repr  # type: ignore[method-assign, assignment]
    return cls
