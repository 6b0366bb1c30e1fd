import pytest

from bluffstopp import Hand, InvalidInput, State
from bluffstopp.codec import dumps, loads
from bluffstopp.testing import position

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
