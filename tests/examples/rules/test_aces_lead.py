from aces_lead import AcesLead

from bluffstopp import Challenge, apply
from bluffstopp.variants import HandSize, PlayOn

from support import deal, lay, passes, play


def test_an_accepted_ace_gives_a_free_lead_even_as_a_bluff():
    state = play(deal(["3S", "", ""], AcesLead()), "3S", "AH")
    assert (state.on_turn, state.to_beat) == (0, None)


def test_an_ace_that_is_claimed_as_a_king_does_not():
    state = play(deal(["AH", "", ""], AcesLead()), "AH", "KH")
    assert (state.on_turn, state.to_beat.code) == (1, "KH")


def test_passing_on_an_opening_ace_does_not():
    state = passes(deal(["", "", ""], AcesLead(), opening="AH"))
    assert (state.on_turn, state.to_beat.code) == (1, "AH")


def test_who_catches_a_false_ace_leads():
    state = lay(deal(["3S", "", ""], AcesLead()), "3S", "AH")
    state = apply(state, Challenge(2))
    assert (state.on_turn, state.to_beat) == (2, None)


def test_with_play_on_the_lead_of_a_last_ace_goes_to_the_left():
    state = play(deal(["AH", "", ""], AcesLead(), PlayOn(), HandSize(1)), "AH")
    assert (state.finished, state.on_turn, state.to_beat) == ((0,), 1, None)
