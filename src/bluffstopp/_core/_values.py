"""The small values that states and hooks speak in."""

import enum
import functools
from typing import Annotated, ClassVar, TypeAlias, final

import attrs

from ._added_fields import ADDED, has_added_fields
from ._checks import between


class Phase(enum.Enum):
    """What the game is waiting for."""

    TURN = "turn"
    """A play or a pass."""
    WINDOW = "window"
    """Answers to a play: accept or challenge."""
    OVER = "over"
    """Nothing."""
    CHOICE = "choice"
    """Actions that a rule requires. The game then goes on in the `interrupted` phase."""


# For the engine: on Python 3.11, looking up a member costs as much as a function call.
TURN, WINDOW, CHOICE = Phase.TURN, Phase.WINDOW, Phase.CHOICE


class Step(enum.Enum):
    """What the engine does next. A choice can come before each. The values are stored."""

    TURN = "turn"
    """Wait for a play or a pass."""
    WINDOW = "window"
    """Wait for answers to the open play."""
    PENALTY = "penalty"
    """Penalize the loser of a challenge."""
    END = "end"
    """End the deal or the turn, and start the next turn."""


AT_TURN, AT_WINDOW, AT_PENALTY, AT_END = Step


@attrs.frozen
class Pause:
    """Where the engine stood when a choice held it up. All of it is public knowledge.

    Attributes:
        step: What it was about to do.
        to_act: Whom it was waiting for.
        challenger: Who has challenged in this turn, if anybody.
        bluff: The verdict of that challenge.
    """

    step: Step
    to_act: tuple[int, ...]
    challenger: int | None
    bluff: bool


@final
@has_added_fields
@attrs.frozen(repr=False)
class Outcome:
    """How a game ended.

    Attributes:
        winner: Who won, or `None` if nobody did. In the base game, the first seat to go out.
        places: The seats that have a place, best first. In the base game, those that went out;
            and if only one seat is left, that seat and then the eliminated, latest first.
        co_winners: Those who won together with the winner.
    """

    winner: int | None
    places: tuple[int, ...]
    co_winners: tuple[int, ...] = attrs.field(default=(), metadata=ADDED)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner and then the co-winners. It is empty if nobody won."""
        return () if self.winner is None else (self.winner, *self.co_winners)


def outcome_of(players: int, finished: tuple[int, ...], eliminated: tuple[int, ...]) -> Outcome:
    """The outcome under the base rules."""
    left = tuple(seat for seat in range(players) if seat not in finished + eliminated)
    if len(left) > 1:
        return Outcome(finished[0] if finished else None, finished)
    ahead = finished + left
    return Outcome(ahead[0] if ahead else None, ahead + eliminated[::-1])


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


class Face(enum.Enum):
    """Which way up cards move, and so who sees them."""

    UP = "up"
    """Everybody sees the cards."""
    DOWN = "down"
    """Only a seat whose hand the cards leave or reach sees them. The others see how many."""


class SeatMark(enum.Enum):
    """What `Annotated` carries for the two kinds of seat field."""

    ANY = enum.auto()
    OTHER = enum.auto()


SeatNumber: TypeAlias = Annotated[int, SeatMark.ANY]
"""The type of a field that names a seat. To a type checker it is an `int`.

Frontends read and write such a field as a name, and RL counts it from the acting seat.
"""

OtherSeat: TypeAlias = Annotated[int, SeatMark.OTHER]
"""A `SeatNumber` in an action that never names the acting seat, so RL needs one number less."""
