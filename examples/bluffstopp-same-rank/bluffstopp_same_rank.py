from collections.abc import Generator
from typing import ClassVar

import attrs

from bluffstopp import Card, RuleHooks, State, hookimpl


@attrs.frozen
class SameRank(RuleHooks):
    """One may also claim the same rank in another suit."""

    name: ClassVar[str] = "same-rank"

    @hookimpl(wrapper=True)
    def claims(self, state: State) -> Generator[None, tuple[Card, ...], tuple[Card, ...]]:
        usual = yield  # What the other rules allow.
        top = state.to_beat
        if top is None:
            return usual
        return (*usual, *(c for c in state.rules.deck() if c.rank == top.rank and c != top))
