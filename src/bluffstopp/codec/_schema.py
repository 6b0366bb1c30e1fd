"""JSON Schemas of what `dumps` writes. The forms give the shapes, and this module the names."""

import re
from collections.abc import Callable, Iterable
from typing import cast

import attrs
from typing_extensions import TypeForm

from bluffstopp import Action, Card, Event, Rules, State, View
from bluffstopp._core import CORE_TYPES, check_rules, is_added, plugins_with, types_of
from bluffstopp._plugins import bounds_of, name_of, texts_in

from ._converter import BOXES, converter_for, key_of
from ._documents import FORMAT, StateFields, ViewFields
from ._forms import Schema, any_of, bounded
from ._json import classes_in
from ._record import Record, RecordFields
from ._tags import Tags, kebab, with_parts
from ._write_only import WRITE_ONLY

_STORED: dict[type, type] = {View: ViewFields, State: StateFields, Record: RecordFields}
_DOCUMENTS = (Rules, *_STORED, *WRITE_ONLY)
_CORE = sorted(CORE_TYPES, key=lambda cls: cls.__name__)


def schema(cls: TypeForm[object], *, rules: Rules = Rules()) -> dict[str, object]:
    """Return a JSON Schema (2020-12) of what [`dumps`][bluffstopp.codec.dumps] writes for `cls`.

    The schema describes the shape of a document. Only [`loads`][bluffstopp.codec.loads] checks
    that its fields also agree with each other. Its references start from its own root, so for a
    part of a larger document use [`openapi_schemas`][bluffstopp.codec.openapi_schemas].

    Args:
        cls: `Action`, `Event`, `View`, `Menu`, or another class that `dumps` writes, or a union.
        rules: The schema fits every game whose rules are among these, with any options.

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
    classes = classes_in(cls)
    defs = _Definitions(classes, check_rules(rules), "#/$defs/")
    root = any_of(map(defs.document, classes)) if classes[1:] else defs.root(classes[0])
    standard = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": standard, **root, "$defs": defs.by_name()}


def openapi_schemas(
    *classes: TypeForm[object], rules: Rules = Rules()
) -> dict[str, dict[str, object]]:
    """Return a dict to put at `components.schemas` of an OpenAPI 3.1 document.

    It has an entry under the name of each class, and entries for all that those refer to.

    Args:
        *classes: What your API sends and takes, as for [`schema`][bluffstopp.codec.schema].
        rules: The schemas fit every game whose rules are among these, with any options.

    Raises:
        InvalidInput: One of `classes` is not one of the game's classes.

    Examples:
        >>> from bluffstopp import Action, View, load_rules
        >>> from bluffstopp.codec import openapi_schemas
        >>> schemas = openapi_schemas(View, Action, rules=load_rules("drop", "resign"))
        >>> schemas["View"]["properties"]["actions"]["items"]
        {'$ref': '#/components/schemas/Action'}
    """
    wanted = [cls for union in classes for cls in classes_in(union)]
    defs = _Definitions(wanted, check_rules(rules), "#/components/schemas/")
    for cls in wanted:
        defs.document(cls)
    return defs.by_name()


class _Definitions:
    """The named parts of one schema. Each is made when it is first referred to."""

    def __init__(self, wanted: Iterable[type], rules: Rules, place: str) -> None:
        self._place = place
        self._wanted = tuple(wanted)
        self._plugins = [type(plugin) for plugin in with_parts(rules.plugins)]
        self._noted = [cls for plugin in plugins_with(rules, "note") for cls in types_of(plugin)]
        self._own = list(dict.fromkeys(cls for each in self._plugins for cls in types_of(each)))
        self._types = list(dict.fromkeys([*_CORE, *self._own]))
        self._converter = converter_for(Tags(tuple(self._plugins), closed=True))
        self._names: dict[object, str] = {}
        self._made: dict[str, Schema] = {}
        for cls in self._wanted:  # First, so that nothing else takes their names.
            self._name(cls, cls.__name__)

    def by_name(self) -> dict[str, Schema]:
        return dict(sorted(self._made.items()))

    def _name(self, key: object, name: str, module: str = "") -> str:
        """Return the name of a definition. If `name` is taken, the module's is put before it."""
        if key not in self._names:
            prefix = module.rpartition(".")[2].title().replace("_", "") or "Other"
            # OpenAPI allows no other characters.
            while (name := re.sub(r"[^A-Za-z0-9_]", "_", name)) in self._names.values():
                name = prefix + name
            self._names[key] = name
        return self._names[key]

    def _ref(self, key: object, name: str, make: Callable[[], Schema], module: str = "") -> Schema:
        if (name := self._name(key, name, module)) not in self._made:
            self._made[name] = {}  # A type may contain itself.
            self._made[name] = make()
        return {"$ref": self._place + name}

    def named(self, hint: object, make: Callable[[], Schema], name: str = "{}") -> Schema:
        """Return a `$ref` to a definition about a class or an alias. `{}` stands for its name."""
        key = hint if name == "{}" else (hint, name)
        name = name.format(getattr(hint, "__name__", "Value"))
        return self._ref(key, name, lambda: _described(make(), _texts(hint)), hint.__module__)

    def root(self, cls: type) -> Schema:
        """Return the schema of `cls`, with its parts in place rather than behind a `$ref`."""
        if cls not in (*_DOCUMENTS, Action, Event):
            return self.document(cls)
        whole = self._document(cls) if cls in _DOCUMENTS else self._any_of(self._subclasses(cls))
        return {"title": cls.__name__, **_described(whole, _texts(cls))}

    def document(self, cls: type) -> Schema:
        """Return a `$ref` to what `dumps` writes for a lone `cls`."""
        if cls in _DOCUMENTS:
            return self.named(cls, lambda: self._document(cls))
        if cls is Card:
            return self._converter.form(Card).schema(self)
        return self.instance(cls, tagged=True)

    def _document(self, cls: type) -> Schema:
        head = {"type": _constant(kebab(cls))}
        if cls in WRITE_ONLY:
            return self._fields(WRITE_ONLY[cls], head, cls)
        head["rules"] = self._list("Rule", lambda: any_of(map(self._rule, self._plugins)))
        if cls in (State, Record):
            head |= {"format": _constant(FORMAT), "seed": _pattern("^-?[0-9]+$")}
        if cls is Record:
            head["meta"] = {"type": "object", "additionalProperties": {"type": "string"}}
            head["digest"] = _pattern("^[0-9a-f]{64}$")
        return self._fields(_STORED[cls], head, cls) if cls in _STORED else _object(head)

    def _rule(self, plugin: type) -> Schema:
        options = self.named(plugin, lambda: self._fields(plugin), "{}Options")
        entry = _object({"name": _constant(name_of(plugin)), "options": options})
        return self.named(plugin, lambda: entry)

    def _list(self, name: str, make: Callable[[], Schema]) -> Schema:
        return {"type": "array", "items": self._ref(name, name, make)}

    def instance(self, cls: type, *, tagged: bool) -> Schema:
        """Return the schema of a `cls` or a subclass. Unless `tagged`, `cls` itself has no tag."""
        classes = self._subclasses(cls)
        if not tagged:
            has_twin = cls in self._own or cls in self._wanted
            name = "{}Fields" if has_twin else "{}"
            others = [self._tagged(other) for other in classes if other is not cls]
            return any_of([self.named(cls, lambda: self._fields(cls), name), *others])
        if classes == [cls]:
            return self._tagged(cls)
        return self.named(cls, lambda: self._any_of(classes))

    def untyped(self) -> Schema:
        def value() -> Schema:
            scalars: Schema = {"type": ["null", "boolean", "number", "string"]}
            row = self._converter.form(tuple).schema(self)
            return any_of([scalars, row, *map(self._box, BOXES), *map(self._tagged, self._types)])

        return self._ref(object, "Value", value)

    def _note(self) -> Schema:
        """Return the schema of a note. Only a rule with that hook can show an action or event."""
        notes = [c for c in self._types if c in self._noted or not issubclass(c, Action | Event)]
        return any_of([self._box("card"), *map(self._tagged, notes)])

    def _box(self, tag: str) -> Schema:
        value = self._converter.form(BOXES[tag]).schema(self)
        box = _object({"type": _constant(tag), "value": value})
        return self.named(BOXES[tag], lambda: box, f"Tagged{tag.title()}")

    def _subclasses(self, base: type) -> list[type]:
        return [cls for cls in self._types if issubclass(cls, base)]

    def _any_of(self, classes: Iterable[type]) -> Schema:
        return any_of(map(self._tagged, classes))

    def _tagged(self, cls: type) -> Schema:
        # The tag names one of the rules that list the class: which one depends on the game.
        owners = [Tags((each,), closed=True) for each in self._plugins if cls in types_of(each)]
        tags = sorted({each.tag_of(cls) for each in (Tags(), *owners)})
        tag: Schema = {"type": "string", "enum": tags} if tags[1:] else _constant(tags[0])
        is_plain = not (issubclass(cls, Action | Event) or cls in self._own or cls in self._wanted)
        name = "Tagged{}" if is_plain or self._subclasses(cls) != [cls] else "{}"
        return self.named(cls, lambda: self._fields(cls, {"type": tag}), name)

    def _fields(
        self, layout: type, head: dict[str, Schema] | None = None, cls: type | None = None
    ) -> Schema:
        """Return the schema of an object. `cls` is the public class that a `layout` stands for."""
        found = cast(dict[str, Schema], self._converter.fields(layout).schema(self))
        texts, optional = _texts(cls, layout), []
        if cls in (View, State):
            found["memories"] = self._list("Memory", lambda: self._any_of(self._own))
        if cls is View:
            found["notes"] = self._list("Note", self._note)
        for field in (field for field in attrs.fields(layout) if field.init):
            key = key_of(field)
            if bounds := bounds_of(field):
                found[key] = bounded(found[key], bounds.low, bounds.high)
            elif cls in _STORED:
                found[key] = bounded(found[key], 0)
            if is_added(field):
                optional.append(key)
        properties = {k: _described(v, texts, k) for k, v in ((head or {}) | found).items()}
        return _object(properties, optional)


def _object(properties: dict[str, Schema], optional: Iterable[str] = ()) -> Schema:
    required = [key for key in properties if key not in optional]
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _constant(value: str | int) -> Schema:
    return {"type": "string" if isinstance(value, str) else "integer", "const": value}


def _pattern(pattern: str) -> Schema:
    return {"type": "string", "pattern": pattern}


def _texts(*classes: object) -> dict[str, str]:
    """Return the summary and the fields' descriptions, from the docstrings of classes and bases."""
    texts: dict[str, str] = {}
    for cls in (cls for cls in classes if isinstance(cls, type)):
        for base in reversed(cls.__mro__):
            texts |= texts_in(vars(base).get("__doc__") or "")
    return texts


def _described(schema: Schema, texts: dict[str, str], key: str = "summary") -> Schema:
    text = re.sub(r"\[([^]]*)\]\[[\w.]*\]", r"\1", texts.get(key, ""))  # Without the docs' links.
    return {**schema, "description": text} if text else schema
