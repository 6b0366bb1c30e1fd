"""The mutable game that `Table`, `Seat` and `Question` share between threads."""

import threading
from collections.abc import Callable
from functools import partial

from bluffstopp import Action, Event, legal_actions, view_for
from bluffstopp._core import plugins_with
from bluffstopp.codec import Record

from ._frontend import FrontendError, SeatedFrontend
from ._game_log import GameLog
from ._outbox import Outbox


class LiveGame:
    """A game and the frontends around it. Hold `lock` to call a method, or to read `log`."""

    def __init__(
        self,
        record: Record,
        seats: list[SeatedFrontend | None],
        spectators: list[SeatedFrontend],
        on_action: Callable[[Action], object] | None,
    ) -> None:
        self.log = GameLog(record)
        self.lock = threading.RLock()
        self.outbox = Outbox(self.lock)
        self.seats = seats
        self.may_interject: list[int] = []  # Seats with new events, in the order to ask them.
        self._spectators = spectators
        self._tell_host = None if on_action is None else partial(_tell_host, on_action)
        self._has_anytime_actions = bool(plugins_with(record.rules, "anytime_actions"))

    def start(self, *, is_new: bool) -> None:
        """Queue each `game_started`. In a new game the deal goes to `observe`, not `history`."""
        for frontend in filter(None, self.seats + self._spectators):
            self.greet(frontend, () if is_new else tuple(self.log.seen[frontend.seat]))
        if is_new:
            self._tell({viewer: tuple(seen) for viewer, seen in self.log.seen.items()})

    def greet(self, frontend: SeatedFrontend, history: tuple[Event, ...]) -> None:
        if "game_started" in frontend.hooks:
            view = view_for(self.log.state, frontend.seat)
            self.outbox.post((partial(frontend.call, "game_started", view), history))

    def next_to_ask(self, wanted: set[int]) -> tuple[SeatedFrontend, str] | None:
        """Return the next frontend to ask among the `wanted` seats, and the hook to call."""
        state = self.log.state
        for seat in self.may_interject.copy():
            if seat in state.to_act or not legal_actions(state, seat):
                self.may_interject.remove(seat)
            elif seat in wanted and (frontend := self._idle_frontend(seat, "interject")):
                return frontend, "interject"
        for seat in state.to_act:
            frontend = self._idle_frontend(seat, "choose_action") if seat in wanted else None
            if frontend and frontend.postponed != self.log.decision(seat):
                return frontend, "choose_action"
        return None

    def _idle_frontend(self, seat: int, hook: str) -> SeatedFrontend | None:
        frontend = self.seats[seat]
        return frontend if frontend and hook in frontend.hooks and not frontend.is_asked else None

    def commit(self, seat: int | None, action: object, turn_number: int) -> None:
        """Apply the action, and queue the calls to `on_action` and `observe`."""
        news = self.log.commit(seat, action, turn_number)
        self.outbox.count_step()
        if self._tell_host:
            self.outbox.post((self._tell_host, self.log.actions[-1]))
        self._tell(news)
        if self._has_anytime_actions:
            assert seat is not None
            told = [s for s in (*range(seat, len(self.seats)), *range(seat)) if news[s]]
            self.may_interject = list(dict.fromkeys(told + self.may_interject))

    def _tell(self, news: dict[int | None, tuple[Event, ...]]) -> None:
        post = self.outbox.post
        for frontend in self.seats + self._spectators:
            if frontend and "observe" in frontend.hooks:
                for event in news[frontend.seat]:
                    post((frontend.observe, event))


def _tell_host(on_action: Callable[[Action], object], action: Action) -> None:
    try:
        on_action(action)
    except Exception as error:
        raise FrontendError(
            None, "on_action", f"on_action raised {type(error).__name__}"
        ) from error
