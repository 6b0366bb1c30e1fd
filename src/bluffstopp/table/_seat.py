"""One player's handle on a table."""

from typing import Generic, final

from bluffstopp import Action, Event, View, view_for
from bluffstopp._core import Viewer, check_number

from ._live_game import LiveGame


@final
class Seat(Generic[Viewer]):
    """The handle through which one player reads the game and submits actions.

    Get one from [`Table.seat`][bluffstopp.table.Table.seat]. Its methods give only what that seat
    may know, so it is safe to hand to a network handler.

    Examples:
        >>> from bluffstopp import Pass
        >>> from bluffstopp.table import Table
        >>> seat = Table([None, None], seed=1).seat(0)
        >>> view, seen = seat.snapshot()
        >>> seat.submit(Pass(0), turn_number=view.turn_number)
        >>> seat.events(since=seen)
        (Passed(seat=0), TurnStarted(seat=1, ...))
    """

    __slots__ = ("_game", "_seat")

    def __init__(self, game: LiveGame, seat: Viewer) -> None:
        self._game = game
        self._seat = seat

    def view(self) -> View[Viewer]:
        """Return what this seat may know now."""
        return self.snapshot()[0]

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """Return the events that this seat has seen, from the deal on.

        Args:
            since: How many to skip. Pass the number that you already have, to get the new ones.

        Raises:
            InvalidInput: `since` is not a whole number from 0 up.

        Examples:
            >>> from bluffstopp.table import Table
            >>> Table([None, None], seed=1).seat(None).events(since=2)
            (OpeningShown(card=...), TurnStarted(seat=0, ...))
        """
        since = check_number("since", since, 0)
        with self._game.lock:
            return tuple(self._game.log.seen[self._seat][since:])

    def snapshot(self) -> tuple[View[Viewer], int]:
        """Return the view and the number of events seen, both from the same moment.

        Pass the number to [`events`][bluffstopp.table.Seat.events] to get exactly what happened
        after the view.
        """
        with self._game.lock:
            state, count = self._game.log.state, len(self._game.log.seen[self._seat])
        return view_for(state, self._seat), count

    def submit(self, action: Action, *, turn_number: int) -> None:
        """Make an action for this seat, and send its events to the frontends.

        It asks no frontend to choose: [`Table.run`][bluffstopp.table.Table.run] does that. If
        events are already being delivered, in another thread or because this call comes from a
        hook, the action's events are queued after them, and this call does not wait.

        Args:
            action: An action whose `seat` is this seat.
            turn_number: The `turn_number` of the view in which the action was chosen. It keeps a
                late challenge from hitting the next play. An anytime action that is still legal,
                such as resigning, may have the number of any turn of this deal so far.

        Raises:
            IllegalAction: With the code `wrong-seat` or `stale`, or any code that
                [`apply`][bluffstopp.apply] gives.
            PluginError: A rule plugin failed. The action was not made.
            FrontendError: The action was made, but a frontend or `on_action` then raised.

        Examples:
            >>> from bluffstopp import Pass
            >>> from bluffstopp.table import Table
            >>> Table([None, None], seed=1).seat(0).submit(Pass(0), turn_number=2)
            Traceback (most recent call last):
            bluffstopp.IllegalAction: ... turn 2...
        """
        with self._game.lock:
            self._game.commit(self._seat, action, turn_number)
        self._game.outbox.deliver()

    def __repr__(self) -> str:
        return "<Seat of a spectator>" if self._seat is None else f"<Seat {self._seat}>"
