"""The hook `turn_ending`."""

import attrs
import pytest

from bluffstopp import (
    Action,
    Challenge,
    DrawCards,
    Eliminate,
    Emit,
    EndTurn,
    Forget,
    Hand,
    Move,
    Offence,
    Penalize,
    Phase,
    PluginError,
    PublicEvent,
    Remember,
    Rules,
    Zone,
    apply,
    view_for,
)
from bluffstopp.bots import sample_state
from bluffstopp.testing import position
from bluffstopp.variants import Resign, Resignation

from support import deal, kinds, lay, passes, play, rule


@attrs.frozen
class Ended(PublicEvent):
    seat: int


@attrs.frozen
class Skip(Action):
    pass


TELLS = rule("tells", turn_ending=lambda self, state: [Emit(Ended(state.on_turn))])


def start(*plugins, hands=("6H 3S", "7H 2C", "8H 3C")):
    return position(list(hands), to_beat="5H", pile="5H", rules=Rules(*plugins))


def test_it_is_asked_once_however_the_turn_ends():
    skip = rule(extra_actions=lambda self, seat: [Skip(seat)], perform=lambda self: [EndTurn()])
    state = start(TELLS, skip)
    assert kinds(passes(state)) == ["Passed", "Ended", "TurnStarted"]
    assert kinds(lay(state, "6H")) == ["Played"]
    assert kinds(play(state, "6H")) == ["Accepted", "Ended", "TurnStarted"]
    assert apply(state, Skip(0)).events[0] == Ended(0)
    challenged = apply(lay(state, "6H"), Challenge(2))
    assert kinds(challenged) == ["Challenged", "PileTaken", "Ended", "TurnStarted"]
    assert Ended(0) in challenged.events


def test_the_deal_is_no_turn():
    assert "Ended" not in kinds(deal(["", ""], TELLS))


def test_it_is_not_asked_about_a_seat_that_is_eliminated():
    assert kinds(apply(start(TELLS, Resignation()), Resign(0))) == ["Eliminated", "TurnStarted"]
    removes = rule("removes", turn_ending=lambda self, state: [Eliminate(state.on_turn)])
    assert kinds(passes(start(TELLS, removes))) == ["Passed", "Eliminated", "TurnStarted"]


def test_it_comes_before_going_out_and_rules_react_to_it():
    hands, heard = ("6H", "7H"), []
    assert kinds(play(start(TELLS, hands=hands), "6H"))[1:] == ["Ended", "WentOut", "GameOver"]
    draws = rule(
        turn_ending=lambda self, state: [Penalize(state.on_turn, Offence("x"), DrawCards(1))],
        react=lambda self, state, event: heard.append((type(event).__name__, state.turn_number)),
    )
    assert play(start(draws, hands=hands), "6H").outcome is None
    assert ("Drew", 1) in heard


def test_a_choice_that_it_calls_for_comes_after_the_next_turn_has_started():
    chooses = rule(
        turn_ending=lambda self, state: [Remember(Ended(state.on_turn))],
        required_actions=lambda self, state, seat: (
            [Skip(seat)] if state.memory(Ended) == Ended(seat) else None
        ),
        perform=lambda self: [Forget(Ended)],
    )
    state = passes(start(chooses))
    assert (kinds(state)[-1], state.phase, state.to_act) == ("TurnStarted", Phase.CHOICE, (0,))
    assert apply(state, Skip(0)).to_act == (1,)
    assert play(start(chooses, hands=("6H", "7H")), "6H").phase is Phase.OVER


def test_it_counts_as_react_does_for_secrets():
    burns = rule(turn_ending=lambda self, state: [Move(state.hands[0][:1], Hand(0), Zone.PILE)])
    state = deal(["", ""], burns)
    with pytest.raises(PluginError, match="test-rule"):
        sample_state(view_for(state, 0), state.events, seed=1)
    type(burns).has_secrets = False
    with pytest.raises(PluginError, match=r"'turn_ending'.*needs Face\.UP"):
        passes(deal(["", ""], burns))
