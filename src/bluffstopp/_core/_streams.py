"""Events as one seat sees them."""

import enum
import functools
from collections.abc import Iterable, Iterator
from typing import Final, Literal

from ._actions import Action
from ._checks import check_list, check_seat
from ._engine import apply
from ._errors import PluginError
from ._events import Dealt, Drew, Event, PileTaken, Played, PublicEvent
from ._hooks._shape import types_of
from ._state import State, check_state


class _All(enum.Enum):
    ALL = enum.auto()

    def __repr__(self) -> str:
        return "ALL"


ALL: Final = _All.ALL
"""In place of a seat, asks `stream` for unredacted events, with every secret."""


def events_for(state: State, seat: int | None) -> tuple[Event, ...]:
    """`state.events` as `seat` sees them, less those it may not know of. `None` is a spectator.

    Raises:
        InvalidInput: There is no such seat.
    """
    check_state(state)
    if seat is not None:
        seat = check_seat(seat, state.players)
    visible = []
    for event in state.events:
        try:
            seen = event.seen_by(seat)
        except Exception as error:
            raise _fault(state, event, f"raised {type(error).__name__}") from error
        if seen is None:
            continue
        if seen is not event and not isinstance(seen, Event):
            raise _fault(state, event, f"must return an event or None, not {type(seen).__name__}")
        visible.append(seen)
    return tuple(visible)


def events_for_all(state: State) -> dict[int | None, tuple[Event, ...]]:
    """`events_for` each seat and a spectator. Where they see the same, they share one tuple."""
    viewers, events = _viewers(state.players), state.events
    owners = set()
    for event in events:
        if type(event).seen_by is not PublicEvent.seen_by:
            if type(event) not in _WHOLE_FOR_ITS_SEAT:
                return {viewer: events_for(state, viewer) for viewer in viewers}
            owners.add(event.seat)  # type: ignore[attr-defined]
    news = dict.fromkeys(viewers, events_for(state, None) if owners else events)
    for seat in owners & news.keys():
        news[seat] = events_for(state, seat)
    return news


_WHOLE_FOR_ITS_SEAT = frozenset((Played, PileTaken, Drew, Dealt))  # All others see the same of it.


@functools.cache
def _viewers(players: int) -> tuple[int | None, ...]:
    return (*range(players), None)


def _fault(state: State, event: Event, problem: str) -> PluginError:
    cls = type(event)
    owners = (plugin.name for plugin in state.rules.plugins if cls in types_of(plugin))
    return PluginError(next(owners, cls.__module__), "seen_by", f"{cls.__name__}.seen_by {problem}")


def stream(
    state: State, actions: Iterable[Action], *, seat: int | Literal[_All.ALL] | None
) -> Iterator[Event]:
    """Lazily apply `actions` and yield the events that they cause, as `seat` sees them.

    Args:
        state: Where to start. Its own events are not yielded.
        actions: Each is taken when the events before it have been read.
        seat: A seat, `None` for a spectator, or `ALL` for unredacted events.

    Raises:
        InvalidInput: There is no such seat.
        IllegalAction: When the stream reaches an illegal action.
    """
    check_state(state)
    check_list("actions", actions)
    if seat is not None and seat is not ALL:
        seat = check_seat(seat, state.players)

    def events(state: State) -> Iterator[Event]:
        for action in actions:
            state = apply(state, action)
            yield from state.events if seat is ALL else events_for(state, seat)

    return events(state)
