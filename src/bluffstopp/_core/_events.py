"""What happens in a game, and how much of it each seat may know."""

import abc
from typing import Self, TypeAlias, final

import attrs

from ._added_fields import ADDED, has_added_fields
from ._cards import Card
from ._checks import check_seat
from ._values import Face, Hand, Outcome, Zone


class _Abstract(abc.ABCMeta):
    # Plugins and bots test every event's class, and ABCMeta's own test is several times slower.
    __instancecheck__ = type.__instancecheck__


@attrs.frozen
class Event(metaclass=_Abstract):
    """Something that happened. Every subclass has to say who may know of it."""

    @abc.abstractmethod
    def seen_by(self, seat: int | None) -> "Event | None":
        """This event as `seat` may know it, or `None` if the seat may not know of it at all.

        Fields that the seat may not see are `None`. A `seat` of `None` is a spectator.
        """


@attrs.frozen
class PublicEvent(Event):
    """An event that everybody sees whole, spectators too."""

    def seen_by(self, seat: int | None) -> Self:
        _check_viewer(seat)
        return self


@attrs.frozen
class PrivateEvent(Event):
    """An event that only its `seat` knows of."""

    seat: int

    def seen_by(self, seat: int | None) -> Self | None:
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
    """`seat` was dealt `count` cards. Only that seat sees the `cards`, which are sorted."""


@final
@attrs.frozen
class OpeningShown(PublicEvent):
    """The opening `card` was shown and laid on the pile."""

    card: Card


@final
@attrs.frozen
class TurnStarted(PublicEvent):
    """It is the turn of `seat`. `to_beat` is `None` on a free lead."""

    seat: int
    turn_number: int
    to_beat: Card | None


@final
@attrs.frozen
class Played(Event):
    """`seat` laid a card and said that it is `claim`. Only that seat sees the `card`."""

    seat: int
    claim: Card
    card: Card | None = None

    def seen_by(self, seat: int | None) -> "Played":
        return self if _check_viewer(seat) == self.seat else Played(self.seat, self.claim)


@final
@attrs.frozen
class Passed(PublicEvent):
    """`seat` passed."""

    seat: int


@final
@attrs.frozen
class Accepted(PublicEvent):
    """`seat` let the last play stand."""

    seat: int


@final
@has_added_fields
@attrs.frozen(repr=False)
class Challenged(PublicEvent):
    """`seat` challenged the `claim` of `claimant`. All see the `card`; `bluff` is the verdict.

    Where a rule lets several cards lie under one claim, `others` are those below the `card`.
    """

    seat: int
    claimant: int
    claim: Card
    card: Card
    bluff: bool
    others: tuple[Card, ...] = attrs.field(default=(), metadata=ADDED)

    @property
    def cards(self) -> tuple[Card, ...]:
        """All the cards that were shown, in the order of the pile."""
        return (*self.others, self.card)


@final
@attrs.frozen
class PileTaken(_CardsReceived):
    """`seat` took `count` cards from the pile. Only that seat sees the `cards`, as laid."""


@final
@attrs.frozen
class Drew(_CardsReceived):
    """`seat` drew `count` cards from the stock. Only that seat sees the `cards`, as drawn."""


@final
@attrs.frozen
class StockRefilled(PublicEvent):
    """`count` cards of the pile were shuffled and put under the stock, for the draw to come."""

    count: int


@final
@attrs.frozen
class WentOut(PublicEvent):
    """`seat` has no cards left."""

    seat: int


@final
@attrs.frozen
class GameOver(PublicEvent):
    """The game ended with this `outcome`."""

    outcome: Outcome


@final
@attrs.frozen
class Eliminated(PublicEvent):
    """A rule took `seat` out of the game, and its `count` cards left play unseen."""

    seat: int
    count: int


@final
@attrs.frozen
class Moved(Event):
    """A rule moved `count` cards from `source` to `target`. `face` says who sees the `cards`."""

    source: Hand | Zone
    target: Hand | Zone
    count: int
    face: Face
    cards: tuple[Card, ...] | None = None

    def seen_by(self, seat: int | None) -> "Moved":
        _check_viewer(seat)
        if self.face is Face.UP or (seat is not None and Hand(seat) in (self.source, self.target)):
            return self
        return Moved(self.source, self.target, self.count, self.face)


CoreEvent: TypeAlias = (
    Dealt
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
)
"""The base game's events, for a `match` that ends in `assert_never`.

`Eliminated` and `Moved` are not among them, since only a rule causes those.
"""
