from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class AcesLead(bs.RuleHooks):
    """A claimed ace that nobody challenges gives its player a free lead."""

    name: ClassVar[str] = "aces-lead"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Ett påstått ess som ingen synar ger fritt utspel.",
    }

    @bs.hookimpl
    def next_turn(self, result: bs.TurnResult) -> bs.Turn | None:
        if result.claim and result.claim.rank == bs.Rank.ACE:
            return bs.Turn(result.seat, free_lead=True)
        return None
