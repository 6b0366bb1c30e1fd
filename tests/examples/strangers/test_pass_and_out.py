"""A house rule on public names only: who passes is out until the next free lead."""

from typing import ClassVar

import attrs

from bluffstopp import Challenge, Passed, Remember, Turn, TurnStarted, apply, hookimpl
from bluffstopp.testing import check_plugin
from bluffstopp.variants import HandSize, PlayOn

from support import deal, lay, passes, play


@attrs.frozen
class Passers:
    seats: frozenset[int] = frozenset()


@attrs.frozen
class PassAndOut:
    """Who passes gets no turn until the next free lead, but may still challenge."""

    name: ClassVar[str] = "pass-and-out"
    types: ClassVar[tuple[type, ...]] = (Passers,)

    @hookimpl
    def react(self, state, event):
        if isinstance(event, Passed):
            passers = state.memory(Passers) or Passers()
            yield Remember(Passers(passers.seats | {event.seat}))
        elif isinstance(event, TurnStarted) and event.to_beat is None:
            yield Remember(Passers())

    @hookimpl
    def next_turn(self, state):
        passers = state.memory(Passers) or Passers()
        waiting = set(state.still_in) - passers.seats - {state.claimant}
        seat = state.rules.next_seat(state, state.on_turn)
        if not waiting:
            return Turn(seat if state.claimant is None else state.claimant, free_lead=True)
        while seat not in waiting:
            seat = state.rules.next_seat(state, seat)
        return Turn(seat)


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


def test_it_breaks_no_game():
    check_plugin(PassAndOut(), games=12)
