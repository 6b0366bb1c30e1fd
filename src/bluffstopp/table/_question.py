"""Asking a frontend to choose, while the game may move on in other threads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core._errors import IllegalAction
from .._core._views import view_for
from ._frontend import Seated

if TYPE_CHECKING:
    from ._table import Table

MAX_TRIES = 10


class Question:
    """One decision put to one frontend. It is made under the lock, and asked outside it."""

    def __init__(self, table: Table, frontend: Seated) -> None:
        assert frontend.seat is not None
        self.table, self.frontend, self.seat = table, frontend, frontend.seat
        self.view = view_for(table._game.state, self.seat)
        self.decision = table._game.decision(self.seat)
        self.seen = len(table._game.seen[self.seat])

    def ask(self) -> bool:
        """Return whether the seat moved on, by this answer or by a `submit` or `replace`."""
        table, frontend = self.table, self.frontend
        for _ in range(MAX_TRIES):
            action = frontend.call("choose_action", self.view)
            with table._lock:
                moved_on = table._game.decision(self.seat) != self.decision or self._is_replaced()
                if action is None:
                    frontend.put_off = self.decision
                if action is None or moved_on or self._is_overtaken():
                    return moved_on
                try:
                    table._commit(self.seat, action, self.view.turn_number)
                    return True
                except IllegalAction as error:
                    # A new error, whose traceback does not lead to the state.
                    refusal = IllegalAction(error.code, str(error))
            frontend.call("action_rejected", refusal)
            with table._lock:
                if self._is_replaced() or self._is_overtaken():
                    return True
        problem = f"chose illegally {MAX_TRIES} times in a row ({refusal.code})"
        raise frontend.fault("choose_action", problem) from refusal

    def _is_overtaken(self) -> bool:
        # By what the seat has seen: asking again after a hidden action would betray it.
        return len(self.table._game.seen[self.seat]) != self.seen

    def _is_replaced(self) -> bool:
        return self.table._seats[self.seat] is not self.frontend
