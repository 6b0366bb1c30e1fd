"""Cards, ranks and suits."""

from __future__ import annotations

import bisect
import enum
import functools
import operator
from collections.abc import Iterable
from typing import Final, final

import attrs

from . import _card_words
from ._errors import InvalidInput, quote


class Rank(enum.IntEnum):
    """A card's rank (*valör*), from `TWO` (2) to `ACE` (14)."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


@functools.total_ordering
class Suit(enum.Enum):
    """A card's suit (*färg*). No suit beats another; their order only sorts a hand."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __lt__(self, other: Suit) -> bool:
        return self._value_ < other._value_ if isinstance(other, Suit) else NotImplemented

    def __hash__(self) -> int:
        # Not the hash of a text: a set of suits must iterate alike in every process.
        return ord(self._value_)


@final
@functools.total_ordering
@attrs.frozen(init=False, eq=False, repr=False)
class Card:
    """A playing card. Cards sort by suit and then by rank, with the joker last.

    Attributes:
        rank: `None` only for `JOKER`.
        suit: `None` only for `JOKER`.
        code: The short form that JSON uses: `"QH"`, `"10S"`, `"JOKER"`.
    """

    rank: Rank | None
    suit: Suit | None
    code: str = attrs.field(init=False)
    _index: int = attrs.field(init=False)

    # There is one object for each card, so equality is identity.
    def __new__(cls, rank: Rank, suit: Suit) -> Card:
        try:
            return _BY_FACE[rank, suit]
        except (KeyError, TypeError):
            raise InvalidInput(
                f"Card takes a Rank and a Suit, not {quote(rank)} and {quote(suit)}; "
                "Card.parse reads text"
            ) from None

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card as people write or say it, in Swedish or English.

        Case does not matter, nor do the marks on å, ä and ö. `"Dam i hjärter"`, `"hjärter dam"`,
        `"queen of hearts"`, `"QH"` and `"♥Q"` are one card. A code of letters is always an
        English rank and then an English suit.

        Raises:
            InvalidInput: The text is unknown, ambiguous or over 100 characters long.
        """
        if isinstance(text, str) and text in _BY_CODE:
            return _BY_CODE[text]
        face = _card_words.read(text)
        return JOKER if face is None else _BY_FACE[face[0], Suit(face[1])]

    def beats(self, other: Card) -> bool:
        """Whether this card has the suit of `other` and a higher rank."""
        if type(other) is not Card:
            raise InvalidInput(f"beats takes a Card, not {quote(other)}; Card.parse reads text")
        return self.suit is other.suit and self._index > other._index

    def spoken(self, lang: str = "en") -> str:
        """The card in words: `"queen of hearts"`, or with `lang="sv"`, `"dam i hjärter"`."""
        return _card_words.speak(self.rank, self.suit and self.suit.value, lang)

    def __str__(self) -> str:
        return "Joker" if self is JOKER else self.code[:-1] + _card_words.SYMBOLS[self.code[-1]]

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"

    def __lt__(self, other: Card) -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # Not the address: a set of cards must iterate alike in every process.
        return self._index

    def __reduce__(self) -> tuple[object, ...]:
        return Card.parse, (self.code,)


def _make(index: int, rank: Rank | None, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    code = f"{_card_words.LETTERS.get(rank, rank.value)}{suit.value}" if rank and suit else "JOKER"
    for name, value in {"rank": rank, "suit": suit, "code": code, "_index": index}.items():
        object.__setattr__(card, name, value)
    return card


_FACES = [(rank, suit) for suit in Suit for rank in Rank]

DECK: Final = tuple(_make(index, *face) for index, face in enumerate(_FACES))
"""The 52 cards, sorted."""

JOKER: Final = _make(len(DECK), None, None)
"""The joker. It has no rank and no suit, and is in a game only if a rule adds it."""

_BY_FACE: dict[object, Card] = {(card.rank, card.suit): card for card in (*DECK, JOKER)}
_BY_CODE = {card.code: card for card in (*DECK, JOKER)}
_INDEX = operator.attrgetter("_index")


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sorted as by `sorted`, but without a Python call for each comparison."""
    return tuple(sorted(cards, key=_INDEX))


def is_in(card: object, ordered: tuple[Card, ...]) -> bool:
    """`card in ordered` for sorted cards, without comparing it with each."""
    if type(card) is not Card:
        return False
    place = bisect.bisect_left(ordered, card._index, key=_INDEX)
    return place < len(ordered) and ordered[place] is card


def height(card: Card) -> int:
    """The rank, with a joker above the ace."""
    return card.rank or 15
