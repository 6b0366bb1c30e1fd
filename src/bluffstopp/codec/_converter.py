"""Converts values to plain data and back, by their declared types.

This is the one place that walks a type. Each kind gets a `Form`, which writes it, reads it and
gives its schema. Types that are not handled here are left to cattrs.
"""

import collections.abc
import enum
import functools
import typing
from collections.abc import Callable, Sequence

import attrs
import cattrs

from bluffstopp import DECK, JOKER, Action, Card, Event, Face, Phase, Rank, Suit, Zone, _plugins
from bluffstopp._core import CORE_TYPES
from bluffstopp._plugins import SEQUENCES, SETS, UNIONS

from . import _forms, _scalars
from ._errors import DataError, expected, within
from ._forms import Form
from ._instances import is_plain, restored
from ._tags import Tags

_CODES = _forms.choice([card.code for card in (*DECK, JOKER)])
_SCALARS: dict[object, Form] = {
    int: _forms.scalar(_scalars.whole, "integer"),
    float: _forms.scalar(_scalars.number, "number"),
    bool: _forms.scalar(_scalars.truth, "boolean"),
    str: _forms.scalar(_scalars.text, "string"),
    type(None): _forms.scalar(_scalars.null, "null"),
    Card: _forms.named(Card, Form(_scalars.write_card, _scalars.read_card, _CODES.schema)),
}
_UNTYPED = (object, typing.Any, collections.abc.Hashable)
# JSON lacks these types, so in an untyped field they are written as {"type": tag, "value": ...}.
_BOXED = (Card, Rank, Suit, Phase, Zone, Face)
BOXES = {cls.__name__.lower(): cls for cls in _BOXED} | {"set": frozenset}


class Converter:
    def __init__(self, tags: Tags) -> None:
        self.tags = tags
        self.form: Callable[[object], Form] = functools.cache(self._form)
        self._fields: Callable[[type], Form] = functools.cache(self._fields_form)
        self._named_tuples: Callable[[type], Form] = functools.cache(self._named_tuple_form)
        self._tag_of: Callable[[type], str] = functools.cache(tags.tag_of)
        self._cattrs = cattrs.Converter(forbid_extra_keys=True)
        # Use our forms and their checks also inside types left to cattrs, such as dataclasses.
        self._cattrs.register_unstructure_hook_factory(_is_ours, lambda hint: self.form(hint).write)
        self._cattrs.register_structure_hook_factory(_is_ours, self._structure_hook)
        for hint, form in _SCALARS.items():
            self._cattrs.register_unstructure_hook(hint, form.write)
            self._cattrs.register_structure_hook(hint, self._structure_hook(hint))

    def _structure_hook(self, hint: object) -> Callable[[object, object], object]:
        return lambda data, _: self.form(hint).read(data)

    def _form(self, hint: object) -> Form:
        origin, members = typing.get_origin(hint) or hint, typing.get_args(hint)
        if hint in _SCALARS:
            return _SCALARS[hint]
        if (inner := _plugins.underlying_type(hint)) is not hint:
            form = _forms.deferred(lambda: self.form(inner))
            return _forms.named(hint, form) if _plugins.is_alias(hint) else form
        if hint in _UNTYPED or isinstance(hint, typing.TypeVar):
            return Form(self._write_untyped, self._read_untyped, lambda defs: defs.untyped())
        if origin in UNIONS:
            return self._union(members)
        if origin is tuple and members and members[-1] is not ...:
            return _forms.fixed_tuple([self.form(member) for member in members])
        if origin in SEQUENCES or origin in SETS:
            return _forms.collection(self.form(members[0] if members else object), origin in SETS)
        if isinstance(origin, type) and issubclass(origin, enum.Flag):
            return _forms.flags(origin)
        if choices := _plugins.choices_of(hint):
            form = _forms.choice(choices)
            return form if origin is typing.Literal else _forms.named(hint, form)
        if isinstance(origin, type) and issubclass(origin, tuple) and hasattr(origin, "_make"):
            return _forms.named(origin, _forms.deferred(lambda: self._named_tuples(origin)))
        if isinstance(origin, type) and attrs.has(origin):
            return self._instance(origin, tagged=issubclass(origin, Action | Event))
        return Form(
            _forms.guarded(lambda value: self._cattrs.unstructure(value, hint)),
            _forms.guarded(lambda data: self._cattrs.structure(data, typing.cast(type, hint))),
            lambda _: {},
        )

    def _named_tuple_form(self, cls: type) -> Form:
        hints = _plugins.field_types(cls, self.tags.neighbours(cls))
        row = _forms.fixed_tuple([self.form(hint or object) for hint in hints.values()])
        make = typing.cast("type[typing.NamedTuple]", cls)._make
        return row._replace(read=lambda data: make(typing.cast(tuple[object, ...], row.read(data))))

    def _union(self, members: Sequence[object]) -> Form:
        # Try `str` last, since cards and enum members are also written as text.
        hints = sorted((m for m in members if m is not type(None)), key=lambda hint: hint is str)
        classes = [h for h in hints if isinstance(h, type) and attrs.has(h) and h is not Card]
        forms = [self.form(hint) for hint in hints if len(classes) < 2 or hint not in classes]
        if len(classes) > 1:
            forms.append(self._instance(*classes, tagged=True))
        return _forms.union(forms, nullable=len(hints) < len(members))

    def _instance(self, *classes: type, tagged: bool) -> Form:
        """Return the form for an instance of any of `classes`.

        Unless `tagged`, an instance of exactly the first class is written without a `type` tag.
        """
        wanted = " or ".join(cls.__name__ for cls in classes)

        def write(value: object) -> object:
            if not isinstance(value, classes):
                raise expected(wanted, value)
            if tagged or type(value) is not classes[0]:
                return self.write_tagged(value)
            return self._fields(classes[0]).write(value)

        def read(data: object) -> object:
            if tagged or (isinstance(data, dict) and "type" in data):
                return self.read_tagged(data, classes, wanted)
            return self._fields(classes[0]).read(data)

        def schema(defs: _forms.Definitions) -> _forms.Schema:
            return _forms.any_of(defs.instance(cls, tagged=tagged) for cls in classes)

        return Form(write, read, schema)

    def write_tagged(self, value: object) -> dict[str, object]:
        cls = type(value)
        tag = self._tag_of(cls)
        return {"type": tag, **typing.cast(dict[str, object], self._fields(cls).write(value))}

    def read_tagged(self, data: object, classes: tuple[type, ...], wanted: str) -> object:
        tag, fields = split_tag(data)
        try:
            cls = self.tags.class_of(tag, classes)
        except DataError as error:
            raise within("type", error) from error.__cause__
        if not issubclass(cls, classes):
            raise DataError(f"expected {wanted}, not a {tag!r}", "type")
        return self._fields(cls).read(fields)

    def _write_untyped(self, value: object) -> object:
        if value is None or type(value) in (bool, int, float, str):
            return value
        if type(value) is tuple:
            return self.form(tuple).write(value)
        for tag, cls in BOXES.items():
            if isinstance(value, cls):
                return {"type": tag, "value": self.form(cls).write(value)}
        if attrs.has(type(value)):
            return self.write_tagged(value)
        raise DataError(f"a {type(value).__name__} has no JSON form unless its field declares it")

    def _read_untyped(self, data: object) -> object:
        if isinstance(data, list):
            return self.form(tuple).read(data)
        if not isinstance(data, dict):
            return _scalars.number(data) if isinstance(data, float) else data
        if (tag := split_tag(data)[0]) in BOXES:
            box = _scalars.check_keys(data, ("type", "value"), ["value"])
            return _forms.at("value", self.form(BOXES[tag]).read)(box["value"])
        return self.read_tagged(data, (object,), "a value")

    def field_forms(self, cls: type) -> dict[str, tuple["attrs.Attribute[object]", Form]]:
        """Return each field of an attrs class with its form, by its key in JSON."""
        hints, forms = _plugins.field_types(cls, self.tags.neighbours(cls)), {}
        for field in (field for field in attrs.fields(cls) if field.init):
            key = "type_" if field.alias == "type" else field.alias or field.name
            form = self.form(hints[field.name] or object)
            if cls in CORE_TYPES or (field.name == "seat" and issubclass(cls, Action | Event)):
                form = _forms.not_negative(form)
            form = form._replace(write=_forms.at(key, form.write), read=_forms.at(key, form.read))
            forms[key] = field, form
        return forms

    def _fields_form(self, cls: type) -> Form:
        """Return the form that writes the fields of an attrs class as a JSON object."""
        forms = self.field_forms(cls)
        required = [key for key, (field, _) in forms.items() if field.default is attrs.NOTHING]

        def write(value: object) -> object:
            return {
                key: form.write(getattr(value, field.name)) for key, (field, form) in forms.items()
            }

        @_forms.guarded
        def read(data: object) -> object:
            given = _scalars.check_keys(data, forms, required)
            values = {}
            for key, (field, form) in forms.items():
                if key in given:
                    values[field.alias or field.name] = form.read(given[key])
            return restored(cls, values)

        def write_checked(value: object) -> object:
            if read(data := write(value)) != value:
                raise DataError(f"this {cls.__name__} would change if it were loaded again")
            return data

        return Form(write if is_plain(cls) else write_checked, read, lambda defs: defs.fields(cls))


@functools.lru_cache(maxsize=64)
def converter_for(tags: Tags) -> Converter:
    return Converter(tags)


def split_tag(data: object) -> tuple[str, dict[str, object]]:
    """Return an object's `type`, and a new dict of its other fields."""
    if not isinstance(data, dict):
        raise expected('an object with a "type"', data)
    tag = take(fields := dict(data), "type")
    return typing.cast(str, _forms.at("type", _scalars.text)(tag)), fields


def take(data: dict[str, object], key: str) -> object:
    if key not in data:
        raise DataError(f"the field {key!r} is missing")
    return data.pop(key)


def _is_ours(hint: object) -> bool:
    origin = typing.get_origin(hint) or hint
    is_class = isinstance(origin, type) and (attrs.has(origin) or issubclass(origin, enum.Enum))
    return is_class or origin in (*SEQUENCES, *SETS, *UNIONS)
