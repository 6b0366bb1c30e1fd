from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, State, hookimpl


@attrs.frozen
class NextPlayerChallenges(RuleHooks):
    """Only the next player may challenge a play."""

    name: ClassVar[str] = "next-player-challenges"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Bara nästa spelare får syna.",
    }

    @hookimpl
    def challengers(self, state: State) -> list[int]:
        return [state.rules.next_seat(state, state.on_turn)]
