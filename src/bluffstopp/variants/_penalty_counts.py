import functools
from typing import ClassVar

import attrs

import bluffstopp as bs

from ._drop import CAUGHT_DROP, WRONG_ACCUSATION

_COUNT = attrs.validators.optional(bs.between(1, 52))
_OPTIONS = {
    bs.Offence.BLUFF.name: "bluff",
    bs.Offence.WRONG_CHALLENGE.name: "wrong_challenge",
    CAUGHT_DROP.name: "drop",
    WRONG_ACCUSATION.name: "wrong_accusation",
}
_draw = functools.cache(bs.DrawCards)  # Building a frozen instance is slower than looking one up.


@attrs.frozen
class PenaltyCounts(bs.RuleHooks):
    """An offence costs so many drawn cards, whatever other variants say.

    Its name is `penalty-counts`. Each count is 1 to 52, or `None` to leave the penalty for that
    offence unchanged.

    Attributes:
        bluff: For a bluff that is challenged.
        wrong_challenge: For challenging a true claim.
        drop: For a drop that is caught.
        wrong_accusation: For accusing a player who has not dropped.

    Raises:
        InvalidInput: No count is given, or one is out of range.

    Examples:
        >>> from bluffstopp import Card, Challenge, Play, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> state = position(["2C 3C", "4C"], rules=load_rules("penalty-counts:bluff=5"))
        >>> state = apply(state, Play(0, Card.parse("2C"), claim=Card.parse("9H")))
        >>> len(apply(state, Challenge(1)).hands[0])  # One card left, and five drawn.
        6
    """

    name: ClassVar[str] = "penalty-counts"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "En förseelse kostar så många dragna kort, vad andra varianter än säger.",
        "bluff": "För en bluff som synas.",
        "wrong_challenge": "För att syna ett ärligt kort.",
        "drop": "För en droppning som avslöjas.",
        "wrong_accusation": "För att anklaga någon som inte har droppat.",
    }

    bluff: int | None = attrs.field(default=None, validator=_COUNT)
    wrong_challenge: int | None = attrs.field(default=None, validator=_COUNT)
    drop: int | None = attrs.field(default=None, validator=_COUNT)
    wrong_accusation: int | None = attrs.field(default=None, validator=_COUNT)

    def __attrs_post_init__(self) -> None:
        if not any(attrs.astuple(self)):
            raise bs.InvalidInput(
                "give at least one count: bluff, wrong_challenge, drop or wrong_accusation"
            )

    @bs.hookimpl(tryfirst=True)
    def penalty_for(self, offence: bs.Offence) -> bs.Penalty | None:
        option = _OPTIONS.get(offence.name)
        count: int | None = getattr(self, option) if option else None
        return None if count is None else _draw(count)
