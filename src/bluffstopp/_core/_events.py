"""What happens in a game, and how much of it each seat may know."""

import abc
from typing import Self, TypeAlias, final

import attrs

from ._cards import Card
from ._checks import check_seat
from ._values import Face, Hand, Outcome, Zone


class _Abstract(abc.ABCMeta):
    # Plugins and bots test every event's class, and ABCMeta's own test is several times slower.
    __instancecheck__ = type.__instancecheck__


@attrs.frozen
class Event(metaclass=_Abstract):
    """The base class of everything that can happen in a game.

    `state.events` holds the unredacted events of the last action, and
    [`events_for`][bluffstopp.events_for] gives what one seat may know of them. A rule's own event
    must say who sees it: subclass [`PublicEvent`][bluffstopp.PublicEvent] or
    [`PrivateEvent`][bluffstopp.PrivateEvent], or define `seen_by`.

    Examples:
        >>> import attrs
        >>> from bluffstopp import Card, Event
        >>> @attrs.frozen
        ... class Peeked(Event):
        ...     seat: int
        ...     card: Card | None
        ...     def seen_by(self, seat):
        ...         return self if seat == self.seat else Peeked(self.seat, None)
        >>> Peeked(0, Card.parse("QH")).seen_by(1)
        Peeked(seat=0, card=None)
    """

    @abc.abstractmethod
    def seen_by(self, seat: int | None) -> "Event | None":
        """Return this event as one seat may know it.

        Args:
            seat: The viewer, or `None` for a spectator.

        Returns:
            The event with `None` in each field that the seat may not see, or `None` if the seat
                may not know of the event at all.
        """


@attrs.frozen
class PublicEvent(Event):
    """The base class of events that everybody sees in full, spectators too.

    Examples:
        >>> import attrs
        >>> from bluffstopp import PublicEvent
        >>> @attrs.frozen
        ... class Knocked(PublicEvent):
        ...     seat: int
        >>> Knocked(0).seen_by(1)
        Knocked(seat=0)
    """

    def seen_by(self, seat: int | None) -> Self:
        """Return the event unchanged, for any seat or spectator."""
        _check_viewer(seat)
        return self


@attrs.frozen
class PrivateEvent(Event):
    """The base class of events that only one seat learns of.

    Attributes:
        seat: The seat that is told.

    Examples:
        >>> import attrs
        >>> from bluffstopp import PrivateEvent
        >>> @attrs.frozen
        ... class Warned(PrivateEvent):
        ...     pass
        >>> Warned(0).seen_by(0), Warned(0).seen_by(1)
        (Warned(seat=0), None)
    """

    seat: int

    def seen_by(self, seat: int | None) -> Self | None:
        """Return the event for its own seat, and `None` for everybody else."""
        return self if _check_viewer(seat) == self.seat else None


def _check_viewer(seat: int | None) -> int | None:
    return seat if seat is None or (type(seat) is int and seat >= 0) else check_seat(seat)


@attrs.frozen
class _CardsReceived(Event):
    seat: int
    count: int
    cards: tuple[Card, ...] | None = None

    def seen_by(self, seat: int | None) -> Self:
        return self if _check_viewer(seat) == self.seat else type(self)(self.seat, self.count)


@final
@attrs.frozen
class Dealt(_CardsReceived):
    """A seat was dealt its hand.

    Attributes:
        seat: Who got the cards.
        count: How many it got. Everybody sees this.
        cards: The cards, sorted. It is `None` for everybody but that seat.
    """


@final
@attrs.frozen
class DealStarted(PublicEvent):
    """A rule had all the cards gathered and dealt again, with [`NewDeal`][bluffstopp.NewDeal].

    It comes before the [`Dealt`][bluffstopp.Dealt] events of every deal but the first.

    Attributes:
        deal_number: Which deal of the game this is, so 2 or more.
        dealer: Who dealt.
    """

    deal_number: int
    dealer: int


@final
@attrs.frozen
class OpeningShown(PublicEvent):
    """The opening card was shown and laid on the pile.

    Attributes:
        card: The opening card, which is the first card to beat.
    """

    card: Card


@final
@attrs.frozen
class TurnStarted(PublicEvent):
    """A new turn began.

    Attributes:
        seat: Whose turn it is.
        turn_number: Which turn of the game it is, counted from 1.
        to_beat: The card to beat, or `None` on a free lead.
    """

    seat: int
    turn_number: int
    to_beat: Card | None


@final
@attrs.frozen
class Played(Event):
    """A seat laid a card face down on the pile and made a claim.

    Attributes:
        seat: Who played.
        claim: What the seat said that the card is. Everybody sees this.
        card: What the card really is. It is `None` for everybody but that seat.

    Examples:
        >>> from bluffstopp import Card, Played
        >>> Played(0, claim=Card.parse("KH"), card=Card.parse("3S")).seen_by(1)
        Played(seat=0, claim=Card.parse('KH'), card=None)
    """

    seat: int
    claim: Card
    card: Card | None = None

    def seen_by(self, seat: int | None) -> "Played":
        """Return the event in full for the seat that played, and without `card` for the others."""
        return self if _check_viewer(seat) == self.seat else Played(self.seat, self.claim)


@final
@attrs.frozen
class Passed(PublicEvent):
    """A seat ended its turn without playing.

    Attributes:
        seat: Who passed.
    """

    seat: int


@final
@attrs.frozen
class Accepted(PublicEvent):
    """A seat let the last play stand.

    Attributes:
        seat: Who accepted.
    """

    seat: int


@final
@attrs.frozen
class Challenged(PublicEvent):
    """A seat challenged the last play, and its card was shown to everybody.

    Attributes:
        seat: Who challenged.
        claimant: Who made the play.
        claim: What the claimant said that the card is.
        card: What the card really is.
        bluff: The verdict: `True` if the play was a bluff, so that the challenger won.
        others: The further cards of the play, which lay below `card`. It is empty unless a rule
            lets one claim cover several cards.
    """

    seat: int
    claimant: int
    claim: Card
    card: Card
    bluff: bool
    others: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """All the cards that were shown, in the order of the pile."""
        return (*self.others, self.card)


@final
@attrs.frozen
class PileTaken(_CardsReceived):
    """A seat took the pile as a penalty.

    Attributes:
        seat: Who took it.
        count: How many cards it took. Everybody sees this.
        cards: The cards, in the order they were laid. It is `None` for everybody but that seat.
    """


@final
@attrs.frozen
class Drew(_CardsReceived):
    """A seat drew cards from the stock as a penalty.

    Attributes:
        seat: Who drew.
        count: How many cards it drew. Everybody sees this.
        cards: The cards, in the order they were drawn. It is `None` for everybody but that seat.
    """


@final
@attrs.frozen
class StockRefilled(PublicEvent):
    """The stock was too small for a draw, so the pile was shuffled and put under it.

    Attributes:
        count: How many cards went from the pile to the stock.
    """

    count: int


@final
@attrs.frozen
class WentOut(PublicEvent):
    """A seat went out: it had no cards left when a turn ended.

    Attributes:
        seat: Who went out.
    """

    seat: int


@final
@attrs.frozen
class GameOver(PublicEvent):
    """The game ended.

    Attributes:
        outcome: Who won, and the places.
    """

    outcome: Outcome


@final
@attrs.frozen
class Eliminated(PublicEvent):
    """A rule took a seat out of the game with [`Eliminate`][bluffstopp.Eliminate].

    Attributes:
        seat: Who left the game.
        count: How many cards it held. They went to the discards unseen.
    """

    seat: int
    count: int


@final
@attrs.frozen
class Moved(Event):
    """A rule moved cards with a [`Move`][bluffstopp.Move] that has a `face`.

    The hook [`track`][bluffstopp.RuleHooks.track] also answers with it, to report a silent move.

    Attributes:
        source: The hand or zone that the cards left.
        target: The hand or zone that they went to.
        count: How many cards moved. Everybody sees this.
        face: Decides who sees `cards`.
        cards: The cards, or `None` for a viewer who may not see them.

    Examples:
        >>> from bluffstopp import Card, Face, Hand, Moved, Zone
        >>> moved = Moved(Zone.STOCK, Hand(0), 1, Face.DOWN, (Card.parse("QH"),))
        >>> moved.seen_by(0).cards, moved.seen_by(1).cards
        ((Card.parse('QH'),), None)
    """

    source: Hand | Zone
    target: Hand | Zone
    count: int
    face: Face
    cards: tuple[Card, ...] | None = None

    def seen_by(self, seat: int | None) -> "Moved":
        """Return the event, without `cards` if they moved face down and not to or from `seat`."""
        _check_viewer(seat)
        if self.face is Face.UP or (seat is not None and Hand(seat) in (self.source, self.target)):
            return self
        return Moved(self.source, self.target, self.count, self.face)


CoreEvent: TypeAlias = (
    Dealt
    | DealStarted
    | OpeningShown
    | TurnStarted
    | Played
    | Passed
    | Accepted
    | Challenged
    | PileTaken
    | Drew
    | StockRefilled
    | WentOut
    | GameOver
    | Eliminated
    | Moved
)
"""Every event that the core defines, for a `match` that ends in `assert_never`."""
