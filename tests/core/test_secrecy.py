"""Two games that differ only in cards that a seat never saw look alike to that seat.

The twins here are made by renaming cards, independently of how `check_plugin` makes its own.
"""

import gc
import random
import types

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffstopp import (
    DECK,
    Accept,
    Accepted,
    Card,
    Chance,
    Dealt,
    Event,
    GameOver,
    IllegalAction,
    OpeningShown,
    Pass,
    PileTaken,
    Play,
    Played,
    PluginError,
    Rules,
    State,
    TurnStarted,
    apply,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.testing import rule_sets
from bluffstopp.variants import Accuse, Drop, DropRule

from support import deal, lay, playout, rule


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if isinstance(value, tuple):
        return set().union(*map(cards_in, value))
    # A claim names a card without showing it.
    return cards_in(tuple(getattr(value, f) for f in ("card", "cards") if hasattr(value, f)))


def errors(state, seat):
    told = []
    for some in DECK[::9]:
        for action in (Play(seat, some, some), Drop(seat, some), Pass(seat), Accuse(seat, seat)):
            if action not in legal_actions(state, seat):
                with pytest.raises(IllegalAction) as caught:
                    apply(state, action)
                told.append((caught.value.code, str(caught.value)))
    return told


def assert_twins_look_alike(rules, players, seat, seed, steps):
    """Returns how many cards differed."""
    luck = random.Random(seed)
    deck = luck.sample(rules.deck(), len(rules.deck()))
    start = new_game(players, rules=rules, deck=deck, seed=seed)
    game = [(None, start), *playout(start, seed, steps)]
    # The twin's cards differ only in the first deal, so stop at the action that ends it.
    game = game[: 1 + sum(state.deal_number == 1 for _, state in game)]
    seen = set().union(*(cards_in(events_for(state, seat)) for _, state in game))
    unseen = [each for each in DECK if each not in seen]
    rename = dict(zip(unseen, luck.sample(unseen, len(unseen)), strict=True))
    twin = new_game(players, rules=rules, deck=[rename.get(c, c) for c in deck], seed=seed)
    for action, state in game:
        if hasattr(action, "card"):
            action = attrs.evolve(action, card=rename.get(action.card, action.card))
        if action and action not in legal_actions(twin, action.seat):
            assert isinstance(action, Pass)  # Under must-follow a pass tells of the hand.
            break
        twin = apply(twin, action) if action else twin
        assert view_for(twin, seat) == view_for(state, seat)
        assert events_for(twin, seat) == events_for(state, seat)
        assert repr(twin) == repr(state)
        if seat in state.to_act:
            assert errors(twin, seat) == errors(state, seat)
    return sum(old != new for old, new in rename.items())


@settings(max_examples=60)
@given(rule_sets(), st.integers(2, 4), st.sampled_from([0, 1, None]), st.integers(0, 10**6))
def test_twins_look_alike(rules, players, seat, seed):
    assert_twins_look_alike(rules, players, seat, seed, steps=seed % 61)


def test_the_twins_really_differ():
    assert assert_twins_look_alike(Rules(), 3, 0, seed=2, steps=40) > 20


@attrs.frozen
class Peek:
    top: Card


@pytest.mark.parametrize(
    "hooks",
    [
        {"note": lambda self, state: Peek(state.stock[0])},
        {"visible_hand_size": lambda self, state, seat: state.hands[seat][0].rank.value},
    ],
)
def test_the_twins_catch_a_leaky_plugin(hooks):
    with pytest.raises(AssertionError):
        assert_twins_look_alike(Rules(rule(**hooks)), 3, 0, seed=2, steps=40)


def test_no_reference_leads_from_a_view_to_a_secret():
    seed = 2**100 + 12345
    state = lay(deal(["3S", ""], DropRule(), seed=seed), "3S", "9H")
    waiting, reached = [view_for(state, 1), view_for(apply(state, Accept(1)), 1)], {}
    while waiting:
        value = waiting.pop()
        if id(value) not in reached and not isinstance(value, type | types.ModuleType):
            reached[id(value)] = value
            is_function = isinstance(value, types.FunctionType)  # Not into its module's globals.
            waiting += (value.__closure__ or ()) if is_function else gc.get_referents(value)
    assert any(isinstance(value, DropRule) for value in reached.values())
    for value in reached.values():
        assert not isinstance(value, State | Chance)
        assert not (type(value) is int and value == seed)
        assert all(value is not secret for secret in (state.hands[0], state.stock, state.pile))


def test_reprs_and_plugin_errors_show_no_secret():
    def react(self, state, event, chance):
        told.append(repr(chance))
        if isinstance(event, Played):
            raise KeyError(event.card)

    told = []
    state = deal(["3S", ""], rule(react=react), seed=987654321)
    with pytest.raises(PluginError) as caught:
        lay(state, "3S", "9H")
    for text in (*told, repr(state), str(caught.value), repr(caught.value)):
        assert not any(secret in text for secret in ("3S", "3♠", "987654321"))


def test_an_event_must_choose_who_sees_it():
    @attrs.frozen
    class Undecided(Event):
        pass

    with pytest.raises(TypeError, match="seen_by"):
        Undecided()


def rebuilt(seat, players, events):
    """What a client can work out from its events."""
    hand, sizes, pile, stock = [], [0] * players, 0, 52
    for event in events:
        match event:
            case Dealt() | PileTaken():
                sizes[event.seat] += event.count
                hand += event.cards or ()
                pile, stock = 0, stock - event.count * isinstance(event, Dealt)
            case OpeningShown():
                pile, stock, claimant = 1, stock - 1, None
            case TurnStarted(on_turn, number, to_beat):
                to_act, claimant = [on_turn], claimant if to_beat else None
            case Played(claimant, to_beat, laid):
                sizes[claimant], pile = sizes[claimant] - 1, pile + 1
                to_act = [(claimant + step) % players for step in range(1, players)]
                if claimant == seat:
                    hand.remove(laid)
            case Accepted(other):
                to_act.remove(other)
            case GameOver():
                to_act = []
    return sorted(hand), sizes, pile, stock, to_beat, claimant, on_turn, number, to_act


@pytest.mark.parametrize("seed", range(5))
def test_a_seats_events_rebuild_its_view(seed):
    start = new_game(3, seed=seed)
    events = list(events_for(start, 1))
    for _, state in playout(start, seed, 120):
        events += events_for(state, 1)
        v = view_for(state, 1)
        assert rebuilt(1, 3, events) == (
            *(list(v.hand), list(v.hand_sizes), v.pile_size, v.stock_size, v.to_beat),
            *(v.claimant, v.on_turn, v.turn_number, list(v.to_act)),
        )
