"""Builds a JSON Schema of what `dumps` writes. It mirrors the forms in `_converter`."""

import copy
import enum
import types
import typing
from collections.abc import Iterable
from typing import TypeAlias

import attrs
from typing_extensions import TypeForm

from bluffstopp import DECK, JOKER, Action, Card, Event, Rules, State, View
from bluffstopp._core import CORE_TYPES, check_rules, is_added, types_of
from bluffstopp._plugins import SEQUENCES, SETS, bounds_of, field_types, underlying_type

from ._converter import BOXES, UNTYPED, key_of
from ._documents import FORMAT, StateFields, ViewFields, converter_of
from ._json import classes_in
from ._record import Record, RecordFields
from ._tags import Tags

Schema: TypeAlias = dict[str, object]

_SCALARS = {int: "integer", float: "number", bool: "boolean", str: "string", type(None): "null"}
_SAVED: Schema = {"format": {"const": FORMAT}, "seed": {"type": "string", "pattern": "^-?[0-9]+$"}}
_RECORD: Schema = {
    "meta": {"type": "object", "additionalProperties": {"type": "string"}},
    "digest": {"type": "string", "pattern": "^[0-9a-f]{64}$"},
}
_DOCUMENTS: dict[type, tuple[type | None, Schema]] = {
    Rules: (None, {}),
    View: (ViewFields, {}),
    State: (StateFields, _SAVED),
    Record: (RecordFields, _SAVED | _RECORD),
}


def schema(cls: TypeForm[object], *, rules: Rules = Rules()) -> dict[str, object]:
    """Return a JSON Schema (2020-12) of what [`dumps`][bluffstopp.codec.dumps] writes for `cls`.

    The schema describes the shape of a document. Only [`loads`][bluffstopp.codec.loads] checks
    that its fields also agree with each other.

    Args:
        cls: What `loads` takes: `Action`, `Event`, `View`, `Record`, or another of the game's
            classes, or a union of them.
        rules: The rules in force. Their actions, events, notes and options are part of the schema.

    Raises:
        InvalidInput: `cls` is not one of the game's classes.

    Examples:
        >>> from bluffstopp import Action, load_rules
        >>> from bluffstopp.codec import schema
        >>> definitions = schema(Action, rules=load_rules("resign"))["$defs"]
        >>> list(definitions)
        ['Accept', 'Card', 'Challenge', 'Pass', 'Play', 'Resign']
        >>> definitions["Play"]["required"]
        ['type', 'seat', 'card', 'claim']
    """
    builder = _Builder(check_rules(rules))
    whole = _any_of([builder.document(each) for each in classes_in(cls)])
    standard = "https://json-schema.org/draft/2020-12/schema"
    return copy.deepcopy(
        {"$schema": standard, **whole, "$defs": dict(sorted(builder.defs.items()))}
    )


class _Builder:
    def __init__(self, rules: Rules) -> None:
        self.defs: dict[str, Schema] = {}
        self._rules, self._converter = rules, converter_of(rules)
        own = [cls for plugin in rules.plugins for cls in types_of(plugin)]
        self._tagged = list(dict.fromkeys([*sorted(CORE_TYPES, key=lambda c: c.__name__), *own]))
        self._names: dict[object, str] = {}

    def document(self, cls: type) -> Schema:
        if cls is Card:
            return self._of(Card)
        if cls not in _DOCUMENTS:
            return self._any_tagged(cls)
        layout, more = _DOCUMENTS[cls]
        rules = [
            _object({"name": {"const": plugin.name}, "options": self._fields(type(plugin))})
            for plugin in self._rules.plugins
        ]
        listed = {
            "type": "array",
            "items": _any_of(rules),
            "minItems": len(rules),
            "maxItems": len(rules),
        }
        head = {"type": {"const": cls.__name__.lower()}, "rules": listed, **more}
        return self._fields(layout, head) if layout else _object(head)

    def _of(self, hint: object) -> Schema:
        origin, members = typing.get_origin(hint) or hint, typing.get_args(hint)
        if hint in _SCALARS:
            return {"type": _SCALARS[hint]}
        if hint is Card:
            return self._named(Card, "Card", lambda: {"enum": [c.code for c in (*DECK, JOKER)]})
        if (inner := underlying_type(hint)) is not hint:
            return self._named(hint, getattr(hint, "__name__", "Value"), lambda: self._of(inner))
        if hint in UNTYPED or isinstance(hint, typing.TypeVar):
            return self._named(object, "Value", self._untyped)
        if origin in (typing.Union, types.UnionType):
            return _any_of(self._of(member) for member in members)
        if origin is tuple and members and members[-1] is not ...:
            return self._row(members)
        if origin in SEQUENCES or origin in SETS:
            return {"type": "array", "items": self._of(members[0] if members else object)}
        if origin is typing.Literal:
            return {"enum": list(map(self._converter.form(hint).write, members))}
        return self._of_class(origin) if isinstance(origin, type) else {}

    def _of_class(self, cls: type) -> Schema:
        if issubclass(cls, enum.Flag):
            return {"type": "integer"}
        if issubclass(cls, enum.Enum):
            return {"enum": list(map(self._converter.form(cls).write, cls))}
        if issubclass(cls, tuple) and hasattr(cls, "_make"):
            return self._row([hint or object for hint in field_types(cls, self._tagged).values()])
        if issubclass(cls, Action | Event):
            return self._any_tagged(cls)
        if attrs.has(cls):  # It has a tag if the declared type leaves its class open.
            plain = self._named((cls, "fields"), f"{cls.__name__}Fields", lambda: self._fields(cls))
            return _any_of([plain, *map(self._with_tag, self._subclasses(cls))])
        return {}  # A type that is left to cattrs.

    def _row(self, members: Iterable[object]) -> Schema:
        items = [self._of(member) for member in members]
        return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}

    def _untyped(self) -> Schema:
        scalars: Schema = {"type": ["null", "boolean", "number", "string"]}
        return _any_of([scalars, self._of(tuple), self._object_value()])

    def _object_value(self) -> Schema:
        boxes = [_object({"type": {"const": t}, "value": self._of(c)}) for t, c in BOXES.items()]
        return _any_of([*boxes, *map(self._with_tag, self._tagged)])

    def _subclasses(self, base: type) -> list[type]:
        return [cls for cls in self._tagged if issubclass(cls, base)]

    def _any_tagged(self, base: type) -> Schema:
        return _any_of(map(self._with_tag, self._subclasses(base)))

    def _with_tag(self, cls: type) -> Schema:
        # Without `rules`, `dumps` tags an inherited type by the base rule, so allow both tags.
        tags = sorted({self._converter.tags.tag_of(cls), Tags().tag_of(cls)})
        tag = {"enum": tags} if tags[1:] else {"const": tags[0]}
        return self._named(cls, cls.__name__, lambda: self._fields(cls, {"type": tag}))

    def _fields(self, cls: type, head: Schema | None = None) -> Schema:
        hints, properties = field_types(cls, self._tagged), dict(head or {})
        fields = [field for field in attrs.fields(cls) if field.init]
        is_ours = cls in CORE_TYPES or cls in (ViewFields, StateFields, RecordFields)
        for field in fields:
            hint = hints[field.name] or object
            if is_ours and hint == tuple[object, ...]:  # Notes and memories.
                found: Schema = {
                    "type": "array",
                    "items": self._named("note", "Note", self._object_value),
                }
            else:
                found = dict(self._of(hint))
            if bounds := bounds_of(field):
                found |= {"minimum": bounds.low} | (
                    {} if bounds.high is None else {"maximum": bounds.high}
                )
            elif hint == tuple[int, ...] and is_ours:
                found["items"] = {"type": "integer", "minimum": 0}
            elif hint in (int, int | None) and (
                is_ours or (field.name == "seat" and issubclass(cls, Action | Event))
            ):
                found["minimum"] = 0
            properties[key_of(field)] = found
        return _object(properties, [key_of(field) for field in fields if is_added(field)])

    def _named(self, key: object, name: str, make: typing.Callable[[], Schema]) -> Schema:
        """Return a `$ref` to a definition. The name is reserved first, to allow recursion."""
        if key not in self._names:
            while name in self._names.values():
                name += "_"
            self._names[key] = name
            self.defs[name] = make()
        return {"$ref": f"#/$defs/{self._names[key]}"}


def _object(properties: Schema, optional: Iterable[str] = ()) -> Schema:
    required = [key for key in properties if key not in optional]
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _any_of(options: Iterable[Schema]) -> Schema:
    first, *others = list(options) or [{"not": {}}]
    return {"anyOf": [first, *others]} if others else first
