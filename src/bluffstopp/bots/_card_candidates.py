"""What a seat knows of where the cards lie, as a set of candidates for each face-down card.

Card number `n` is `deck[n]`, so equal cards have a number each, and a set of cards is an int with
those bits set. A *slot* is the set for one physical card. Every operation keeps one invariant: the
real cards can be matched to the slots, each card to a slot that lists it.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bluffstopp import Card

# Places are indexes into `Slots.at`: the seats from 0, and then these.
STOCK, PILE, DISCARDS = -3, -2, -1


class Contradiction(Exception):
    """An observation is impossible, given what was known."""


def union(slots: Iterable[int]) -> int:
    return functools.reduce(operator.or_, slots, 0)


def numbers(cards: int) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


@functools.lru_cache(maxsize=16)
def _copies_in(deck: tuple[Card, ...]) -> Mapping[Card, int]:
    copies: dict[Card, int] = {}
    for number, card in enumerate(deck):
        copies[card] = copies.get(card, 0) | 1 << number
    return copies


class Slots:
    """The slots of each place, in the order of `State`. At first all cards are in the stock."""

    def __init__(self, deck: tuple[Card, ...], players: int) -> None:
        self.deck = deck
        self.copies = _copies_in(deck)
        self.anything = (1 << len(deck)) - 1
        self.at: list[list[int]] = [[] for _ in range(players + 3)]
        self.at[STOCK] = [self.anything] * len(deck)
        self._is_settled = True

    def cards(self, cards: int) -> tuple[Card, ...]:
        return tuple(map(self.deck.__getitem__, numbers(cards)))

    def move(self, count: int, source: int, target: int, seen: Iterable[Card] | None) -> None:
        """Move the first `count` cards of `source`."""
        if not 0 <= count <= len(self.at[source]):
            raise Contradiction
        if seen:
            self.show(source, 0, *itertools.islice(seen, count))
        self.at[target] += self.at[source][:count]
        del self.at[source][:count]

    def move_one(self, source: int, target: int, seen: Card | None) -> None:
        """Move one card, which may be any in the hand `source`. The branches are fast paths."""
        slots = self.at[source]
        if seen is not None:
            copies = self.copies.get(seen, 0)
            is_located = copies.bit_count() == 1 and copies in slots
            if is_located:
                slots.remove(copies)
                self.at[target].append(copies)
            else:
                self.at[target] += self.take(source, 1, [seen])
        elif not slots:
            raise Contradiction
        elif slots.count(slots[0]) == len(slots):
            self.at[target].append(slots.pop())  # They are all alike, so nothing is learnt or lost.
        else:
            self.settle()
            self.at[target].append(union(slots))
            widest = max(slots, key=int.bit_count)  # `_take_one` says why.
            slots.remove(widest)
            slots[:] = [slot | widest for slot in slots]

    def take(self, place: int, count: int, seen: Sequence[Card] | None) -> list[int]:
        """Remove `count` cards, which may be any in `place`, and return their slots."""
        slots = self.at[place]
        if count > len(slots):
            raise Contradiction
        self.settle()
        if seen is None and count == len(slots) > 1:
            self.at[place] = []
            return [union(slots)] * count
        self.at.append(taken := [])  # A temporary place, so that `show` updates them too.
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
        if seen and not is_ordered:
            for index in fitting:
                if not slots[index] & ~copies:
                    return slots.pop(index)
        if seen or is_ordered:  # An unseen card from a hand teaches nothing.
            self._is_settled = False
        values = [slots[index] for index in fitting]
        moved = union(values)
        if is_ordered:  # The cards after the one that left have each moved one place.
            first, last = fitting[0], fitting[-1]
            slots[first : last + 1] = map(
                operator.or_, slots[first:last], slots[first + 1 : last + 1]
            )
            return moved
        # We do not know which slot's card left. Remove one slot, and add its candidates to every
        # slot that may have been the real one. Removing the widest loses the least knowledge.
        filler = max(values, key=int.bit_count)
        slots.remove(filler)
        slots[:] = [slot | filler if slot & copies else slot for slot in slots]
        return moved

    def is_surely_in(self, place: int, card: Card) -> bool:
        return any(not slot & ~self.copies.get(card, 0) for slot in self.at[place])

    def mix(self, places: Iterable[int]) -> None:
        """Forget which of the cards in these places lies where."""
        self.settle()
        rows = [self.at[place] for place in places]
        anything = union(map(union, rows))
        for row in rows:
            row[:] = [anything] * len(row)

    def shuffle(self, count: int, place: int) -> None:
        """Forget the order of the first `count` cards of `place`."""
        self.settle()
        shuffled = self.at[place][:count]
        self.at[place][:count] = [union(shuffled)] * len(shuffled)

    def show(self, place: int, index: int, *cards: Card) -> None:
        """Record that the slots from `index` on were seen to be these cards."""
        slots, shown = self.at[place], 0
        if not -len(slots) <= index <= len(slots) - len(cards):
            raise Contradiction
        firsts = []
        for at, card in enumerate(cards, index):
            copies = slots[at] & self.copies.get(card, 0) & ~shown
            if not copies:
                raise Contradiction
            # Equal cards are interchangeable, so say that it is the lowest-numbered copy. The other
            # copies then become candidates wherever that copy was one.
            firsts.append(first := copies & -copies)
            if others := copies ^ first:
                for row in self.at:
                    row[:] = [slot | others if slot & first else slot for slot in row]
            if slots[at] != first:
                shown |= first
        if shown:
            rest = ~shown
            for row in filter(None, self.at):
                row[:] = [slot & rest for slot in row]
            self._is_settled = False
        for at, first in enumerate(firsts, index):
            slots[at] = first

    def rule_out(self, place: int, cards: int) -> None:
        self.at[place] = [slot & ~cards for slot in self.at[place]]
        self._is_settled = False

    def settle(self) -> None:
        """Narrow the slots by elimination, until nothing changes.

        A card that fits only one slot is in that slot. A card that is a slot's only candidate is
        in no other slot.
        """
        while not self._is_settled:
            narrowed = _narrowed(list(itertools.chain(*self.at)))
            if not narrowed:
                self._is_settled = True
                return
            for row in self.at:
                row[:] = map(narrowed.get, row, row)


def _narrowed(slots: list[int]) -> dict[int, int]:
    """Return the new value of each slot that one round of elimination narrows."""
    values = set(slots)  # Most slots are equal to others, so look at each value once.
    vague = [slot for slot in values if slot.bit_count() > 1]
    located = sum(values) - sum(vague)  # The cards that are a slot's only candidate.
    in_any_slot = located
    in_several_slots = 0
    for slot in vague:
        is_repeated = slots.count(slot) > 1
        in_several_slots |= slot if is_repeated else in_any_slot & slot
        in_any_slot |= slot
    narrowed = {}
    for slot in vague:
        only_here = slot & ~in_several_slots
        narrower = only_here or slot & ~located
        if narrower != slot:
            narrowed[slot] = narrower
    return narrowed
