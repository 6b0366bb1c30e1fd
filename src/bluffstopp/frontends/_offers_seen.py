"""Tells a new offer from one that a person has seen, so that the terminal does not nag."""

from bluffstopp import Accepted, Action, Challenged, Event, Passed, Played, View


class OffersSeen:
    """The anytime actions that one seat has been offered, without a break, since it was shown."""

    def __init__(self, start: View) -> None:
        self._at_start = frozenset(start.anytime_actions)  # Such as resigning.
        self._last: frozenset[Action] = frozenset()
        self._has_heard = False

    def hear(self, event: Event) -> None:
        # A base action's event is its first. If other events came before it, the seat was not
        # asked after them, so it had nothing on offer then.
        if self._has_heard and isinstance(event, Played | Passed | Accepted | Challenged):
            self._last = frozenset()
        self._has_heard = True

    def has_new(self, view: View) -> bool:
        """Whether `view` offers something new. From now on it does not count as new."""
        offered = frozenset(view.anytime_actions)
        new = offered - self._last - self._at_start
        self._last, self._has_heard = offered, False
        return bool(new)
