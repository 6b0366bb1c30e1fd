"""The table: who sits where, whom to ask, and whom to tell."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from typing import cast, final

from bluffstopp import Action, Card, InvalidInput, Rules, State
from bluffstopp._core import (
    SeatOrNone,
    check_combinable,
    check_list,
    check_number,
    check_rules,
    check_seat,
    fresh_seed,
    quote,
)
from bluffstopp.codec import Record

from ._frontend import SeatedFrontend
from ._hooks import FrontendHooks
from ._live_game import LiveGame, Question
from ._seat import Seat


class Status(enum.Enum):
    """The reason why [`Table.run`][bluffstopp.table.Table.run] returned.

    Examples:
        >>> from bluffstopp.table import Status, Table
        >>> Table([None, None], seed=1).run() is Status.WAITING
        True
    """

    OVER = "over"
    """The game has ended."""
    WAITING = "waiting"
    """No frontend is left to ask. The game waits for [`submit`][bluffstopp.table.Seat.submit]."""
    LIMIT = "limit"
    """`max_steps` actions were made. Call `run` again to go on."""


@final
class Table:
    """A game in progress, which asks frontends for actions and sends them events.

    It is the library's only mutable game object, and it is thread-safe. Frontends never get the
    state. Their [hooks][bluffstopp.table.FrontendHooks] are first called by
    [`run`][bluffstopp.table.Table.run], [`submit`][bluffstopp.table.Seat.submit] or
    [`replace`][bluffstopp.table.Table.replace], never by the constructor.

    Args:
        seats: A frontend for each seat, or `None` for a seat whose actions you submit yourself.
        rules: The base game, unless given.
        seed: Decides the game's randomness, as in [`new_game`][bluffstopp.new_game]. Leave it out
            for real games.
        dealer: The last seat, unless given. The seat to its left starts.
        deck: The whole deck of the rules, top first, to deal unshuffled.
        spectators: Frontends that watch, and see only what is public.
        on_action: Called with each action that is made, hidden ones too, in order and before its
            events are delivered. It is the place to save the game.

    Raises:
        InvalidInput: An argument does not fit the rules, or a frontend is not an instance.
        PluginError: A rule plugin failed, or a frontend's hook is declared wrongly.

    Examples:
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.table import Table
        >>> Table([HonestBot(seed=2), HonestBot(seed=1)], seed=1).run()
        <Status.OVER: 'over'>
    """

    def __init__(
        self,
        seats: Iterable[object],
        *,
        rules: Rules = Rules(),
        seed: int | None = None,
        dealer: int | None = None,
        deck: Iterable[Card] | None = None,
        spectators: Iterable[object] = (),
        on_action: Callable[[Action], object] | None = None,
    ) -> None:
        seats = list(check_list("seats", seats))
        check_combinable(check_rules(rules))
        record = Record(len(seats), rules, fresh_seed() if seed is None else seed, dealer, deck)
        self._set_up(record, seats, spectators, on_action, is_new=True)

    @staticmethod
    def resume(
        record: Record,
        seats: Iterable[object],
        *,
        spectators: Iterable[object] = (),
        on_action: Callable[[Action], object] | None = None,
    ) -> Table:
        """Return a table that continues the game in `record`.

        Each frontend gets the events that its seat has seen as `history`.

        Args:
            record: The game so far. To undo, pass [`record.upto(n)`][bluffstopp.codec.Record.upto].
            seats: A frontend, or `None`, for each seat of the record.
            spectators: Frontends that watch.
            on_action: As for the constructor. It is called only for new actions.

        Raises:
            InvalidInput: The number of seats is not that of the record.
            IllegalAction: The record holds an illegal action.

        Examples:
            >>> from bluffstopp.bots import HonestBot
            >>> from bluffstopp.table import Table
            >>> table = Table([HonestBot(seed=1), HonestBot(seed=2)], seed=1)
            >>> _ = table.run()
            >>> Table.resume(table.record.upto(4), [None, None]).state.turn_number
            3
        """
        if not isinstance(record, Record):
            raise InvalidInput(f"resume takes a Record, not {quote(record)}")
        table = object.__new__(Table)
        seats = list(check_list("seats", seats))
        table._set_up(record, seats, spectators, on_action, is_new=False)
        return table

    def _set_up(
        self,
        record: Record,
        seats: list[object],
        spectators: Iterable[object],
        on_action: Callable[[Action], object] | None,
        *,
        is_new: bool,
    ) -> None:
        if len(seats) != record.players:
            raise InvalidInput(f"the game has {record.players} seats, but {len(seats)} are given")
        if on_action is not None and not callable(on_action):
            raise InvalidInput(f"on_action must be a function, not {quote(on_action)}")
        self._game = LiveGame(
            record,
            [_seated(frontend, seat) for seat, frontend in enumerate(seats)],
            [SeatedFrontend(f, None, FrontendHooks) for f in check_list("spectators", spectators)],
            on_action,
        )
        self._game.start(is_new=is_new)

    @property
    def state(self) -> State:
        """The current state. It holds every secret, so keep it on the host."""
        with self._game.lock:
            return self._game.log.state

    @property
    def record(self) -> Record:
        """The game so far, to save or replay. It holds every secret, so keep it on the host."""
        with self._game.lock:
            return self._game.log.record

    def seat(self, n: SeatOrNone) -> Seat[SeatOrNone]:
        """Return the handle through which seat `n` reads its view and submits actions.

        Args:
            n: A seat number, or `None` for a spectator, who can read but not act.

        Raises:
            InvalidInput: There is no such seat.
        """
        seat = None if n is None else check_seat(n, len(self._game.seats))
        return Seat(self._game, cast(SeatOrNone, seat))

    def replace(self, seat: int, frontend: object) -> None:
        """Put another frontend at a seat.

        The new frontend gets the events that the seat has seen as `history`. If the old one is
        still choosing, its choice is thrown away.

        Args:
            seat: The number of the seat.
            frontend: The new frontend, or `None` to submit that seat's actions yourself.

        Raises:
            InvalidInput: There is no such seat, or `frontend` is not an instance.
            PluginError: One of the frontend's hooks is declared wrongly.
            FrontendError: The frontend was replaced, but a hook then raised.

        Examples:
            >>> from bluffstopp.bots import HonestBot
            >>> from bluffstopp.table import Table
            >>> table = Table([None, HonestBot(seed=1)], seed=1)
            >>> table.replace(0, HonestBot(seed=2))  # The player has left.
            >>> table.run()
            <Status.OVER: 'over'>
        """
        seat = check_seat(seat, len(self._game.seats))
        seated = _seated(frontend, seat)
        with self._game.lock:
            if seated:
                self._game.greet(seated, tuple(self._game.log.seen[seat]))
            self._game.seats[seat] = seated
            self._game.outbox.count_step()
            if self._game.on_change:
                self._game.on_change()
        self._game.outbox.deliver()

    def run(self, max_steps: int = 10_000, seats: Iterable[int] | None = None) -> Status:
        """Ask frontends for actions until the game ends, must wait, or reaches `max_steps`.

        If it is called from `observe`, `game_started` or `on_action`, it asks nobody, since events
        are still being delivered.

        Args:
            max_steps: The most actions to make, interjections included. Without a limit, some
                games would never end.
            seats: Ask only the frontends of these seats. By default, all.

        Returns:
            Why it stopped.

        Raises:
            InvalidInput: `max_steps` is negative, or one of `seats` does not exist.
            FrontendError: A frontend failed. To go on, call `run` again, or
                [`replace`][bluffstopp.table.Table.replace] the frontend first.
            PluginError: A rule plugin failed. The action was not made.

        Examples:
            >>> from bluffstopp.bots import HonestBot
            >>> from bluffstopp.table import Table
            >>> Table([HonestBot(), None], seed=1).run()  # Seat 1 has no frontend.
            <Status.WAITING: 'waiting'>
        """
        max_steps = check_number("max_steps", max_steps, 0)
        players = len(self._game.seats)
        named = range(players) if seats is None else check_list("seats", seats, is_ordered=False)
        wanted = {check_seat(seat, players) for seat in named}
        game, outbox, steps = self._game, self._game.outbox, 0
        while True:
            steps += outbox.deliver(max_steps - steps)
            with game.lock:
                if steps > max_steps:  # Hooks that call `submit` have used up the steps.
                    return Status.LIMIT
                if not outbox.is_done():  # Deliver every event before asking for a choice.
                    if outbox.is_delivering_here():
                        return Status.WAITING if game.log.state.to_act else Status.OVER
                    outbox.wait_until_idle()
                    continue
                if not game.log.state.to_act:
                    return Status.OVER
                if (asked := game.next_to_ask(wanted)) is None:
                    return Status.WAITING
                if steps >= max_steps:
                    return Status.LIMIT
                frontend, hook = asked
                question = Question(game, frontend, hook)
                frontend.is_asked = True
            try:
                steps += question.ask(game.commit)
            finally:
                frontend.is_asked = False

    def __repr__(self) -> str:
        return f"<Table at {self.state!r}>"


def live_game_of(table: Table) -> LiveGame:
    return table._game  # noqa: SLF001


def _seated(frontend: object, seat: int) -> SeatedFrontend | None:
    return None if frontend is None else SeatedFrontend(frontend, seat, FrontendHooks)
