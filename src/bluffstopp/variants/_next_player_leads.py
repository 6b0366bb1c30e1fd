from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, State, hookimpl


@attrs.frozen
class NextPlayerLeads(RuleHooks):
    """After a challenge the seat left of the challenged player leads, whoever won."""

    name: ClassVar[str] = "next-player-leads"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Efter en syning spelar den till vänster om den synade ut, vem som än vann.",
    }

    @hookimpl
    def leader(self, state: State, challenged: int) -> int:
        return state.rules.next_seat(state, challenged)
