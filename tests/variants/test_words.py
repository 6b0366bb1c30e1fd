"""What the variants say, in both languages."""

import pytest

from bluffstopp import load_rules
from bluffstopp.frontends import describe
from bluffstopp.variants import Accused, Added, DropRule, PileCleared

from support import card

RULES = load_rules("drop", "clear-pile", "several-cards")


@pytest.mark.parametrize(
    ("event", "lang", "words"),
    [
        (PileCleared(1), "en", "The pile (1 card) was put aside."),
        (PileCleared(2), "en", "The pile (2 cards) was put aside."),
        (Added(0, card("3S")), "en", "You added 3♠."),
        (Added(0, card("3S")), "sv", "Du lade till 3♠."),
        (Accused(1, 0, None), "sv", "Bo anklagade dig för att ha droppat men hade fel."),
        (Accused(0, 1, card("3S")), "sv", "Du anklagade Bo för att ha droppat och hittade 3♠."),
    ],
)
def test_an_event_is_told_to_its_reader(event, lang, words):
    assert describe(event, lang, ["Al", "Bo"], rules=RULES, reader=0) == words


def test_the_offences_of_dropping_have_swedish_names():
    names = [name for name, _, _ in DropRule().offences("sv")]
    assert names == ["En avslöjad droppning", "En felaktig anklagelse"]
