from typing import ClassVar

import attrs

import bluffstopp as bs

_THREE = bs.DrawCards(3)
_LOST_CHALLENGE = (bs.Offence.BLUFF.name, bs.Offence.WRONG_CHALLENGE.name)


@attrs.frozen
class ThreeCardPenalty(bs.RuleHooks):
    """The loser of a challenge draws three cards. The pile stays, shown card included.

    Its name is `three-card-penalty`.

    Examples:
        >>> from bluffstopp import Card, Challenge, Play, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> state = position(["2C 3C", "4C"], rules=load_rules("three-card-penalty"))
        >>> state = apply(state, Play(0, Card.parse("2C"), claim=Card.parse("9H")))
        >>> state = apply(state, Challenge(1))
        >>> len(state.hands[0]), state.pile
        (4, (Card.parse('2C'),))
    """

    name: ClassVar[str] = "three-card-penalty"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Den som förlorar en syning drar tre kort. Hela spelhögen ligger kvar.",
    }

    @bs.hookimpl
    def penalty_for(self, offence: bs.Offence) -> bs.Penalty | None:
        return _THREE if offence.name in _LOST_CHALLENGE else None
