import pytest

from bluffstopp import Hand, InvalidInput, State
from bluffstopp.codec import dumps, loads
from bluffstopp.testing import position, stacked_deck

from support import all_cards, card, cards


def test_the_cards_are_exactly_those_named():
    state = position(["QH 3S", "dam i ruter"], to_beat="5H", claimant=0, pile="2C 9D", on_turn=1)
    assert (state.hands, state.pile) == ((cards("QH 3S"), cards("QD")), cards("2C 9D"))
    assert (state.to_beat, state.claimant, state.to_act) == (card("5H"), 0, (1,))
    assert (len(state.stock), all_cards(state)) == (47, state.rules.deck())
    assert loads(dumps(state), State) == state


def test_with_a_stock_the_rest_is_discarded():
    state = position(["2C", "3C"], stock="AS KS")
    assert (state.stock, len(state.discards)) == (cards("AS KS"), 48)


@pytest.mark.parametrize(
    ("hands", "options", "words"),
    [
        (["2C", "2C"], {}, "more often"),
        (["2C", ""], {}, "seat 1 has no card"),
        (["2C"], {}, "players"),
        (["2C", "3C"], {"on_turn": 2}, "on_turn"),
        (["2C", "3C"], {"claimant": 1}, "needs a claim"),
        (["2C", "3C"], {"memories": [Hand(0), Hand(1)]}, "two values"),
        (["2C", "3C"], {"memories": [3]}, "frozen attrs"),
    ],
)
def test_an_impossible_position_is_refused(hands, options, words):
    with pytest.raises(InvalidInput, match=words):
        position(hands, **options)


@pytest.mark.parametrize(
    "text", ["A K♠", "a k♠", "A 10♠", "A10♠", "A-9♠", "A K ♠", "A K of spades", "the A K♠", "A A♠"]
)
def test_an_ace_without_a_suit_is_not_taken_for_an_article(text):
    for set_up in (
        lambda: position([text, "2D"]),
        lambda: position([f"3C, {text}", "2D"]),
        lambda: position([[text], "2D"]),
        lambda: position(["3C", "2D"], to_beat=text),
        lambda: position(["3C", "2D"], pile=text),
        lambda: position(["3C", "2D"], stock=text),
        lambda: stacked_deck([text, ""]),
        lambda: stacked_deck(["", ""], opening=text),
        lambda: stacked_deck(["", ""], stock=text),
    ):
        with pytest.raises(InvalidInput, match=r"not (a|one) card"):
            set_up()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a king of spades, A queen of hearts", "KS QH"),
        ("a 5 of spades", "5S"),
        ("A♠ K♠", "AS KS"),
        ("A D, A ♥, a-s, A of clubs", "AD AH AS AC"),
        ("AD 5H", "AD 5H"),
        ("A diamonds, spader A, A i hjärter", "AD AS AH"),
        ("10:a i spader, tvåa i hjärter", "10S 2H"),
    ],
)
def test_cards_as_people_write_them(text, meant):
    assert position(["3C", "2D"], pile=text).pile == cards(meant)
