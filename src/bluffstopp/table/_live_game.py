"""What a table, its seats and its questions all work on, from any thread."""

import threading
from collections.abc import Callable

from bluffstopp import Action, Event, view_for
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
        self.lock = threading.Condition()
        self.outbox = Outbox(self.lock)
        self.seats = seats
        self._spectators = spectators
        self._on_action = on_action

    def start(self, *, is_new: bool) -> None:
        """Greet every frontend. In a new game the deal comes as news, and not as history."""
        for frontend in self._frontends():
            self.greet(frontend, () if is_new else tuple(self.log.seen[frontend.seat]))
        if is_new:
            self._tell({viewer: tuple(seen) for viewer, seen in self.log.seen.items()})

    def greet(self, frontend: SeatedFrontend, history: tuple[Event, ...]) -> None:
        if "game_started" in frontend.hooks:
            view = view_for(self.log.state, frontend.seat)
            self.outbox.post(frontend.call, "game_started", view, history)

    def commit(self, seat: int | None, action: object, turn_number: int) -> None:
        """Make the action, and queue the calls that tell of it."""
        news = self.log.commit(seat, action, turn_number)
        self.outbox.count_step()
        if self._on_action is not None:
            self.outbox.post(_tell_host, self._on_action, self.log.actions[-1])
        self._tell(news)

    def _frontends(self) -> list[SeatedFrontend]:
        return [frontend for frontend in self.seats if frontend] + self._spectators

    def _tell(self, news: dict[int | None, tuple[Event, ...]]) -> None:
        for frontend in self._frontends():
            if "observe" in frontend.hooks:
                for event in news[frontend.seat]:
                    self.outbox.post(frontend.call, "observe", event)


def _tell_host(on_action: Callable[[Action], object], action: Action) -> None:
    try:
        on_action(action)
    except Exception as error:
        raise FrontendError(
            None, "on_action", f"on_action raised {type(error).__name__}"
        ) from error
