"""What a player can do."""

from typing import TypeAlias, final

import attrs

from ._cards import Card
from ._checks import plain_int


@attrs.frozen
class Action:
    """Something that a player does. A plugin's own actions subclass this.

    Attributes:
        seat: Who does it.
    """

    seat: int = attrs.field(converter=plain_int)


@final
@attrs.frozen
class Play(Action):
    """Lay `card` face down on the pile and say that it is `claim`."""

    card: Card
    claim: Card


@final
@attrs.frozen
class Pass(Action):
    """Let the turn go by."""


@final
@attrs.frozen
class Accept(Action):
    """Let the last play stand."""


@final
@attrs.frozen
class Challenge(Action):
    """Call "Bluffstopp!" on the last play."""


CoreAction: TypeAlias = Play | Pass | Accept | Challenge
"""The base game's actions, for a `match` that ends in `assert_never`."""
