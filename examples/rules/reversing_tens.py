from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Reversed:
    """While the rule remembers this, play goes to the right."""


@attrs.frozen
class ReversingTens(bs.RuleHooks):
    """A claimed ten reverses the direction of play."""

    name: ClassVar[str] = "reversing-tens"
    types: ClassVar[tuple[type, ...]] = (Reversed,)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "En påstådd tia vänder spelriktningen.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Played) and event.claim.rank == bs.Rank.TEN:
            yield bs.Forget(Reversed) if state.memory(Reversed) else bs.Remember(Reversed())

    @bs.hookimpl
    def next_seat(self, state: bs.State, seat: int) -> int | None:
        return state.right_of(seat) if state.memory(Reversed) else None

    @bs.hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, Reversed):
            return None
        return "Turen går åt höger." if lang == "sv" else "Play goes to the right."
