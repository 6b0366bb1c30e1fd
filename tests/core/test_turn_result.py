"""How a turn ended, as `turn_ending` and `next_turn` are told it, and who goes next."""

import attrs
import pytest

import bluffstopp as bs
from bluffstopp import TurnResult
from bluffstopp.codec import dumps, loads
from bluffstopp.testing import position
from bluffstopp.variants import Add, Done, Resign, Resignation, SeveralCards

from cookbook import COOKBOOK
from support import accept_all, card, lay, passes, play, rule

NINE = card("9H")


def watched(*plugins, hands=("9H 3S 4S", "2C 2D", "3C 3D")):
    results = []
    watcher = rule("watcher", turn_ending=lambda self, result: results.append(result))
    rules = bs.Rules(*plugins, watcher)
    return position(hands, to_beat="5H", pile="5H", rules=rules), results


def test_a_pass_and_an_accepted_play():
    state, results = watched()
    passes(play(state, "3S", "9H"))
    assert results == [TurnResult(0, NINE, 1, None, None), TurnResult(1, None, 0, None, None)]
    assert [result.stood for result in results] == [True, False]


@pytest.mark.parametrize(("laid", "loser", "stood"), [("9H", 2, True), ("3S", 0, False)])
def test_a_challenged_play_stands_only_if_it_was_true(laid, loser, stood):
    state, results = watched()
    bs.apply(lay(state, laid, "9H"), bs.Challenge(2))
    assert results == [TurnResult(0, NINE, 1, 2, loser)]
    assert results[0].stood is stood


def test_it_survives_the_penalty_a_choice_and_a_save():
    state, results = watched(SeveralCards(), COOKBOOK["winner-sets-penalty"]())
    state = bs.apply(bs.apply(lay(state, "9H"), Add(0, card("3S"))), Done(0))
    state = bs.apply(state, bs.Challenge(1))
    state = loads(dumps(state), bs.State, plugins=map(type, state.rules.plugins))
    bs.apply(state, bs.legal_actions(state, 1)[0])
    assert results == [TurnResult(0, NINE, 2, 1, 0)]


def test_an_earlier_rule_does_not_change_it():
    def burn(self, state):
        yield bs.Move(state.pile, bs.Zone.PILE, bs.Zone.DISCARDS, bs.Face.DOWN)

    state, results = watched(SeveralCards(), rule("burn", turn_ending=burn))
    accept_all(bs.apply(bs.apply(lay(state, "9H"), Add(0, card("3S"))), Done(0)))
    assert results == [TurnResult(0, NINE, 2, None, None)]


def test_only_a_hook_that_takes_it_is_asked_about_an_eliminated_seat():
    asked = []
    plain = rule("plain", turn_ending=lambda self: asked.append(True))
    state, results = watched(Resignation(), plain)
    bs.apply(state, Resign(0))
    bs.apply(lay(state, "3S", "9H"), Resign(0))
    assert results == [TurnResult(0, None, 0, None, None), TurnResult(0, NINE, 1, None, None)]
    assert not asked


def test_next_turn_gets_it_also_when_it_is_asked_from_outside():
    results = []
    rules = bs.Rules(rule(next_turn=lambda self, result: results.append(result)))
    state = position(["9H 3S", "2C"], to_beat="5H", rules=rules)
    play(state, "9H")
    rules.next_turn(lay(state, "9H"))
    rules.next_turn(state)
    assert results == [
        *[TurnResult(0, NINE, 1, None, None)] * 2,
        TurnResult(0, None, 0, None, None),
    ]


def by_next_turn(self, state):
    if not state.passes:
        return bs.Turn(state.left_of(state.left_of(state.on_turn)))
    return None


def by_next_seat(self, state, seat):
    has_just_played = state.phase is bs.Phase.WINDOW and seat == state.claimant
    return state.left_of(state.left_of(seat)) if has_just_played else None


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("hook", [{"next_turn": by_next_turn}, {"next_seat": by_next_seat}])
def test_after_a_skip_the_claimant_gets_the_free_lead(players, hook):
    hands = ["8H 3S", "2C", "3C", "4C"][:players]
    state = play(position(hands, to_beat="5H", rules=bs.Rules(rule(**hook))), "8H")
    for seat in range(2, players):
        assert (state.on_turn, state.to_beat) == (seat, card("8H"))
        state = passes(state)
    assert (state.on_turn, state.to_beat) == (0, None)


def test_a_seat_can_go_again_on_its_own_claim():
    again = bs.Rules(rule(next_turn=lambda self, state: bs.Turn(state.on_turn)))
    state = play(position(["8H 3S", "2C", "3C"], to_beat="5H", rules=again), "8H")
    assert (state.on_turn, state.to_beat) == (0, card("8H"))


def test_a_rule_may_give_the_claimant_an_ordinary_turn_once_all_have_passed():
    no_free_leads = rule(next_turn=lambda self, state: bs.Turn(state.left_of(state.on_turn)))
    state = position(["8H 3S", "2C", "3C"], to_beat="5H", rules=bs.Rules(no_free_leads))
    state = passes(passes(play(state, "8H")))
    assert (state.on_turn, state.to_beat) == (0, card("8H"))


def test_a_game_from_format_1_goes_on_as_it_did():
    rules = bs.Rules(rule(next_turn=by_next_turn, turn_ending=lambda self: [bs.EndTurn()]))
    state = attrs.evolve(position(["8H 3S", "2C"], to_beat="5H", rules=rules), from_format_1=True)
    assert play(state, "8H").to_beat == card("8H")


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"turn_ending": lambda self: [bs.EndTurn()]}, "to skip a seat, name the seat after it"),
        ({"turn_ending": lambda self: bs.Turn(0)}, "in the hook next_turn"),
        ({"turn_ending": lambda self: [bs.Turn(0)]}, "in the hook next_turn"),
        (
            {"react": lambda self, state: [bs.Move(state.pile, bs.Zone.PILE, bs.Zone.DISCARDS)]},
            "use the hook turn_ending and test `result.stood`",
        ),
    ],
)
def test_an_obvious_wrong_way_says_what_to_do(hooks, words):
    with pytest.raises(bs.PluginError, match=words):
        play(position(["8H 3S", "2C"], to_beat="5H", rules=bs.Rules(rule(**hooks))), "8H")
