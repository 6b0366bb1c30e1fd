from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, State, between, hookimpl


@attrs.frozen
class TurnLimit(RuleHooks):
    """The game is drawn after so many turns, unless somebody has gone out.

    Attributes:
        turns: How many turns are played at most.
    """

    name: ClassVar[str] = "turn-limit"

    turns: int = attrs.field(default=100, validator=between(1))

    @hookimpl
    def is_over(self, state: State) -> bool | None:
        return True if state.turn_number >= self.turns else None
