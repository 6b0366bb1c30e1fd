from pass_and_out import PassAndOut

from bluffstopp import Challenge, apply
from bluffstopp.variants import HandSize, PlayOn

from support import deal, lay, passes, play


def after_a_pass_and_two_plays():
    state = passes(deal(["2S", "6H 8H 3S", "7H 4S"], PassAndOut()))
    return play(play(state, "6H"), "7H")


def test_who_passed_is_skipped():
    state = after_a_pass_and_two_plays()
    assert (state.on_turn, state.to_beat.code) == (1, "7H")


def test_the_last_one_left_leads_and_all_are_back_in():
    state = passes(after_a_pass_and_two_plays())
    assert (state.on_turn, state.to_beat) == (2, None)
    assert play(state, "4S").on_turn == 0


def test_who_passed_may_challenge_and_the_lead_that_follows_brings_all_back():
    state = apply(lay(after_a_pass_and_two_plays(), "8H"), Challenge(0))
    assert play(play(state, "3S"), "4S").on_turn == 0


def test_who_plays_after_all_others_passed_leads_at_once():
    state = play(passes(deal(["", "", "6H"], PassAndOut()), 2), "6H")
    assert (state.on_turn, state.to_beat) == (2, None)


def test_the_first_seat_leads_when_all_pass_on_the_opening_card():
    state = passes(deal(["", "", ""], PassAndOut()), 3)
    assert (state.on_turn, state.to_beat) == (0, None)


def test_with_play_on_the_lead_of_a_claimant_who_is_out_goes_to_the_left():
    state = passes(deal(["", "", "6H", ""], PassAndOut(), PlayOn(), HandSize(1)), 2)
    state = play(state, "6H")
    assert (state.finished, state.on_turn, state.to_beat.code) == ((2,), 3, "6H")
    state = passes(state)
    assert (state.on_turn, state.to_beat) == (3, None)
