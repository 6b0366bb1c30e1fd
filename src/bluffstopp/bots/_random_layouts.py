"""Assigns the cards to slots at random, each to a slot that has it as a candidate."""

import random
from collections import Counter

from ._card_candidates import STOCK, Contradiction, Slots, numbers, union

_EMPTY = -1


def any_layout(slots: Slots, rng: random.Random) -> list[list[int]]:
    """Return, for each place, the card number in each slot. It is quick, but not uniform."""
    slots.settle()
    flat = [slot for row in slots.at for slot in row]
    laid = [_EMPTY] * len(flat)
    unused = slots.anything
    widths = list(map(int.bit_count, flat))
    for index in sorted(range(len(flat)), key=widths.__getitem__):
        if choice := flat[index] & unused:
            # The first candidate from a random point on, or else the first of all.
            start = int(rng.random() * len(flat))
            choice = (choice >> start << start) or choice
            card = choice & -choice
            laid[index] = card.bit_length() - 1
            unused ^= card
    for card in numbers(unused):
        if not _fit(card, flat, laid):
            raise Contradiction
    cards = iter(laid)
    return [[next(cards) for _ in row] for row in slots.at]


def even_layout(slots: Slots, rng: random.Random) -> list[list[int]]:
    """Return a layout, such that all that fit the slots are about equally likely."""
    layout = any_layout(slots, rng)
    spots: dict[int, list[tuple[int, int]]] = {}
    for place, row in enumerate(slots.at):
        for index, slot in enumerate(row):
            for card in numbers(union(row) if _is_hand(place, slots) else slot):
                spots.setdefault(card, []).append((place, index))

    # Cards that fit exactly the same slots form a kind, and can simply be shuffled among
    # themselves. Most cards are of one kind, so only the others need `_stir`.
    distinct = list({slot: None for row in slots.at for slot in row})
    kinds = {card: tuple(slot >> card & 1 for slot in distinct) for card in sorted(spots)}
    commonest = Counter(kinds.values()).most_common(1)[0][0]
    _stir(slots, layout, {c: spots[c] for c in kinds if kinds[c] != commonest}, rng)
    alike: dict[object, list[int]] = {}
    for card, kind in kinds.items():
        alike.setdefault(kind, []).append(card)
    for cards in alike.values():
        rng.shuffle(cards)
    return [[alike[kinds[card]].pop() for card in row] for row in layout]


def _is_hand(place: int, slots: Slots) -> bool:
    return place < len(slots.at) + STOCK


def _stir(
    slots: Slots,
    layout: list[list[int]],
    spots: dict[int, list[tuple[int, int]]],
    rng: random.Random,
) -> None:
    """Try many swaps. Each is as likely as its reverse, so no layout is favoured in the end."""
    place_of = {card: place for place, row in enumerate(layout) for card in row}
    tries = []
    for card, choice in spots.items():
        places = {place for place, _ in choice}
        if len(places) > 1 or (len(choice) > 1 and not _is_hand(places.pop(), slots)):
            tries += [card] * min(6 * len(choice), 60)

    def replaced(place: int, old: int, new: int) -> list[int] | None:
        row = layout[place].copy()
        index = row.index(old)
        if slots.at[place][index] >> new & 1:
            row[index] = new
            return row
        row[index] = _EMPTY
        return row if _is_hand(place, slots) and _fit(new, slots.at[place], row) else None

    for card in rng.choices(tries, k=len(tries)) if tries else ():
        here, (there, index) = place_of[card], rng.choice(spots[card])
        other = layout[there][index]
        if here == there:
            own = layout[here].index(card)
            if slots.at[here][own] >> other & slots.at[here][index] >> card & 1:
                layout[here][own], layout[here][index] = other, card
        elif (left := replaced(here, card, other)) and (joined := replaced(there, other, card)):
            layout[here], layout[there] = left, joined
            place_of[card], place_of[other] = there, here


def _fit(card: int, slots: list[int], laid: list[int]) -> bool:
    """Put `card` in a slot, moving other cards to make room. Return whether that was possible."""
    came_from: dict[int, int | None] = {}
    queue: list[int | None] = [None]
    for source in queue:
        moving = card if source is None else laid[source]
        for index, slot in enumerate(slots):
            if slot >> moving & 1 and index not in came_from:
                came_from[index] = source
                queue.append(index)
                if laid[index] == _EMPTY:
                    while (previous := came_from[index]) is not None:
                        laid[index], index = laid[previous], previous
                    laid[index] = card
                    return True
    return False
