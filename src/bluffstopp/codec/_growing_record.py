"""Saves a game after every action, without replaying it or writing its old actions anew."""

from collections.abc import Sequence
from pathlib import Path

from bluffstopp import Action, State

from ._documents import write_value
from ._files import remove_leftovers, replace_file
from ._record import Record, digest_of, write_record
from ._text import MAX_BYTES, check_size, to_text


class GrowingRecord:
    """A record's text, kept in pieces. It is the text that `dumps` would give."""

    def __init__(self, record: Record, path: Path) -> None:
        self._rules, self._path = record.rules, path
        data = write_record(record)
        del data["digest"]
        self._start = to_text(data).removesuffix("]}")  # Up to the last action.
        self._has_actions = bool(record.actions)
        self._added: list[str] = []
        remove_leftovers(path)

    def save(self, made: Sequence[Action], end: State) -> None:
        """`made` are all the actions since the record, and `end` is the state after them."""
        for action in made[len(self._added) :]:
            comma = "," if self._has_actions or self._added else ""
            self._added.append(comma + to_text(write_value(action, self._rules)))
        text = f'{self._start}{"".join(self._added)}],"digest":"{digest_of(end)}"}}'
        check_size(len(text), MAX_BYTES)
        replace_file(self._path, text.encode())
