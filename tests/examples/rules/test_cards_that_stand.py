import pytest

from bluffstopp import Challenge, apply
from bluffstopp.testing import position

from cookbook import rules_of
from support import card, lay, passes, play


def start(rules, players=3):
    hands = ["7H 8H 10H 3S", "2C", "3C", "4C"][:players]
    return position(hands, to_beat="5H", pile="5H", rules=rules_of(rules))


def test_a_ten_that_stands_burns_the_pile_and_its_player_leads():
    state = play(start("burning-tens"), "3S", "10H")
    assert (state.pile, len(state.discards), state.on_turn, state.to_beat) == ((), 2, 0, None)
    assert play(start("burning-tens"), "10H", "JH").on_turn == 1


@pytest.mark.parametrize(("laid", "pile", "leader"), [("3S", 2, 2), ("10H", 0, 0)])
def test_a_challenged_ten_burns_the_pile_only_if_it_was_true(laid, pile, leader):
    state = apply(lay(start("burning-tens three-card-penalty"), laid, "10H"), Challenge(2))
    assert (len(state.pile), state.on_turn) == (pile, leader)


@pytest.mark.parametrize(("laid", "size"), [("3S", 1), ("7H", 3)])
def test_a_seven_makes_the_next_draw_two_unless_it_is_caught(laid, size):
    state = apply(lay(start("sevens-and-eights"), laid, "7H"), Challenge(2))
    assert len(state.hands[1]) == size


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_eight_skips_the_next_and_its_player_leads_if_the_rest_pass(players):
    state = play(start("sevens-and-eights", players), "8H")
    if players > 2:
        assert (state.on_turn, state.to_beat) == (2, card("8H"))
    state = passes(state, players - 2)
    assert (state.on_turn, state.to_beat) == (0, None)
