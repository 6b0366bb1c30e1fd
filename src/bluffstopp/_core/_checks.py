"""Checks of plain input: seats, counts and plugins' options."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import attrs

from ._errors import InvalidInput, quote

T = TypeVar("T")


def check_seat(seat: object, players: int | None = None, what: str = "seat") -> int:
    """Return `seat` if it is one. Without `players`, no seat is too high."""
    if type(seat) is int and seat >= 0 and (players is None or seat < players):
        return seat
    seats = "from 0" if players is None else f"0 to {players - 1}"
    raise InvalidInput(f"{what} cannot be {quote(seat)}: seats are numbered {seats}")


def check_list(name: str, items: Iterable[T]) -> Iterable[T]:
    if isinstance(items, str | set | frozenset) or not isinstance(items, Iterable):
        raise InvalidInput(f"{name} must be a list, not {quote(items)}")
    return items


def check_number(name: str, value: object, low: float, high: float | None = None) -> None:
    """Refuse a value outside the bounds. An `int` for `low` asks for a whole number."""
    whole = isinstance(low, int)
    if (
        isinstance(value, int if whole else (int, float))
        and not isinstance(value, bool)
        and low <= value
        and (high is None or value <= high)
    ):
        return
    kind = "a whole number" if whole else "a number"
    bounds = f"from {low} up" if high is None else f"from {low} to {high}"
    raise InvalidInput(f"{name} must be {kind} {bounds}, not {quote(value)}")


@attrs.frozen
class Between:
    """The validator that `between` makes. Lobbies and RL read its bounds."""

    low: float
    high: float | None

    def __call__(self, _instance: object, field: "attrs.Attribute[T]", value: object) -> None:
        check_number(field.name, value, self.low, self.high)


def between(
    low: float, high: float | None = None
) -> Callable[[object, "attrs.Attribute[T]", T], None]:
    """An attrs validator for a numeric option: `attrs.field(validator=between(3, 6))`.

    Args:
        low: The least value. An `int` asks for whole numbers; a `float` allows fractions.
        high: The greatest value, if there is one.
    """
    return Between(low, high)
