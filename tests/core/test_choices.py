"""Required actions, anytime actions, and the promise to hide nothing."""

import pickle
from typing import ClassVar

import attrs
import pytest

from bluffstopp import (
    Accept,
    Action,
    Challenge,
    EndTurn,
    Forget,
    Hand,
    Move,
    Phase,
    PileTaken,
    PluginError,
    Remember,
    Rules,
    State,
    TurnStarted,
    View,
    Zone,
    apply,
    hookimpl,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.codec import DataError, dumps, from_data, loads, to_data
from bluffstopp.testing import position
from bluffstopp.variants import Resign, Resignation

from support import card, cards, kinds, lay, passes, play, refused, rule


@attrs.frozen
class Nod(Action):
    pass


@attrs.frozen
class Owing:
    seats: tuple[int, ...]


@attrs.frozen
class Nodding:
    """After an event of the class `after`, seats 0 and 2 must nod."""

    name: ClassVar[str] = "nodding"
    types: ClassVar = (Nod, Owing)
    has_secrets: ClassVar[bool] = False
    after: str

    @hookimpl
    def react(self, event):
        return [Remember(Owing((0, 2)))] if type(event).__name__ == self.after else None

    @hookimpl
    def required_actions(self, state, seat):
        assert state.phase is not Phase.CHOICE and state.interrupted is None
        return [Nod(seat)] if seat in (state.memory(Owing) or Owing(())).seats else None

    @hookimpl
    def perform(self, state, action):
        left = tuple(seat for seat in state.memory(Owing).seats if seat != action.seat)
        return [Remember(Owing(left)) if left else Forget(Owing)]


def start(*plugins, hand="6H 3S"):
    return position([hand, "2C", "3C", "4C"], to_beat="5H", pile="5H", rules=Rules(*plugins))


def nod(state):
    """Both nod, in the other order than `to_act`, and the game is stored in between."""
    assert (state.phase, set(state.to_act)) == (Phase.CHOICE, {0, 2})
    state = apply(state, Nod(state.to_act[1]))
    copy = loads(dumps(state), State, plugins=[Nodding])
    assert copy == state == pickle.loads(pickle.dumps(state)) and hash(copy) == hash(state)
    view = view_for(state, state.to_act[0])
    assert loads(dumps(view), View, plugins=[Nodding]) == view
    return apply(copy, Nod(state.to_act[0]))


def test_a_choice_after_the_deal_comes_before_the_first_turn():
    state = new_game(3, rules=Rules(Nodding("Dealt")), seed=1)
    assert (state.turn_number, state.interrupted, kinds(state)[-1]) == (
        0,
        Phase.TURN,
        "OpeningShown",
    )
    assert nod(state).events == (TurnStarted(0, 1, state.to_beat),)


def test_a_choice_before_a_play():
    state = nod(passes(start(Nodding("TurnStarted"))))
    assert (state.phase, state.to_act, state.events) == (Phase.TURN, (1,), ())


def test_a_half_answered_window_goes_on_where_it_stood():
    state = apply(lay(start(Nodding("Accepted")), "6H"), Accept(2))
    assert view_for(state, 1).interrupted is Phase.WINDOW
    assert (nod(state).phase, nod(state).to_act) == (Phase.WINDOW, (1, 3))


def test_a_choice_comes_between_a_challenge_and_its_penalty():
    state = apply(lay(start(Nodding("Challenged")), "3S", "9H"), Challenge(3))
    assert kinds(state) == ["Challenged"]
    assert nod(state).events == (PileTaken(0, 2, cards("5H 3S")), TurnStarted(3, 2, None))


def test_a_choice_comes_before_anybody_goes_out():
    state = apply(lay(start(Nodding("PileTaken"), hand="6H"), "6H"), Challenge(3))
    assert (state.finished, kinds(nod(state))) == ((), ["WentOut", "GameOver"])


def test_only_the_choice_and_anytime_actions_are_legal():
    state = lay(start(Nodding("Played"), Resignation()), "6H")
    assert list(legal_actions(state, 2)) == [Nod(2), Resign(2)]
    assert (list(legal_actions(state, 1)), view_for(state, 2).anytime_actions) == (
        [Resign(1)],
        (Resign(2),),
    )
    codes = [refused(state, action).code for action in (Accept(2), Accept(1), Nod(1))]
    assert codes == ["wrong-phase", "not-to-act", "not-offered"]


def test_a_choice_is_not_awaited_from_a_seat_that_is_eliminated():
    state = apply(lay(start(Nodding("Played"), Resignation()), "6H"), Nod(0))
    state = apply(state, Resign(2))
    assert (state.phase, state.to_act) == (Phase.WINDOW, (1, 3))


@pytest.mark.parametrize(
    "damage", [{"to_act": [1]}, {"interrupted": "turn"}, {"pause": None}, {"phase": "window"}]
)
def test_a_damaged_choice_is_refused(damage):
    with pytest.raises(DataError):
        from_data(to_data(lay(start(Nodding("Played")), "6H")) | damage, State, plugins=[Nodding])


def test_ending_a_turn_counts_as_a_pass_and_does_nothing_in_a_window():
    plugin = rule(anytime_actions=lambda self, seat: [Nod(seat)], perform=lambda self: [EndTurn()])
    state = play(start(plugin), "6H")
    for _ in range(3):
        state = apply(state, Nod(0))
    assert state.events == (TurnStarted(0, 5, None),)
    window = lay(start(plugin), "6H")
    assert apply(window, Nod(0)) == window


def test_turns_that_end_by_themselves_for_ever_are_blamed_on_the_rule():
    with pytest.raises(PluginError, match="without end"):
        passes(start(rule(react=lambda self: [EndTurn()])))


def test_a_promise_puts_the_memories_in_every_view_and_lapses_when_a_subclass_changes_a_hook():
    @attrs.frozen
    class Renamed(Nodding):
        name: ClassVar[str] = "renamed"

    @attrs.frozen
    class Changed(Nodding):
        @hookimpl
        def may_pass(self):
            return None

    seen = [
        view_for(lay(start(cls("Played")), "6H"), None).memory(Owing)
        for cls in (Nodding, Renamed, Changed)
    ]
    assert seen == [Owing((0, 2)), Owing((0, 2)), None]


@pytest.mark.parametrize(
    ("effect", "words"),
    [(Remember(Hand(0)), "must be listed"), (Move([card("3S")], Hand(0), Zone.PILE), "needs Face")],
)
def test_a_broken_promise_is_an_error(effect, words):
    plugin = rule(react=lambda self: [effect])
    type(plugin).has_secrets = False
    with pytest.raises(PluginError, match=words):
        passes(start(plugin))


@pytest.mark.parametrize(("on_turn", "order"), [(0, (2, 0)), (1, (2, 0)), (2, (0, 2)), (3, (0, 2))])
def test_those_who_must_choose_come_in_order_from_the_left_of_the_seat_on_turn(on_turn, order):
    rules = Rules(Nodding("Passed"))
    state = position(["6H", "2C", "3C", "4C"], to_beat="5H", on_turn=on_turn, rules=rules)
    assert passes(state).to_act == order
