from typing import ClassVar

import attrs

from bluffstopp import Rank, RuleHooks, State, Turn, hookimpl


@attrs.frozen
class AcesLead(RuleHooks):
    """A claimed ace gives its player a free lead."""

    name: ClassVar[str] = "aces-lead"

    @hookimpl
    def next_turn(self, state: State) -> Turn | None:
        has_just_played = state.passes == 0 and state.claimant == state.on_turn
        if has_just_played and state.to_beat and state.to_beat.rank == Rank.ACE:
            return Turn(state.on_turn, free_lead=True)
        return None
