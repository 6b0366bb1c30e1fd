import pytest

from bluffstopp import (
    JOKER,
    Accept,
    Card,
    Challenge,
    Hand,
    InvalidInput,
    Pass,
    Play,
    Zone,
    view_for,
)
from bluffstopp.bots import CardTracker
from bluffstopp.variants import Accuse, Drop

from bots.games import THIRD_PARTY, VARIANTS, lively_game, rules_of, scene
from bots.truths import check_tracker

C = Card.parse


@pytest.mark.parametrize("variants", VARIANTS)
def test_what_it_calls_certain_is_true(variants):
    check_tracker(rules_of(variants), players=3, seat=1, seed=3, steps=50)


def tracker_after(*arguments, seat=0, **options):
    return CardTracker(*scene(*arguments, seat=seat, **options))


def test_knows_the_deal():
    tracker = tracker_after(["2C 3C", "4D 5D"], "5H")
    assert tracker.known(Hand(0)) == (C("2C"), C("3C"))
    assert tracker.known(Zone.PILE) == tracker.last_played() == (C("5H"),)
    assert tracker.places(C("4D")) == (Hand(1), Zone.STOCK)
    assert tracker.places(JOKER) == ()


PICKED_UP = [Play(0, C("6H"), C("6H")), Challenge(1), Play(0, C("2C"), C("2C")), Accept(1)]


def test_follows_a_pile_into_a_hand_and_back():
    hands, played = ["2C 3C 6H", "4D 5D"], Play(1, C("5H"), C("9C"))
    assert tracker_after(hands, "5H", *PICKED_UP).known(Hand(1)) == (C("5H"), C("6H"))
    tracker = tracker_after(hands, "5H", *PICKED_UP, played)
    assert tracker.known(Hand(1)) == ()
    assert tracker.places(C("5H")) == (Hand(1), Zone.PILE)
    tracker = tracker_after(hands, "5H", *PICKED_UP, played, Challenge(0))
    assert tracker.known(Hand(1)) == (C("2C"), C("5H"), C("6H"))


def test_deduces_what_stayed_in_a_hand_from_what_left_it():
    actions = [Play(1, C("5H"), C("9C")), Accept(0), Play(0, C("3C"), C("10C")), Challenge(1)]
    tracker = tracker_after(["2C 3C 6H", "4D 5D"], "5H", *PICKED_UP, *actions)
    assert tracker.known(Hand(1)) == (C("6H"),)


def test_counts_equal_cards():
    tracker = tracker_after(["5H 2C", "4D"], "5H", variants="decks:count=3")
    assert tracker.places(C("5H")) == (Hand(0), Hand(1), Zone.STOCK, Zone.PILE)
    tracker = tracker_after(["5H 5H", "4D"], "5H", variants="decks:count=3")
    assert tracker.known(Hand(0)) == (C("5H"), C("5H"))
    assert tracker.places(C("5H")) == (Hand(0), Zone.PILE)


def test_a_pass_tells_only_if_one_must_follow():
    for variants, places in [("", (Hand(0), Zone.STOCK)), ("must-follow", (Zone.STOCK,))]:
        tracker = tracker_after(["2C", "4D"], "5H", Pass(0), seat=1, variants=variants)
        assert tracker.places(C("9H")) == places


def test_allows_for_a_drop_until_it_is_caught():
    hands, rules = ["2C 3C 6H", "4D 5D"], "drop:notice=0"
    actions = [*PICKED_UP, Drop(1, C("4D")), Pass(1)]
    tracker = tracker_after(hands, "5H", *actions, variants=rules)
    assert tracker.places(C("5H")) == (Hand(1), Zone.DISCARDS)
    tracker = tracker_after(hands, "5H", *actions, Accuse(0, 1), variants=rules)
    assert tracker.known(Hand(1)) == (C("4D"), C("5H"), C("6H"))


def test_ignores_the_secrets_of_whole_events():
    state = next(lively_game(2, rules_of(""), seed=0, steps=0))
    assert CardTracker(view_for(state, 0), state.events).known(Hand(1)) == ()


@pytest.mark.parametrize("rules", THIRD_PARTY)
def test_is_unreliable_only_under_a_rule_that_can_move_cards(rules):
    states = list(lively_game(3, rules, seed=1, steps=60))
    tracker = CardTracker(view_for(states[0], 0), [e for state in states for e in state.events])
    assert tracker.reliable == (rules.plugins[0].name != "draughty")


def test_is_certain_of_nothing_after_a_contradiction():
    view, events = scene(["2C 3C", "4D"], "5H", seat=0)
    tracker = CardTracker(view, events + events)
    assert not tracker.reliable
    assert tracker.known(Hand(0)) == ()
    assert len(tracker.places(C("2C"))) == 5


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda view: CardTracker(0), "expected a View"),
        (lambda view: CardTracker(view, None), "events must be a list"),
        (lambda view: CardTracker(view, [Pass(0)]), "expected an event"),
        (lambda view: CardTracker(view).known(0), "a place is Hand"),
        (lambda view: CardTracker(view).known(Hand(2)), "seat"),
        (lambda view: CardTracker(view).places("QH"), "Card.parse"),
    ],
)
def test_refuses_bad_input(misuse, message):
    view, _ = scene(["2C", "4D"], "5H", seat=0)
    with pytest.raises(InvalidInput, match=message):
        misuse(view)
