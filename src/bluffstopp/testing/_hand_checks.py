"""Checks that a seat is told of every change to its own hand."""

from collections import Counter
from collections.abc import Collection, Sequence

import bluffstopp as bs

from ._checked_game import Fault
from ._report_text import show


def check_hands_are_told(
    before: bs.State | None, after: bs.State, own_events: Collection[type], step: int
) -> None:
    """Raise `Fault` if a hand changed, and its owner got no event that can account for that.

    `before` is `None` for the deal. The core's events say exactly which cards came and went. Any of
    `own_events`, the events of the rules that may move cards in silence, can tell of any change.
    """
    for seat, hand in enumerate(after.hands):
        held = before.hands[seat] if before else ()
        if hand == held:
            continue
        events = bs.events_for(after, seat)
        if any(type(event) in own_events for event in events):
            continue
        told, real = _hand_by_events(seat, held, events), Counter(hand)
        if told != real:
            got = tuple((real - told).elements())
            lost = tuple((told - real).elements())
            changes = [f"got {show(got)}"] if got else []
            changes += [f"lost {show(lost)}"] if lost else []
            raise Fault(
                f"seat {seat} {' and '.join(changes)}, but no event tells it so. Give each Move to "
                "or from a hand a face, such as Face.DOWN, or emit an event that its owner sees",
                step,
            )


def _hand_by_events(
    seat: int, held: Sequence[bs.Card], events: Sequence[bs.Event]
) -> Counter[bs.Card]:
    hand = Counter(held)
    for event in events:
        match event:
            case bs.DealStarted():
                hand.clear()
            case bs.Dealt() | bs.Drew() | bs.PileTaken() if event.seat == seat:
                hand.update(event.cards or ())
            case bs.Played(card=bs.Card() as card) if event.seat == seat:
                hand[card] -= 1
            case bs.Eliminated() if event.seat == seat:
                hand.clear()
            case bs.Moved(source, target, cards=cards):
                if source == bs.Hand(seat):
                    hand.subtract(cards or ())
                if target == bs.Hand(seat):
                    hand.update(cards or ())
    return hand
