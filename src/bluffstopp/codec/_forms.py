"""Forms: how a kind of value is written as plain data, how it is read, and its JSON Schema.

Both directions check, so that nothing is written which cannot be read.
"""

import enum
import functools
import json
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from bluffstopp import PluginError
from bluffstopp._core import quote
from bluffstopp._plugins import finite

from . import _scalars
from ._errors import DataError, expected, within

Schema: TypeAlias = dict[str, object]


class Definitions(Protocol):
    """What a form's schema leaves to `_schema`: all that needs a name, or the game's rules."""

    def named(self, hint: object, make: Callable[[], Schema], /) -> Schema: ...
    def instance(self, cls: type, *, tagged: bool) -> Schema: ...
    def fields(self, cls: type, /) -> Schema: ...
    def untyped(self) -> Schema: ...


class Form(NamedTuple):
    write: Callable[[object], object]
    read: Callable[[object], object]
    schema: Callable[[Definitions], Schema]


def scalar(check: Callable[[object], object], kind: str) -> Form:
    return Form(check, check, lambda _: {"type": kind})


def named(hint: object, form: Form) -> Form:
    """Return `form` with its schema as a definition, under the name of `hint`."""
    return form._replace(schema=lambda defs: defs.named(hint, lambda: form.schema(defs)))


def at(key: str, way: Callable[[object], object]) -> Callable[[object], object]:
    """Wrap a read or write function, so that its errors have `key` in their `place`."""

    def placed(value: object) -> object:
        try:
            return way(value)
        except DataError as error:
            raise within(key, error) from error.__cause__

    return placed


def guarded(way: Callable[[object], object]) -> Callable[[object], object]:
    """Wrap outside code, such as validators and cattrs, so that its errors become `DataError`."""

    def checked(value: object) -> object:
        try:
            return way(value)
        except (DataError, PluginError):
            raise
        except Exception as error:
            first: BaseException = error
            while isinstance(first, BaseExceptionGroup):
                first = first.exceptions[0]
            raise DataError(str(first.args[0] if first.args else repr(first))) from error

    return checked


def deferred(form: Callable[[], Form]) -> Form:
    """Return a form that is looked up only when it is used, for a type that may contain itself."""
    return Form(
        lambda value: form().write(value),
        lambda data: form().read(data),
        lambda defs: form().schema(defs),
    )


def not_negative(form: Form) -> Form:
    def checked(value: object) -> object:
        for number in value if isinstance(value, (tuple, list)) else [value]:
            if isinstance(number, int) and number < 0:
                raise expected("a number from 0 up", number)
        return value

    return Form(
        lambda value: checked(form.write(value)),
        lambda data: checked(form.read(data)),
        lambda defs: bounded(form.schema(defs), 0),
    )


def bounded(schema: Schema, low: float, high: float | None = None) -> Schema:
    """Return `schema` with bounds on the numbers in it.

    Code generators wrap a number in a class of its own, which then equals no number, if it has a
    `minimum` in a list, or in or beside an `anyOf`. So `union` writes `int | None` without one.
    """
    match schema:
        case {"anyOf": list(members)}:
            return {"anyOf": [bounded(member, low, high) for member in members]}
        case {"items": {"type": "integer"}}:
            return schema | {"items": {"type": "integer", "not": {"exclusiveMaximum": low}}}
        case {"type": "integer" | "number" | ["integer" | "number", *_]}:
            limits = {"minimum": finite(low), "maximum": high}
            return schema | {key: limit for key, limit in limits.items() if limit is not None}
    return schema


def any_of(schemas: Iterable[Schema]) -> Schema:
    first, *others = list(schemas) or [{"not": {}}]
    return {"anyOf": [first, *others]} if others else first


def choice(members: Sequence[object]) -> Form:
    """Return the form for an enum or a `Literal` with these members."""

    def plain(member: object) -> object:
        if not isinstance(member, enum.Enum):
            return member
        return member.value if type(member.value) in (int, str) else member.name

    by_data = {plain(member): member for member in members}

    def write(value: object) -> object:
        for data, member in by_data.items():
            if member == value:
                return data
        raise expected(f"one of {', '.join(map(repr, members))}", value)

    def read(data: object) -> object:
        for written, member in by_data.items():
            if type(written) is type(data) and written == data:
                return member
        raise expected(f"one of {', '.join(map(quote, by_data))}", data)

    kinds = {type(data) for data in by_data}
    kind = {"type": "string"} if kinds == {str} else {"type": "integer"} if kinds == {int} else {}
    return Form(write, read, lambda _: {**kind, "enum": [*by_data]})


def _each(ways: Sequence[Callable[[object], object]], items: Sequence[object]) -> list[object]:
    done: list[object] = []
    try:
        for way, item in zip(ways, items, strict=True):
            done.append(way(item))
    except DataError as error:
        raise within(len(done), error) from error.__cause__
    return done


def collection(item: Form, is_set: bool) -> Form:
    kind = frozenset if is_set else tuple

    def write(value: object) -> object:
        if not isinstance(value, kind):
            raise expected(f"a {kind.__name__}", value)
        written = _each([item.write] * len(value), list(value))
        return sorted(written, key=_set_order) if is_set else written

    def read(data: object) -> object:
        if not isinstance(data, list):
            raise expected("a list", data)
        return kind(_each([item.read] * len(data), data))

    return Form(write, read, lambda defs: {"type": "array", "items": item.schema(defs)})


def _set_order(data: object) -> tuple[float, str]:
    return (data, "") if isinstance(data, int | float) else (0, json.dumps(data, default=repr))


def fixed_tuple(items: Sequence[Form]) -> Form:
    """Return the form for a tuple of fixed length, with one form for each item."""

    def sized(value: object, kind: type[list[object] | tuple[object, ...]]) -> Sequence[object]:
        if not isinstance(value, kind) or len(value) != len(items):
            raise expected(f"a {kind.__name__} of {len(items)}", value)
        return value

    def schema(defs: Definitions) -> Schema:
        row = [item.schema(defs) for item in items]
        return {"type": "array", "prefixItems": row, "minItems": len(row), "maxItems": len(row)}

    return Form(
        lambda value: _each([item.write for item in items], sized(value, tuple)),
        lambda data: tuple(_each([item.read for item in items], sized(data, list))),
        schema,
    )


def union(forms: Sequence[Form], *, nullable: bool) -> Form:
    """Return the form for a union: the first of `forms` that fits is used."""

    def first_that_fits(ways: list[Callable[[object], object]], value: object) -> object:
        if value is None and nullable:
            return None
        for way in ways[:-1]:
            try:
                return way(value)
            except DataError:
                continue
        return ways[-1](value)

    write = functools.partial(first_that_fits, [form.write for form in forms])
    read = functools.partial(first_that_fits, [form.read for form in forms])

    def write_unambiguously(value: object) -> object:
        if read(data := write(value)) != value:
            raise DataError("it would be read as another member of its union; use two fields")
        return data

    def schema(defs: Definitions) -> Schema:
        members = [form.schema(defs) for form in forms]
        members += [{"type": "null"}] if nullable else []
        if all(member.keys() == {"type"} and isinstance(member["type"], str) for member in members):
            return {"type": list(dict.fromkeys(member["type"] for member in members))}
        return any_of(members)

    return Form(write_unambiguously if len(forms) > 1 else write, read, schema)


def flags(cls: type[enum.Flag]) -> Form:
    def write(value: object) -> object:
        if not isinstance(value, cls):
            raise expected(cls.__name__, value)
        return value.value

    read = guarded(lambda data: cls(_scalars.whole(data)))
    return Form(write, read, lambda _: {"type": "integer"})
