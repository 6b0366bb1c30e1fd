"""The host: it runs a table in real time, and tells each seat what happens."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Generic, NamedTuple, final

import bluffstopp as bs
from bluffstopp._core import SeatOrNone, Viewer, check_number, check_seat, quote
from bluffstopp.bots import HonestBot
from bluffstopp.table import Status, Table
from bluffstopp.table._table import live_game_of

from ._bot_moves import BotMoves
from ._clock import Clock
from ._pace import Pace


@final
class Update(NamedTuple, Generic[Viewer]):
    """What is new for one seat. It is safe to send to that player.

    Attributes:
        view: What the seat may know now.
        events: The events that the seat has seen since its last update.
        deadline: When this seat's time is up, in the event loop's time. It is `None` if the host
            is not waiting for this seat, or has no limit. The seconds that are left are
            `deadline - asyncio.get_running_loop().time()`.
    """

    view: bs.View[Viewer]
    events: tuple[bs.Event, ...]
    deadline: float | None


@final
class Host:
    """Runs a [`Table`][bluffstopp.table.Table] in real time. Seats with no frontend are people.

    The host knows nothing about sockets, lobbies or storage. It keeps three promises:

    - People answer a claim before bots do.
    - A person who is offered a new anytime action gets `Pace.window` seconds to take it before a
      bot can punish them.
    - Neither an update nor its timing tells a seat of another seat's hidden action.

    Use a host from one event loop. The frontends' hooks and the table's `on_action` are called in
    other threads, so they may block.

    Args:
        table: The game. [`Table.replace`][bluffstopp.table.Table.replace] works while it runs.
        pace: How long bots take, and how long people may take.

    Raises:
        InvalidInput: `table` is not a table, or `pace` is not a pace.

    Examples:
        Nobody submits for seat 0 here, so its time runs out at each move.

        >>> import asyncio
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.host import Host, Pace
        >>> from bluffstopp.table import Table
        >>> table = Table([None, HonestBot(seed=1)], seed=1)
        >>> asyncio.run(Host(table, pace=Pace(bot=0, window=0, turn=0)).run())
        <Status.OVER: 'over'>
    """

    def __init__(self, table: Table, *, pace: Pace = Pace()) -> None:
        if not isinstance(table, Table):
            raise bs.InvalidInput(f"a Host takes a Table, not {quote(table)}")
        if not isinstance(pace, Pace):
            raise bs.InvalidInput(f"pace must be a Pace, not {quote(pace)}")
        self._table = table
        self._game = live_game_of(table)
        self._pace = pace
        self._stand_in = HonestBot()
        self._delivering = asyncio.Lock()
        self._clock: Clock | None = None  # It exists while `run` runs.
        self._run_ended = asyncio.Event()
        self._changed = asyncio.Event()  # It is set and replaced each time that updates go out.
        self._state, self._event_counts = self._snapshot()

    async def run(self, max_steps: int = 10_000) -> Status:
        """Move for the bots, and for people whose time is up, until the game ends.

        A person whose time is up gets the move that [`HonestBot`][bluffstopp.bots.HonestBot] would
        make. Cancelling the call leaves the table whole, and makes no further move.

        Args:
            max_steps: The most actions that the host makes. Those that people submit do not count.

        Returns:
            Why it stopped. `Status.WAITING` means that no person is to act, and that the frontends
                that are to act chose nothing.

        Raises:
            InvalidInput: `max_steps` is negative, or a host is already running this table.
            FrontendError: A frontend or `on_action` failed. To go on, call `run` again.
            PluginError: A rule plugin failed. The action was not made.
        """
        max_steps = check_number("max_steps", max_steps, 0)
        loop, wake, game = asyncio.get_running_loop(), asyncio.Event(), self._game
        with game.lock:
            if game.on_change:
                raise bs.InvalidInput("a host is already running this table")
            self._state, self._event_counts = self._snapshot()
            clock = Clock(self._pace, bs.view_for(self._state, None), self._people(), loop.time())
            game.on_change = lambda: loop.call_soon_threadsafe(wake.set)
        self._clock = clock
        if self._run_ended.is_set():
            self._run_ended = asyncio.Event()
        bots = BotMoves(game)
        try:
            return await self._play(clock, bots, wake, max_steps)
        finally:
            with game.lock:
                game.on_change = None
            bots.abandon()
            self._clock = None
            self._run_ended.set()
            self._publish()

    async def _play(
        self, clock: Clock, bots: BotMoves, wake: asyncio.Event, steps_left: int
    ) -> Status:
        now = asyncio.get_running_loop().time
        timed_out = None  # The seat and turn for which the host last moved.
        while True:
            wake.clear()
            await self._deliver()
            with self._game.lock:
                state = self._game.log.state
                if state is not self._state:
                    continue  # Another thread has just made an action.
                if state.outcome:
                    return Status.OVER
                if not steps_left:
                    return Status.LIMIT
                bots.collect()
                bots.ask_next(wake)
                people = [seat for seat in state.to_act if self._game.seats[seat] is None]
                if not people and not bots.is_busy():
                    return Status.WAITING

                bot_time, bot_move = bots.next_due(clock) or (None, None)
                limit = clock.time_limit(people[0]) if people else None
                # A play of several cards that the host began is finished without a new wait.
                is_play_open = state.interrupted is bs.Phase.WINDOW and state.on_turn in people
                if is_play_open and timed_out == (state.on_turn, state.turn_number):
                    people, limit = [state.on_turn], 0

                if limit is not None and limit <= now():
                    timed_out = people[0], state.turn_number
                    action = self._stand_in.choose_action(bs.view_for(state, people[0]))
                    self._game.commit(people[0], action, state.turn_number)
                    steps_left -= 1
                elif bot_move and bot_time is not None and bot_time <= now():
                    bots.make(bot_move)
                    steps_left -= 1
            await _wait(wake, [time for time in (bot_time, limit) if time is not None])

    async def submit(self, seat: int, action: bs.Action, *, turn_number: int) -> None:
        """Make a person's action, as [`Seat.submit`][bluffstopp.table.Seat.submit] does.

        Args:
            seat: The seat of the person who sent the action. Take it from the connection, and
                never from the message.
            action: An action whose `seat` is that seat.
            turn_number: The `turn_number` of the view in which the action was chosen.

        Raises:
            InvalidInput: There is no such seat.
            IllegalAction: The action is not legal now. Tell the player with
                [`describe`][bluffstopp.frontends.describe].
            PluginError: A rule plugin failed. The action was not made.
            FrontendError: The action was made, but a frontend or `on_action` then raised.
        """
        sender = None if seat is None else check_seat(seat, self._state.players)
        with self._game.lock:
            self._game.commit(sender, action, turn_number)
        await self._deliver()

    def updates(self, seat: SeatOrNone) -> AsyncIterator[Update[SeatOrNone]]:
        """Return an async iterator of what is new for one seat.

        The first update has all the seat's events so far. The iterator ends when
        [`run`][bluffstopp.host.Host.run] does. A slow reader holds nobody up: it gets fewer
        updates, each with more events.

        Args:
            seat: A seat number, or `None` for a spectator.

        Raises:
            InvalidInput: There is no such seat.
        """
        self._table.seat(seat)
        return self._updates(seat)

    async def _updates(self, seat: SeatOrNone) -> AsyncIterator[Update[SeatOrNone]]:
        await asyncio.sleep(0)  # Let a `run` that was started along with this reader set its clock.
        if not self._clock:
            await self._deliver()
        run_ended = self._run_ended
        last: Update[SeatOrNone] | None = None
        events_sent = 0
        while True:
            changed, has_ended = self._changed, run_ended.is_set()
            events = tuple(self._game.log.seen[seat][events_sent : self._event_counts[seat]])
            deadline = self._clock.deadline(seat) if self._clock else None
            update = Update(bs.view_for(self._state, seat), events, deadline)
            has_news = last is None or events or update.view != last.view
            if has_news or (last and deadline != last.deadline and not has_ended):
                last = update
                events_sent += len(events)
                yield update
            if has_ended:
                return
            await changed.wait()

    async def _deliver(self) -> None:
        """Let `on_action` and the frontends hear of new actions, and then send out updates."""
        async with self._delivering:
            try:
                while not self._game.outbox.is_done():
                    job = asyncio.get_running_loop().run_in_executor(None, self._table.run, 0, ())
                    try:
                        await asyncio.shield(job)
                    except asyncio.CancelledError:
                        await asyncio.wait([job])  # Or a late save could overwrite an undo.
                        raise
            finally:
                self._publish()

    def _publish(self) -> None:
        seen_before = self._event_counts[None]
        self._state, self._event_counts = self._snapshot()
        if self._clock:
            events = self._game.log.seen[None][seen_before : self._event_counts[None]]
            now = asyncio.get_running_loop().time()
            self._clock.note(bs.view_for(self._state, None), events, self._people(), now)
        self._changed.set()
        self._changed = asyncio.Event()

    def _snapshot(self) -> tuple[bs.State, dict[int | None, int]]:
        """Return the state, and how many events each viewer has seen up to it."""
        with self._game.lock:
            log = self._game.log
            return log.state, {viewer: len(events) for viewer, events in log.seen.items()}

    def _people(self) -> list[int]:
        return [seat for seat, frontend in enumerate(self._game.seats) if frontend is None]

    def __repr__(self) -> str:
        return f"<Host of {self._table!r}>"


async def _wait(wake: asyncio.Event, times: list[float]) -> None:
    """Wait until `wake` is set or the earliest of the times has come."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout_at(min(times, default=None)):
            await wake.wait()
