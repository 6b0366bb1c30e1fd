"""A house rule on public names only: a claimed ace gives its player a free lead."""

from typing import ClassVar

import attrs

from bluffstopp import Challenge, Rank, Turn, apply, hookimpl
from bluffstopp.testing import check_plugin
from bluffstopp.variants import HandSize, PlayOn

from support import deal, lay, passes, play


@attrs.frozen
class AcesLead:
    """A claimed ace gives its player a free lead."""

    name: ClassVar[str] = "aces-lead"

    @hookimpl
    def next_turn(self, state):
        if state.passes == 0 and state.to_beat.rank == Rank.ACE:
            return Turn(state.on_turn, free_lead=True)
        return None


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


def test_it_breaks_no_game():
    check_plugin(AcesLead(), games=12)
