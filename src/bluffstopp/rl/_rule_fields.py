"""The fields of the rules' open memories, as numbers from 0 to 1."""

import math
import operator
import types
import typing
from collections.abc import Callable, Iterator, Sequence

import attrs

import bluffstopp as bs
from bluffstopp._core import Between, SeatMark, open_memory_types, types_of
from bluffstopp._plugins import (
    SEQUENCES,
    SETS,
    UNIONS,
    bounds_of,
    choices_of,
    field_types,
    underlying_type,
)

from ._actions import CARDS

_HALFWAY = 10  # `squashed` is most precise for numbers of about this size, such as scores.


@attrs.frozen
class Part:
    """A part of the observation. `numbers(value, seat)` gives `width` numbers for that seat."""

    width: int
    numbers: Callable[[object, int], Sequence[float]]


def squashed(number: float) -> float:
    """Map any number into the range from 0 to 1, in order. Zero is in the middle."""
    if not math.isfinite(number):
        return float(number > 0)
    return 0.5 + number / (2 * (abs(number) + _HALFWAY))


def rule_fields(players: int, rules: bs.Rules) -> dict[type, dict[str, Part]]:
    """Return the parts, by name, for each class that a view can show as a memory."""
    open_types = open_memory_types(rules)
    # By name, so that the order of the rules changes no number.
    return {
        cls: dict(_parts(plugin, cls, players))
        for plugin in sorted(rules.all_plugins, key=lambda plugin: plugin.name)
        for cls in types_of(plugin)
        if cls in open_types and attrs.has(cls) and not issubclass(cls, bs.Action | bs.Event)
    }


def _parts(plugin: bs.RulePlugin, cls: type, players: int) -> Iterator[tuple[str, Part]]:
    name = f"{plugin.name}:{cls.__name__}"
    yield name, Part(1, lambda _value, _seat: [1])  # Whether the memory is there at all.
    hints = field_types(cls, types_of(plugin), annotated=True)
    for field in attrs.fields(cls):
        if part := _part(hints[field.name], players, bounds_of(field)):
            yield f"{name}.{field.name}", _of_field(part, field.name)


def _of_field(part: Part, field: str) -> Part:
    read = operator.attrgetter(field)
    return Part(part.width, lambda memory, seat: part.numbers(read(memory), seat))


def _part(hint: object, players: int, bounds: Between | None) -> Part | None:
    """Return how a value of this type is encoded, or `None` if the type is not simple."""
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated and any(isinstance(member, SeatMark) for member in members):
        return _seat(players)
    if (inner := underlying_type(hint)) is not hint:
        return _part(inner, players, bounds)
    if origin in UNIONS:
        others = [member for member in members if member is not types.NoneType]
        # Every part encodes `None` as zeros.
        return _part(others[0], players, bounds) if len(others) == 1 else None
    if origin in (*SEQUENCES, *SETS):
        is_of_one_type = len(members) == 1 or members[1:] == (...,)
        item = _part(members[0], players, None) if is_of_one_type else None
        if item is None:
            return None
        is_row = item.width == 1 and origin not in SETS
        return _row(item, players) if is_row else _collection(item)
    if hint in (int, float):
        return _number(bounds)
    if hint is bool:
        return _choice([True])
    choices = CARDS if hint is bs.Card else choices_of(hint)
    return _choice(choices) if choices else None


def _choice(choices: Sequence[object]) -> Part:
    return Part(len(choices), lambda value, _seat: [value == c for c in choices])


def _seat(players: int) -> Part:
    def numbers(value: object, seat: int) -> list[float]:
        return [value == (seat + step) % players for step in range(players)]

    return Part(players, numbers)


def _number(bounds: Between | None) -> Part:
    def numbers(value: object, _seat: int) -> list[float]:
        if not isinstance(value, int | float):
            return [0]
        if bounds is None or bounds.high is None or not math.isfinite(bounds.high - bounds.low):
            return [squashed(value)]
        # One step above the lowest value, so that 0 is left for `None`.
        return [(value - bounds.low + 1) / (bounds.high - bounds.low + 1)]

    return Part(1, numbers)


def _row(item: Part, players: int) -> Part:
    """Numbers or flags, read as one for each seat."""

    def numbers(value: object, seat: int) -> list[float]:
        items = list(value) if isinstance(value, tuple) else []
        if len(items) == players:
            items = items[seat:] + items[:seat]
        padded = [*items, *[None] * players][:players]
        return [item.numbers(each, seat)[0] for each in padded]

    return Part(players, numbers)


def _collection(item: Part) -> Part:
    """Cards, seats or choices: 1 for each that is among them."""

    def numbers(value: object, seat: int) -> list[float]:
        items = value if isinstance(value, tuple | frozenset) else ()
        rows = [[0.0] * item.width, *(item.numbers(each, seat) for each in items)]
        return [max(column) for column in zip(*rows, strict=True)]

    return Part(item.width, numbers)
