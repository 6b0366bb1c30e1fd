"""`dumps` and `loads`."""

import types
import typing
from collections.abc import Callable, Iterable
from typing import TypeVar, cast

import attrs
from typing_extensions import TypeForm

from bluffstopp import Card, InvalidInput, Rules, State, View
from bluffstopp._core import quote

from . import _documents
from ._converter import converter_for, tag_in
from ._errors import DataError
from ._record import Record, read_record, write_record
from ._tags import Tags, tags_for
from ._text import MAX_BYTES, MAX_VALUE_BYTES, from_text, to_text

T = TypeVar("T")

_DOCUMENTS: dict[str, tuple[type, Callable[[dict[str, object], Tags], object]]] = {
    "rules": (Rules, _documents.read_rules),
    "view": (View, _documents.read_view),
    "state": (State, _documents.read_state),
    "record": (Record, read_record),
}


def dumps(value: object) -> str:
    """JSON for a card, action, event, view, rule set, state or record, plugins' types included.

    Equal values get the same text, except that a state's text includes its `events`. A state or
    a record holds every secret; a view, or an event as a seat sees it, is what a player may be
    sent.

    Raises:
        DataError: The value has no JSON form, or could not be loaded again.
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
    if not attrs.has(type(value)):
        raise DataError(f"dumps takes one of the game's values, not {quote(value)}")
    return to_text(converter_for(Tags()).write_tagged(value), MAX_VALUE_BYTES)


def loads(text: str | bytes, cls: TypeForm[T], *, plugins: Iterable[type] = ()) -> T:
    """The value that `text` holds, which must be a `cls`.

    Nothing that the data names is imported or run, other than an installed or supplied plugin.

    Args:
        text: JSON; as bytes, in UTF-8 or UTF-16.
        cls: What you expect, such as `Action`, `Record` or `View | Event`.
        plugins: Plugin classes that are not installed.

    Raises:
        DataError: The text is damaged, too large or too new, holds something else, or needs a
            missing plugin.
        PluginError: A plugin that the data names is broken.
    """
    classes, tags = _classes(cls), tags_for(plugins)
    documents = {tag: read for tag, (kind, read) in _DOCUMENTS.items() if kind in classes}
    data = from_text(text, MAX_BYTES if documents else MAX_VALUE_BYTES)
    if Card in classes and (len(classes) == 1 or isinstance(data, str)):
        return cast(T, converter_for(tags).form(Card).read(data))
    tag, wanted = tag_in(data), " or ".join(each.__name__ for each in classes)
    if tag in documents:
        return cast(T, documents[tag](_documents.body_of(data, tag), tags))
    if tag in _DOCUMENTS or len(documents) == len(classes):
        raise DataError(f"expected {wanted}, not a {quote(tag)}", "type")
    return cast(T, converter_for(tags).read_tagged(data, classes, wanted))


def _classes(cls: object) -> tuple[type, ...]:
    is_union = typing.get_origin(cls) in (typing.Union, types.UnionType)
    classes = typing.get_args(cls) if is_union else (cls,)
    if not all(isinstance(each, type) and attrs.has(each) for each in classes):
        raise InvalidInput("cls must be one of the game's classes, such as Action, View or Record")
    return classes
