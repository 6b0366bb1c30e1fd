"""What holds in every game, over all player counts and mixes of variants."""

import pickle

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bluffstopp import (
    ALL,
    Accept,
    Challenge,
    Pass,
    Phase,
    Play,
    apply,
    legal_actions,
    new_game,
    stream,
    view_for,
)
from bluffstopp.testing import cards, states
from bluffstopp.variants import Accuse, Drop

from support import all_cards, deal, playout, refused

SEATS = st.integers(-1, 8)
CARDS = cards(jokers=True)
ANY_ACTION = st.one_of(
    *(st.builds(cls, SEATS) for cls in (Pass, Accept, Challenge)),
    st.builds(Play, SEATS, CARDS, CARDS),
    st.builds(Drop, SEATS, CARDS),
    st.builds(Accuse, SEATS, SEATS),
)


class Game(RuleBasedStateMachine):
    @initialize(state=states())
    def start(self, state):
        self.state = state

    def step(self, action):
        before, stored = self.state, pickle.dumps(self.state)
        self.state = apply(before, action)
        copy = pickle.loads(stored)
        assert (copy, copy.events, hash(copy)) == (before, before.events, hash(before))
        again = apply(copy, action)
        assert (again, again.events) == (self.state, self.state.events)

    @rule(seat=st.integers(0, 99), pick=st.integers(0, 10**6), from_the_end=st.booleans())
    def a_listed_action_is_accepted(self, seat, pick, from_the_end):
        if self.state.to_act:
            legal = legal_actions(self.state, self.state.to_act[seat % len(self.state.to_act)])
            self.step(legal[-1 - pick % min(9, len(legal)) if from_the_end else pick % len(legal)])

    @rule(action=ANY_ACTION, by_one_to_act=st.booleans(), from_the_hand=st.booleans())
    def any_action_is_accepted_only_if_listed(self, action, by_one_to_act, from_the_hand):
        state = self.state
        if by_one_to_act and state.to_act:
            action = attrs.evolve(action, seat=state.to_act[0])
            if from_the_hand and hasattr(action, "card") and state.hands[action.seat]:
                action = attrs.evolve(action, card=state.hands[action.seat][0])
        legal = legal_actions(state, action.seat) if 0 <= action.seat < state.players else ()
        assert (action in legal) == (action in list(legal))
        if action in legal:
            self.step(action)
        else:
            refused(state, action)

    @invariant()
    def no_card_is_lost_or_copied(self):
        assert all_cards(self.state) == self.state.rules.deck()
        assert all(list(hand) == sorted(hand) for hand in self.state.hands)

    @invariant()
    def exactly_those_to_act_have_actions(self):
        state = self.state
        assert bool(state.to_act) == (state.phase is not Phase.OVER) == (state.outcome is None)
        assert not set(state.to_act) & set(state.finished)
        for seat in range(state.players):
            view = view_for(state, seat)
            assert (len(view.legal_actions) > len(view.anytime_actions)) == (seat in state.to_act)


TestGame = Game.TestCase
TestGame.settings = settings(max_examples=30, stateful_step_count=20)


@settings(max_examples=25)
@given(states(max_steps=30))
def test_legal_actions_are_a_sequence_without_duplicates(state):
    for seat in state.to_act:
        legal = legal_actions(state, seat)
        listed = list(legal)
        assert len(set(listed)) == len(listed) == len(legal)
        assert listed == [legal[place] for place in range(len(legal))]
        assert (legal[-1], list(legal[1::7])) == (listed[-1], listed[1::7])
        assert view_for(state, seat).legal_actions == legal


def test_a_stream_is_lazy_and_shows_what_the_seat_may_see():
    start = deal(["", "", ""])
    actions, after = zip(*playout(start, 1, 30), strict=True)
    whole = [event for state in after for event in state.events]
    assert list(stream(start, actions, seat=ALL)) == whole
    for seat in (1, None):
        assert list(stream(start, actions, seat=seat)) == [event.seen_by(seat) for event in whole]
    assert next(stream(start, [actions[0], "never reached"], seat=ALL)) == whole[0]


def test_a_state_is_frozen_and_equal_whatever_its_events():
    state = deal(["", ""])
    assert attrs.evolve(state, events=()) == state
    assert deal(["", ""], seed=2) != state
    with pytest.raises(AttributeError):
        state.on_turn = 1


def test_a_state_does_not_grow():
    state, sizes = new_game(2, seed=1), []
    for _ in range(500):
        seat = state.on_turn
        bluff = next(play for play in legal_actions(state, seat) if play.card != play.claim)
        state = apply(apply(state, bluff), Challenge(1 - seat))
        sizes.append(len(pickle.dumps(state)))
    assert max(sizes[250:]) <= max(sizes[:250]) + 4  # The turn number gains a byte.
