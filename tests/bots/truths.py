"""What must hold of a tracker and of a sample at every step of a game."""

from collections import Counter

from bluffstopp import Hand, State, Zone, apply, events_for, legal_actions, view_for
from bluffstopp.bots import CardTracker, sample_state
from bluffstopp.codec import dumps, loads

from bots.games import lively_game


def check_tracker(rules, players, seat, seed, steps):
    tracker = None
    for state in lively_game(players, rules, seed, steps):
        tracker = tracker or CardTracker(view_for(state, seat))
        for event in events_for(state, seat):
            tracker.observe(event)
        assert tracker.reliable
        real = {Hand(number): hand for number, hand in enumerate(state.hands)}
        real |= {Zone.STOCK: state.stock, Zone.PILE: state.pile, Zone.DISCARDS: state.discards}
        for place, cards in real.items():
            assert Counter(tracker.known(place)) <= Counter(cards)
            assert all(place in tracker.places(card) for card in cards[-2:])
        assert seat is None or tracker.known(Hand(seat)) == state.hands[seat]
        assert set(state.pile[-1:]) <= set(tracker.last_played())


def check_samples(rules, players, seat, seed, steps, every):
    events = []
    for step, state in enumerate(lively_game(players, rules, seed, steps)):
        events += events_for(state, seat)
        if step % every and not state.outcome:
            continue
        view = view_for(state, seat)
        sample, tracker = sample_state(view, events, seed=step), CardTracker(view, events)
        assert view_for(sample, seat) == view
        assert sample.dealer == state.dealer
        assert sorted(sum(sample.hands, sample.stock + sample.pile + sample.discards)) == list(
            rules.deck()
        )
        for number, hand in enumerate(sample.hands):
            assert Counter(tracker.known(Hand(number))) <= Counter(hand)
            assert all(Hand(number) in tracker.places(card) for card in hand)
        assert loads(dumps(sample), State, plugins=map(type, rules.plugins)) == sample
        for actor in sample.to_act:
            apply(sample, legal_actions(sample, actor)[-1])
            apply(sample, legal_actions(sample, actor)[0])
