from collections.abc import Generator
from typing import ClassVar

import attrs

from bluffstopp import Outcome, RuleHooks, State, hookimpl


@attrs.frozen
class Partners(RuleHooks):
    """With four or more in even numbers, those who sit opposite each other win together."""

    name: ClassVar[str] = "partners"

    @hookimpl(wrapper=True)
    def outcome(self, state: State) -> Generator[None, Outcome, Outcome]:
        usual = yield
        if usual.winner is None or state.players < 4 or state.players % 2:
            return usual
        partner = (usual.winner + state.players // 2) % state.players
        return Outcome(usual.winner, usual.places, co_winners=(partner,))
