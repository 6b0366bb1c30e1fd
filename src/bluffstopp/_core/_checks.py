"""Checks of plain input: seats, counts and plugins' options."""

import contextlib
import enum
import math
import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeVar, cast

import attrs

from ._errors import InvalidInput, quote

T = TypeVar("T")
N = TypeVar("N", int, float)


def plain_int(value: SupportsIndex) -> int:
    """Convert an integer of any class, such as NumPy's, to `int`. Return other values unchanged."""
    if type(value) is not int and not isinstance(value, bool):
        with contextlib.suppress(TypeError):
            return int(operator.index(value))
    return value  # type: ignore[return-value]


def check_seat(seat: object, players: int | None = None, what: str = "seat") -> int:
    """Return `seat` as an `int`, or raise `InvalidInput`. `players=None` sets no upper limit."""
    if type(seat) is not int:
        seat = plain_int(cast(SupportsIndex, seat))
    if type(seat) is int and seat >= 0 and (players is None or seat < players):
        return seat
    seats = "from 0" if players is None else f"0 to {players - 1}"
    raise InvalidInput(f"{what} cannot be {quote(seat)}: seats are numbered {seats}")


def check_list(name: str, items: Iterable[T], *, is_ordered: bool = True) -> Iterable[T]:
    """Return `items`, or raise `InvalidInput`. A set will do unless their order matters."""
    refused = (str, set, frozenset) if is_ordered else (str,)
    if isinstance(items, refused) or not isinstance(items, Iterable):
        raise InvalidInput(f"{name} must be a list, not {quote(items)}")
    return items


def check_number(name: str, value: object, low: N, high: float | None = None) -> N:
    """Return `value` as a plain number, or raise `InvalidInput` if it is out of bounds.

    If `low` is an `int`, the value must be a whole number.
    """
    whole, plain = isinstance(low, int), cast(Any, plain_int(cast(SupportsIndex, value)))
    if not whole and not isinstance(plain, int) and isinstance(plain, numbers.Real):
        plain = float(plain)
    is_number = type(plain) is int or (type(plain) is float and not whole)
    if is_number and low <= plain <= (math.inf if high is None else high):
        return cast(N, plain)
    kind = "a whole number" if whole else "a number"
    bounds = f"from {low} up" if high is None else f"from {low} to {high}"
    raise InvalidInput(f"{name} must be {kind} {bounds}, not {quote(plain)}")


@attrs.frozen
class Between:
    """The validator that `between` returns. Rule listings, JSON schemas and RL read its bounds."""

    low: float
    high: float | None

    def __call__(self, instance: object, field: "attrs.Attribute[T]", value: object) -> None:
        plain = check_number(field.name, value, self.low, self.high)
        # A NumPy number must not get into a saved game. A validator cannot return a new value, so
        # set the field directly.
        if type(plain) is not type(value) and not isinstance(value, enum.Enum):
            with contextlib.suppress(AttributeError):
                if getattr(instance, field.name) is value:
                    object.__setattr__(instance, field.name, plain)


def between(
    low: float, high: float | None = None
) -> Callable[[object, "attrs.Attribute[T]", T], None]:
    """Return an attrs validator that keeps a numeric option of a rule within bounds.

    [`installed_rules`][bluffstopp.installed_rules] reports the bounds, so a form can show them.

    Args:
        low: The least allowed value. An `int` asks for whole numbers; a `float` allows fractions.
        high: The greatest allowed value, or `None` for no limit.

    Returns:
        A validator that raises [`InvalidInput`][bluffstopp.InvalidInput] for any other value.

    Examples:
        >>> import attrs
        >>> from bluffstopp import between
        >>> @attrs.frozen
        ... class Fine:
        ...     cards: int = attrs.field(default=3, validator=between(3, 6))
        >>> Fine(cards=7)
        Traceback (most recent call last):
        bluffstopp.InvalidInput: cards must be a whole number from 3 to 6, not 7
    """
    return Between(low, None if high == math.inf else high)
