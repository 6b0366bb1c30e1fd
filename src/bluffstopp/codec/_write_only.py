"""The layout of what is written for a client, and never read back."""

import typing
from typing import Literal

import attrs

from bluffstopp import IllegalAction, OptionInfo, RuleInfo
from bluffstopp._core import Menu, refusal_words
from bluffstopp._plugins import UNIONS, choices_of, finite, option_text, underlying_type

from ._documents import copy_fields

_KINDS: dict[object, str] = {int: "integer", float: "number", bool: "boolean"}


@attrs.frozen
class RuleOption:
    """One option of a rule, with what a settings form needs to show it.

    Attributes:
        kind: What the form asks for. A `choice` or a `text` is written as `load_rules` reads it.
        choices: The values of a `choice`.
        nullable: Whether the option may also be `none`.
        low: The least allowed number, if there is one. `high` is the greatest.
    """

    name: str
    kind: Literal["integer", "number", "boolean", "choice", "text"]
    choices: tuple[str, ...]
    nullable: bool
    default: bool | int | float | str | None
    low: int | float | None
    high: int | float | None
    help: str
    required: bool


@attrs.frozen
class RuleInfoFields:
    name: str
    summary: str
    options: tuple[RuleOption, ...]
    conflicts: tuple[str, ...]


@attrs.frozen
class IllegalActionFields:
    """A refusal.

    Attributes:
        message: What is wrong, in English.
    """

    code: str
    message: str


WRITE_ONLY: dict[type, type] = {
    Menu: Menu,
    RuleInfo: RuleInfoFields,
    IllegalAction: IllegalActionFields,
}


def layout_of(value: object) -> object:
    if isinstance(value, RuleInfo):
        return copy_fields(RuleInfoFields, value, options=tuple(map(_option, value.options)))
    if isinstance(value, IllegalAction):
        words, _ = refusal_words(value, "en")
        return IllegalActionFields(value.code, words)
    return value


def _option(info: OptionInfo) -> RuleOption:
    hint = underlying_type(info.type)
    members = typing.get_args(hint) if typing.get_origin(hint) in UNIONS else (hint,)
    others = [underlying_type(member) for member in members if member is not type(None)]
    hint = others[0] if len(others) == 1 else str
    choices = choices_of(hint)
    is_plain = info.default is None or hint in _KINDS
    return copy_fields(
        RuleOption,
        info,
        kind="choice" if choices else _KINDS.get(hint, "text"),
        choices=tuple(map(option_text, choices)),
        nullable=type(None) in members,
        default=finite(info.default) if is_plain else option_text(info.default),
    )
