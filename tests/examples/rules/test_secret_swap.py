import pytest
from secret_swap import SecretSwap, Swap

from bluffstopp import (
    Card,
    IllegalAction,
    apply,
    events_for,
    legal_actions,
    view_for,
)
from bluffstopp.variants import HandSize, PlayOn

from support import deal, lay, passes, play

THREE, KING = Card.parse("3S"), Card.parse("KS")


def start(*others):
    return deal(["3S", "", ""], SecretSwap(), *others, stock="KS")


def may_swap(state, seat):
    return any(isinstance(action, Swap) for action in legal_actions(state, seat))


def test_the_cards_change_places_and_the_turn_goes_on():
    before = start()
    after = apply(before, Swap(0, THREE))
    assert set(after.hands[0]) == set(before.hands[0]) - {THREE} | {KING}
    assert after.stock == (THREE, *before.stock[1:])
    assert after.to_act == (0,)


@pytest.mark.parametrize("seat", [1, 2, None])
def test_nobody_else_can_tell(seat):
    before = start()
    after = apply(before, Swap(0, THREE))
    assert view_for(after, seat) == view_for(before, seat)
    assert events_for(after, seat) == ()


def test_each_seat_has_one_swap_a_game():
    state = passes(apply(start(), Swap(0, THREE)))
    assert may_swap(state, 1)
    with pytest.raises(IllegalAction) as caught:
        apply(passes(state, 2), Swap(0, KING))
    assert caught.value.code == "not-offered"


def test_there_is_no_swap_in_a_window_or_with_an_empty_stock():
    assert not may_swap(lay(start(), "3S", "6H"), 1)
    assert not may_swap(deal(["", "", ""], SecretSwap(), HandSize(17)), 0)


def test_with_play_on_one_goes_out_on_a_swapped_card_and_the_next_can_get_the_old_one():
    state = play(apply(start(PlayOn(), HandSize(1)), Swap(0, THREE)), "KS", "6H")
    assert state.finished == (0,)
    assert apply(state, Swap(1, state.hands[1][0])).hands[1] == (THREE,)
