import typing

import pytest

from bluffstopp import (
    JOKER,
    Accepted,
    Card,
    Challenged,
    CoreEvent,
    DealStarted,
    Dealt,
    Drew,
    Eliminated,
    Face,
    GameOver,
    Hand,
    InvalidInput,
    Moved,
    OpeningShown,
    Outcome,
    Passed,
    PileTaken,
    Play,
    Played,
    StockRefilled,
    TurnStarted,
    WentOut,
    Zone,
    apply,
    legal_actions,
    load_rules,
    new_game,
)
from bluffstopp.codec import Record
from bluffstopp.frontends import describe
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Accuse

QH, S3 = Card.parse("QH"), Card.parse("3S")
NAMES = ["N", "E", "S"]
EVENTS = [
    (Dealt(0, 2, (QH, S3)), "N got 2 cards: Q♥ 3♠.", "N fick 2 kort: Q♥ 3♠."),
    (OpeningShown(QH), "The opening card was Q♥.", "Startkortet blev Q♥."),
    (TurnStarted(1, 4, None), "E got a free lead.", "E fick fritt utspel."),
    (
        TurnStarted(1, 4, QH),
        "The turn went to E, with Q♥ to beat.",
        "Turen gick till E, med Q♥ att slå.",
    ),
    (Played(0, QH), "N claimed Q♥.", "N lade ett kort och sa Q♥."),
    (Played(0, QH, QH), "N played Q♥.", "N lade Q♥."),
    (Played(0, QH, S3), "N played 3♠ as Q♥.", "N lade 3♠ som Q♥."),
    (DealStarted(2, 1), "Deal 2 began. E dealt.", "Giv 2 började. E gav."),
    (Eliminated(2, 3), "S left the game.", "S lämnade spelet."),
    (
        Moved(Zone.STOCK, Hand(1), 1, Face.UP, (QH,)),
        "E took 1 card from the stock, face up: Q♥.",
        "E tog 1 kort från högen, öppet: Q♥.",
    ),
    (Passed(2), "S passed.", "S passade."),
    (Accepted(2), "S accepted.", "S synade inte."),
    (
        Challenged(1, 0, QH, S3, True),
        "E challenged N: Bluffstopp! It was 3♠, not Q♥.",
        "E synade N: Bluffstopp! Det var 3♠, inte Q♥.",
    ),
    (
        Challenged(1, 0, QH, JOKER, False),
        "E challenged N: Bluffstopp! But it was Joker, which counts as Q♥.",
        "E synade N: Bluffstopp! Men det var Joker, som gäller som Q♥.",
    ),
    (PileTaken(1, 1), "E took the pile, 1 card.", "E tog upp spelhögen, 1 kort."),
    (Drew(1, 3), "E drew 3 cards.", "E drog 3 kort."),
    (
        StockRefilled(4),
        "The stock was refilled with 4 cards from the pile.",
        "Högen fylldes på med 4 kort från spelhögen.",
    ),
    (WentOut(0), "N went out.", "N gick ut."),
    (GameOver(Outcome(0, (0,))), "N won!", "N vann!"),
    (GameOver(Outcome(1, (1, 2, 0))), "E won, ahead of S and N!", "E vann, före S och N!"),
    (GameOver(Outcome(None, ())), "The game ended with no winner.", "Spelet slutade utan vinnare."),
]


@pytest.mark.parametrize(("event", "en", "sv"), EVENTS)
def test_events(event, en, sv):
    assert (describe(event, "en", NAMES), describe(event, "sv", NAMES)) == (en, sv)


def test_every_core_event_is_among_them():
    assert {type(event) for event, *_ in EVENTS} == set(typing.get_args(CoreEvent))


def test_default_names_are_the_seat_numbers():
    assert describe(Passed(0)) == "Player 0 passed."
    assert describe(Accuse(0, 2), "sv", rules=load_rules("drop")) == "anklaga Spelare 2"


def test_an_action_is_an_imperative():
    assert describe(Play(0, S3, QH)) == "play 3♠ as Q♥"
    assert describe(Play(0, QH, QH), "sv") == "lägg Q♥"


def test_a_plugin_without_words_is_told_by_class_and_fields(show):
    state = new_game(3, rules=show(), deck=stacked_deck(["2C 3C", "", ""], "5H"))
    action = legal_actions(state, 0)[-1]
    (event,) = apply(state, action).events
    assert describe(action, rules=show()) == "show card 3♣ 2"
    assert describe(event, names=NAMES) == "N: card shown (other 2, card 3♣)."
    assert describe(event.seen_by(1), names=NAMES) == "N: card shown (other 2)."
    noisy = show(event="{who}\x1b[2J\nshowed")
    assert describe(event, names=NAMES, rules=noisy) == r"N\x1b[2J showed"


def test_a_name_stays_text():
    assert describe(Passed(0), names=["\x1b]0;x\x07\u202e"]) == r"\x1b]0;x\x07\u202e passed."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((Passed(0), "de"), "lang must be"),
        ((Passed(2), "en", ["N"]), "no name for seat 2"),
        ((Passed(-1), "en", NAMES), "no name for seat -1"),
        ((Passed(0), "en", "North"), "names must be a list"),
        (("pass",), "not str"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InvalidInput, match=message):
        describe(*arguments)


def test_a_state_is_not_spelt_out():
    with pytest.raises(InvalidInput, match="not State"):
        describe(new_game(2, seed=1))


def test_a_record_is_not_spelt_out():
    with pytest.raises(InvalidInput, match="not Record"):
        describe(Record(2, load_rules(), seed=1))
