"""A rule that shows a card without moving it."""

from typing import ClassVar

import attrs
import pytest

import bluffstopp as bs
from bluffstopp import Hand, Zone, apply, events_for, new_game, view_for
from bluffstopp.bots import CardTracker, ExpertBot
from bluffstopp.testing import check_plugin, stacked_deck

from support import card, lay


@attrs.frozen
class Peeked(bs.PrivateEvent):
    cards: tuple[bs.Card, ...]
    place: Hand | Zone


@attrs.frozen
class Peek:
    """After a play, the next player sees it, the top of the stock, and a card of the claimant's."""

    name: ClassVar[str] = "peek"
    types: ClassVar[tuple[type, ...]] = (Peeked,)
    reveals: ClassVar[tuple[type, ...]] = (Peeked,)

    @bs.hookimpl
    def react(self, state, event):
        if isinstance(event, bs.Played):
            for cards, place in (
                (state.pile[-2:], Zone.PILE),
                (state.stock[:2], Zone.STOCK),
                (state.hands[event.seat][:1], Hand(event.seat)),
            ):
                yield bs.Emit(Peeked(state.left_of(event.seat), cards, place))

    @bs.hookimpl
    def track(self, event):
        if isinstance(event, Peeked):
            yield bs.Seen(event.cards, event.place)

    @bs.hookimpl
    def imagine(self):
        return None


def after(laid):
    rules = bs.Rules(Peek())
    start = new_game(2, rules=rules, deck=stacked_deck(["2C 3S 9H", ""], "5H", rules=rules))
    state = lay(start, laid, "9H")
    return state, view_for(state, 1), events_for(start, 1) + events_for(state, 1)


def test_the_tracker_and_its_samples_know_what_was_seen():
    state, view, events = after("3S")
    tracker = CardTracker(view, events)
    assert tracker.reliable and tracker.last_played() == (card("3S"),)
    assert tracker.known(Hand(0)) == (card("2C"),)
    for seed in range(5):
        sample = tracker.sample(view, seed=seed)
        assert (sample.pile, sample.stock[:2]) == (state.pile, state.stock[:2])
    for event in events_for(apply(state, bs.Challenge(1)), 1):
        tracker.observe(event)
    assert tracker.reliable


@pytest.mark.parametrize(("laid", "bluff"), [("3S", 1), ("9H", 0)])
def test_the_expert_knows_the_verdict(laid, bluff):
    _, view, events = after(laid)
    expert = ExpertBot(seed=0)
    expert.game_started(view, events)
    assert expert.evaluate(view).bluff == bluff
    assert expert.choose_action(view) == (bs.Challenge(1) if bluff else bs.Accept(1))


@pytest.mark.slow
def test_it_passes_the_check():
    check_plugin(Peek(), games=16)
