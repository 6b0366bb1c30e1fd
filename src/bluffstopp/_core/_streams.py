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
from ._hooks._plugin_checks import types_of
from ._state import State, check_state


class _All(enum.Enum):
    ALL = enum.auto()

    def __repr__(self) -> str:
        return "ALL"


ALL: Final = _All.ALL
"""Give this as the `seat` of [`stream`][bluffstopp.stream] to get every event, unredacted."""


def events_for(state: State, seat: int | None) -> tuple[Event, ...]:
    """Return the events that led to a state, as one seat may know them.

    Args:
        state: The state whose `events` to redact. They cover only the last action, or the deal.
        seat: The viewer, or `None` for a spectator.

    Returns:
        The events in order, with `None` in each field that the seat may not see. Events that it
            may not know of at all are left out.

    Raises:
        InvalidInput: There is no such seat.
        PluginError: The `seen_by` of a rule's own event failed.

    Examples:
        >>> from bluffstopp import Card, Play, apply, events_for
        >>> from bluffstopp.testing import position
        >>> state = position(["3S 9H", "2C"], to_beat="5H")
        >>> state = apply(state, Play(0, card=Card.parse("3S"), claim=Card.parse("KH")))
        >>> events_for(state, 1)
        (Played(seat=0, claim=Card.parse('KH'), card=None),)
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
    """Return `events_for` of each seat and of a spectator, sharing one tuple where it can."""
    viewers, events = _viewers(state.players), state.events
    owners = set()
    for event in events:
        if type(event).seen_by is not PublicEvent.seen_by:
            if type(event) not in _UNREDACTED_FOR_OWN_SEAT:
                return {viewer: events_for(state, viewer) for viewer in viewers}
            owners.add(event.seat)  # type: ignore[attr-defined]
    news = dict.fromkeys(viewers, events_for(state, None) if owners else events)
    for seat in owners & news.keys():
        news[seat] = events_for(state, seat)
    return news


# An event of these classes is unredacted for its own seat, and looks the same to everybody else.
_UNREDACTED_FOR_OWN_SEAT = frozenset((Played, PileTaken, Drew, Dealt))


@functools.cache
def _viewers(players: int) -> tuple[int | None, ...]:
    return (*range(players), None)


def _fault(state: State, event: Event, problem: str) -> PluginError:
    cls = type(event)
    owners = (plugin.name for plugin in state.rules.all_plugins if cls in types_of(plugin))
    return PluginError(next(owners, cls.__module__), "seen_by", f"{cls.__name__}.seen_by {problem}")


def stream(
    state: State, actions: Iterable[Action], *, seat: int | Literal[_All.ALL] | None
) -> Iterator[Event]:
    """Apply actions one at a time, and yield the events that they cause.

    Args:
        state: Where to start. Its own events are not yielded.
        actions: The actions to apply. Each is read only when all earlier events have been read.
        seat: Whose view of the events to give: a seat, `None` for a spectator, or
            [`ALL`][bluffstopp.ALL] for unredacted events.

    Raises:
        InvalidInput: There is no such seat, or `actions` is text, a set or not iterable.
        IllegalAction: An action is illegal. It is raised when the iteration reaches that action.
        PluginError: A rule plugin failed during the iteration.

    Examples:
        >>> from bluffstopp import Pass, stream
        >>> from bluffstopp.testing import position
        >>> state = position(["3S", "2C"], to_beat="5H")
        >>> for event in stream(state, [Pass(0), Pass(1)], seat=None):
        ...     print(event)
        Passed(seat=0)
        TurnStarted(seat=1, turn_number=2, to_beat=Card.parse('5H'))
        Passed(seat=1)
        TurnStarted(seat=0, turn_number=3, to_beat=None)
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
