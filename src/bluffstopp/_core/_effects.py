"""Effects: the plain data with which a plugin asks the engine to change the game."""

import enum
from collections.abc import Iterable
from typing import TypeAlias, final

import attrs

from ._cards import Card
from ._errors import InvalidInput
from ._events import Event
from ._values import Offence, Penalty


class Zone(enum.Enum):
    """A place for cards that is nobody's hand."""

    STOCK = "stock"
    PILE = "pile"
    DISCARDS = "discards"


@final
@attrs.frozen
class Hand:
    """The hand of `seat`, as a place for cards."""

    seat: int


def _as_tuple(cards: Iterable[Card]) -> tuple[Card, ...]:
    if isinstance(cards, Card):
        raise InvalidInput("Move takes a list of cards: write Move([card], source, target)")
    return tuple(cards)


@final
@attrs.frozen
class Move:
    """Move `cards` from `source` onto the top of `target`. No event tells of it.

    The cards keep their order: the first becomes `state.stock[0]`, or the last `state.pile[-1]`.
    A card that is open to challenge cannot move, and stays on top of the pile.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_as_tuple)
    source: Hand | Zone
    target: Hand | Zone


@final
@attrs.frozen
class Penalize:
    """Impose on `seat` what `penalty_for` says of `offence`, or `default` if no rule answers."""

    seat: int
    offence: Offence
    default: Penalty


@final
@attrs.frozen
class Emit:
    """Add `event` to the game's events."""

    event: Event


@final
@attrs.frozen
class Remember:
    """Keep `value`, a frozen attrs instance, in place of the last one of its class.

    `state.memory(cls)` reads it. No view shows it.
    """

    value: object


Effect: TypeAlias = Move | Penalize | Emit | Remember
"""What `perform` and `react` answer with."""
