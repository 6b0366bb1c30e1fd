from collections.abc import Generator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Partners(bs.RuleHooks):
    """With four or more in even numbers, those who sit opposite each other win together."""

    name: ClassVar[str] = "partners"

    @bs.hookimpl(wrapper=True)
    def outcome(self, state: bs.State) -> Generator[None, bs.Outcome, bs.Outcome]:
        usual = yield
        if usual.winner is None or state.players < 4 or state.players % 2:
            return usual
        partner = (usual.winner + state.players // 2) % state.players
        return bs.Outcome(usual.winner, usual.places, co_winners=(partner,))
