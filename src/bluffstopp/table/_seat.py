"""One player's handle on a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from .._core._actions import Action
from .._core._checks import check_number
from .._core._events import Event
from .._core._views import View, view_for

if TYPE_CHECKING:
    from ._table import Table


@final
class Seat:
    """All that one player may touch, safe to hand to a network handler. `Table.seat` makes one."""

    __slots__ = ("_seat", "_table")

    def __init__(self, table: Table, seat: int | None) -> None:
        self._table = table
        self._seat = seat

    def view(self) -> View:
        """What this seat may know now."""
        return view_for(self._table.state, self._seat)

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """The events that this seat has seen, from the deal on, less the first `since`."""
        check_number("since", since, 0)
        with self._table._lock:
            return tuple(self._table._game.seen[self._seat][since:])

    def snapshot(self) -> tuple[View, int]:
        """The view and the number of events seen, at one and the same moment."""
        with self._table._lock:
            state, count = self._table._game.state, len(self._table._game.seen[self._seat])
        return view_for(state, self._seat), count

    def submit(self, action: Action, *, turn_number: int) -> None:
        """Make an action for this seat. It asks no frontend to choose: `Table.run` does that.

        If events are already going out, in another thread or because this call comes from a
        hook, the action's events follow them, and this call does not wait.

        Args:
            action: An action of this seat.
            turn_number: That of the view in which it was chosen, so that a late challenge never
                hits the next play.

        Raises:
            IllegalAction: With the code `wrong-seat` or `stale`, or any that `apply` gives.
            FrontendError: The action was made, but a frontend failed on hearing of it.
        """
        with self._table._lock:
            self._table._commit(self._seat, action, turn_number)
        self._table._outbox.deliver()

    def __repr__(self) -> str:
        return "<Seat of a spectator>" if self._seat is None else f"<Seat {self._seat}>"
