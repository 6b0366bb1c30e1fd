"""The mutable game that threads share, and asking a frontend while others may move it on."""

import copy
import threading
from collections.abc import Callable
from functools import partial

from bluffstopp import Action, Event, IllegalAction, legal_actions, view_for
from bluffstopp._core import plugins_with
from bluffstopp.codec import Record

from ._frontend import FrontendError, SeatedFrontend
from ._game_log import GameLog
from ._offers import asking_order
from ._outbox import Outbox

MAX_TRIES = 10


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
        self.on_change: Callable[[], object] | None = None  # Wakes a host that waits.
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
        # A frontend finishes its own move before others may interject.
        is_mid_move = self.may_interject and self._is_frontend_in_mid_move()
        for seat in () if is_mid_move else self.may_interject.copy():
            if seat in state.to_act or not legal_actions(state, seat):
                self.may_interject.remove(seat)
            elif seat in wanted and (frontend := self._idle_frontend(seat, "interject")):
                return frontend, "interject"
        for seat in state.to_act:
            frontend = self._idle_frontend(seat, "choose_action") if seat in wanted else None
            if frontend and frontend.postponed != self.log.decision(seat):
                return frontend, "choose_action"
        return None

    def _is_frontend_in_mid_move(self) -> bool:
        seat = self.log.seat_in_mid_move()
        if seat is None or (frontend := self.seats[seat]) is None:
            return False
        return "choose_action" in frontend.hooks and frontend.postponed != self.log.decision(seat)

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
            self.may_interject = asking_order(self.may_interject, seat, len(self.seats), news)
        if self.on_change:
            self.on_change()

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
        problem = f"on_action raised {type(error).__name__}"
        raise FrontendError(None, "on_action", problem) from error


class Question:
    """One request to a frontend for an action. Create it under the lock, and `ask` outside it."""

    def __init__(self, game: LiveGame, frontend: SeatedFrontend, hook: str) -> None:
        assert frontend.seat is not None
        self.game, self.frontend, self.seat = game, frontend, frontend.seat
        self.hook = hook
        if hook == "interject":
            game.may_interject.remove(self.seat)
        self.view = view_for(game.log.state, self.seat)
        self.decision = game.log.decision(self.seat)
        self.seen = len(game.log.seen[self.seat])

    def ask(self, take: Callable[[int, object, int], object]) -> bool:
        """Ask until the frontend gives a legal action, and give that to `take`, under the lock.

        `take` has the arguments of `LiveGame.commit`, and like it raises for an illegal action.
        Return whether the seat moved on, by this answer or by a `submit` or `replace`.
        """
        game, frontend = self.game, self.frontend
        for _ in range(MAX_TRIES):
            action = frontend.call(self.hook, self.view)
            with game.lock:
                moved_on = game.log.decision(self.seat) != self.decision or self.is_replaced()
                if action is None and self.hook == "choose_action":
                    frontend.postponed = self.decision
                if action is None or moved_on or self._is_overtaken():
                    return moved_on
                try:
                    take(self.seat, action, self.view.turn_number)
                    return True
                except IllegalAction as error:
                    # Copy the error: the original's traceback would expose the state.
                    refusal = copy.copy(error)
            frontend.call("action_rejected", refusal)
            with game.lock:
                if self.is_replaced() or self._is_overtaken():
                    return True
        problem = f"chose illegally {MAX_TRIES} times in a row ({refusal.code})"
        raise frontend.fault(self.hook, problem) from refusal

    def _is_overtaken(self) -> bool:
        # Count only this seat's events: asking again after a hidden action would reveal it.
        return len(self.game.log.seen[self.seat]) != self.seen

    def is_replaced(self) -> bool:
        return self.game.seats[self.seat] is not self.frontend
