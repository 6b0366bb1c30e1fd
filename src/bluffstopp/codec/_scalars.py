"""Single values in JSON. Nothing is coerced: `true` is not a seat, and `"1"` is not a number."""

from collections.abc import Iterable
from typing import SupportsIndex, cast

from bluffstopp import Card, InvalidInput
from bluffstopp._core import choices, plain_int, quote

from ._errors import DataError, expected


def whole(value: object) -> int:
    if type(value) is int:
        return value
    if type(value := plain_int(cast(SupportsIndex, value))) is not int:
        raise expected("a whole number", value)
    return value


def number(value: object) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool):
        raise expected("a number", value)
    if not -1e308 <= value <= 1e308:  # NaN fails this too.
        raise expected("a finite number", value)
    return value + 0.0  # Turns 1 into 1.0 and -0.0 into 0.0, so equal values get the same text.


def truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise expected("true or false", value)
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise expected("text", value)
    return str.__str__(value)


def null(value: object) -> None:
    if value is not None:
        raise expected("null", value)


def read_card(data: object) -> Card:
    if not isinstance(data, str):
        raise expected('a card such as "QH"', data)
    try:
        return Card.parse(data)
    except InvalidInput as error:
        raise DataError(str(error)) from None


def write_card(card: object) -> str:
    if not isinstance(card, Card):
        raise expected("a Card", card)
    return card.code


def check_keys(data: object, known: Iterable[str], required: Iterable[str]) -> dict[str, object]:
    if not isinstance(data, dict):
        raise expected("an object", data)
    for key in data:
        if key not in known:
            raise DataError(f"there is no field {quote(key)}.{choices(key, known, 'fields')}")
    for key in required:
        if key not in data:
            raise DataError(f"the field {key!r} is missing")
    return data
