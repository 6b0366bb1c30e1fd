"""When a person's time is up, and when a bot may move.

The clock is given only what a spectator sees. So no pause or deadline can reveal a secret.
"""

from collections.abc import Sequence

import bluffstopp as bs
from bluffstopp._core import anytime_of, plugins_with
from bluffstopp.bots._baselines import cards_named
from bluffstopp.bots._sampling import state_at_sight

from ._pace import Pace

# The game cannot wait for ever for an action that nobody has to take.
_SECONDS_FOR_AN_OFFER_WITHOUT_LIMIT = 12


class Clock:
    """The times of one hosted game, in the event loop's time.

    An *offer* is an anytime action that a person has newly got, such as calling "last card".
    """

    def __init__(self, pace: Pace, view: bs.View[None], people: Sequence[int], now: float) -> None:
        self.view = view
        self._pace = pace
        self._seconds_for_an_offer = (
            _SECONDS_FOR_AN_OFFER_WITHOUT_LIMIT if pace.window is None else pace.window
        )
        self._people = people
        self._last_news = now
        self._bots_start = now
        self._anytime_actions = _public_anytime_actions(view, people)
        self._offers: dict[bs.Action, float] = {}  # With the time until which bots wait for each.

    def note(
        self, view: bs.View[None], events: Sequence[bs.Event], people: Sequence[int], now: float
    ) -> None:
        """Take note of what a spectator has seen since the last call."""
        self._people = people
        if not events and view == self.view:
            return
        accepted = [event.seat for event in events if isinstance(event, bs.Accepted)]
        was_window = self.view.phase is bs.Phase.WINDOW
        is_same_window = was_window and view.phase is bs.Phase.WINDOW
        only_accepts = is_same_window and len(accepted) == len(events) > 0
        self.view = view
        if not only_accepts:  # One seat's answer gives the others no more time.
            self._last_news = now
        if not only_accepts or any(seat in people for seat in accepted):
            self._bots_start = now
        self._note_offers(events, accepted, now)

    def _note_offers(self, events: Sequence[bs.Event], accepted: list[int], now: float) -> None:
        available = _public_anytime_actions(self.view, self._people)
        new = available - self._anytime_actions
        if any(isinstance(event, bs.DealStarted) for event in events):
            # A seat that comes back gets its standing actions again, such as resigning.
            new = set()
        if _is_play_unfinished(self.view):
            new = set()  # They count as new once the play is complete.
            available &= self._anytime_actions
        self._anytime_actions = available
        self._offers = {
            action: end
            for action, end in self._offers.items()
            if action in available and action.seat not in accepted  # To accept is to decline.
        }
        self._offers |= dict.fromkeys(new, now + self._seconds_for_an_offer)

    def time_limit(self, seat: int | None) -> float | None:
        """Return when the host moves for this seat, if it is a person who is to act."""
        seconds = self._pace.window if self.view.phase is bs.Phase.WINDOW else self._pace.turn
        if seconds is None or seat not in self._people or seat not in self.view.to_act:
            return None
        return self._last_news + seconds

    def deadline(self, seat: int | None) -> float | None:
        """Return the seat's time limit, or else how long the bots wait for it to take an offer."""
        if seat in self.view.to_act:
            return self.time_limit(seat)
        ends = [end for action, end in self._offers.items() if action.seat == seat]
        return max(ends, default=None)

    def time_for_bot(self, seat: int, *, is_anytime: bool, after: bs.View[None]) -> float:
        """Return when a bot may make a visible action that leads to the view `after`."""
        after_pause = self._bots_start + self._pace.bot
        people = [person for person in self._people if person in self.view.still_in]
        hurts_nobody = all(
            person not in after.eliminated
            and after.hand_sizes[person] == self.view.hand_sizes[person]
            for person in people
        )
        if not people or (is_anytime and seat == self.view.on_turn and hurts_nobody):
            return after_pause  # It belongs to the bot's own move, as a call of "last card" does.
        if is_anytime:
            # It may punish a person for an offer that a spectator cannot see.
            return max(after_pause, self._last_news + self._seconds_for_an_offer)
        return max([after_pause, *self._offers.values()])


def _is_play_unfinished(view: bs.View[None]) -> bool:
    return view.interrupted is bs.Phase.WINDOW and view.on_turn in view.to_act


def _public_anytime_actions(view: bs.View[None], people: Sequence[int]) -> set[bs.Action]:
    """Return the people's anytime actions, as far as a spectator can tell.

    Their true actions may depend on their cards, and a pause for one would give those away.
    """
    if not people or view.outcome or not plugins_with(view.rules, "anytime_actions"):
        return set()
    try:
        guess = state_at_sight(view)
        actions = [
            action for seat in people for action in anytime_of(bs.legal_actions(guess, seat))
        ]
    except bs.PluginError:  # The guess lacks what a rule keeps secret.
        return set()
    return {action for action in actions if not cards_named(action)}
