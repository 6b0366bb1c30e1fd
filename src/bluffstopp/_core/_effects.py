"""Effects: the plain data with which a plugin asks the engine to change the game."""

from collections.abc import Iterable
from typing import TypeAlias, final

import attrs

from ._added_fields import ADDED, has_added_fields
from ._cards import Card
from ._errors import InvalidInput
from ._events import Event
from ._values import Face, Hand, Offence, Penalty, Zone


def _as_tuple(cards: Iterable[Card]) -> tuple[Card, ...]:
    if isinstance(cards, Card):
        raise InvalidInput("Move takes a list of cards: write Move([card], source, target)")
    return tuple(cards)


@final
@has_added_fields
@attrs.frozen(repr=False)
class Move:
    """Move `cards` from `source` onto the top of `target`.

    With a `face`, a `Moved` event tells of it. Without one, the move is silent.

    The cards keep their order: the first becomes `state.stock[0]`, or the last `state.pile[-1]`.
    Cards that are open to challenge cannot move, and stay on top of the pile.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_as_tuple)
    source: Hand | Zone
    target: Hand | Zone
    face: Face | None = attrs.field(default=None, metadata=ADDED)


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

    `state.memory(cls)` reads it. Views show it only if the rule has `has_secrets = False`.
    """

    value: object


@final
@attrs.frozen
class Forget:
    """Remove the memory of class `cls`, if there is one."""

    cls: type


@final
@attrs.frozen
class EndTurn:
    """End a turn in which nothing is played yet. At other times it does nothing.

    It counts as a pass towards a free lead, but raises no `Passed` event.
    """


@final
@attrs.frozen
class Eliminate:
    """Take `seat` out of the game without its going out. Its hand goes to the discards unseen.

    Its turn ends, its open play stands, and what it owes is no longer awaited. It does nothing
    to a seat that is out, or once the game is over.
    """

    seat: int


Effect: TypeAlias = Move | Penalize | Emit | Remember | Forget | EndTurn | Eliminate
"""What `perform` and `react` answer with."""


@final
@attrs.frozen
class SecretMoves:
    """An answer of `track`: from now on, cards may go from `source` to `target` in secret.

    With `possible=False`, the seat has heard of every such move, and no more can be made.
    """

    source: Hand | Zone
    target: Hand | Zone
    possible: bool = True
