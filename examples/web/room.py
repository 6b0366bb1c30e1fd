"""A game and its guests. One change at a time is made, then saved, then shown."""

import asyncio
import contextlib
import logging
import threading
from collections import deque
from collections.abc import AsyncIterator
from pathlib import Path

import limits
from game import Game
from guest import Guest
from hosting import Hosting, Signal, Times
from limits import Refusal

from bluffstopp import Action, IllegalAction, PluginError

log = logging.getLogger(__name__)


class Room:
    def __init__(self, path: Path, game: Game, times: Times) -> None:
        self.path, self.times = path, times
        self.id = path.stem.removeprefix("table-")
        self._guests: set[Guest] = set()
        self._made: deque[object] = deque(maxlen=64)  # The seats and ids of the last actions.
        self._lock = asyncio.Lock()
        self._saving = threading.Lock()
        self._changed = Signal()
        self._set_up(game)

    def _set_up(self, game: Game) -> None:
        self.game = game
        game.after_action = self._save
        self._hosting = Hosting(game, self.times, self._here, self._show, self._changed)

    async def enter(self, guest: Guest, token: str) -> None:
        async with self._lock:
            guest.token, guest.seat = token, self.game.seat_of(token)
            if sum(other.seat == guest.seat for other in self._guests) >= limits.CONNECTIONS_A_SEAT:
                raise Refusal("crowded", "this table has too many connections")
            self._hosting.give_back(guest.seat)
            self._guests.add(guest)
            self._show()

    async def leave(self, guest: Guest) -> None:
        async with self._lock:
            self._guests.discard(guest)
            self._show()

    @contextlib.asynccontextmanager
    async def _change(self) -> AsyncIterator[None]:
        async with self._lock:
            yield
            await self.save()
            self._show()

    async def sit(self, guest: Guest, name: str) -> None:
        async with self._change():
            if guest.seat is not None:
                raise Refusal("seated", "you have a seat already")
            guest.token = self.game.sit(name)
            guest.send({"type": "seated", "table": self.id, "token": guest.token})

    async def free(self, guest: Guest, name: str) -> None:
        async with self._change():
            if guest.seat is None or name != self.game.names[guest.seat]:
                self._check_host(guest)
            if self.game.started:
                raise Refusal("started", "the game has started")
            self.game.people.pop(name, None)

    async def start(self, guest: Guest) -> None:
        async with self._change():
            self._check_host(guest)
            if self.game.started:
                raise Refusal("started", "the game has started")
            self.game.start()

    async def again(self, guest: Guest) -> None:
        async with self._change():
            self._check_host(guest)
            if not self._hosting.is_over():
                raise Refusal("not-over", "the game is not over")
            try:
                self._set_up(self.game.again())
            except PluginError as error:  # A saved game may have rules that conflict.
                raise Refusal("bad-table", str(error), "mix") from error

    async def act(self, guest: Guest, action: Action, turn_number: int, mark: object) -> None:
        async with self._lock:
            if mark is not None and (guest.seat, mark) in self._made:
                return  # Sent again, after a lost connection.
            if not self._is_playing():
                raise Refusal("not-playing", "no game is being played")
            if guest.seat is None:
                raise IllegalAction("wrong-seat", "a spectator cannot act")
            # The seat is the connection's, whatever the action says. Any other is refused.
            await self._hosting.submit(guest.seat, action, turn_number)
            self._made.append((guest.seat, mark))

    async def run(self) -> None:
        """Host the game while a player is connected. Return when none has been for too long."""
        now = asyncio.get_running_loop().time
        expiry = now() + self.times.keep
        try:
            while self._here() or now() < expiry:
                if not self._here():
                    await self._changed.wait(until=expiry)
                    continue
                if not self._is_playing():
                    await self._changed.wait(until=None)
                elif self.game.has_only_bots_left():
                    await asyncio.to_thread(self.game.play_out)
                    await self.save()
                    self._hosting.read_table()
                    self._show()
                else:
                    await self._hosting.run()
                expiry = now() + self.times.keep
        finally:
            for guest in self._guests:
                guest.hang_up()

    async def save(self) -> None:
        await asyncio.to_thread(self._save)

    def _save(self) -> None:
        try:
            with self._saving:
                self.game.save(self.path)
        except OSError as error:  # A full disk need not end the game.
            log.error("Cannot save the table: %s", error)

    def _show(self) -> None:
        game = self.game
        for guest in self._guests:  # People move up when a seat is freed.
            guest.seat = game.seat_of(guest.token)
        here = self._here()
        room = {
            "players": [
                {"name": name, "bot": game.is_bot(seat), "here": seat in here}
                for seat, name in enumerate(game.names)
            ],
            "host": min(here, default=None),
        }
        for guest in self._guests:
            guest.show(room, game, self._hosting.latest[guest.seat], self.times.pace)
        self._changed.set()

    def _here(self) -> set[int]:
        return {guest.seat for guest in self._guests if guest.seat is not None}

    def _check_host(self, guest: Guest) -> None:
        if guest.seat is None or guest.seat != min(self._here()):
            raise Refusal("not-host", "only the host can do that")

    def _is_playing(self) -> bool:
        return self.game.started and not self._hosting.is_over()
