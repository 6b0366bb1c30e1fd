"""The table: who sits where, whom to ask, and whom to tell."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from typing import final

from bluffstopp import Action, Card, InvalidInput, Rules, State
from bluffstopp._core import check_list, check_number, check_seat, fresh_seed, quote
from bluffstopp.codec import Record

from ._frontend import SeatedFrontend
from ._live_game import LiveGame
from ._question import Question
from ._seat import Seat


class Status(enum.Enum):
    """Why `Table.run` returned."""

    OVER = "over"
    """The game has ended."""
    WAITING = "waiting"
    """No frontend is left to ask: the next action must come through `submit`."""
    LIMIT = "limit"
    """`max_steps` actions were made."""


@final
class Table:
    """A game with frontends around it: the library's only mutable game object. Thread-safe.

    Frontends never get the state. Their hooks are first called by `run`, `submit` or `replace`.

    Args:
        seats: A frontend for each seat, or `None` for a seat that is driven from outside.
        rules: As for `new_game`.
        seed: As for `new_game`.
        dealer: As for `new_game`.
        deck: As for `new_game`.
        spectators: Frontends that watch.
        on_action: Tells the host of each committed action, hidden ones too, in order and before
            its events go out: the place to save.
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

        Each frontend gets its seat's past as `history`. To undo, resume `record.upto(n)`.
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
            [None if f is None else SeatedFrontend(f, seat) for seat, f in enumerate(seats)],
            [SeatedFrontend(f, None) for f in check_list("spectators", spectators)],
            on_action,
        )
        self._game.start(is_new=is_new)

    @property
    def state(self) -> State:
        """The state now, with every secret. For the host."""
        with self._game.lock:
            return self._game.log.state

    @property
    def record(self) -> Record:
        """The game so far, with every secret. For the host."""
        with self._game.lock:
            return self._game.log.record

    def seat(self, n: int | None) -> Seat:
        """Return the handle through which seat `n` reads its view and submits actions.

        `None` is a spectator.
        """
        return Seat(self._game, None if n is None else check_seat(n, len(self._game.seats)))

    def replace(self, seat: int, frontend: object) -> None:
        """Put `frontend` at `seat`, or with `None`, leave the seat to be driven from outside.

        The newcomer gets the seat's past as `history`. A choice that the old one is still making
        is thrown away.
        """
        seat = check_seat(seat, len(self._game.seats))
        seated = None if frontend is None else SeatedFrontend(frontend, seat)
        with self._game.lock:
            if seated:
                self._game.greet(seated, tuple(self._game.log.seen[seat]))
            self._game.seats[seat] = seated
            self._game.outbox.count_step()
        self._game.outbox.deliver()

    def run(self, max_steps: int = 10_000, seats: Iterable[int] | None = None) -> Status:
        """Ask frontends for actions until the game ends, must wait, or meets the limit.

        Called from within `observe`, `game_started` or `on_action`, it asks nobody, since events
        are still on their way.

        Args:
            max_steps: How many actions may be made, interjections included. A game can go on for
                ever.
            seats: Ask only the frontends of these seats.

        Raises:
            FrontendError: A frontend failed. Call `run` again, or `replace` it, to go on.
            PluginError: A rule plugin failed. The action was not made.
        """
        max_steps = check_number("max_steps", max_steps, 0)
        players = len(self._game.seats)
        named = range(players) if seats is None else seats
        if not isinstance(named, Iterable):
            raise InvalidInput(f"seats must be a list, not {quote(seats)}")
        wanted = {check_seat(seat, players) for seat in named}
        game, outbox, steps = self._game, self._game.outbox, 0
        while True:
            steps += outbox.deliver(max_steps - steps)
            with game.lock:
                if steps > max_steps:  # Frontends have played on from within their hooks.
                    return Status.LIMIT
                if not outbox.is_done():  # Nobody chooses before hearing the news.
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
                steps += question.ask()
            finally:
                frontend.is_asked = False

    def __repr__(self) -> str:
        return f"<Table at {self.state!r}>"
