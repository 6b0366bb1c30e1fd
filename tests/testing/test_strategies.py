import pytest
from hypothesis import Phase as Step
from hypothesis import find, given, settings

from bluffstopp import JOKER, InvalidInput, Phase, Rules
from bluffstopp.testing import cards, rule_sets, states
from bluffstopp.variants import DropRule

QUICK = settings(phases=[Step.generate], max_examples=300)


def test_a_joker_comes_when_asked_for():
    assert find(cards(jokers=True), lambda card: card.rank is None, settings=QUICK) == JOKER


@settings(max_examples=15)
@given(states(rule_sets(DropRule(5)), players=6, max_steps=3))
def test_states_have_the_rule_and_the_players_asked_for(state):
    assert DropRule(5) in state.rules.plugins
    assert (state.players, state.turn_number <= 4) == (6, True)


@pytest.mark.parametrize("phase", [Phase.TURN, Phase.WINDOW, Phase.OVER])
def test_states_reach_every_phase(phase):
    assert find(states(Rules()), lambda state: state.phase is phase, settings=QUICK).phase is phase


def test_too_many_players_is_an_error_at_once():
    with pytest.raises(InvalidInput, match="at most 7"):
        states(Rules(), players=8)
