"""Finds a plugin's options, and converts their values from and to text."""

import enum
import inspect
import math
import re
import typing
from collections.abc import Callable

import attrs

from bluffstopp._core import Between, Card, InvalidInput, choices, quote, signature_of

from ._entry_points import match_name
from ._field_types import SEQUENCES, SETS, UNIONS, bounds_of, field_types, resolved, underlying_type

_BOOLEANS = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
_DECIMALS = re.compile(r"\d+")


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


def read_options(options: dict[str, Option], text: str) -> dict[str, object]:
    """Return the values in text such as `"penalty=4,notice=0,5"`, or `"5"` for an only option."""
    pairs: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if pairs and _DECIMALS.fullmatch(part) and _DECIMALS.fullmatch(pairs[-1][-1]):
            pairs[-1] += f".{part}"  # A decimal comma.
        else:
            pairs.append(part)
    values: dict[str, object] = {}
    unseeded = [name for name in options if name != "seed"]
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals and (len(unseeded) != 1 or key in options):
            known = choices("", options, "options")
            raise InvalidInput(f"write an option as name=value, not {quote(pair)}.{known}")
        key, value = (match_name(key, options), value) if equals else (unseeded[0], key)
        if key not in options:
            known = choices(key, options, "options")
            raise InvalidInput(f"there is no option {quote(key)}.{known}")
        if key in values:
            raise InvalidInput(f"the option {key} is given twice")
        try:
            values[key] = _option(value, options[key])
        except InvalidInput as error:
            raise InvalidInput(f"option {key}: {error}") from None
    return values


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
        if math.isfinite(number := float(text)):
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
