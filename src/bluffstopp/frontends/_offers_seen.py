"""Tracks which anytime actions a person has seen, so that the terminal asks only about new ones."""

from bluffstopp import Accepted, Action, Challenged, Event, Passed, Played, View


class OffersSeen:
    """The anytime actions that one seat has been shown, and that have stayed available since."""

    def __init__(self, start: View) -> None:
        self._at_start = frozenset(start.anytime_actions)  # Such as resigning.
        self._last: frozenset[Action] = frozenset()
        self._has_heard = False

    def hear(self, event: Event) -> None:
        # These events each start an action. If the seat was not asked after the action before,
        # it had no anytime actions then, so whatever it is offered next is new.
        if self._has_heard and isinstance(event, Played | Passed | Accepted | Challenged):
            self._last = frozenset()
        self._has_heard = True

    def has_new(self, view: View) -> bool:
        """Return whether `view` offers a new anytime action, and mark its actions as seen."""
        offered = frozenset(view.anytime_actions)
        self._at_start &= offered  # A resumed game may start with an offer that comes and goes.
        new = offered - self._last - self._at_start
        self._last, self._has_heard = offered, False
        return bool(new)
