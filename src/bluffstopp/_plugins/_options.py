"""Finds a plugin's options, and converts their values from and to text."""

import enum
import inspect
import math
import os
import re
import typing
from collections.abc import Callable
from pathlib import Path

import attrs

from bluffstopp._core import Between, Card, InvalidInput, choices, quote, signature_of

from ._entry_points import match_name
from ._field_types import SEQUENCES, SETS, UNIONS, bounds_of, field_types, resolved, underlying_type

_BOOLEANS = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
_DECIMAL_COMMA = re.compile(r"(?<=\d), ?(?=\d)")
_BETWEEN_COMMAS = re.compile(r'(?:"[^"]*"|[^,])+')  # A comma in double quotes separates nothing.


class _Unreadable(InvalidInput):
    pass


@attrs.frozen
class Option:
    """An argument of a plugin's class. A `default` of `attrs.NOTHING` means that it has none."""

    name: str
    type: object
    default: object
    converter: object = None
    bounds: Between | None = None


def options_of(cls: type) -> dict[str, Option]:
    """Return the options by name: the fields of an attrs class, or else the class's parameters."""
    options = []
    if attrs.has(cls):
        hints = field_types(cls)
        for field in (field for field in attrs.fields(cls) if field.init):
            hint = hints[field.name] or type(field.default)
            bounds = bounds_of(field)
            options.append(Option(field.alias, hint, field.default, field.converter, bounds))
    else:
        names = getattr(inspect.unwrap(cls.__init__), "__globals__", {})  # type: ignore[misc]
        for name, parameter in signature_of(cls).parameters.items():
            if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                is_required = parameter.default is parameter.empty
                default = attrs.NOTHING if is_required else parameter.default
                hint = None if parameter.annotation is parameter.empty else parameter.annotation
                hint = resolved(hint, names) or (int if name == "seed" else type(default))
                options.append(Option(name, hint, default))
    return {option.name: option for option in options}


def default_of(option: Option) -> object:
    """Return the option's default, after any factory and converter; `attrs.NOTHING` if unknown."""
    default = option.default
    if factory := getattr(default, "factory", None):
        default = attrs.NOTHING if getattr(default, "takes_self", False) else factory()
    is_converted = callable(option.converter) and default is not attrs.NOTHING
    return option.converter(default) if is_converted else default  # type: ignore[operator]


def values_of(plugin: object) -> dict[str, object]:
    cls: type = type(plugin)
    return {field.alias: getattr(plugin, field.name) for field in attrs.fields(cls) if field.init}


def is_readable(option: Option) -> bool:
    """Return whether a value for this option can be read from text."""
    try:
        _option("1", option)
    except InvalidInput as error:
        return not isinstance(error, _Unreadable)
    return True


def split_at_commas(text: str) -> list[str]:
    """Return the parts between the commas that are outside double quotes, except blank parts."""
    return [part for part in _BETWEEN_COMMAS.findall(text) if part.strip()]


def read_options(options: dict[str, Option], text: str) -> dict[str, object]:
    """Return the values in text such as `"penalty=4,notice=0,5"`, or `"5"` for an only option."""
    values: dict[str, object] = {}
    for key, value in _texts_by_option(options, text).items():
        try:
            values[key] = _option(_unquoted(value.strip()), options[key])
        except InvalidInput as error:
            raise InvalidInput(f"option {key}: {error}") from None
    return values


def _texts_by_option(options: dict[str, Option], text: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    unseeded = [name for name in options if name != "seed"]
    for part in split_at_commas(text):
        last_key = next(reversed(texts), None)
        typed, equals, value = part.partition("=")
        key = match_name(typed.strip(), options)
        is_pair = bool(equals) and '"' not in typed
        is_value = not is_pair and key not in options
        if is_value and last_key:
            texts[last_key] += f",{part}"  # The comma is a part of the value.
        elif is_value and len(unseeded) == 1:
            texts[unseeded[0]] = part
        elif not is_pair:
            known = choices("", options, "options")
            raise InvalidInput(f"write an option as name=value, not {quote(part.strip())}.{known}")
        elif key not in options:
            problem = f"there is no option {quote(key)}.{choices(key, options, 'options')}"
            if last_key and _takes_text(options[last_key]):
                whole = _quoted(f"{texts[last_key]},{part}")
                problem += f" If it is a part of the value, write {last_key}={whole}."
            raise InvalidInput(problem)
        elif key in texts:
            raise InvalidInput(f"the option {key} is given twice")
        else:
            texts[key] = value
    return texts


def _takes_text(option: Option) -> bool:
    try:
        _read("a,b", option.type)
    except InvalidInput:
        return False
    return True


def _quoted(text: str) -> str:
    doubled = text.replace('"', '""')
    return f'"{doubled}"'


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"') if is_quoted else text


def pair_text(name: str, value: object) -> str:
    """Return `name=value` as `read_options` reads it."""
    text = option_text(value)
    needs_quotes = "," in text or '"' in text or text != text.strip()
    return f"{name}={_quoted(text) if needs_quotes else text}"


def _option(text: str, option: Option) -> object:
    """Read `text` as the option's type. Return it unread if the converter accepts only text."""
    convert = typing.cast("Callable[[object], object]", option.converter)

    def converts(value: object) -> bool:
        try:
            convert(value)
        except Exception:  # Includes the TypeError when `convert` is None.
            return False
        return True

    try:
        value = _read(text, option.type)
    except InvalidInput:
        if isinstance(option.default, str) and converts(text):
            return text
        raise
    return text if not converts(value) and converts(text) else value


def _read(text: str, hint: object) -> object:
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if (inner := underlying_type(hint)) is not hint:
        return _read(text, inner)
    if origin in UNIONS:
        return _read_any(text, members)
    parts = [part.strip() for part in text.split("+") if text]
    if origin is tuple and members and members[-1] is not ...:
        if len(parts) != len(members):
            raise InvalidInput(f"it takes {len(members)} values joined by +, not {len(parts)}")
        return tuple(map(_read, parts, members))
    if members and (origin in SETS or origin in SEQUENCES):
        return (frozenset if origin in SETS else tuple)(_read(part, members[0]) for part in parts)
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
    if isinstance(hint, type) and issubclass(hint, Path):
        return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for "~nobody".)
    raise _Unreadable("its type cannot be read from text")


def _read_any(text: str, hints: tuple[object, ...]) -> object:
    hints = tuple(map(underlying_type, hints))
    if type(None) in hints and text.lower() == "none":
        return None
    # Try `str` last, since it accepts any text.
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
        if math.isfinite(number := float(_DECIMAL_COMMA.sub(".", text))):
            return number
    except ValueError:
        pass
    raise InvalidInput(f"{quote(text)} is not a {'whole ' if whole else ''}number")


def option_text(value: object) -> str:
    if isinstance(value, tuple | frozenset):
        parts = map(option_text, value)
        return "+".join(parts if isinstance(value, tuple) else sorted(parts))
    if isinstance(value, enum.Enum):
        return value.name.lower()
    if isinstance(value, Card):
        return value.code
    return str(value).lower() if isinstance(value, bool | None) else str(value)
