"""JSON for every value of the game, and game records."""

from ._errors import DataError
from ._json import dumps, from_data, loads, to_data
from ._record import Record
from ._schema import schema

__all__ = ["DataError", "Record", "dumps", "from_data", "loads", "schema", "to_data"]
