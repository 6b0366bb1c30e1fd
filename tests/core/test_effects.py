"""How the engine carries out effects."""

import attrs
import pytest

from bluffstopp import (
    Action,
    Challenge,
    Challenged,
    DrawCards,
    Emit,
    Event,
    Hand,
    Move,
    Offence,
    Outcome,
    Passed,
    Penalize,
    PileTaken,
    Played,
    PluginError,
    PublicEvent,
    Remember,
    Rules,
    TakePile,
    TurnStarted,
    WentOut,
    Zone,
    apply,
)
from bluffstopp.variants import HandSize, PlayOn

from support import accept_all, card, cards, deal, kinds, lay, passes, rule


@attrs.frozen
class Said(PublicEvent):
    text: str


@attrs.frozen
class Do(Action):
    pass


def on(cls, effects, name="test-rule"):
    def react(self, state, event):
        return effects(state, event) if isinstance(event, cls) else None

    return rule(name, react=react)


def doing(effects):
    return rule(
        extra_actions=lambda self, seat: [Do(seat)], perform=lambda self, state: effects(state)
    )


def test_moved_cards_go_on_top_in_their_order_and_silently():
    def effects(state):
        yield Move(cards("4S 3S"), Hand(0), Zone.STOCK)
        yield Move(cards("AS KS"), Zone.STOCK, Zone.PILE)
        yield Move(cards("5H"), Zone.PILE, Zone.DISCARDS)
        yield Move(cards("QS"), Zone.STOCK, Hand(1))

    state = apply(deal(["3S 4S", ""], doing(effects), stock="AS KS QS JS"), Do(0))
    assert state.stock[:3] == cards("4S 3S JS")
    assert (state.pile, state.discards) == (cards("AS KS"), cards("5H"))
    assert (len(state.hands[0]), state.hands[1][-1], state.events) == (5, card("QS"), ())


def test_a_card_under_challenge_stays_on_top_of_the_pile():
    effects = doing(lambda state: [Move(cards("AS"), Zone.STOCK, Zone.PILE)])
    state = apply(lay(deal(["3S", ""], effects, stock="AS"), "3S", "9H"), Do(1))
    assert state.pile == cards("5H AS 3S")


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move(cards("3S"), Zone.PILE, Hand(0)), "open to challenge cannot move"),
        (Move(cards("5H 5H"), Zone.PILE, Hand(0)), "not in Zone.PILE"),
        (Move(cards("3S"), Hand(1), Zone.PILE), r"not in Hand\(seat=1\)"),
    ],
)
def test_an_impossible_move_changes_nothing(move, words):
    state = lay(deal(["3S", ""], doing(lambda state: [Remember(Said("x")), move])), "3S", "9H")
    before = attrs.evolve(state)
    with pytest.raises(PluginError, match=words) as caught:
        apply(state, Do(1))
    assert state == before
    assert "3♠" not in str(caught.value)


def test_taking_the_pile_leaves_a_card_under_challenge():
    take = doing(lambda state: [Penalize(1, Offence("rude"), TakePile())])
    state = apply(lay(deal(["3S", ""], take), "3S", "9H"), Do(1))
    assert (state.events, state.pile) == ((PileTaken(1, 1, cards("5H")),), cards("3S"))


def test_a_penalty_is_asked_for_and_falls_back_on_its_default():
    def penalty_for(self):
        return DrawCards((yield).count * 2)

    fine = doing(lambda state: [Penalize(0, Offence("rude"), DrawCards(2))])
    pardon = rule("pardon", penalty_for=lambda self: DrawCards(0))
    double = rule("double", {"wrapper": True}, penalty_for=penalty_for)
    for others, drawn in (([], [2]), ([pardon], []), ([double], [4])):
        assert [e.count for e in apply(deal(["", ""], fine, *others), Do(0)).events] == drawn
    assert Rules().penalty_for(deal(["", ""]), 0, Offence("rude")) is None


def test_a_memory_replaces_the_last_of_its_class_and_the_order_is_no_matter():
    memories = [Remember(Said("old")), Remember(Do(1)), Remember(Said("new"))]
    start = deal(["", ""], doing(lambda state: memories))
    one = apply(start, Do(0))
    assert (start.memory(Said), one.memory(Said), one.memory(Do)) == (None, Said("new"), Do(1))
    del memories[0]
    assert apply(start, Do(0)) == one


def test_react_gets_the_state_as_the_event_left_it():
    seen = []
    watcher = on(
        Event, lambda s, e: seen.append((type(e), len(s.pile), len(s.hands[0]), s.on_turn))
    )
    apply(lay(deal(["3S", ""], watcher), "3S", "9H"), Challenge(1))
    assert seen[-4:] == [
        *((Played, 2, 6, 0), (Challenged, 2, 6, 0), (PileTaken, 0, 8, 0), (TurnStarted, 0, 8, 1))
    ]


def test_one_plugins_effects_finish_before_the_next_and_events_are_answered_in_order():
    def b(state, event):
        if isinstance(event, Passed):
            return [Emit(Said(f"b after {state.memory(Said).text}"))]
        return [Emit(Said(event.text.upper()))] if event.text in ("a1", "a2") else None

    a = on(Passed, lambda *_: [Emit(Said("a1")), Emit(Said("a2")), Remember(Said("a"))], "a")
    state = passes(deal(["", ""], on(Passed | Said, b, "b"), a))
    assert [e.text for e in state.events[1:-1]] == ["a1", "a2", "b after a", "A1", "A2"]
    assert isinstance(state.events[-1], TurnStarted)


def test_reacting_without_end_is_an_error():
    with pytest.raises(PluginError, match="'react': it reacts without end"):
        deal(["", ""], on(Event, lambda *_: [Emit(Said("again"))] * 2))


def emptying(seat):
    return lambda state, *_: [Move(state.hands[seat], Hand(seat), Zone.DISCARDS)]


def test_a_hand_emptied_on_its_own_unplayed_turn_goes_out_at_once():
    assert apply(deal(["", ""], doing(emptying(0))), Do(0)).outcome == Outcome(0, (0, 1))
    state = apply(deal(["", "", ""], doing(emptying(0)), PlayOn()), Do(0))
    assert state.events == (WentOut(0), TurnStarted(1, 2, card("5H")))


def test_a_hand_emptied_as_its_turn_starts_goes_out_at_once():
    state = deal(["", "", ""], on(TurnStarted, emptying(0)))
    assert kinds(state)[-3:] == ["TurnStarted", "WentOut", "GameOver"]


def test_any_other_emptied_hand_goes_out_before_the_next_turn():
    state = apply(deal(["9H", "", ""], doing(emptying(2))), Do(0))
    assert state.finished == ()
    assert accept_all(lay(state, "9H")).outcome == Outcome(2, (2,))


def test_the_player_of_a_last_card_goes_out_before_a_hand_emptied_meanwhile():
    state = deal(["", "9H", ""], on(Played, emptying(0)), HandSize(1), dealer=0)
    assert accept_all(lay(state, "9H")).outcome == Outcome(1, (1, 0, 2))


def test_a_game_can_end_without_a_winner():
    state = passes(deal(["", "", ""], rule(is_over=lambda self: True)))
    assert (state.turn_number, state.outcome) == (1, Outcome(None, ()))
