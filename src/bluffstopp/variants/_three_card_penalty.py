from typing import ClassVar

import attrs

from bluffstopp import DrawCards, Offence, Penalty, RuleHooks, hookimpl

_PENALTIES = {Offence.BLUFF.name: DrawCards(3), Offence.WRONG_CHALLENGE.name: DrawCards(3)}


@attrs.frozen
class ThreeCardPenalty(RuleHooks):
    """The loser of a challenge draws three cards. The pile stays, shown card included."""

    name: ClassVar[str] = "three-card-penalty"
    swedish: ClassVar[dict[str, str]] = {
        "summary": (
            "Den som förlorar en syning drar tre kort. Spelhögen ligger kvar, med det "
            "synade kortet."
        ),
    }

    @hookimpl
    def penalty_for(self, offence: Offence) -> Penalty | None:
        return _PENALTIES.get(offence.name)
