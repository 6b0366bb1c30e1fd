"""Rules from text and back: `"drop:penalty=4,notice=0"`."""

import enum
import math
import types
import typing
from collections.abc import Iterable

import attrs

from bluffstopp._core import Card, InvalidInput, PluginError, RulePlugin, Rules, choices, quote

from . import _entry_points
from ._field_types import field_types

MAX_LENGTH = 1000
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def load_rules(*specs: str, plugins: Iterable[type] = ()) -> Rules:
    """Rules from text, such as `load_rules("jokers", "drop:penalty=4,notice=0")`.

    Args:
        *specs: Each is a rule's name, and after a colon its options. An option is read by the
            type of its field: a number, `true` or `false`, text, a card, a member of an enum, a
            literal, `none`, or several of these joined by `+` for a tuple or a frozenset.
        plugins: Plugin classes that are not installed. They go before installed ones.

    Raises:
        InvalidInput: A name, an option or its value is wrong.
        PluginError: The plugin is broken, or two packages claim its name.
    """
    own = _entry_points.supplied(plugins)
    return Rules(*(_load(spec, own) for spec in specs))


def _load(spec: str, own: dict[str, type]) -> RulePlugin:
    if not isinstance(spec, str):
        raise InvalidInput(f"a rule is named by text such as 'drop:penalty=4', not {quote(spec)}")
    if len(spec) > MAX_LENGTH:
        raise InvalidInput(f"the rule {quote(spec)} is over {MAX_LENGTH} characters long")
    name, _, text = (part.strip() for part in spec.partition(":"))
    cls = _entry_points.find(_entry_points.RULES, name, own.values())
    try:
        plugin: RulePlugin = cls(**_options(cls, text))
    except (ValueError, TypeError) as error:
        message = error.args[0] if error.args else repr(error)  # attrs' validators pass more.
        raise InvalidInput(f"rule {name!r}: {message}") from error
    except Exception as error:
        raise _broken(name, own, f"making it raised {type(error).__name__}: {error}") from error
    try:
        Rules(plugin)
    except PluginError as error:
        raise _broken(name, own, error.problem, error.hook) from error
    return plugin


def _broken(name: str, own: dict[str, type], problem: str, hook: str | None = None) -> PluginError:
    if name in own:
        return PluginError(name, hook, problem)
    return _entry_points.announced(_entry_points.RULES, name).broken(problem, hook)


def _options(cls: type, text: str) -> dict[str, object]:
    fields = {field.alias: field for field in attrs.fields(cls) if field.init}
    hints = field_types(cls)
    options: dict[str, object] = {}
    for pair in text.split(",") if text else ():
        key, equals, value = (part.strip() for part in pair.partition("="))
        key = key.replace("-", "_")
        if not equals:
            raise InvalidInput(f"write an option as name=value, not {quote(pair)}")
        if key not in fields:
            raise InvalidInput(f"there is no option {quote(key)}.{choices(key, fields, 'options')}")
        if key in options:
            raise InvalidInput(f"the option {key} is given twice")
        try:
            options[key] = _read(value, hints[fields[key].name] or type(fields[key].default))
        except InvalidInput as error:
            raise InvalidInput(f"option {key}: {error}") from None
    for key, field in fields.items():
        if field.default is attrs.NOTHING and key not in options:
            raise InvalidInput(f"the option {key} must be given")
    return options


def _read(text: str, hint: object) -> object:
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return _read_any(text, members)
    if origin is frozenset or (origin is tuple and members[1:] == (...,)):
        return origin(_read(part.strip(), members[0]) for part in text.split("+") if text)
    if origin is typing.Literal:
        return _choose(text, {str(member).lower(): member for member in members})
    if isinstance(hint, type) and issubclass(hint, enum.Enum):
        by_value = {str(member.value).lower(): member for member in hint}
        return _choose(text, by_value | {member.name.lower(): member for member in hint})
    if hint is bool:
        return _choose(text, _BOOLEANS)
    if hint is int or hint is float:
        return _number(text, whole=hint is int)
    if hint is Card:
        return Card.parse(text)
    if hint is str:
        return text
    raise InvalidInput("its type cannot be read from text")


def _read_any(text: str, hints: tuple[object, ...]) -> object:
    if type(None) in hints and text.lower() == "none":
        return None
    # Text last, since anything is text.
    *others, last = sorted((h for h in hints if h is not type(None)), key=lambda h: h is str)
    for hint in others:
        try:
            return _read(text, hint)
        except InvalidInput:
            continue
    return _read(text, last)


def _choose(text: str, known: typing.Mapping[str, object]) -> object:
    if text.lower() not in known:
        raise InvalidInput(f"{quote(text)} is not a choice.{choices(text, known, 'choices')}")
    return known[text.lower()]


def _number(text: str, *, whole: bool) -> float:
    try:
        if whole:
            return int(text)
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise InvalidInput(f"{quote(text)} is not a {'whole ' if whole else ''}number")


def rule_texts(rules: Rules) -> list[str]:
    """Each plugin as `load_rules` reads it, with the options that differ from their defaults."""
    texts = []
    for plugin in rules.plugins:
        cls: type = type(plugin)
        options = [
            f"{field.alias}={option_text(value)}"
            for field in attrs.fields(cls)
            if field.init and (value := getattr(plugin, field.name)) != field.default
        ]
        texts.append(f"{plugin.name}:{','.join(options)}" if options else plugin.name)
    return texts


def option_text(value: object) -> str:
    if isinstance(value, tuple | frozenset):
        parts = map(option_text, value)
        return "+".join(parts if isinstance(value, tuple) else sorted(parts))
    if isinstance(value, enum.Enum):
        return value.name.lower()
    if isinstance(value, Card):
        return value.code
    return str(value).lower() if isinstance(value, bool | None) else str(value)
