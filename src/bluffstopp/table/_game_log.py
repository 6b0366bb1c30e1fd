"""A game in progress: its state, its actions, and what each seat has seen. Not thread-safe."""

import attrs

from bluffstopp import Action, Event, IllegalAction, State, apply
from bluffstopp._core import CORE_TYPES, events_for_all, not_an_action, offer_of, plain_int, quote
from bluffstopp.codec import Record


class GameLog:
    def __init__(self, record: Record) -> None:
        self._start = record
        self.actions = list(record.actions)
        self.seen: dict[int | None, list[Event]] = {s: [] for s in (*range(record.players), None)}
        self._decisions = [0] * record.players
        for state in record.states():
            self._move_to(state)

    @property
    def record(self) -> Record:
        return attrs.evolve(self._start, actions=self.actions)

    def commit(
        self, seat: int | None, action: object, turn_number: int
    ) -> dict[int | None, tuple[Event, ...]]:
        """Apply an action in the name of `seat`. Returns the events for each viewer."""
        if not isinstance(action, Action):
            raise not_an_action(action)
        # Before anything else: the reason for a refusal could tell of the other seat's cards.
        if seat is None:
            raise IllegalAction("wrong-seat", "a spectator cannot act")
        if type(action.seat) is not int or action.seat != seat:
            raise IllegalAction("wrong-seat", f"seat {seat} can act only for itself")
        if (
            type(turn_number := plain_int(turn_number)) is not int
            or turn_number != self.state.turn_number
        ):
            raise IllegalAction(
                "stale",
                f"the action is for turn {quote(turn_number)}, "
                f"but this is turn {self.state.turn_number}",
            )
        after = apply(self.state, action)
        # The plugin's own copy: an equal one, with 1.0 for 1, might have no JSON form.
        offer = None if type(action) in CORE_TYPES else offer_of(self.state, action)
        before, news = self.state, self._move_to(after)
        self.actions.append(offer[1] if offer else action)
        self._decisions[seat] += 1
        for other in after.to_act:
            self._decisions[other] += other not in before.to_act
        return news

    def decision(self, seat: int) -> object:
        """Tells one decision of a seat from the next. Others' answers do not change it."""
        return self.state.turn_number, self.state.phase, self._decisions[seat]

    def _move_to(self, state: State) -> dict[int | None, tuple[Event, ...]]:
        # First what can fail, so that a faulty `seen_by` changes nothing.
        news = events_for_all(state)
        self.state = state
        for viewer, events in news.items():
            self.seen[viewer] += events
        return news
