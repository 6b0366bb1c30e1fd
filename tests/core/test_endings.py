"""Outcomes, eliminations, and verdicts on several cards."""

import attrs
import pytest

from bluffstopp import (
    Accept,
    Accepted,
    Challenge,
    Challenged,
    Eliminate,
    Eliminated,
    EndTurn,
    Face,
    GameOver,
    Hand,
    Move,
    Moved,
    Offence,
    OpeningShown,
    Outcome,
    Passed,
    Penalize,
    Phase,
    Played,
    PluginError,
    Remember,
    Rules,
    State,
    TakePile,
    Turn,
    TurnStarted,
    Zone,
    apply,
    events_for,
    legal_actions,
    view_for,
)
from bluffstopp.codec import dumps, loads
from bluffstopp.testing import position
from bluffstopp.variants import (
    Drop,
    DropRule,
    DropSettled,
    FreeOpening,
    HandSize,
    NextPlayerChallenges,
    PlayOn,
    Resign,
    Resignation,
)

from support import card, cards, deal, kinds, lay, passes, play, rule

HANDS = ["6H 3S 4S", "7H 2C", "8H 3C", "9H 4C"]


def start(*plugins, players=4, **options):
    options = {"to_beat": "5H", "pile": "2D 5H"} | options
    return position(HANDS[:players], rules=Rules(Resignation(), *plugins), **options)


def resign(state, *seats):
    for seat in seats:
        state = apply(state, Resign(seat))
    return state


def on(cls, *effects, **hooks):
    return rule(react=lambda self, event: effects if isinstance(event, cls) else None, **hooks)


def test_an_eliminated_hand_leaves_play_unseen():
    state = resign(start(), 2)
    assert events_for(state, None) == (Eliminated(2, 2),)
    assert (state.hands[2], state.discards, state.to_act) == ((), cards("3C 8H"), (0,))
    assert (state.eliminated, state.still_in, state.finished) == ((2,), (0, 1, 3), ())
    assert not legal_actions(state, 2)
    assert passes(state, 2).on_turn == 3


def test_the_last_one_left_wins_and_the_latest_to_leave_comes_next():
    assert resign(start(), 2, 0, 3).outcome == Outcome(1, (1, 3, 0, 2))


def test_those_who_went_out_come_first():
    state = position(["6H", "2C", "3C"], to_beat="5H", rules=Rules(Resignation(), PlayOn()))
    assert resign(play(state, "6H"), 1).outcome == Outcome(0, (0, 2, 1))


def test_if_all_are_eliminated_nobody_wins_and_once_it_is_over_nobody_is():
    state = passes(start(on(Passed, Eliminate(0), Eliminate(1), Eliminate(1)), players=2))
    assert (state.outcome, state.outcome.winners) == (Outcome(None, (1, 0)), ())
    assert resign(start(on(GameOver, Eliminate(1)), players=2), 0).eliminated == (0,)


def test_its_turn_ends_and_its_free_lead_is_handed_on():
    assert resign(start(), 0).events[-1] == TurnStarted(1, 2, card("5H"))
    assert resign(start(to_beat=None), 0).events[-1] == TurnStarted(1, 2, None)


def test_its_open_play_stands_and_all_must_then_pass():
    state = resign(lay(start(), "3S", "KH"), 0)
    assert state.events[-1] == TurnStarted(1, 2, card("KH"))
    assert (passes(state, 2).to_beat, passes(state, 3).to_beat) == (card("KH"), None)


def test_its_answer_is_no_longer_awaited():
    window = lay(start(), "6H")
    assert resign(window, 2).to_act == (1, 3)
    assert resign(apply(apply(window, Accept(1)), Accept(3)), 2).phase is Phase.TURN


def test_a_play_that_is_left_with_no_answer_gets_new_challengers():
    window = lay(start(NextPlayerChallenges()), "6H")
    assert (resign(window, 1).to_act, resign(window, 1, 2).to_act) == ((2,), (3,))
    plugin = rule(challengers=lambda self, state: [state.left_of(0), state.right_of(0)])
    half = resign(lay(start(plugin), "6H"), 1)
    half = loads(dumps(half), State, plugins=[type(plugin)])
    assert (half.to_act, resign(half, 3).to_act, resign(half, 3).phase) == (
        (3,),
        (2,),
        Phase.WINDOW,
    )


def test_its_passes_no_longer_count():
    state = passes(play(start(), "6H"))
    assert (resign(state, 1).passes, resign(state, 3).passes) == (0, 1)
    assert passes(resign(state, 1)).to_beat == card("6H")
    assert passes(resign(state, 1), 2).events[-1] == TurnStarted(0, 5, None)


def test_its_penalties_are_forgiven():
    state = apply(lay(start(on(Challenged, Eliminate(0))), "3S", "9H"), Challenge(2))
    assert (kinds(state), len(state.pile)) == (["Challenged", "Eliminated", "TurnStarted"], 3)


def test_its_drop_is_settled():
    state = resign(passes(apply(start(DropRule()), Drop(0, card("3S")))), 0)
    assert state.events == (Eliminated(0, 2), DropSettled(0))
    assert view_for(state, 1).hand_sizes[0] == 0


def test_a_rule_names_the_winners_once():
    asked = []
    plugin = rule(outcome=lambda self: asked.append(1) or Outcome(1, [], [0]))
    state = resign(start(plugin, players=2), 1)
    assert (state.outcome.winners, state.events[-1], asked) == (
        (1, 0),
        GameOver(Outcome(1, (), (0,))),
        [1],
    )
    assert loads(dumps(state), State, plugins=[type(plugin)]) == state


@pytest.mark.parametrize(
    "outcome",
    [Outcome(2, ()), Outcome(0, (0, 0)), Outcome(0, (), (0,)), Outcome(None, (), (1,)), 0],
)
def test_an_outcome_must_make_sense(outcome):
    with pytest.raises(PluginError, match="outcome"):
        resign(start(rule(outcome=lambda self: outcome), players=2), 1)


def test_no_open_card_can_move_and_a_challenge_shows_them_all():
    two = {"open_cards": lambda self: 2}
    verdict = apply(lay(start(rule(**two)), "6H"), Challenge(1)).events[0]
    assert (verdict.cards, verdict.bluff) == (cards("5H 6H"), True)
    assert lay(start(on(Played, Penalize(1, Offence("x"), TakePile()), **two)), "6H").pile == cards(
        "5H 6H"
    )
    with pytest.raises(PluginError, match="open to challenge"):
        lay(start(on(Played, Move(cards("5H"), Zone.PILE, Zone.STOCK), **two)), "6H")


@attrs.frozen
class Open:
    cards: int


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_joins_the_open_play_whichever_effect_comes_first(order):
    effects = [Move(cards("3S"), Hand(0), Zone.PILE), Remember(Open(2))][::order]
    plugin = on(
        Played, *effects, open_cards=lambda self, state: (state.memory(Open) or Open(1)).cards
    )
    assert apply(lay(start(plugin), "6H"), Challenge(1)).events[0].cards == cards("3S 6H")


def test_a_rule_gives_the_verdict():
    state = apply(lay(start(rule(is_bluff=lambda self: True)), "6H"), Challenge(1))
    assert (state.events[0].bluff, state.events[1].seat) == (True, 0)


@pytest.mark.parametrize(("face", "seers"), [(Face.UP, {0, 1, 2, 3, None}), (Face.DOWN, {0, 2})])
def test_a_face_says_who_sees_a_move(face, seers):
    state = passes(start(on(Passed, Move(cards("3S"), Hand(0), Hand(2), face))))
    for seat in (0, 1, 2, 3, None):
        seen = cards("3S") if seat in seers else None
        assert events_for(state, seat)[1] == Moved(Hand(0), Hand(2), 1, face, seen)


def test_a_play_that_has_been_answered_gets_no_new_challengers():
    state = resign(apply(resign(lay(start(), "6H"), 1), Accept(2)), 3)
    assert (state.phase, state.on_turn) == (Phase.TURN, 2)


def test_a_window_that_has_closed_leaves_no_trace_of_who_left_in_it():
    left_before = apply(lay(resign(start(), 1), "6H"), Challenge(2))
    assert apply(resign(lay(start(), "6H"), 1), Challenge(2)) == left_before
    assert '"unanswered":false' in dumps(left_before)


def test_the_free_lead_of_an_eliminated_seat_goes_to_the_next_whatever_next_turn_says():
    skips = rule(next_turn=lambda self, state: Turn((state.on_turn + 2) % 4))
    assert resign(start(skips, to_beat=None), 0).events[-1] == TurnStarted(1, 2, None)
    assert resign(start(skips), 0).on_turn == 2
    assert resign(start(skips, to_beat=None), 1).on_turn == 0


def test_the_last_accept_closes_the_window_before_rules_react():
    takes = on(Accepted, Penalize(1, Offence("x"), TakePile()))
    state = apply(lay(start(takes, players=3), "6H"), Accept(1))
    assert state.pile == cards("6H")
    assert apply(state, Accept(2)).pile == ()


def test_a_game_can_end_at_the_deal():
    eliminates = on(OpeningShown, Eliminate(0))
    assert deal(["", ""], eliminates).outcome == Outcome(1, (1, 0))
    empties = on(OpeningShown, Move(cards("3S"), Hand(1), Zone.DISCARDS))
    assert deal(["", "3S"], empties, HandSize(1)).outcome == Outcome(1, (1, 0))


def test_a_free_lead_that_a_rule_ends_is_followed_as_next_turn_says():
    ends = rule(
        react=lambda self, event: [EndTurn()] if event == TurnStarted(0, 1, None) else None,
        next_turn=lambda self: Turn(2),
    )
    assert deal(["", "", ""], ends, FreeOpening()).on_turn == 2


def test_nobody_is_to_act_once_a_rule_has_emptied_the_hand_on_turn():
    awaited = []
    empties = on(
        TurnStarted,
        Move(cards("2C 7H"), Hand(1), Zone.DISCARDS),
        is_over=lambda self, state: awaited.append(state.to_act),
    )
    assert passes(start(empties)).finished == (1,)
    assert awaited == [(), ()]
