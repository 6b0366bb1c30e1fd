"""The table: who sits where, whom to ask, and whom to tell."""

from __future__ import annotations

import enum
import threading
from collections.abc import Callable, Iterable
from typing import final

from .._core._actions import Action
from .._core._cards import Card
from .._core._chance import fresh_seed
from .._core._checks import check_list, check_number, check_seat
from .._core._errors import InvalidInput, quote
from .._core._events import Event
from .._core._rules import Rules
from .._core._state import State
from .._core._views import view_for
from ..codec import Record
from ._frontend import FrontendError, Seated
from ._game import Game
from ._outbox import Outbox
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
        self._lay(record, seats, spectators, on_action, is_new=True)

    @staticmethod
    def resume(
        record: Record,
        seats: Iterable[object],
        *,
        spectators: Iterable[object] = (),
        on_action: Callable[[Action], object] | None = None,
    ) -> Table:
        """A table where `record` ends. Each frontend gets its seat's past as `history`.

        To undo, resume `record.upto(n)`.
        """
        if not isinstance(record, Record):
            raise InvalidInput(f"resume takes a Record, not {quote(record)}")
        table = object.__new__(Table)
        table._lay(record, list(check_list("seats", seats)), spectators, on_action, is_new=False)
        return table

    def _lay(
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
        self._game = Game(record)
        self._lock = threading.Condition()
        self._outbox = Outbox(self._lock)
        self._on_action = on_action
        self._seats = [None if f is None else Seated(f, seat) for seat, f in enumerate(seats)]
        self._spectators = [Seated(f, None) for f in check_list("spectators", spectators)]
        for frontend in self._frontends():
            self._greet(frontend, () if is_new else tuple(self._game.seen[frontend.seat]))
        if is_new:
            self._tell({viewer: tuple(seen) for viewer, seen in self._game.seen.items()})

    @property
    def state(self) -> State:
        """The state now, with every secret. For the host."""
        with self._lock:
            return self._game.state

    @property
    def record(self) -> Record:
        """The game so far, with every secret. For the host."""
        with self._lock:
            return self._game.record

    def seat(self, n: int | None) -> Seat:
        """All that the player at seat `n` may touch. `None` is a spectator."""
        return Seat(self, None if n is None else check_seat(n, len(self._seats)))

    def replace(self, seat: int, frontend: object) -> None:
        """Put `frontend` at `seat`, or with `None`, leave the seat to be driven from outside.

        The newcomer gets the seat's past as `history`. A choice that the old one is still making
        is thrown away.
        """
        check_seat(seat, len(self._seats))
        seated = None if frontend is None else Seated(frontend, seat)
        with self._lock:
            if seated:
                self._greet(seated, tuple(self._game.seen[seat]))
            self._seats[seat] = seated
            self._outbox.count_step()
        self._outbox.deliver()

    def run(self, max_steps: int = 10_000, seats: Iterable[int] | None = None) -> Status:
        """Ask frontends for actions until the game ends, must wait, or meets the limit.

        Called from within `observe`, `game_started` or `on_action`, it asks nobody, since events
        are still on their way.

        Args:
            max_steps: How many actions may be made. A game can go on for ever.
            seats: Ask only the frontends of these seats.

        Raises:
            FrontendError: A frontend failed. Call `run` again, or `replace` it, to go on.
            PluginError: A rule plugin failed. The action was not made.
        """
        check_number("max_steps", max_steps, 0)
        players = len(self._seats)
        named = range(players) if seats is None else seats
        if not isinstance(named, Iterable):
            raise InvalidInput(f"seats must be a list, not {quote(seats)}")
        wanted = {check_seat(seat, players) for seat in named}
        steps = 0
        while True:
            steps += self._outbox.deliver(max_steps - steps)
            with self._lock:
                if steps > max_steps:  # Frontends have played on from within their hooks.
                    return Status.LIMIT
                if self._outbox.is_delivering_here():
                    return Status.WAITING if self._game.state.to_act else Status.OVER
                if not self._outbox.is_done():  # Nobody chooses before hearing the news.
                    self._lock.wait_for(self._outbox.has_no_courier)
                    continue
                if not self._game.state.to_act:
                    return Status.OVER
                frontend = self._next_to_ask(wanted)
                if frontend is None:
                    return Status.WAITING
                if steps >= max_steps:
                    return Status.LIMIT
                question = Question(self, frontend)
                frontend.is_asked = True
            try:
                steps += question.ask()
            finally:
                frontend.is_asked = False

    def _next_to_ask(self, wanted: set[int]) -> Seated | None:
        for seat in self._game.state.to_act:
            frontend = self._seats[seat]
            if (
                seat in wanted
                and frontend is not None
                and "choose_action" in frontend.hooks
                and not frontend.is_asked
                and frontend.put_off != self._game.decision(seat)
            ):
                return frontend
        return None

    def _commit(self, seat: int | None, action: object, turn_number: int) -> None:
        """The caller holds the lock."""
        news = self._game.commit(seat, action, turn_number)
        self._outbox.count_step()
        if self._on_action is not None:
            self._outbox.post(_tell_host, self._on_action, self._game.actions[-1])
        self._tell(news)

    def _frontends(self) -> list[Seated]:
        return [frontend for frontend in self._seats if frontend] + self._spectators

    def _greet(self, frontend: Seated, history: tuple[Event, ...]) -> None:
        if "game_started" in frontend.hooks:
            view = view_for(self._game.state, frontend.seat)
            self._outbox.post(frontend.call, "game_started", view, history)

    def _tell(self, news: dict[int | None, tuple[Event, ...]]) -> None:
        for frontend in self._frontends():
            if "observe" in frontend.hooks:
                for event in news[frontend.seat]:
                    self._outbox.post(frontend.call, "observe", event)

    def __repr__(self) -> str:
        return f"<Table at {self.state!r}>"


def _tell_host(on_action: Callable[[Action], object], action: Action) -> None:
    try:
        on_action(action)
    except Exception as error:
        raise FrontendError(
            None, "on_action", f"on_action raised {type(error).__name__}"
        ) from error
