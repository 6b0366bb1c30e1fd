"""JSON text to plain data and back, within the limits."""

import contextlib
import json
from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

from bluffstopp import InvalidInput
from bluffstopp._core import quote

from ._errors import DataError

MAX_BYTES = 32 * 2**20
MAX_VALUE_BYTES = 2**20  # For a single action or event, which may come from an untrusted client.
MAX_DEPTH = 32


def to_text(data: object, limit: int = MAX_BYTES) -> str:
    _check_depth(data)  # What could not be loaded must not be written.
    try:
        # The text is ASCII, so that a wrong encoding in transit cannot change it.
        text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise DataError(f"the value cannot be written as JSON: {error}") from error
    check_size(len(text), limit)
    return text


def from_text(text: str | bytes, limit: int = MAX_BYTES) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidInput(f"JSON is loaded from str or bytes, not from {quote(text)}")
    check_size(len(text), limit)
    try:
        # Given bytes, `json` finds the encoding: UTF-8, -16 or -32, with or without a BOM.
        data: object = json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text,
            object_pairs_hook=_object,
            parse_constant=_constant,
        )
    except json.JSONDecodeError as error:
        raise _malformed(error) from None
    except UnicodeDecodeError as error:
        raise DataError("the text is not UTF-8 or UTF-16", f"byte {error.start}") from None
    except RecursionError:
        raise _too_deep() from None
    except DataError:
        raise
    except ValueError:
        raise DataError("a number has too many digits") from None
    _check_depth(data)
    return data


def _malformed(error: json.JSONDecodeError) -> DataError:
    if not error.doc.strip():
        return DataError("the text is empty")
    unclosed = error.doc.lstrip().startswith("{") and not error.doc.rstrip().endswith("}")
    at_the_end = error.pos >= len(error.doc.rstrip())
    if at_the_end or (unclosed and error.msg != "Extra data"):
        cause = "the JSON is cut off: it ends before the document does"
    else:
        cause = f"this is not valid JSON ({error.msg})"
    return DataError(cause, f"line {error.lineno}, column {error.colno}")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise DataError(f"an object has the key {quote(key)} twice")
    return data


def _constant(name: str) -> NoReturn:
    raise DataError(f"{name} is not a JSON number")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise DataError(f"the document is larger than the limit of {limit // 2**20} MiB")


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        # Visit each container once: data built in Python may hold the same list many times.
        nests = {id(item): item for item in level if isinstance(item, (dict, list))}.values()
        if not nests:
            return
        level = [item for n in nests for item in (n.values() if isinstance(n, dict) else n)]
    raise _too_deep()


def _too_deep() -> DataError:
    return DataError(f"the document is nested deeper than the limit of {MAX_DEPTH} levels")


@contextlib.contextmanager
def depth_limited() -> Iterator[None]:
    """Report a value that is too deep to walk as one that is too deep to store."""
    try:
        yield
    except RecursionError:
        raise _too_deep() from None
