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
    """A card's rank (*valör*). Ranks are integers, from `TWO` (2) to `ACE` (14).

    Examples:
        >>> from bluffstopp import Rank
        >>> Rank(12), Rank.ACE > Rank.KING
        (<Rank.QUEEN: 12>, True)
    """

    TWO = 2
    """The two (*tvåa*), the lowest rank."""
    THREE = 3
    """The three (*trea*)."""
    FOUR = 4
    """The four (*fyra*)."""
    FIVE = 5
    """The five (*femma*)."""
    SIX = 6
    """The six (*sexa*)."""
    SEVEN = 7
    """The seven (*sjua*)."""
    EIGHT = 8
    """The eight (*åtta*)."""
    NINE = 9
    """The nine (*nia*)."""
    TEN = 10
    """The ten (*tia*)."""
    JACK = 11
    """The jack (*knekt*)."""
    QUEEN = 12
    """The queen (*dam*)."""
    KING = 13
    """The king (*kung*)."""
    ACE = 14
    """The ace (*ess*), the highest rank."""


@functools.total_ordering
class Suit(enum.Enum):
    """A card's suit (*färg*). No suit beats another; their order only sorts a hand.

    Examples:
        >>> from bluffstopp import Card, Suit
        >>> Card.parse("QH").suit is Suit.HEARTS
        True
    """

    CLUBS = "C"
    """Clubs, ♣ (*klöver*)."""
    DIAMONDS = "D"
    """Diamonds, ♦ (*ruter*)."""
    HEARTS = "H"
    """Hearts, ♥ (*hjärter*)."""
    SPADES = "S"
    """Spades, ♠ (*spader*)."""

    def __lt__(self, other: Suit) -> bool:
        return self._value_ < other._value_ if isinstance(other, Suit) else NotImplemented

    def __hash__(self) -> int:
        # A string's hash differs between processes, and the order of a set of suits must not.
        return ord(self._value_)


@final
@functools.total_ordering
@attrs.frozen(init=False, eq=False, repr=False)
class Card:
    """A playing card.

    Make one from a rank and a suit, or from text with [`parse`][bluffstopp.Card.parse]. Cards are
    immutable and hashable. They sort by suit and then by rank, with the joker last.

    Attributes:
        rank: From two to ace. It is `None` only for [`JOKER`][bluffstopp.JOKER].
        suit: One of the four. It is `None` only for the joker.
        code: The short form that JSON uses: `"QH"`, `"10S"`, `"JOKER"`.

    Raises:
        InvalidInput: The arguments are not a rank and a suit.

    Examples:
        >>> from bluffstopp import Card, Rank, Suit
        >>> queen = Card(Rank.QUEEN, Suit.HEARTS)
        >>> queen == Card.parse("dam i hjärter")
        True
        >>> str(queen), queen.code, queen.spoken()
        ('Q♥', 'QH', 'queen of hearts')
        >>> queen.beats(Card.parse("5H")), queen.beats(Card.parse("5S"))
        (True, False)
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
            problem = f"Card takes a Rank and a Suit, not {quote(rank)} and {quote(suit)}"
            raise InvalidInput(f"{problem}; Card.parse reads text") from None

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card as people write or say it, in Swedish or English.

        Args:
            text: A code, symbols or words. `"QH"`, `"♥Q"`, `"queen of hearts"`, `"Dam i hjärter"`
                and `"hjärter dam"` are the same card. Case does not matter, nor do the marks on å,
                ä and ö. A code of letters is always an English rank and then an English suit.

        Raises:
            InvalidInput: The text is unknown, ambiguous or over 100 characters long.
        """
        if isinstance(text, str) and text in _BY_CODE:
            return _BY_CODE[text]
        face = _card_words.read(text)
        return JOKER if face is None else _BY_FACE[face[0], Suit(face[1])]

    def beats(self, other: Card) -> bool:
        """Return whether this card has the suit of `other` and a higher rank.

        This is the base game's test, whatever rules are in force. The joker neither beats nor is
        beaten. For what a game allows, see [`Rules.claims`][bluffstopp.Rules.claims].

        Raises:
            InvalidInput: `other` is not a card.
        """
        if type(other) is not Card:
            raise InvalidInput(f"beats takes a Card, not {quote(other)}; Card.parse reads text")
        return self.suit is other.suit and self._index > other._index

    def spoken(self, lang: str = "en") -> str:
        """Return the card in words, such as `"queen of hearts"` or `"dam i hjärter"`.

        Args:
            lang: `"en"` for English, `"sv"` for Swedish, or a tag such as `"sv-SE"`.

        Raises:
            InvalidInput: The language is neither of those.
        """
        return _card_words.speak(self.rank, self.suit and self.suit.value, lang)

    def __str__(self) -> str:
        return "Joker" if self is JOKER else self.code[:-1] + _card_words.SYMBOLS[self.code[-1]]

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"

    def __lt__(self, other: Card) -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # The default hash differs between processes, and the order of a set of cards must not.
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
"""The 52 cards of a standard deck, as a sorted tuple. The joker is not among them."""

JOKER: Final = _make(len(DECK), None, None)
"""The joker. It has no rank and no suit, and is in a game only if a rule adds it."""

_BY_FACE: dict[object, Card] = {(card.rank, card.suit): card for card in (*DECK, JOKER)}
_BY_CODE = {card.code: card for card in (*DECK, JOKER)}
_INDEX = operator.attrgetter("_index")


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards sorted. It is faster than `sorted`, which calls `__lt__` for each pair."""
    return tuple(sorted(cards, key=_INDEX))


def is_in(card: object, ordered: tuple[Card, ...]) -> bool:
    """Return `card in ordered`, by binary search. `ordered` must be sorted."""
    if type(card) is not Card:
        return False
    place = bisect.bisect_left(ordered, card._index, key=_INDEX)
    return place < len(ordered) and ordered[place] is card


def height(card: Card) -> int:
    """Return the rank as a sort key, with the joker above the ace."""
    return card.rank or 15
