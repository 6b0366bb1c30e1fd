"""All the rooms: one saved record each, loaded at the start and deleted when it expires."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator
from pathlib import Path

from game import Game
from hosting import Times
from limits import Refusal
from room import Room

log = logging.getLogger(__name__)


class House:
    def __init__(self, folder: Path, times: Times, max_tables: int, plugins: list[type]) -> None:
        self._folder, self._times, self._max_tables = folder, times, max_tables
        self.plugins = plugins
        self._rooms: dict[str, Room] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}  # The event loop holds tasks only weakly.

    @contextlib.asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        for path in self._folder.glob("table-*.json"):
            try:
                room = Room(path, Game.load(path, self.plugins), self._times)
            except Exception as error:  # Whatever is wrong with one file, the rest can play.
                log.warning("Skipped %s: %r", path, error)
            else:
                self._open(room)
        yield

    def create(self, game: Game) -> Room:
        if len(self._rooms) >= self._max_tables:
            raise Refusal("no-room", f"the server is at its limit of {self._max_tables} tables")
        path = self._folder / f"table-{secrets.token_hex(8)}.json"
        return self._open(Room(path, game, self._times))

    def find(self, table: str) -> Room:
        if table not in self._rooms:
            raise Refusal("no-table", "there is no such table, or it has expired")
        return self._rooms[table]

    def _open(self, room: Room) -> Room:
        self._rooms[room.id] = room
        self._tasks[room.id] = asyncio.create_task(self._keep(room))
        return room

    async def _keep(self, room: Room) -> None:
        try:
            await room.run()
            room.path.unlink(missing_ok=True)
            log.warning("Deleted %s: no player came for %g seconds", room.path, self._times.keep)
        except Exception:
            log.exception("Closed the table of %s", room.path)
        del self._rooms[room.id], self._tasks[room.id]
