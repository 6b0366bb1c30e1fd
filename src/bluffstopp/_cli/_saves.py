"""Saved games: loading one, and saving one as it goes on without overwriting another."""

import itertools
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from bluffstopp import Action, InvalidInput, State
from bluffstopp.codec import DataError, Record
from bluffstopp.codec._files import replace_file
from bluffstopp.codec._record import GrowingRecord
from bluffstopp.codec._text import MAX_BYTES


def load_game(path: str, plugins: Iterable[type]) -> Record:
    try:
        return Record.load(path, plugins=plugins)
    except DataError as error:
        raise InvalidInput(f"{path}: {error}") from error


class SaveFile:
    """The file that one game is saved to. It refuses to overwrite anything else.

    To resume a game, make this before you load the game. Then a save that another process makes in
    between is noticed, instead of being taken for the one that was loaded.
    """

    def __init__(self, path: str, *, resumed_from: str | None) -> None:
        self.name = path
        self._path = Path(path)
        self._first_stem = self._path.stem  # That of the first game in a row of games.
        content = self._read()
        if content and (resumed_from is None or not self._path.samefile(resumed_from)):
            advice = "Go on with that game with --resume, or save under another name."
            raise InvalidInput(f"{path} already exists. {advice}")
        self._own_contents = [content]  # What the file may hold if nobody else has written to it.
        self._record: GrowingRecord | None = None

    def keep(self, start: Record, made: Sequence[Action], end: State) -> None:
        """Save the record `start` followed by the actions `made`, which lead to `end`."""
        if self._record is None:
            self._record = GrowingRecord(start)
        content = self._record.encode(made, end)
        # If Ctrl-C or an error breaks off the save, the file holds either the old or the new.
        self._own_contents.append(content)
        replace_file(self._path, content, check=self._refuse_if_changed)
        self._own_contents = [content]

    def following(self) -> "SaveFile":
        """Return an unused file for the next game: `game-2.json` after `game.json`."""
        stem = self._first_stem
        paths = (self._path.with_stem(f"{stem}-{number}") for number in itertools.count(2))
        unused = next(path for path in paths if not os.path.lexists(path))
        file = SaveFile(str(unused), resumed_from=None)
        file._first_stem = stem
        return file

    def holds_this_game(self) -> bool:
        content = self._read()
        return bool(content) and content in self._own_contents

    def _refuse_if_changed(self) -> None:
        content = self._read()
        if content and content not in self._own_contents:
            problem = f"something else has written to {self.name}"
            raise InvalidInput(f"{problem}, so this game stops rather than overwrite it")

    def _read(self) -> bytes:
        """Return the file's content, which is empty if there is no such file."""
        if not self._path.is_file():
            return b""
        with self._path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
