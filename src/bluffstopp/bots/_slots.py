"""What a seat knows of where the cards lie, as a set of candidates for each face-down card.

Card number `n` is `deck[n]`, so equal cards have a number each, and a set of cards is an int with
those bits set. A *slot* is the set for one physical card. Every operation keeps one promise: the
real cards can be matched to the slots, each card to a slot that lists it.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence

from bluffstopp import Card

# Places are indexes into `Slots.at`: the seats from 0, and then these.
STOCK, PILE, DISCARDS = -3, -2, -1


class Contradiction(Exception):
    """What was seen cannot follow from what was known."""


def union(slots: Iterable[int]) -> int:
    return functools.reduce(operator.or_, slots, 0)


def numbers(cards: int) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


class Slots:
    """The slots of each place, in the order of `State`. At first all cards are in the stock."""

    def __init__(self, deck: tuple[Card, ...], players: int) -> None:
        self.deck = deck
        self.copies: dict[Card, int] = {}
        for number, card in enumerate(deck):
            self.copies[card] = self.copies.get(card, 0) | 1 << number
        self.anything = (1 << len(deck)) - 1
        self.at: list[list[int]] = [[] for _ in range(players + 3)]
        self.at[STOCK] = [self.anything] * len(deck)
        self._is_settled = True

    def cards(self, cards: int) -> tuple[Card, ...]:
        return tuple(self.deck[number] for number in numbers(cards))

    def move(self, count: int, source: int, target: int, seen: Iterable[Card] | None) -> None:
        """Move the first `count` cards of `source`."""
        if not 0 <= count <= len(self.at[source]):
            raise Contradiction
        for index, card in zip(range(count), seen or (), strict=False):
            self.show(source, index, card)
        self.at[target] += self.at[source][:count]
        del self.at[source][:count]

    def move_one(self, source: int, target: int, seen: Card | None) -> None:
        """Move one card, which may be any in `source`."""
        self.at[target] += self.take(source, 1, None if seen is None else [seen])

    def take(self, place: int, count: int, seen: Sequence[Card] | None) -> list[int]:
        """Remove `count` cards, which may be any in `place`, and return their slots."""
        slots = self.at[place]
        if count > len(slots):
            raise Contradiction
        self.settle()
        if seen is None and count == len(slots) > 1:
            self.at[place] = []
            return [union(slots)] * count
        self.at.append(taken := [])  # A place of their own, so that `show` reaches them.
        try:
            for card in itertools.repeat(None, count) if seen is None else seen:
                taken.append(self._take_one(slots, place in (STOCK, PILE), card))
                if card and taken[-1].bit_count() > 1:
                    self.show(-1, -1, card)
        finally:
            self.at.pop()
        return taken

    def _take_one(self, slots: list[int], is_ordered: bool, seen: Card | None) -> int:
        copies = self.copies.get(seen, 0) if seen else self.anything
        fitting = [index for index, slot in enumerate(slots) if slot & copies]
        if not fitting:
            raise Contradiction
        self._is_settled = False
        moved = union([slots[index] for index in fitting])
        if is_ordered:  # The cards after the one that left have each moved one place.
            first, last = fitting[0], fitting[-1]
            slots[first : last + 1] = map(
                operator.or_, slots[first:last], slots[first + 1 : last + 1]
            )
            return moved
        if exact := [index for index in fitting if seen and not slots[index] & ~copies]:
            return slots.pop(exact[0])
        # Whichever card left, the card of one chosen slot can fill its gap. This keeps the fact
        # that only one left. Choosing the vaguest slot loses the least.
        chosen = max(fitting, key=lambda index: slots[index].bit_count())
        for index in fitting:
            slots[index] |= slots[chosen]
        del slots[chosen]
        return moved

    def is_surely_in(self, place: int, card: Card) -> bool:
        return any(not slot & ~self.copies.get(card, 0) for slot in self.at[place])

    def mix(self, places: Iterable[int]) -> None:
        """Any card of these places may have changed places with any other."""
        self.settle()
        rows = [self.at[place] for place in places]
        anything = union(map(union, rows))
        for row in rows:
            row[:] = [anything] * len(row)

    def shuffle(self, count: int, place: int) -> None:
        """The first `count` cards of `place` were shuffled."""
        self.settle()
        shuffled = self.at[place][:count]
        self.at[place][:count] = [union(shuffled)] * len(shuffled)

    def show(self, place: int, index: int, card: Card) -> None:
        """This slot was seen to be `card`."""
        slots = self.at[place]
        copies = slots[index] & self.copies.get(card, 0) if -len(slots) <= index < len(slots) else 0
        if not copies:
            raise Contradiction
        # Call it the first of the equal cards. Any other may then be wherever that one might.
        first = copies & -copies
        others = copies ^ first
        for row in self.at:
            row[:] = [slot ^ first | others if slot & first else slot for slot in row]
        slots[index] = first
        self._is_settled = False

    def rule_out(self, place: int, cards: int) -> None:
        self.at[place] = [slot & ~cards for slot in self.at[place]]
        self._is_settled = False

    def settle(self) -> None:
        """Fix each card that fits one slot only, and each slot that one card only fits."""
        while not self._is_settled:
            fixed = once = twice = 0
            for row in self.at:
                for slot in row:
                    twice |= once & slot
                    once |= slot
                    if not slot & (slot - 1):
                        fixed |= slot
            self._is_settled = True
            for row in self.at:
                narrowed = [s & ~twice or s & ~fixed if s & (s - 1) else s for s in row]
                if narrowed != row:
                    row[:] = narrowed
                    self._is_settled = False
