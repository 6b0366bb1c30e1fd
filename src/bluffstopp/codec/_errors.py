"""The error for data that cannot be read or written."""

import contextlib
from collections.abc import Iterator

from bluffstopp import InvalidInput
from bluffstopp._core import quote


class DataError(InvalidInput):
    """The JSON cannot be loaded, or the value cannot be written as JSON.

    An error about a state or a record may quote its secrets, so do not show it to players.

    Attributes:
        place: Where the error is, such as `"actions[17].card"`. It is empty for the document as a
            whole.
        cause: What is wrong there.

    Examples:
        >>> from bluffstopp import Action
        >>> from bluffstopp.codec import DataError, loads
        >>> try:
        ...     loads('{"type": "pass", "seat": true}', Action)
        ... except DataError as error:
        ...     error.place, error.cause
        ('seat', 'expected a whole number, not true')
    """

    __module__ = "bluffstopp.codec"

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


def within(step: str | int, error: DataError) -> DataError:
    """Return a copy of `error` with a key or an index put in front of its `place`."""
    dot = "." if error.place and not error.place.startswith("[") else ""
    head = f"[{step}]" if isinstance(step, int) else step
    outer = DataError(error.cause, head + dot + error.place)
    outer.__cause__ = error.__cause__
    return outer


@contextlib.contextmanager
def errors_at(*place: str | int) -> Iterator[None]:
    """Turn any `InvalidInput` that the block raises into a `DataError` at `place`."""
    try:
        yield
    except InvalidInput as error:
        placed = error if isinstance(error, DataError) else DataError(str(error))
        for step in reversed(place):
            placed = within(step, placed)
        raise placed from placed.__cause__


def expected(what: str, found: object) -> DataError:
    if found is None or isinstance(found, bool):
        shown = {None: "null", True: "true", False: "false"}[found]
    elif isinstance(found, dict | list):
        shown = "an object" if isinstance(found, dict) else "a list"
    else:
        shown = quote(found)
    return DataError(f"expected {what}, not {shown}")
