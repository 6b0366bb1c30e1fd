"""JSON Schemas of what `dumps` writes. The forms give the shapes, and this module the names."""

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from typing_extensions import TypeForm

from bluffstopp import Action, Event, OptionInfo, RulePlugin, Rules, State, View
from bluffstopp._core import CORE_TYPES, check_list, plugins_with, stored_rules, types_of
from bluffstopp._plugins import bounds_of, name_of, texts_of

from ._converter import BOXES, converter_for
from ._documents import StateFields, ViewFields
from ._formats import FORMAT
from ._forms import Schema, any_of, bounded
from ._json import classes_in
from ._record import Record, RecordFields
from ._tags import Tags, kebab, with_parts
from ._write_only import WRITE_ONLY, RuleOption

Properties: TypeAlias = dict[str, Schema]

_STORED: dict[type, type] = {View: ViewFields, State: StateFields, Record: RecordFields}
_DOCUMENTS = (Rules, *_STORED, *WRITE_ONLY)
_UNIONS: dict[object, str] = {
    "Rule": "A rule that the game lists, with its options.",
    "Note": "What a rule tells one seat.",
    "Memory": "What a rule remembers. It may be any type that the rule lists.",
    "Value": "The value of a field that declares no type.",
}
_CORE = sorted(CORE_TYPES, key=lambda cls: cls.__name__)


def schema(
    cls: TypeForm[object], *, rules: Rules | Iterable[RulePlugin] = Rules()
) -> dict[str, object]:
    """Return a JSON Schema (2020-12) of what [`dumps`][bluffstopp.codec.dumps] writes for `cls`.

    The schema describes the shape of a document. Only [`loads`][bluffstopp.codec.loads] checks
    that its fields also agree with each other. Its references start from its own root, so for a
    part of a larger document use [`openapi_schemas`][bluffstopp.codec.openapi_schemas].

    Args:
        cls: `Action`, `Event`, `View`, `Menu`, or another class that `dumps` writes, or a union.
        rules: The schema fits every game whose rules are among these, with any options. To cover
            rules that conflict with each other, give a list of plugins.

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
    defs = _Definitions(classes, _as_rules(rules), "#/$defs/")
    root = any_of(map(defs.document, classes)) if classes[1:] else defs.root(classes[0])
    standard = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": standard, **root, "$defs": dict(sorted(defs.made.items()))}


def openapi_schemas(
    *classes: TypeForm[object], rules: Rules | Iterable[RulePlugin] = Rules()
) -> dict[str, dict[str, object]]:
    """Return a dict to put at `components.schemas` of an OpenAPI 3.1 document.

    It has an entry under the name of each class, and entries for all that those refer to.

    Args:
        *classes: What your API sends and takes, as for [`schema`][bluffstopp.codec.schema].
        rules: The rules that the schemas must fit, as for `schema`.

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
    defs = _Definitions(wanted, _as_rules(rules), "#/components/schemas/")
    for cls in wanted:
        defs.document(cls)
    return dict(sorted(defs.made.items()))


def _as_rules(rules: Rules | Iterable[RulePlugin]) -> Rules:
    """Return the rules as one set. No game is played under it, so they may conflict."""
    if isinstance(rules, Rules):
        return rules
    return stored_rules(*check_list("rules", rules))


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
        self.made: dict[str, Schema] = {}
        for cls in self._wanted:  # First, so that nothing else takes their names.
            self._name(cls)

    def _name(self, hint: object, pattern: str = "{}") -> str:
        """Return the name of a definition. If that is taken, its module's name is put before it."""
        if (hint, pattern) not in self._names:
            name = pattern.format(getattr(hint, "__name__", hint))
            module = getattr(hint, "__module__", "other").rpartition(".")[2]
            # OpenAPI allows few characters in a name.
            while (name := re.sub(r"[^A-Za-z0-9]", "_", name)) in self._names.values():
                name = (module.title().replace("_", "") or "Other") + name
            self._names[hint, pattern] = name
        return self._names[hint, pattern]

    def named(self, hint: object, make: Callable[[], Schema], pattern: str = "{}") -> Schema:
        """Return a `$ref` to the definition for a class, alias or name, which `{}` stands for."""
        if (name := self._name(hint, pattern)) not in self.made:
            self.made[name] = {}  # A type may contain itself.
            summary = texts_of(hint)["summary"] if isinstance(hint, type) else _UNIONS.get(hint)
            self.made[name] = _described(make(), summary)
        return {"$ref": self._place + name}

    def root(self, cls: type) -> Schema:
        """Return the schema of `cls`, with its parts in place rather than behind a `$ref`."""
        if cls in _DOCUMENTS:
            whole = self._document(cls)
        elif cls in (Action, Event):
            whole = any_of(map(self._tagged, self._subclasses(cls)))
        else:
            return self.document(cls)
        return {"title": cls.__name__, **_described(whole, texts_of(cls)["summary"])}

    def document(self, cls: type) -> Schema:
        """Return a `$ref` to what `dumps` writes for a `cls`: alone, if it can be."""
        if cls in _DOCUMENTS:
            return self.named(cls, lambda: self._document(cls))
        if cls in self._plugins:
            return self._rule(cls)
        if cls is OptionInfo:
            return self.named(cls, lambda: self.fields(RuleOption))
        if self._subclasses(cls) or issubclass(cls, Action | Event):
            return self.instance(cls, tagged=True)
        return self._converter.form(cls).schema(self)  # A card, or a part such as `ClaimOption`.

    def _document(self, cls: type) -> Schema:
        head = {"type": _constant(kebab(cls))}
        if cls in WRITE_ONLY:
            return self.fields(WRITE_ONLY[cls], head, cls)
        head["rules"] = self._list("Rule", map(self._rule, self._plugins))
        if cls in (View, State):
            head["memories"] = self._list("Memory", map(self._tagged, self._own))
        if cls is View:
            # An action or an event can be a note only of a rule that has that hook.
            told = Action | Event
            notes = [cls for cls in self._types if cls in self._noted or not issubclass(cls, told)]
            head["notes"] = self._list("Note", [self._box("card"), *map(self._tagged, notes)])
        if cls in (State, Record):
            head["format"] = _constant(FORMAT)
            head["seed"] = {"type": "string", "pattern": "^-?[0-9]+$"}
        if cls is Record:
            head["meta"] = {"type": "object", "additionalProperties": {"type": "string"}}
            head["digest"] = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
        return self.fields(_STORED[cls], head, cls) if cls in _STORED else _object(head)

    def _rule(self, plugin: type) -> Schema:
        options = self.named(plugin, lambda: self.fields(plugin), "{}Options")
        entry = _object({"name": _constant(name_of(plugin)), "options": options})
        return self.named(plugin, lambda: entry)

    def _list(self, name: str, members: Iterable[Schema]) -> Schema:
        return {"type": "array", "items": self.named(name, lambda: any_of(members))}

    def instance(self, cls: type, *, tagged: bool) -> Schema:
        """Return the schema of a `cls` or a subclass. Unless `tagged`, `cls` itself has no tag."""
        classes = self._subclasses(cls)
        if not tagged:
            is_taken = cls in (*self._own, *self._plugins) or (classes and cls in self._wanted)
            pattern = "{}Fields" if is_taken else "{}"
            others = [self._tagged(other) for other in classes if other is not cls]
            return any_of([self.named(cls, lambda: self.fields(cls), pattern), *others])
        if classes != [cls] and cls in (Action, Event, *self._wanted):
            return self.named(cls, lambda: any_of(map(self._tagged, classes)))
        return any_of(map(self._tagged, classes))

    def untyped(self) -> Schema:
        def value() -> Schema:
            scalars: Schema = {"type": ["null", "boolean", "number", "string"]}
            row = self._converter.form(tuple).schema(self)
            return any_of([scalars, row, *map(self._box, BOXES), *map(self._tagged, self._types)])

        return self.named("Value", value)

    def _box(self, tag: str) -> Schema:
        value = self._converter.form(BOXES[tag]).schema(self)
        box = _object({"type": _constant(tag), "value": value})
        return self.named(tag.title(), lambda: _described(box, f"A {tag} with a tag."), "Tagged{}")

    def _subclasses(self, base: type) -> list[type]:
        return [cls for cls in self._types if issubclass(cls, base)]

    def _tagged(self, cls: type) -> Schema:
        # The tag names one of the rules that list the class: which one depends on the game.
        owners = [Tags((each,), closed=True) for each in self._plugins if cls in types_of(each)]
        tags = sorted({each.tag_of(cls) for each in (Tags(), *owners)})
        tag: Schema = {"type": "string", "enum": tags} if tags[1:] else _constant(tags[0])
        if cls in self._wanted:  # With subclasses, their union has its name.
            has_own_name = self._subclasses(cls) == [cls]
        else:  # A core value such as `Outcome` is better known without a tag.
            has_own_name = issubclass(cls, Action | Event) or cls in self._own
        pattern = "{}" if has_own_name else "Tagged{}"
        return self.named(cls, lambda: self.fields(cls, {"type": tag}), pattern)

    def fields(
        self, layout: type, known: Properties | None = None, cls: type | None = None
    ) -> Schema:
        """Return the schema of an object with the `known` properties and the fields of `layout`.

        `cls` is the public class that the layout stands for.
        """
        properties = dict(known or {})
        for key, (field, form) in self._converter.field_forms(layout).items():
            found = properties.pop(key, None) or form.schema(self)
            if bounds := bounds_of(field):
                found = bounded(found, bounds.low, bounds.high)
            elif cls in _STORED:
                found = bounded(found, 0)
            properties[key] = found
        texts = texts_of(cls or layout) | texts_of(layout)
        del texts["summary"]  # It is about the whole class, also where a field has that name.
        described = {key: _described(one, texts.get(key)) for key, one in properties.items()}
        return _object(described)


def _object(properties: Properties) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _constant(value: str | int) -> Schema:
    return {"type": "string" if isinstance(value, str) else "integer", "const": value}


def _described(schema: Schema, text: str | None) -> Schema:
    text = re.sub(r"\[([^]]*)\]\[[\w.]*\]", r"\1", text or "")  # Without the docs' links.
    return {**schema, "description": text} if text else schema
