"""Saved games: reading one, and keeping one current without harming another."""

from collections.abc import Iterable
from pathlib import Path

from bluffstopp import InvalidInput
from bluffstopp.codec import DataError, Record


def load_game(path: str, plugins: Iterable[type]) -> Record:
    try:
        return Record.load(path, plugins=plugins)
    except DataError as error:
        raise InvalidInput(f"{path}: {error}") from error


class SaveFile:
    """A file that holds this game and never held another."""

    def __init__(self, path: str, *, resumed_from: str | None) -> None:
        self.name, self._path = path, Path(path)
        is_resumed = resumed_from is not None and _is_same(self._path, Path(resumed_from))
        if not is_resumed and self._path.is_file() and self._path.stat().st_size:
            raise InvalidInput(
                f"{path} already exists. Go on with that game with --resume, "
                "or save under another name."
            )
        self._content = self._read() if is_resumed else b""

    def keep(self, record: Record) -> None:
        if self._read() not in (self._content, b""):
            raise InvalidInput(
                f"something else has written to {self.name}, so this game stops "
                "rather than overwrite it"
            )
        try:
            record.save(self._path)
        finally:  # Ctrl-C may come just after the file is replaced.
            self._content = self._read()

    def _read(self) -> bytes:
        return self._path.read_bytes() if self._path.is_file() else b""


def _is_same(one: Path, other: Path) -> bool:
    return one.exists() and one.samefile(other)
