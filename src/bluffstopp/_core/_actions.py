"""What a player can do."""

from typing import TypeAlias, final

import attrs

from ._cards import Card
from ._checks import plain_int


@attrs.frozen
class Action:
    """The base class of everything that a player can do.

    Give an action to [`apply`][bluffstopp.apply] to make it. A rule adds its own actions as frozen
    attrs subclasses, and offers them through a hook such as
    [`extra_actions`][bluffstopp.RuleHooks.extra_actions].

    Attributes:
        seat: The player who acts. Seats are numbered from 0.
    """

    seat: int = attrs.field(converter=plain_int)


@final
@attrs.frozen
class Play(Action):
    """Lay a card face down on the pile, and say which card it is, truthfully or not.

    Attributes:
        seat: The seat on turn.
        card: The card that is laid: any card of the hand.
        claim: What the player says it is: one of the view's `claims`. Where several claims have the
            same [meaning][bluffstopp.Rules.meaning], the other seats always hear the first of them.

    Examples:
        >>> from bluffstopp import Card, Play, apply
        >>> from bluffstopp.testing import position
        >>> state = position(["3S 9H", "2C"], to_beat="5H")
        >>> bluff = Play(0, card=Card.parse("3S"), claim=Card.parse("KH"))
        >>> print(apply(state, bluff).to_beat)
        K♥
    """

    card: Card
    claim: Card


@final
@attrs.frozen
class Pass(Action):
    """End the turn without playing. The base game allows it except on a free lead."""


@final
@attrs.frozen
class Accept(Action):
    """Let the last play stand without a challenge. The answer cannot be taken back."""


@final
@attrs.frozen
class Challenge(Action):
    """Call "Bluffstopp!" on the last play. The card is shown, and the loser is penalized."""


CoreAction: TypeAlias = Play | Pass | Accept | Challenge
"""The base game's actions, for a `match` that ends in `assert_never`."""
