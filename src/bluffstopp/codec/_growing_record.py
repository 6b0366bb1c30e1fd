"""Saves a game after every action, without replaying it or encoding its old actions again."""

from collections.abc import Sequence
from pathlib import Path

from bluffstopp import Action, State

from ._documents import write_value
from ._files import remove_leftovers, replace_file
from ._record import Record, digest_of, write_record
from ._text import MAX_BYTES, check_size, to_text


class GrowingRecord:
    """A record's JSON, kept in pieces so that actions can be added. It equals that of `dumps`."""

    def __init__(self, record: Record, path: Path) -> None:
        self._rules, self._path = record.rules, path
        data = write_record(record)
        del data["digest"]
        self._start = to_text(data).removesuffix("]}")  # Leave the list of actions open.
        self._has_actions = bool(record.actions)
        self._added: list[str] = []
        remove_leftovers(path)

    def save(self, made: Sequence[Action], end: State) -> None:
        """Write the file. `made` is every action since the record, and `end` the last state."""
        for action in made[len(self._added) :]:
            comma = "," if self._has_actions or self._added else ""
            self._added.append(comma + to_text(write_value(action, self._rules)))
        text = f'{self._start}{"".join(self._added)}],"digest":"{digest_of(end)}"}}'
        check_size(len(text), MAX_BYTES)
        replace_file(self._path, text.encode())
