import pytest
from turn_limit import TurnLimit

from bluffstopp import Challenge, Outcome, apply
from bluffstopp.variants import HandSize, PlayOn

from support import deal, lay, passes, play


def get_caught(state):
    """The seat on turn bluffs and takes the pile, so nobody gets nearer to going out."""
    laid = state.hands[state.on_turn][0].code
    state = lay(state, laid, "KH" if laid == "AH" else "AH")
    return apply(state, Challenge(state.to_act[0]))


def test_the_game_is_drawn_after_the_hundredth_turn():
    state = deal(["", ""], TurnLimit())
    for _ in range(99):
        state = get_caught(state)
    assert (state.turn_number, state.outcome) == (100, None)
    assert get_caught(state).outcome == Outcome(winner=None, places=())


def test_going_out_on_the_last_turn_wins():
    state = passes(deal(["", "6H", ""], TurnLimit(2), HandSize(1)))
    assert play(state, "6H").outcome.winner == 1


@pytest.mark.parametrize("rules", [(TurnLimit(2), PlayOn()), (PlayOn(), TurnLimit(2))])
def test_with_play_on_the_game_stops_and_places_already_won_stand(rules):
    state = play(deal(["6H", "", ""], *rules, HandSize(1)), "6H")
    assert state.outcome is None
    assert passes(state).outcome == Outcome(winner=0, places=(0,))
