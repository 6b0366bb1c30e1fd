"""Whom to ask out of turn, and which anytime actions a seat has already declined."""

from collections.abc import Mapping, Sequence

import bluffstopp as bs

_ACTED = (bs.Played, bs.Passed, bs.Accepted, bs.Challenged)  # Each starts an action.


def asking_order(
    waiting: list[int], actor: int, players: int, news: Mapping[int | None, Sequence[bs.Event]]
) -> list[int]:
    """Return the seats that may interject: those with `news` from `actor` on, then `waiting`."""
    told = [seat for seat in (*range(actor, players), *range(actor)) if news[seat]]
    return list(dict.fromkeys(told + waiting))


class OffersSeen:
    """The anytime actions that one seat has been shown, and that have stayed available since."""

    def __init__(self, at_start: Sequence[bs.Action]) -> None:
        self._at_start = frozenset(at_start)  # Such as resigning.
        self._last: frozenset[bs.Action] = frozenset()
        self._has_heard = False

    def hear(self, event: bs.Event) -> None:
        # If the seat was not asked after the action before, it had no anytime actions then, so
        # whatever it is offered next is new.
        if self._has_heard and isinstance(event, _ACTED):
            self._last = frozenset()
        self._has_heard = True

    def has_new(self, view: bs.View[int | None]) -> bool:
        """Return whether `view` offers a new anytime action, and mark its actions as seen."""
        offered = frozenset(view.anytime_actions)
        self._at_start &= offered  # A resumed game may start with an offer that comes and goes.
        new = offered - self._last - self._at_start
        # The question for a choice lists no anytime action, so one that comes then is still new.
        is_choosing = view.phase is bs.Phase.CHOICE and view.seat in view.to_act
        self._last = offered - new if is_choosing else offered
        self._has_heard = False
        return bool(new)
