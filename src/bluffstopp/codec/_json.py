"""`dumps` and `loads`."""

import types
import typing
from collections.abc import Iterable
from typing import TypeVar, cast

import attrs
from typing_extensions import TypeForm

from .. import _discovery
from .._core._cards import Card
from .._core._errors import InvalidInput, quote
from .._core._rules import Rules
from .._core._state import State
from .._core._views import View
from . import _documents
from ._converter import converter_for, tag_in
from ._errors import DataError
from ._record import Record
from ._tags import Tags
from ._text import from_text, to_text

T = TypeVar("T")

_DOCUMENTS = ("rules", "view", "state", "record")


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
            return to_text({"type": "record", **_documents.write_record(value)})
    if not attrs.has(type(value)):
        raise DataError(f"dumps takes one of the game's values, not {quote(value)}")
    return to_text(converter_for(Tags()).write_tagged(value))


def loads(text: str | bytes, cls: TypeForm[T], *, plugins: Iterable[type] = ()) -> T:
    """The value that `text` holds, which must be a `cls`.

    Nothing that the data names is imported or run, other than an installed or supplied plugin.

    Args:
        text: JSON; as bytes, in UTF-8 or UTF-16.
        cls: What you expect, such as `Action`, `Event`, `View` or `Record`.
        plugins: Plugin classes that are not installed.

    Raises:
        DataError: The text is damaged, too large or too new, holds something else, or needs a
            missing plugin.
        PluginError: A plugin that the data names is broken.
    """
    classes, tags, data = _classes(cls), _tags(plugins), from_text(text)
    value: object
    if classes == (Card,):
        value = converter_for(tags).form(Card).read(data)
    elif classes == (Rules,):
        value = _documents.read_rules(_body(data, "rules"), tags)
    elif classes == (View,):
        value = _documents.read_view(_body(data, "view"), tags)
    elif classes == (State,):
        value = _documents.read_state(_body(data, "state"), tags)
    elif classes == (Record,):
        value = _documents.read_record(_body(data, "record"), tags)
    else:
        wanted = " or ".join(each.__name__ for each in classes)
        if (tag := tag_in(data)) in _DOCUMENTS:
            raise DataError(f"expected {wanted}, not a {tag!r}", "type")
        value = converter_for(tags).read_tagged(data, classes, wanted)
    return cast(T, value)


def load_record(text: bytes, plugins: Iterable[type], verify: bool) -> Record:
    return _documents.read_record(_body(from_text(text), "record"), _tags(plugins), verify=verify)


def _classes(cls: object) -> tuple[type, ...]:
    is_union = typing.get_origin(cls) in (typing.Union, types.UnionType)
    classes = typing.get_args(cls) if is_union else (cls,)
    if not all(isinstance(each, type) and attrs.has(each) for each in classes):
        raise InvalidInput("cls must be one of the game's classes, such as Action, View or Record")
    return classes


def _tags(plugins: Iterable[type]) -> Tags:
    return Tags(tuple(_discovery.supplied(plugins).values()))


def _body(data: object, wanted: str) -> dict[str, object]:
    if (tag := tag_in(data)) != wanted:
        raise DataError(f"expected a {wanted!r}, not a {quote(tag)}", "type")
    return {key: value for key, value in cast(dict[str, object], data).items() if key != "type"}
