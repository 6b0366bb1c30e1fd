"""The public functions that convert values to JSON and back."""

import functools
import json
import typing
from collections.abc import Callable, Iterable
from typing import TypeVar, cast, overload

import attrs
from typing_extensions import TypeForm

from bluffstopp import Card, InvalidInput, Rules, State, View
from bluffstopp._core import quote
from bluffstopp._plugins import UNIONS

from . import _documents
from ._converter import converter_for, split_tag
from ._errors import DataError
from ._record import Record, read_record, write_record
from ._tags import Tags, kebab, tags_for
from ._text import MAX_BYTES, MAX_VALUE_BYTES, depth_limited, from_text, to_text
from ._write_only import WRITE_ONLY, layout_of

T = TypeVar("T")

_DOCUMENTS: dict[str, tuple[type, Callable[[dict[str, object], Tags], object]]] = {
    "rules": (Rules, _documents.read_rules),
    "view": (View, _documents.read_view),
    "state": (State, _documents.read_state),
    "record": (Record, read_record),
}


def dumps(value: object, *, rules: Rules | None = None) -> str:
    """Return JSON for a card, action, event, view, rule set, state or record.

    Equal values get the same text, except that a state's text includes its `events`. A state or
    a record holds every secret. Send a player only views, and events as that seat sees them.

    Args:
        value: One of the game's values, or one that a plugin lists in its `types`. A `Menu`, a
            `RuleInfo` or an `IllegalAction` is written too, but cannot be loaded.
        rules: The rules of the game that an action, event or menu comes from. They matter only if
            several plugins list a class: the `type` then names the plugin among these rules.

    Returns:
        Compact ASCII text, which [`loads`][bluffstopp.codec.loads] reads.

    Raises:
        DataError: The value has no JSON form, or could not be loaded again.

    Examples:
        >>> from bluffstopp import Card, Play
        >>> from bluffstopp.codec import dumps
        >>> print(dumps(Play(0, Card.parse("3S"), claim=Card.parse("QD"))))
        {"type":"play","seat":0,"card":"3S","claim":"QD"}
    """
    match value:
        case Card():
            return to_text(value.code)
        case Rules():
            return to_text({"type": "rules", **_documents.write_rules(value)})
        case View():
            return to_text({"type": "view", **_documents.write_view(value)})
        case State():
            return to_text({"type": "state", **_documents.write_state(value)})
        case Record():
            return to_text(write_record(value))
    converter = converter_for(Tags()) if rules is None else _documents.converter_of(rules)
    for cls, layout in WRITE_ONLY.items():
        if isinstance(value, cls):
            fields = cast(dict[str, object], converter.form(layout).write(layout_of(value)))
            return to_text({"type": kebab(cls), **fields})
    if not attrs.has(type(value)):
        raise DataError(f"dumps takes one of the game's values, not {quote(value)}")
    with depth_limited():
        return to_text(converter.write_tagged(value), MAX_VALUE_BYTES)


def loads(
    text: str | bytes, cls: TypeForm[T], *, plugins: Iterable[type] = (), verify: bool = True
) -> T:
    """Return the value that the JSON in `text` holds, which must be a `cls`.

    Nothing that the data names is imported or run, other than an installed or supplied plugin.

    Args:
        text: The JSON. Bytes may be in UTF-8 or UTF-16.
        cls: What you expect, such as `Action`, `Record` or `View | Event`.
        plugins: Plugin classes that the data may need and that are not installed.
        verify: Whether to replay a record, and check that it ends as it did when it was written.

    Raises:
        DataError: The text is damaged, too large or too new, holds something else, or needs a
            missing plugin.
        InvalidInput: `cls` is not one of the game's classes, or a union of them.
        PluginError: A plugin that the data names is broken.

    Examples:
        >>> from bluffstopp import Action, State, new_game
        >>> from bluffstopp.codec import dumps, loads
        >>> loads('{"type": "challenge", "seat": 2}', Action)
        Challenge(seat=2)
        >>> state = new_game(3, seed=1)
        >>> loads(dumps(state), State) == state
        True
    """
    classes, tags = classes_in(cls), tags_for(plugins)
    documents = {tag: read for tag, (kind, read) in _DOCUMENTS.items() if kind in classes}
    if Record in classes:
        documents["record"] = functools.partial(read_record, verify=verify)
    data = from_text(text, MAX_BYTES if documents else MAX_VALUE_BYTES)
    if Card in classes and (len(classes) == 1 or isinstance(data, str)):
        return cast(T, converter_for(tags).form(Card).read(data))
    (tag, fields), wanted = split_tag(data), " or ".join(each.__name__ for each in classes)
    if tag in documents:
        return cast(T, documents[tag](fields, tags))
    if tag in map(kebab, WRITE_ONLY):
        raise DataError(f"a {tag!r} is written for clients, and cannot be loaded", "type")
    if tag in _DOCUMENTS or len(documents) == len(classes):
        raise DataError(f"expected {wanted}, not a {quote(tag)}", "type")
    return cast(T, converter_for(tags).read_tagged(data, classes, wanted))


@overload
def to_data(value: Card, *, rules: Rules | None = None) -> str: ...  # type: ignore[overload-overlap]
@overload
def to_data(value: object, *, rules: Rules | None = None) -> dict[str, object]: ...
def to_data(value: object, *, rules: Rules | None = None) -> dict[str, object] | str:
    """Return what [`dumps`][bluffstopp.codec.dumps] writes, as dicts and lists.

    Use it with a framework that makes the JSON text itself. It takes and raises what `dumps` does,
    and returns a new dict, or for a card, its code.

    Examples:
        >>> from bluffstopp import Card, Pass
        >>> from bluffstopp.codec import to_data
        >>> to_data(Pass(1))
        {'type': 'pass', 'seat': 1}
        >>> to_data(Card.parse("QH"))
        'QH'
    """
    return cast(dict[str, object] | str, json.loads(dumps(value, rules=rules)))


def from_data(
    data: object, cls: TypeForm[T], *, plugins: Iterable[type] = (), verify: bool = True
) -> T:
    """Return the value that already parsed JSON holds, which must be a `cls`.

    `data` is dicts and lists, as from `json.loads` or [`to_data`][bluffstopp.codec.to_data], and is
    not changed. The other arguments, the limits and the errors are those of
    [`loads`][bluffstopp.codec.loads].

    Examples:
        >>> from bluffstopp import Action
        >>> from bluffstopp.codec import from_data
        >>> from_data({"type": "pass", "seat": 1}, Action)
        Pass(seat=1)
    """
    limit = MAX_BYTES if {Rules, View, State, Record} & set(classes_in(cls)) else MAX_VALUE_BYTES
    return loads(to_text(data, limit), cls, plugins=plugins, verify=verify)


def classes_in(cls: object) -> tuple[type, ...]:
    members = typing.get_args(cls) if typing.get_origin(cls) in UNIONS else (cls,)
    classes = tuple(View if typing.get_origin(member) is View else member for member in members)
    if not all(isinstance(c, type) and (attrs.has(c) or c in WRITE_ONLY) for c in classes):
        raise InvalidInput("cls must be one of the game's classes, such as Action, View or Record")
    return classes
