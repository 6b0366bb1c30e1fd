"""Saved games: loading one, and saving one as it goes on without overwriting another."""

import itertools
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from bluffstopp import Action, InvalidInput, State
from bluffstopp.codec import DataError, Record
from bluffstopp.codec._record import GrowingRecord


def load_game(path: str, plugins: Iterable[type]) -> Record:
    try:
        return Record.load(path, plugins=plugins)
    except DataError as error:
        raise InvalidInput(f"{path}: {error}") from error


class SaveFile:
    """The file that one game is saved to. It refuses to overwrite anything else."""

    def __init__(self, path: str, *, resumed_from: str | None) -> None:
        self.name, self._path = path, Path(path)
        self._version = self._version_now()
        if self._version and not (resumed_from and self._path.samefile(resumed_from)):
            advice = "Go on with that game with --resume, or save under another name."
            raise InvalidInput(f"{path} already exists. {advice}")
        self._text: GrowingRecord | None = None

    def keep(self, start: Record, made: Sequence[Action], end: State) -> None:
        """Save the record `start` followed by the actions `made`, which lead to `end`."""
        if self._version_now() not in (self._version, None):
            problem = f"something else has written to {self.name}"
            raise InvalidInput(f"{problem}, so this game stops rather than overwrite it")
        self._text = self._text or GrowingRecord(start, self._path)
        try:
            self._text.save(made, end)
        finally:  # Ctrl-C may come just after the file is replaced.
            self._version = self._version_now()

    def following(self) -> "SaveFile":
        """Return an unused file for the next game: `game-2.json` after `game.json`."""
        stem = re.sub(r"-\d+$", "", self._path.stem)
        paths = (self._path.with_stem(f"{stem}-{number}") for number in itertools.count(2))
        return SaveFile(str(next(p for p in paths if not os.path.lexists(p))), resumed_from=None)

    def holds_a_game(self) -> bool:
        return self._version is not None and self._version == self._version_now()

    def _version_now(self) -> object:
        """Return a value that changes when the file does; `None` if it is missing or empty."""
        if not self._path.is_file() or not (facts := self._path.stat()).st_size:
            return None
        return facts.st_ino, facts.st_size, facts.st_mtime_ns
