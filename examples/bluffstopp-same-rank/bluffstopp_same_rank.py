from collections.abc import Generator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class SameRank(bs.RuleHooks):
    """One may also claim the same rank in another suit."""

    name: ClassVar[str] = "same-rank"

    @bs.hookimpl(wrapper=True)
    def claims(self, state: bs.State) -> Generator[None, tuple[bs.Card, ...], tuple[bs.Card, ...]]:
        usual = yield  # What the other rules allow.
        top = state.to_beat
        if top is None:
            return usual
        return (*usual, *(c for c in state.rules.deck() if c.rank == top.rank and c != top))
