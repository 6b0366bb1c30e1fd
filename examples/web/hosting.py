"""Runs the library's `Host` for one game, and puts bots in for lost players and failed bots."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass

from game import Game, is_over

from bluffstopp import Action, Event
from bluffstopp.bots import HonestBot
from bluffstopp.host import Host, Pace, Update
from bluffstopp.table import FrontendError, Status

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Times:
    """In seconds: how long a lost player is waited for, and how long an empty table is kept."""

    pace: Pace = Pace()
    away: float = 30
    keep: float = 12 * 3600


class Signal:
    """Wakes the one task that waits for it."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def set(self) -> None:
        self._event.set()

    async def wait(self, until: float | None) -> None:
        self._event.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(until):
                await self._event.wait()


class Hosting:
    """`here` returns the connected seats. `show` is called when `latest` has changed."""

    def __init__(
        self,
        game: Game,
        times: Times,
        here: Callable[[], set[int]],
        show: Callable[[], None],
        changed: Signal,
    ) -> None:
        self._game, self._away = game, times.away
        self._here, self._show, self._changed = here, show, changed
        self._host = Host(game.table, pace=times.pace)
        self._stood_in_for: set[int] = set()
        self._failed_bots: set[int] = set()
        self.latest: dict[int | None, Update[int | None]] = {}  # Each has all events so far.
        self.read_table()

    def read_table(self) -> None:
        """Take each seat's news straight from the table, while the host is not running."""
        for seat in (*range(self._game.players), None):
            handle = self._game.table.seat(seat)
            self.latest[seat] = Update(handle.view(), handle.events(), None)

    def is_over(self) -> bool:
        return is_over(self.latest[None].view)

    def give_back(self, seat: int | None) -> None:
        if seat in self._stood_in_for:
            self._stood_in_for.remove(seat)
            self._game.table.replace(seat, None)

    async def submit(self, seat: int, action: Action, turn_number: int) -> None:
        self._game.submitting = action
        try:
            await self._host.submit(seat, action, turn_number=turn_number)
        finally:
            self._game.submitting = None

    async def run(self) -> None:
        """Host the game until it ends, or until no person who takes part is connected."""
        now = asyncio.get_running_loop().time
        last_seen = dict.fromkeys(range(len(self._game.people)), now())
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(self._run_host())
            running.add_done_callback(lambda _: self._changed.set())
            for seat in (*last_seen, None):
                tasks.create_task(self._relay(seat))
            while not running.done() and self._is_needed():
                here = self._here()
                await self._changed.wait(until=self._stand_in_for_the_lost(last_seen))
                last_seen |= dict.fromkeys(here, now())
            running.cancel()

    def _is_needed(self) -> bool:
        return bool(self._here()) and not self.is_over() and not self._game.has_only_bots_left()

    async def _run_host(self) -> None:
        """Run the host, and give the seat of a bot that fails to a simpler one."""
        table = self._game.table
        try:
            if await self._host.run() is not Status.WAITING:
                return
            seat = table.state.to_act[0]
            log.error("A bot failed to move")
        except FrontendError as error:
            if error.seat is None:
                raise
            seat = error.seat
            log.exception("A bot failed")
        if seat in self._failed_bots:
            raise RuntimeError(f"no bot can play seat {seat}")
        self._failed_bots.add(seat)
        table.replace(seat, HonestBot())

    def _stand_in_for_the_lost(self, last_seen: dict[int, float]) -> float | None:
        """Seat a bot for each player who has been away too long. Return when the next is due."""
        now, due_times = asyncio.get_running_loop().time(), []
        for seat in last_seen.keys() - self._here() - self._stood_in_for:
            due = last_seen[seat] + self._away
            if due <= now:
                self._stood_in_for.add(seat)
                self._game.table.replace(seat, HonestBot())
            else:
                due_times.append(due)
        return min(due_times, default=None)

    async def _relay(self, seat: int | None) -> None:
        events: tuple[Event, ...] = ()
        async for view, news, deadline in self._host.updates(seat):
            events += news
            self.latest[seat] = Update(view, events, deadline)
            self._show()
        self.latest[seat] = Update(self.latest[seat].view, events, None)
