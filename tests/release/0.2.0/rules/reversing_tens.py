from collections.abc import Iterator
from typing import ClassVar

import attrs

from bluffstopp import Effect, Event, Forget, Played, Rank, Remember, RuleHooks, State, hookimpl


@attrs.frozen
class Reversed:
    """While the rule remembers this, play goes to the right."""


@attrs.frozen
class ReversingTens(RuleHooks):
    """A claimed ten reverses the direction of play."""

    name: ClassVar[str] = "reversing-tens"
    types: ClassVar[tuple[type, ...]] = (Reversed,)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def react(self, state: State, event: Event) -> Iterator[Effect]:
        if isinstance(event, Played) and event.claim.rank == Rank.TEN:
            yield Forget(Reversed) if state.memory(Reversed) else Remember(Reversed())

    @hookimpl
    def next_seat(self, state: State, seat: int) -> int | None:
        return state.right_of(seat) if state.memory(Reversed) else None

    @hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, Reversed):
            return None
        return "Turen går åt höger." if lang == "sv" else "Play goes to the right."
