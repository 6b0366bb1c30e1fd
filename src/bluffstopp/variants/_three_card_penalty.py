from typing import ClassVar

import attrs

from bluffstopp import DrawCards, Offence, Penalty, RuleHooks, hookimpl

_PENALTIES = {Offence.BLUFF.name: DrawCards(3), Offence.WRONG_CHALLENGE.name: DrawCards(3)}


@attrs.frozen
class ThreeCardPenalty(RuleHooks):
    """The loser of a challenge draws three cards. The pile stays, shown card included."""

    name: ClassVar[str] = "three-card-penalty"

    @hookimpl
    def penalty_for(self, offence: Offence) -> Penalty | None:
        return _PENALTIES.get(offence.name)
