"""Effects: the plain data with which a plugin asks the engine to change the game."""

from collections.abc import Iterable
from typing import TypeAlias, final

import attrs

from ._cards import Card
from ._errors import InvalidInput
from ._events import Event
from ._values import Face, Hand, Offence, Penalty, Zone


def _as_tuple(cards: Iterable[Card]) -> tuple[Card, ...]:
    if isinstance(cards, Card):
        raise InvalidInput("Move takes a list of cards: write Move([card], source, target)")
    return tuple(cards)


@final
@attrs.frozen
class Move:
    """An effect that moves cards from one place to the top of another.

    The cards keep their order: on the stock the first becomes `state.stock[0]`, and on the pile
    the last becomes `state.pile[-1]`. Cards that are open to challenge cannot move, and stay on
    top of the pile. To make a seat draw, use [`Penalize`][bluffstopp.Penalize], which also refills
    the stock.

    Attributes:
        cards: The cards to move, all of which must be in `source`. Give a list even for one card.
        source: The hand or zone that they leave.
        target: The hand or zone that they go to.
        face: Who sees the cards in the [`Moved`][bluffstopp.Moved] event that reports the move.
            With `None` the move is silent: there is no event.

    Examples:
        >>> import attrs
        >>> import bluffstopp as bs
        >>> from bluffstopp.testing import position
        >>> @attrs.frozen
        ... class BurnOnPass:
        ...     name = "burn-on-pass"
        ...     @bs.hookimpl
        ...     def react(self, state, event):
        ...         if isinstance(event, bs.Passed):
        ...             yield bs.Move(state.stock[:1], bs.Zone.STOCK, bs.Zone.DISCARDS, bs.Face.UP)
        >>> state = position(["3S", "4S"], to_beat="5H", rules=bs.Rules(BurnOnPass()))
        >>> bs.apply(state, bs.Pass(0)).discards
        (Card.parse('2C'),)
    """

    cards: tuple[Card, ...] = attrs.field(converter=_as_tuple)
    source: Hand | Zone
    target: Hand | Zone
    face: Face | None = None


@final
@attrs.frozen
class Penalize:
    """An effect that penalizes a seat for an offence.

    The engine asks [`penalty_for`][bluffstopp.RuleHooks.penalty_for] what the offence costs, so
    other rules can change the penalty.

    Attributes:
        seat: Who is penalized. Nothing happens to a seat that has been eliminated.
        offence: What the penalty is for.
        default: The penalty if no rule names another.

    Examples:
        >>> import attrs
        >>> import bluffstopp as bs
        >>> from bluffstopp.testing import position
        >>> @attrs.frozen
        ... class CostlyPass:
        ...     name = "costly-pass"
        ...     @bs.hookimpl
        ...     def react(self, event):
        ...         if isinstance(event, bs.Passed):
        ...             yield bs.Penalize(event.seat, bs.Offence("pass"), bs.DrawCards(2))
        >>> state = position(["3S", "4S"], to_beat="5H", rules=bs.Rules(CostlyPass()))
        >>> len(bs.apply(state, bs.Pass(0)).hands[0])
        3
    """

    seat: int
    offence: Offence
    default: Penalty


@final
@attrs.frozen
class Emit:
    """An effect that adds an event to the game's events. Rules react to it as to any other.

    Attributes:
        event: What to add. Its [`seen_by`][bluffstopp.Event.seen_by] decides who learns of it.
    """

    event: Event


@final
@attrs.frozen
class Remember:
    """An effect that stores a value in the state, as a rule's *memory*.

    A state holds one memory of each class, so the value replaces any earlier one of its class.
    [`State.memory`][bluffstopp.State.memory] reads it. Views show it only if the rule has
    `has_secrets = False`. A [`NewDeal`][bluffstopp.NewDeal] forgets it, unless its class sets
    `lasting: ClassVar[bool] = True`. See [`Chance`][bluffstopp.Chance] for an example.

    Attributes:
        value: A hashable instance of a frozen attrs class. List the class in the rule's `types`.
    """

    value: object


@final
@attrs.frozen
class Forget:
    """An effect that removes a memory stored with [`Remember`][bluffstopp.Remember].

    Attributes:
        cls: The class of the memory. If there is no such memory, nothing happens.
    """

    cls: type


@final
@attrs.frozen
class EndTurn:
    """An effect that ends a turn in which nothing has been played yet.

    It counts as a pass towards a free lead, but causes no [`Passed`][bluffstopp.Passed] event.
    After a play it does nothing. From `turn_ending` or `game_ending` it is an error, since the turn
    has already ended.
    """


@final
@attrs.frozen
class Eliminate:
    """An effect that takes a seat out of the game, which does not count as going out.

    The seat's hand goes to the discards unseen. Its turn ends, its open play stands, and the game
    no longer waits for its answer or choice. An [`Eliminated`][bluffstopp.Eliminated] event tells
    everybody.

    Attributes:
        seat: Who leaves. Nothing happens if the seat is already eliminated, or the game is over. A
            seat that has gone out can be eliminated only from `game_ending`.
    """

    seat: int


@final
@attrs.frozen
class NewDeal:
    """An effect that gathers all the cards, shuffles them, and deals as a new game does.

    Only [`turn_ending`][bluffstopp.RuleHooks.turn_ending] and
    [`game_ending`][bluffstopp.RuleHooks.game_ending] may return it. The engine deals once every
    rule has been asked, and of several such effects the first counts.

    Seats that went out come back, and eliminated seats do not. Every memory is forgotten, unless
    its class sets `lasting = True`. If the rules cannot deal for the seats that are left, the
    effect does nothing.

    Attributes:
        dealer: Who deals, so that the seat after it starts. It may be an eliminated seat.
    """

    dealer: int


Effect: TypeAlias = Move | Penalize | Emit | Remember | Forget | EndTurn | Eliminate | NewDeal
"""A change that a rule asks the engine to make.

The hooks [`perform`][bluffstopp.RuleHooks.perform], [`react`][bluffstopp.RuleHooks.react],
[`turn_ending`][bluffstopp.RuleHooks.turn_ending] and
[`game_ending`][bluffstopp.RuleHooks.game_ending] return effects, and the engine carries them out in
order.
"""


@final
@attrs.frozen
class SecretMoves:
    """A warning to a card tracker that, from now on, cards may move without its seat knowing.

    It is an answer of the hook [`track`][bluffstopp.RuleHooks.track], not an effect.

    Attributes:
        source: Where the cards may be taken from.
        target: Where they may go.
        possible: `False` ends the warning: the seat has been told of every such move, and no more
            can be made.
    """

    source: Hand | Zone
    target: Hand | Zone
    possible: bool = True


@final
@attrs.frozen
class Seen:
    """News for a card tracker: its seat was shown cards that did not move.

    It is an answer of the hook [`track`][bluffstopp.RuleHooks.track], not an effect.

    Attributes:
        cards: The cards. In the stock or the pile they are the top ones, in the state's order:
            `state.stock[:n]` or `state.pile[-n:]`.
        place: Where they lie.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_as_tuple)
    place: Hand | Zone
