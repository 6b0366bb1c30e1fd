"""Moves as people send them in a chat."""

import pytest

import bluffstopp as bs
from bluffstopp.frontends import parse_actions
from bluffstopp.testing import position
from bluffstopp.variants import Add, Done, Resign

from cookbook import rules_of
from support import card, lay

SEVERAL = rules_of("rank-claims several-cards")


def view_with(hand):
    return bs.view_for(position([hand, "2D"], rules=SEVERAL), 0)


@pytest.mark.parametrize(
    ("texts", "cls"),
    [
        ("yes|Ja|**accept**|_ok_|/accept@some_bot|👍|\u200bok", bs.Accept),
        ("no|nej!|/challenge|`Bluffstopp!`|👎", bs.Challenge),
    ],
)
def test_answers(texts, cls):
    view = bs.view_for(lay(position(["3S 4S", "2D"]), "3S"), 1)
    assert {tuple(parse_actions(text, view)) for text in texts.split("|")} == {(cls(1),)}


@pytest.mark.parametrize("text", ["qh qs as q", "two queens", "2 q", "/play qh qs"])
def test_several_cards(text):
    play = bs.Play(0, card("QH"), card("QC"))
    assert parse_actions(text, view_with("QH QS 5C")) == [play, Add(0, card("QS")), Done(0)]


def test_no_done_follows_the_last_card():
    assert [type(action) for action in parse_actions("two queens", view_with("QH QS"))] == [
        bs.Play,
        Add,
    ]


def test_a_number_that_may_be_a_count_or_a_card_is_asked_about():
    with pytest.raises(bs.InvalidInput, match="Which cards: “3c qd” or “qd qh qs”"):
        parse_actions("3 q as k", view_with("3C QD QH QS"))
    assert len(parse_actions("3 q as k", view_with("4C QD QH QS"))) == 4
    assert len(parse_actions("3 q as k", view_with("3C QD QH 5S"))) == 3


@pytest.mark.parametrize("text", ["två ess", "two aces"])
def test_a_count_in_words_is_never_a_rank(text):
    play, add, done = parse_actions(text, view_with("AD AH AS 2H"))
    assert (play.card.rank, add.card.rank, done) == (14, 14, Done(0))


@pytest.mark.parametrize("text", ["one ace", "bara ett ess", "only ad"])
def test_one_card_can_be_a_whole_play(text):
    play, done = parse_actions(text, view_with("AD AH 2H"))
    assert (play.card, done) == (card("AD"), Done(0))


@pytest.mark.parametrize("text", ["I doubt it!", "cheat", "BS"])
def test_the_calls_of_related_games_are_challenges(text):
    view = bs.view_for(lay(position(["3S 4S", "2D"]), "3S"), 1)
    assert parse_actions(text, view) == [bs.Challenge(1)]


def test_resigning_takes_all_its_words_and_is_never_suggested():
    view = bs.view_for(position(["3S 4S", "2D"], rules=rules_of("resign")), 1)
    assert parse_actions("I resign", view) == parse_actions("ge upp", view) == [Resign(1)]
    with pytest.raises(bs.IllegalAction):
        parse_actions("ge", view)
    with pytest.raises(bs.InvalidInput, match=r"possible move\. Waiting for Player 0\.$"):
        parse_actions("lol", view)


def test_two_kings_in_the_base_game_are_one_card_too_many():
    with pytest.raises(bs.InvalidInput, match="only 1 card at a time"):
        parse_actions("two kings", bs.view_for(position(["KS KH", "2D"]), 0))
