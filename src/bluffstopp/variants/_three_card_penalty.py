from typing import ClassVar

import attrs

from bluffstopp import DrawCards, Offence, Penalty, RuleHooks, hookimpl


@attrs.frozen
class ThreeCardPenalty(RuleHooks):
    """The loser of a challenge draws three cards. The pile stays, shown card included."""

    name: ClassVar[str] = "three-card-penalty"

    @hookimpl
    def penalty_for(self, offence: Offence) -> Penalty | None:
        return DrawCards(3) if offence in (Offence.BLUFF, Offence.WRONG_CHALLENGE) else None
