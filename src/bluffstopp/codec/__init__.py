"""JSON for every value of the game, and records of whole games.

Use [`dumps`][bluffstopp.codec.dumps] and [`loads`][bluffstopp.codec.loads] to send actions, events
and views, and a [`Record`][bluffstopp.codec.Record] to save a game. The guide is
[Save and replay](../howto/records.md), and [The JSON format](../reference/json.md) has the details.
"""

from ._errors import DataError
from ._json import dumps, from_data, loads, to_data
from ._record import Record
from ._schema import openapi_schemas, schema

__all__ = [
    "DataError",
    "Record",
    "dumps",
    "from_data",
    "loads",
    "openapi_schemas",
    "schema",
    "to_data",
]
