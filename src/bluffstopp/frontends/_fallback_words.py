"""Fallback text for a plugin's value that no hook describes, made from its class and fields."""

import enum
import re

import attrs

from bluffstopp import Action, Card
from bluffstopp._plugins import seat_fields

from ._wording import Names, plain


def bare_action(action: Action, names: Names) -> str:
    """`SwapWith(0, other=2)` is "swap with 2", or with a `SeatNumber`, "swap with Player 2"."""
    values = [text for name, text in _fields(action, names) if name != "seat"]
    return plain(" ".join([title_of(type(action)), *values]))


def bare_event(event: object, names: Names) -> str:
    fields = {key: text for key, text in _fields(event, names) if getattr(event, key) is not None}
    seat, text = getattr(event, "seat", None), title_of(type(event))
    if "seat" in fields and type(seat) is int and 0 <= seat < len(names.names):
        del fields["seat"]
        text = f"{names.subject(seat)}: {text}"
    else:
        text = text.capitalize()
    details = [f"{name.replace('_', ' ')} {value}" for name, value in fields.items()]
    return plain(f"{text} ({', '.join(details)})." if details else f"{text}.")


def title_of(cls: type) -> str:
    spaced = re.sub(r"(?<=[^\WA-Z])(?=[A-Z])", " ", cls.__name__)
    return spaced.replace("_", " ").strip().lower()


def _fields(value: object, names: Names) -> list[tuple[str, str]]:
    cls: type = type(value)
    return [
        (field.name, _words(getattr(value, field.name), names, field.name in seat_fields(cls)))
        for field in attrs.fields(cls)
    ]


def _words(value: object, names: Names, is_seat: bool) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case enum.Enum():
            return str(value.name).lower().replace("_", " ")
        case int() if is_seat and 0 <= value < len(names.names):
            return names.name(value)
        case tuple() | frozenset():
            parts = [_words(part, names, is_seat) for part in value]
            return " ".join(parts if isinstance(value, tuple) else sorted(parts)) or "none"
    if attrs.has(type(value)) and not isinstance(value, Card):
        return " ".join(text for _, text in _fields(value, names)) or title_of(type(value))
    return str(value)
