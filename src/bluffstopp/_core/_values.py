"""The small values that states and hooks speak in."""

import enum
import functools
from typing import ClassVar, TypeAlias, final

import attrs

from ._checks import between


class Phase(enum.Enum):
    """What the game is waiting for."""

    TURN = "turn"
    """A play or a pass."""
    WINDOW = "window"
    """Answers to a play: accept or challenge."""
    OVER = "over"
    """Nothing."""


# For the engine: on Python 3.11, looking up a member costs as much as a function call.
TURN, WINDOW = Phase.TURN, Phase.WINDOW


@final
@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: The first seat to go out, or `None` if nobody did.
        places: The seats that went out, in order, and then the last seat if only one is left.
    """

    winner: int | None
    places: tuple[int, ...]


def outcome_of(players: int, finished: tuple[int, ...]) -> Outcome:
    left = tuple(seat for seat in range(players) if seat not in finished)
    return Outcome(finished[0] if finished else None, finished + (left if len(left) == 1 else ()))


@final
@attrs.frozen
class Turn:
    """Whose turn comes next. With `free_lead`, the card to beat is forgotten."""

    seat: int
    free_lead: bool = False


turn_of = functools.cache(Turn)  # Making a frozen value costs more than looking it up.


@final
@attrs.frozen
class Offence:
    """What a penalty is for. Offences with the same `name` are equal; a plugin may make any."""

    name: str

    BLUFF: ClassVar["Offence"]
    """A bluff that was challenged: `Offence("bluff")`."""
    WRONG_CHALLENGE: ClassVar["Offence"]
    """A challenge of a true claim: `Offence("wrong-challenge")`."""


Offence.BLUFF = Offence("bluff")
Offence.WRONG_CHALLENGE = Offence("wrong-challenge")


@final
@attrs.frozen
class TakePile:
    """The penalty of taking the pile, less a card that is still open to challenge."""


@final
@attrs.frozen
class DrawCards:
    """The penalty of drawing `count` cards, from 0 up."""

    count: int = attrs.field(validator=between(0))


Penalty: TypeAlias = TakePile | DrawCards
"""What an offence costs."""
