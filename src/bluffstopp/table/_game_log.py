"""A game in progress: its state, its actions, and what each seat has seen. Not thread-safe."""

import attrs

from bluffstopp import Action, Event, IllegalAction, State, apply, legal_actions
from bluffstopp._core import (
    CORE_TYPES,
    anytime_of,
    events_for_all,
    not_an_action,
    offer_of,
    plain_int,
    quote,
)
from bluffstopp.codec import Record

MAX_STEPS = 2000  # A game can go on for ever, so by default bots and agents stop after so many.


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

    def after(self, seat: int | None, action: object, turn_number: int) -> State:
        """Return the state that an action from `seat` would lead to, and change nothing."""
        if not isinstance(action, Action):
            raise not_an_action(action)
        # Check the seat first: an error from `apply` could reveal another seat's cards.
        if seat is None:
            raise IllegalAction("wrong-seat", "a spectator cannot act")
        if type(action.seat) is not int or action.seat != seat:
            raise IllegalAction("wrong-seat", f"seat {seat} can act only for itself")
        meant = plain_int(turn_number)
        now = self.state.turn_number
        if type(meant) is not int or (meant != now and not self._may_be_late(action, meant)):
            problem = f"the action is for turn {quote(meant)}, but this is turn {now}"
            raise IllegalAction("stale", problem)
        return apply(self.state, action)

    def _may_be_late(self, action: Action, meant: int) -> bool:
        """The game does not wait for an anytime action, so it may come from an earlier turn."""
        state = self.state
        is_of_this_deal = 0 <= state.turn_number - meant < state.turn_in_deal
        return is_of_this_deal and action in anytime_of(legal_actions(state, action.seat))

    def commit(
        self, seat: int | None, action: object, turn_number: int
    ) -> dict[int | None, tuple[Event, ...]]:
        """Apply an action that `seat` submitted, and return the new events for each viewer."""
        after = self.after(seat, action, turn_number)
        assert isinstance(action, Action)
        # Record the action that the plugin offered: an equal one (1.0 for 1) may have no JSON form.
        offer = None if type(action) in CORE_TYPES else offer_of(self.state, action)
        before, news = self.state, self._move_to(after)
        self.actions.append(offer[1] if offer else action)
        self._decisions[action.seat] += 1
        for other in after.to_act:
            self._decisions[other] += other not in before.to_act
        return news

    def seat_in_mid_move(self) -> int | None:
        """Return the seat that made the last action, if it must choose how that move goes on."""
        state = self.state
        if state.interrupted and self.actions and self.actions[-1].seat in state.to_act:
            return self.actions[-1].seat
        return None

    def decision(self, seat: int) -> object:
        """Return a key for the seat's current decision. Others' answers do not change it."""
        return self.state.turn_number, self.state.phase, self._decisions[seat]

    def _move_to(self, state: State) -> dict[int | None, tuple[Event, ...]]:
        # Redact the events first, so that nothing has changed if a `seen_by` raises.
        news = events_for_all(state)
        self.state = state
        for viewer, events in news.items():
            self.seen[viewer] += events
        return news
