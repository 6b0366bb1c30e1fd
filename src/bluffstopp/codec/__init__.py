"""JSON for every value of the game, and game records."""

from ._errors import DataError
from ._json import dumps, loads
from ._record import Record

__all__ = ["DataError", "Record", "dumps", "loads"]
