from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class TurnLimit(bs.RuleHooks):
    """The game is drawn after so many turns, unless somebody has gone out.

    Attributes:
        turns: How many turns are played at most, in each deal.
    """

    name: ClassVar[str] = "turn-limit"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Spelet slutar oavgjort efter så många turer, om ingen har gått ut.",
        "turns": "Högsta antal turer i varje giv.",
    }

    turns: int = attrs.field(default=100, validator=bs.between(1))

    @bs.hookimpl
    def is_over(self, state: bs.State) -> bool | None:
        return True if state.turn_in_deal >= self.turns else None
