"""A game and its guests. One change at a time is made, then saved, then shown."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from collections.abc import AsyncIterator
from pathlib import Path

import limits
from clock import Clock, Pace
from game import Game
from guest import Guest
from limits import Refusal

from bluffstopp import Action, Phase
from bluffstopp.codec import to_data

log = logging.getLogger(__name__)


class Room:
    def __init__(self, path: Path, game: Game, pace: Pace) -> None:
        self.path, self.game, self.pace = path, game, pace
        self.id = path.stem.removeprefix("table-")
        self.saved_at = time.time()
        self._guests: set[Guest] = set()
        self._clock = Clock(game, pace)
        self._made: deque[object] = deque(maxlen=64)  # The seats and ids of the last actions.
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()

    async def enter(self, guest: Guest, token: str) -> None:
        async with self._lock:
            guest.token, guest.seat = token, self.game.seat_of(token)
            if sum(other.seat == guest.seat for other in self._guests) >= limits.CONNECTIONS_A_SEAT:
                raise Refusal("crowded", "this table has too many connections")
            if not self._here():  # The game has stood still.
                self._clock = Clock(self.game, self.pace)
            self._guests.add(guest)
            self._show()

    async def leave(self, guest: Guest) -> None:
        async with self._lock:
            self._guests.discard(guest)
            self._clock.left_at[guest.seat] = time.monotonic()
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
            self._clock = Clock(self.game, self.pace)

    async def again(self, guest: Guest) -> None:
        async with self._change():
            self._check_host(guest)
            if not self.game.is_over:
                raise Refusal("not-over", "the game is not over")
            self.game = self.game.again()
            self._clock = Clock(self.game, self.pace)

    async def act(self, guest: Guest, action: Action, turn_number: int, mark: object) -> None:
        async with self._change():
            if mark is not None and (guest.seat, mark) in self._made:
                return  # Sent again, after a lost connection.
            if not self._is_playing():
                raise Refusal("not-playing", "no game is being played")
            # The seat is the connection's, whatever the action says: `submit` refuses any other.
            self.game.table.seat(guest.seat).submit(action, turn_number=turn_number)
            self._made.append((guest.seat, mark))

    async def run(self) -> None:
        """Move for bots and for people whose time is up, until the table expires."""
        try:
            while (wait := self.saved_at + self.pace.keep - time.time()) > 0:
                async with self._lock:
                    self._changed.clear()
                    if self._is_playing() and self._here():
                        due, seat = self._clock.next_due(self._here())
                        if due <= 0:
                            await self._move_for(seat)
                        wait = min(wait, due)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), wait)
        finally:
            for guest in self._guests:
                guest.hang_up()

    async def _move_for(self, seat: int | None) -> None:
        # A move shows after a fixed time, however long the bot thought or whatever it did unseen.
        is_turn = seat is not None and self.game.public.view().phase is not Phase.WINDOW
        shown_at = time.monotonic() + self.pace.bot / (2 if is_turn else 6)
        self._clock.may_interject = False
        await asyncio.to_thread(self.game.move_for, seat)
        await self.save()
        await asyncio.sleep(shown_at - time.monotonic())
        self._show()

    async def save(self) -> None:
        self.saved_at = time.time()
        try:
            await asyncio.to_thread(self.game.save, self.path)
        except OSError as error:  # A full disk need not end the game.
            log.error("Cannot save the table: %s", error)

    def _show(self) -> None:
        for guest in self._guests:  # People move up when a seat is freed.
            guest.seat = self.game.seat_of(guest.token)
        game, here = self.game, self._here()
        self._clock.note_moves()
        room = {
            "players": [
                {"name": name, "bot": game.is_bot(seat), "here": seat in here}
                for seat, name in enumerate(game.names)
            ],
            "rules": to_data(game.rules)["rules"],
            "help": game.help,
            "host": min(here, default=None),
            "over": game.is_over,
        }
        for guest in self._guests:
            guest.show(room | {"seat": guest.seat}, game, self._clock.dial())
        self._changed.set()

    def _here(self) -> set[int]:
        return {guest.seat for guest in self._guests if guest.seat is not None}

    def _check_host(self, guest: Guest) -> None:
        if guest.seat is None or guest.seat != min(self._here()):
            raise Refusal("not-host", "only the host can do that")

    def _is_playing(self) -> bool:
        return self.game.started and not self.game.is_over
