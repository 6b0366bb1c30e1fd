from collections import Counter
from typing import ClassVar

import attrs
import pytest
from sneak import Sneak, Sneaking

from bluffstopp import (
    Accept,
    Card,
    Challenge,
    InvalidInput,
    Pass,
    Play,
    PluginError,
    Rules,
    apply,
    events_for,
    hookimpl,
    new_game,
    view_for,
)
from bluffstopp.bots import CardTracker, sample_state
from bluffstopp.variants import Accuse, Drop

from bots.games import VARIANTS, Contrary, Downhill, Draughty, rules_of, scene
from bots.truths import check_samples, check_tracker

C = Card.parse


@pytest.mark.parametrize("rules", [*map(rules_of, VARIANTS), Rules(Downhill()), Rules(Contrary())])
def test_a_sample_is_a_playable_state_with_the_same_view(rules):
    check_samples(rules, players=3, seat=1, seed=4, steps=30, every=30)


def samples(view, events, count):
    tracker = CardTracker(view, events)
    return [tracker.sample(view, seed=seed) for seed in range(count)]


def test_depends_on_the_seed_and_on_nothing_hidden():
    one, other = (scene(["2C 3C", hand], "5H", seat=0) for hand in ("4D 5D", "AS KS"))
    assert sample_state(*one, seed=1) == sample_state(*other, seed=1)
    assert sample_state(*one, seed=1).hands != sample_state(*one, seed=2).hands
    assert sample_state(*one, seed=None) != sample_state(*one, seed=None)


def test_whole_events_do_not_give_back_the_real_hands():
    state = new_game(2, seed=0)
    assert sample_state(view_for(state, 0), state.events, seed=0).hands[1] != state.hands[1]


def test_unknown_cards_are_dealt_evenly():
    states = samples(*scene(["2C 3C 4C 5C 6C 7C 8C", ""], "5H", seat=0), 300)
    held = Counter(card for state in states for card in state.hands[1])
    expected = 300 * 7 / 44
    assert len(held) == 44
    # 77 is the 99.9th percentile of chi-squared with 43 degrees of freedom.
    assert sum((count - expected) ** 2 / expected for count in held.values()) < 77


def test_a_card_known_to_have_been_in_a_hand_is_as_likely_played_as_any_other():
    actions = [Play(0, C("6H"), C("6H")), Challenge(1), Play(0, C("2C"), C("2C")), Accept(1)]
    actions.append(Play(1, C("5H"), C("9C")))
    states = samples(*scene(["2C 3C 6H", "4D 5D"], "5H", *actions, seat=0), 250)
    assert {state.pile[0] for state in states} == {C("2C")}
    played = Counter(state.pile[1] for state in states)
    assert 30 < played[C("5H")] < 70  # One of five cards.
    assert 30 < played[C("6H")] < 70


def test_no_more_known_cards_leave_a_hand_than_were_played_from_it():
    actions = [Play(0, C("6H"), C("6H")), Challenge(1), Play(0, C("2C"), C("2C"))]
    actions += [Accept(1), Accept(2), Play(1, C("9C"), C("9C")), Accept(2), Accept(0), Pass(2)]
    actions += [Play(0, C("10C"), C("10C")), Challenge(2)]
    states = samples(*scene(["2C 3C 6H 10C", "9C", ""], "5H", *actions, seat=0), 30)
    assert {len({C("5H"), C("6H")} & set(state.hands[1])) for state in states} == {1, 2}


@pytest.mark.parametrize(("notice", "sizes"), [(1, {2}), (0, {2, 3})])
def test_a_glimpsed_drop_is_in_every_sample_and_an_unseen_one_in_some(notice, sizes):
    actions = [Drop(0, C("2C")), Pass(0)]
    view, events = scene(["2C 3C 4C", ""], "5H", *actions, seat=1, variants=f"drop:{notice=}")
    states = samples(view, events, 12)
    assert {len(state.hands[0]) for state in states} == sizes
    for state in states:
        verdict = apply(state, Accuse(1, 0)).events[0]
        assert (verdict.card is not None) == (len(state.hands[0]) == 2)


@attrs.frozen
class Peek:
    cards: tuple[Card, ...]


@attrs.frozen
class OpenStock:
    name: ClassVar[str] = "open-stock"
    types: ClassVar[tuple[type, ...]] = (Peek,)

    @hookimpl
    def note(self, state):
        return Peek(state.stock)


@pytest.mark.parametrize("rule", [Draughty(), OpenStock()])
def test_refuses_a_rule_that_it_cannot_follow(rule):
    state = new_game(2, rules=Rules(rule), seed=0)
    with pytest.raises(PluginError, match=rule.name):
        sample_state(view_for(state, 0), events_for(state, 0), seed=0)


def test_refuses_events_that_do_not_lead_to_the_view():
    view, events = scene(["2C 3C", ""], "5H", Pass(0), seat=0)
    others = [scene(["2C 4C", ""], "5H", Pass(0), seat=0), scene(["2C 3C", ""], "5H", seat=1)]
    for wrong in [(), events[:-1], events[1:], *(events for _, events in others)]:
        with pytest.raises(InvalidInput, match="do not lead to this view"):
            sample_state(view, wrong, seed=0)


def renamed(plugin):
    return attrs.frozen(type("Heir", (type(plugin),), {"name": f"my-{plugin.name}"}))(
        **attrs.asdict(plugin)
    )


@pytest.mark.parametrize("variants", [*VARIANTS[1:], "resign drop play-on"])
def test_a_variant_under_another_name_is_followed_like_the_original(variants):
    rules = Rules(*map(renamed, rules_of(variants).plugins))
    check_tracker(rules, players=3, seat=1, seed=4, steps=30)
    check_samples(rules, players=3, seat=1, seed=4, steps=30, every=30)


def test_the_refusal_names_both_ways_out():
    state = new_game(2, rules=Rules(Draughty()), seed=0)
    with pytest.raises(PluginError, match=r"has_secrets.*imagine"):
        sample_state(view_for(state, 0), events_for(state, 0), seed=0)


@pytest.mark.parametrize("has_track", [True, False])
def test_a_seats_own_secret_move_never_comes_back(has_track):
    sneaking = (
        Sneaking if has_track else attrs.frozen(type("Untracked", (Sneaking,), {"track": None}))
    )
    view, events = scene(
        ["2C 3C", ""], "5H", Sneak(0, C("2C")), Pass(0), seat=0, plugins=[sneaking()]
    )
    assert CardTracker(view, events).reliable == has_track
    assert all(C("2C") in state.discards for state in samples(view, events, 20))
