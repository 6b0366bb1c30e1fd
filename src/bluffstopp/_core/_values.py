"""Small value types that states and hooks use."""

import enum
from typing import Annotated, ClassVar, TypeAlias, final

import attrs

from ._cards import Card
from ._checks import between


class Phase(enum.Enum):
    """What the game is waiting for.

    Examples:
        >>> from bluffstopp import apply, legal_actions, new_game
        >>> state = new_game(2, seed=1)
        >>> state.phase, apply(state, legal_actions(state, 0)[0]).phase
        (<Phase.TURN: 'turn'>, <Phase.WINDOW: 'window'>)
    """

    TURN = "turn"
    """The seat on turn must play or pass."""
    WINDOW = "window"
    """A card has been played, and the seats in `to_act` must accept or challenge it."""
    OVER = "over"
    """The game has ended, and no action is legal."""
    CHOICE = "choice"
    """A rule requires an action of the seats in `to_act`. Then the `interrupted` phase goes on."""


# Aliases for speed: on Python 3.11, looking up an enum member costs as much as a function call.
TURN, WINDOW, CHOICE = Phase.TURN, Phase.WINDOW, Phase.CHOICE


class Step(enum.Enum):
    """What the engine does next. A choice can interrupt any step. Saved games hold the values."""

    TURN = "turn"
    """Wait for a play or a pass."""
    WINDOW = "window"
    """Wait for answers to the open play."""
    PENALTY = "penalty"
    """Penalize the loser of a challenge."""
    END = "end"
    """End the dealing or the turn, and start the next turn."""


AT_TURN, AT_WINDOW, AT_PENALTY, AT_END = Step


@attrs.frozen
class Pause:
    """What the engine needs to continue after a choice. None of it is secret.

    Attributes:
        step: What the engine was about to do.
        to_act: The seats that it was waiting for.
        challenger: Who has challenged in this turn, if anybody.
        bluff: The verdict of that challenge.
        laid: How many cards lay under the claim when its window closed. Before that, it is 1.
    """

    step: Step
    to_act: tuple[int, ...]
    challenger: int | None
    bluff: bool
    laid: int = 1


@final
@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: Who won, or `None` if nobody did. In the base game, the first seat to go out.
        places: The seats that have a place, best first. In the base game, these are the seats that
            went out. If only one seat is left, it comes next, and then the eliminated seats, the
            last to be eliminated first.
        co_winners: The seats that won together with `winner`, such as a partner.

    Examples:
        >>> from bluffstopp import Outcome
        >>> Outcome(winner=2, places=(2,), co_winners=(0,)).winners
        (2, 0)
    """

    winner: int | None
    places: tuple[int, ...]
    co_winners: tuple[int, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner and then the co-winners. It is empty if nobody won."""
        return () if self.winner is None else (self.winner, *self.co_winners)


def outcome_of(players: int, finished: tuple[int, ...], eliminated: tuple[int, ...]) -> Outcome:
    """Return the outcome under the base rules."""
    left = tuple(seat for seat in range(players) if seat not in finished + eliminated)
    if len(left) > 1:
        return Outcome(finished[0] if finished else None, finished)
    ahead = finished + left
    return Outcome(ahead[0] if ahead else None, ahead + eliminated[::-1])


@final
@attrs.frozen
class Turn:
    """A rule's answer to who has the next turn.

    The hooks [`first_turn`][bluffstopp.RuleHooks.first_turn] and
    [`next_turn`][bluffstopp.RuleHooks.next_turn] return one.

    Attributes:
        seat: Who gets the turn. If that seat is out, the next one still in gets it.
        free_lead: Whether to clear the card to beat, so that the turn is a free lead.
    """

    seat: int
    free_lead: bool = False


@final
@attrs.frozen
class TurnResult:
    """How a turn ended. It is fixed when the window closes, and is the same for every rule.

    The hooks [`turn_ending`][bluffstopp.RuleHooks.turn_ending] and
    [`next_turn`][bluffstopp.RuleHooks.next_turn] can take it, as their argument `result`.

    Attributes:
        seat: Who had the turn.
        claim: What the seat claimed, or `None` if it played nothing.
        count: How many cards it laid under the claim, or 0.
        challenger: Who challenged the play, or `None` if nobody did.
        loser: Who lost that challenge, or `None` without one.

    Examples:
        >>> from bluffstopp import Card, TurnResult
        >>> ten = Card.parse("10H")
        >>> TurnResult(0, ten, 1, challenger=None, loser=None).stood
        True
        >>> TurnResult(0, ten, 1, challenger=1, loser=0).stood
        False
    """

    seat: int
    claim: Card | None
    count: int
    challenger: int | None
    loser: int | None

    @property
    def stood(self) -> bool:
        """Whether there was a play, and it was not found to be a bluff."""
        return self.claim is not None and self.loser != self.seat


class Phrase(enum.Enum):
    """A text of the library's that a rule can replace with [`reword`][bluffstopp.RuleHooks.reword].

    Examples:
        >>> from bluffstopp import Phrase, Rules
        >>> Rules().reword(Phrase.FREE_LEAD, "en") is None  # The base game keeps its words.
        True
    """

    SUMMARY = "summary"
    """The paragraph that explains the game. A rule that replaces it speaks for its parts too."""
    TO_BEAT = "to-beat"
    """The short label of the last claim, between turns: "To beat"."""
    FREE_LEAD = "free-lead"
    """What stands under that label when there is no claim: "nothing, a free lead"."""


@final
@attrs.frozen
class Offence:
    """What a penalty is for. A rule may make up its own, such as `Offence("pass")`.

    Attributes:
        name: Identifies the offence: two with the same name are equal.
    """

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
    """The penalty of taking the whole pile, except any cards that are still open to challenge."""


@final
@attrs.frozen
class DrawCards:
    """The penalty of drawing cards from the stock.

    If the stock is too small, the pile is shuffled to refill it. If there are still too few cards,
    the seat draws those that there are.

    Attributes:
        count: How many cards to draw, from 0 up.

    Raises:
        InvalidInput: `count` is negative or not a whole number.
    """

    count: int = attrs.field(validator=between(0))


Penalty: TypeAlias = TakePile | DrawCards
"""What an offence costs: the answer of [`penalty_for`][bluffstopp.RuleHooks.penalty_for]."""


class Zone(enum.Enum):
    """A place for cards that is nobody's hand, as the source or target of a move."""

    STOCK = "stock"
    """The cards to draw from: `state.stock`."""
    PILE = "pile"
    """The cards that have been played: `state.pile`."""
    DISCARDS = "discards"
    """The cards that are out of play: `state.discards`."""


@final
@attrs.frozen
class Hand:
    """A seat's hand, as the source or target of a move.

    Attributes:
        seat: Whose hand it is.
    """

    seat: int


class Face(enum.Enum):
    """Which way up cards move, and so who sees them."""

    UP = "up"
    """Everybody sees the cards."""
    DOWN = "down"
    """Only a seat whose hand the cards leave or reach sees them. The others see how many."""


class SeatMark(enum.Enum):
    """The `Annotated` metadata that marks a field as a `SeatNumber` or an `OtherSeat`."""

    ANY = enum.auto()
    """The field may name any seat."""
    OTHER = enum.auto()
    """The field never names the acting seat."""


SeatNumber: TypeAlias = Annotated[int, SeatMark.ANY]
"""The type to declare for a field that names a seat, in a rule's own action, event or memory.

To a type checker it is an `int`. Frontends read and write such a field as a player's name, and the
reinforcement-learning environment numbers it relative to the acting seat.
"""

OtherSeat: TypeAlias = Annotated[int, SeatMark.OTHER]
"""A [`SeatNumber`][bluffstopp.SeatNumber] for a field of an action that never names its own seat.

The reinforcement-learning environment then needs one value fewer for the field.
"""
