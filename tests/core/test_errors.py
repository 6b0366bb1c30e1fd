"""Errors that teach."""

import pickle

import pytest

from bluffstopp import (
    DECK,
    JOKER,
    Accept,
    Action,
    BluffstoppError,
    IllegalAction,
    InvalidInput,
    Offence,
    Pass,
    Play,
    PluginError,
    Rules,
    apply,
    events_for,
    legal_actions,
    new_game,
    stream,
    view_for,
)
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Accuse, Drop, DropRule, FreeOpening, HandSize

from support import card, cards, deal, lay, passes, refused, rule

TURN = deal(["3S 4S", "QH AD", ""], HandSize(2), opening="QD")
WINDOW = lay(TURN, "3S", "KD")
MAY = "seat 0 may play one of 3♠ 4♠ claiming one of K♦ A♦, or pass"


@pytest.mark.parametrize(
    ("state", "action", "code", "words"),
    [
        (TURN, Pass(1), "not-to-act", "seat 0 is to take its turn"),
        (WINDOW, Accept(0), "not-to-act", "seat 1 or seat 2 is to accept or challenge"),
        (TURN, Accept(0), "wrong-phase", MAY),
        (WINDOW, Pass(1), "wrong-phase", "seat 1 may accept, or challenge"),
        (TURN, Play(0, card("QH"), card("KD")), "card-not-held", MAY),
        (TURN, Play(0, "3S", card("KD")), "card-not-held", "Card.parse"),
        (TURN, Play(0, card("3S"), card("2D")), "illegal-claim", MAY),
        (TURN, Play(0, card("3S"), None), "illegal-claim", "must be a Card"),
        (passes(TURN, 3), Pass(0), "must-play", "claiming any card"),
        (TURN, Drop(0, card("3S")), "not-offered", MAY),
        (TURN, Action(0), "not-offered", MAY),
        (TURN, "pass", "not-an-action", "such as Play"),
        *((TURN, Pass(seat), "no-such-seat", "0 to 2") for seat in (-1, 3, False, 0.0, None, [])),
    ],
)
def test_an_illegal_action_says_what_would_be_legal(state, action, code, words):
    error = refused(state, action)
    assert error.code == code
    assert words in str(error)
    assert action not in legal_actions(state, state.to_act[0])


def test_a_bool_is_not_a_seat_in_a_plugins_action_either():
    state = lay(deal(["", "9H"], DropRule(), dealer=0), "9H")
    assert Accuse(0, 1) in legal_actions(state, 0)
    assert refused(state, Accuse(0, True)).code == "not-offered"


@pytest.mark.parametrize("seat", [-1, 3, True, "0", 1.0])
@pytest.mark.parametrize(
    "use",
    [
        lambda seat: legal_actions(TURN, seat),
        lambda seat: view_for(TURN, seat),
        lambda seat: events_for(TURN, seat),
        lambda seat: stream(TURN, [], seat=seat),
        lambda seat: TURN.left_of(seat),
        lambda seat: new_game(3, dealer=seat),
        lambda seat: stacked_deck(["", "", ""], dealer=seat),
        lambda seat: TURN.rules.visible_hand_size(TURN, seat, 0),
        lambda seat: TURN.rules.penalty_for(TURN, seat, Offence.BLUFF),
    ],
)
def test_a_bad_seat_is_an_error_everywhere(use, seat):
    with pytest.raises(InvalidInput, match="numbered 0 to 2"):
        use(seat)


@pytest.mark.parametrize("seat", [-1, True])
def test_an_event_is_not_shown_to_a_bad_seat(seat):
    for event in (*TURN.events, *WINDOW.events):
        with pytest.raises(InvalidInput):
            event.seen_by(seat)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": 10**5000}, "at most 7 fit"),
        ({"players": 6, "rules": Rules(HandSize(10))}, "at most 5 fit, with 10 cards each"),
        ({"players": 2, "rules": Rules(HandSize(26))}, "not even 2 fit"),
        ({"players": "3"}, "whole number"),
        ({"players": 2, "rules": [DropRule()]}, r"Rules\(...\)"),
        ({"players": 2, "seed": "secret"}, "must be an int, not str$"),
        ({"players": 2, "seed": 2**600}, "512 bits$"),
        ({"players": 2, "deck": DECK[1:]}, "missing: 2♣"),
        ({"players": 2, "deck": (*DECK[1:], DECK[1])}, "too many of: 3♣; missing: 2♣"),
        ({"players": 2, "deck": ["QH"]}, "only cards"),
        ({"players": 2, "deck": set(DECK)}, "deck must be a list"),
        ({"players": 2, "deck": iter(lambda: JOKER, None)}, "too many of: Joker"),
    ],
)
def test_a_bad_set_up_names_the_cause(arguments, words):
    with pytest.raises(InvalidInput, match=words):
        new_game(**arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"hands": ["QH", "QH"]}, "Q♥ is named more often"),
        ({"hands": ["JOKER", ""]}, "Joker is named more often"),
        ({"hands": [DECK[:8], ""]}, "a hand holds 7"),
        ({"hands": ["", ""], "stock": DECK[:38]}, "it holds 37"),
        ({"hands": ["", ""], "opening": "QH", "rules": Rules(FreeOpening())}, "no opening card"),
        ({"hands": "QH"}, "hands must be a list"),
    ],
)
def test_a_deck_that_cannot_be_stacked(arguments, words):
    with pytest.raises(InvalidInput, match=words):
        stacked_deck(**arguments)


def test_a_stacked_deck_takes_spoken_cards():
    state = deal(["dam i hjärter, 3S 4S", [card("2D"), "ace of spades"]])
    assert set(cards("QH 3S 4S")) < set(state.hands[0])
    assert set(cards("2D AS")) < set(state.hands[1])


@pytest.mark.parametrize(
    "error", [IllegalAction("stale", "late"), PluginError("p", "deck", "bad"), InvalidInput("no")]
)
def test_errors_cross_process_borders(error):
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, BluffstoppError)
    assert (str(copy), vars(copy)) == (str(error), vars(error))


def test_a_view_is_no_state():
    view = view_for(TURN, 0)
    for use in (apply, legal_actions, view_for, events_for):
        with pytest.raises(InvalidInput, match="expected a State"):
            use(view, 0)


def test_a_hook_that_asks_for_its_own_answer_gets_one_clear_error():
    rules = Rules(rule(hand_size=lambda self, rules: len(rules.player_counts())))
    with pytest.raises(PluginError, match=r"depends on its own answer$"):
        new_game(2, rules=rules)
