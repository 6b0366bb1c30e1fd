"""One player's handle on a table."""

from typing import final

from bluffstopp import Action, Event, View, view_for
from bluffstopp._core import check_number

from ._live_game import LiveGame


@final
class Seat:
    """All that one player may touch, safe to hand to a network handler. `Table.seat` makes one."""

    __slots__ = ("_game", "_seat")

    def __init__(self, game: LiveGame, seat: int | None) -> None:
        self._game = game
        self._seat = seat

    def view(self) -> View:
        """What this seat may know now."""
        return self.snapshot()[0]

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """The events that this seat has seen, from the deal on, less the first `since`."""
        since = check_number("since", since, 0)
        with self._game.lock:
            return tuple(self._game.log.seen[self._seat][since:])

    def snapshot(self) -> tuple[View, int]:
        """The view and the number of events seen, at one and the same moment."""
        with self._game.lock:
            state, count = self._game.log.state, len(self._game.log.seen[self._seat])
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
        with self._game.lock:
            self._game.commit(self._seat, action, turn_number)
        self._game.outbox.deliver()

    def __repr__(self) -> str:
        return "<Seat of a spectator>" if self._seat is None else f"<Seat {self._seat}>"
