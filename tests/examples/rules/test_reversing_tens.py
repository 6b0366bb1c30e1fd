from reversing_tens import ReversingTens

from bluffstopp import Challenge, apply
from bluffstopp.variants import HandSize, NextPlayerChallenges, NextPlayerLeads, PlayOn

from support import deal, lay, passes, play


def test_other_rules_follow_the_direction():
    window = lay(deal(["10H", "", "", ""], ReversingTens(), PlayOn(), HandSize(1)), "10H")
    assert apply(window, Challenge(2)).on_turn == 3
    window = lay(
        deal(["10H", "", "", ""], ReversingTens(), NextPlayerChallenges(), NextPlayerLeads()), "10H"
    )
    assert window.to_act == (3,)
    assert apply(window, Challenge(3)).on_turn == 3


def test_other_claims_keep_the_direction_even_if_the_card_is_a_ten():
    state = play(deal(["10H", "", "", ""], ReversingTens()), "10H", "9H")
    assert state.on_turn == 1


def test_a_claimed_ten_turns_play_to_the_right():
    state = play(deal(["3S", "", "", ""], ReversingTens()), "3S", "10H")
    assert state.on_turn == 3
    assert passes(state).on_turn == 2


def test_the_claimant_leads_when_all_pass_and_a_second_ten_turns_play_back():
    state = passes(play(deal(["10H 10S", "", "", ""], ReversingTens()), "10H"), 3)
    assert (state.on_turn, state.to_beat) == (0, None)
    assert play(state, "10S").on_turn == 1


def test_a_ten_that_is_caught_as_a_bluff_still_reverses():
    state = lay(deal(["3S", "", "4S", ""], ReversingTens()), "3S", "10H")
    state = apply(state, Challenge(2))
    assert play(state, "4S").on_turn == 1


def test_with_play_on_the_turn_skips_a_seat_that_is_out():
    state = deal(["10H", "2S", "3S", "4S"], ReversingTens(), PlayOn(), HandSize(1))
    state = play(state, "10H")
    assert (state.finished, state.on_turn) == ((0,), 3)
    assert passes(state, 2).to_beat is not None
    state = passes(state, 3)
    assert (state.on_turn, state.to_beat) == (3, None)
