"""What the variants' sentences call a seat."""

from collections.abc import Sequence


def subject(seat: int, lang: str, names: Sequence[str], reader: int | None) -> str:
    """Return the seat's name, or "You" for the reader, to start a sentence with."""
    if seat != reader:
        return names[seat]
    return "Du" if lang == "sv" else "You"


def as_object(seat: int, lang: str, names: Sequence[str], reader: int | None) -> str:
    """Return the seat's name, or "you" for the reader, to follow a verb or a preposition."""
    if seat != reader:
        return names[seat]
    return "dig" if lang == "sv" else "you"
