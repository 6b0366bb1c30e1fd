"""Which moves the table made for a person, so that their log can say so."""

import json

from bluffstopp import Action, State, apply, events_for
from bluffstopp.codec import Record

# A table from 0.3.0 or earlier counted each seat's events before these existed.
NEWER_EVENTS = ("ClaimedOne", "StruckOut")


class Timeouts:
    """Follows a game one action at a time.

    Attributes:
        actions: The places in the record of the actions that were made for a person.
        events: For each seat, the place in its log of the first event of each such action.
    """

    def __init__(self, record: Record) -> None:
        self.actions: list[int] = []
        self.events: list[set[int]] = [set() for _ in range(record.players)]
        self._action_count = 0
        self._event_counts = [0] * record.players
        self._move_to(next(record.states()))
        late = set(_stored(record))
        for place, action in enumerate(record.actions):
            self.note(action, is_late=place in late)

    def note(self, action: Action, *, is_late: bool) -> None:
        if is_late:
            self.actions.append(self._action_count)
            self.events[action.seat].add(self._event_counts[action.seat])
        self._action_count += 1
        self._move_to(apply(self._state, action))

    def _move_to(self, state: State) -> None:
        self._state = state
        for seat in range(state.players):
            self._event_counts[seat] += len(events_for(state, seat))


def _stored(record: Record) -> list[int]:
    if "timeouts" not in record.meta:
        return list(json.loads(record.meta.get("late", "[]")))
    # Up to 0.3.0, a table stored each such move as a seat and a range of that seat's events.
    ranges = json.loads(record.meta["timeouts"])
    starts = {(seat, start) for seat, start, stop in ranges if start < stop}
    counts = [0] * record.players
    late = []
    for place, (state, action) in enumerate(zip(record.states(), record.actions, strict=False)):
        for seat in range(record.players):
            names = [type(event).__name__ for event in events_for(state, seat)]
            counts[seat] += sum(name not in NEWER_EVENTS for name in names)
        if (action.seat, counts[action.seat]) in starts:
            late.append(place)
    return late
