from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class AcesLead(bs.RuleHooks):
    """A claimed ace that nobody challenges gives its player a free lead."""

    name: ClassVar[str] = "aces-lead"

    @bs.hookimpl
    def next_turn(self, state: bs.State) -> bs.Turn | None:
        has_just_played = state.passes == 0 and state.claimant == state.on_turn
        if has_just_played and state.to_beat and state.to_beat.rank == bs.Rank.ACE:
            return bs.Turn(state.on_turn, free_lead=True)
        return None
