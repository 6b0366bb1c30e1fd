import attrs
import pytest
from hypothesis import given, settings

from bluffstopp import Drew, Move, Play, Rules, Zone, apply, events_for, legal_actions, view_for
from bluffstopp.bots import sample_state
from bluffstopp.testing import position, rule_sets, states
from bluffstopp.variants import (
    Accuse,
    Accused,
    Drop,
    Dropped,
    DropRule,
    DropSettled,
    FreeOpening,
    Glimpsed,
    HandSize,
    PenaltyCounts,
    PlayOn,
    ThreeCardPenalty,
)

from support import accept_all, card, cards, deal, kinds, lay, passes, play, refused, rule

DROP = Drop(0, card("3S"))


def table(*others, notice=0, **options):
    return deal(["3S 9H", "", ""], DropRule(4, notice), *others, stock="AS KS QS JS", **options)


def offered(state, seat, cls):
    return [action for action in legal_actions(state, seat) if isinstance(action, cls)]


def test_ruling_d1_one_drop_a_turn_and_it_is_still_your_turn():
    start = table()
    assert [drop.card for drop in offered(start, 0, Drop)] == list(start.hands[0])
    state = apply(start, DROP)
    assert (state.discards, len(state.hands[0])) == (cards("3S"), 6)
    assert (state.to_act, state.turn_number) == ((0,), 1)
    assert offered(state, 0, Drop) == []
    assert offered(passes(state, 3), 0, Drop) != []


def test_ruling_d1_no_drop_of_a_last_card_or_in_a_window():
    assert offered(deal(["", ""], DropRule(), HandSize(1)), 0, Drop) == []
    assert offered(lay(table(), "9H"), 1, Drop) == []


@settings(max_examples=40)
@given(states(rule_sets(DropRule(notice=0)), max_steps=40))
def test_ruling_d2_an_unnoticed_drop_changes_nothing_for_the_others(state):
    for drop in offered(state, state.on_turn, Drop)[:1]:
        after = apply(state, drop)
        assert events_for(after, drop.seat) == (Dropped(drop.seat, drop.card),)
        assert view_for(after, drop.seat).hand_sizes[drop.seat] == len(after.hands[drop.seat])
        for other in {*range(state.players), None} - {drop.seat}:
            assert events_for(after, other) == ()
            assert view_for(after, other) == view_for(state, other)


def test_ruling_d2_a_glimpse_is_private():
    state = apply(table(notice=1), DROP)
    assert [events_for(state, seat) for seat in (0, 1, 2, None)] == [
        *((Dropped(0, card("3S")),), (Glimpsed(1, 0),), (Glimpsed(2, 0),), ())
    ]


def test_ruling_d2_each_glimpses_independently_with_the_given_chance():
    start = table(notice=0.25)
    drops = [apply(attrs.evolve(start, seed=seed), DROP).events for seed in range(1600)]
    one, two = ([Glimpsed(seat, 0) in events for events in drops] for seat in (1, 2))
    assert (sum(one), sum(two)) == pytest.approx((400, 400), abs=55)  # Three standard deviations.
    assert sum(a and b for a, b in zip(one, two, strict=True)) == pytest.approx(100, abs=30)


def test_ruling_d3_only_one_who_has_had_a_turn_can_be_accused():
    assert offered(table(), 0, Accuse) == []
    assert offered(lay(table(), "9H"), 2, Accuse) == [Accuse(2, 0)]
    assert offered(passes(table(), 2), 2, Accuse) == [Accuse(2, 0), Accuse(2, 1)]


def test_ruling_d3_once_between_two_turns_of_the_suspect_and_it_uses_up_nothing():
    state = apply(lay(table(), "9H"), Accuse(2, 0))
    assert state.to_act == (1, 2)
    assert refused(state, Accuse(1, 0)).code == "not-offered"
    state = passes(accept_all(state), 2)
    assert Accuse(1, 0) in legal_actions(lay(state, "3S"), 1)


def test_ruling_d3_one_who_is_out_neither_glimpses_nor_is_accused():
    state = deal(["3S 9H", "4S", ""], DropRule(notice=1), HandSize(2), PlayOn())
    state = play(apply(state, DROP), "9H")
    assert offered(state, 1, Accuse) == []
    assert apply(state, Drop(1, card("4S"))).events[1:] == (Glimpsed(2, 1),)


def test_ruling_d4_a_caught_drop_is_shown_taken_back_and_paid_for():
    state = apply(passes(apply(table(), DROP)), Accuse(1, 0))
    assert state.events == (Accused(1, 0, card("3S")), Drew(0, 4, cards("AS KS QS JS")))
    assert events_for(state, None)[0].card == card("3S")
    assert card("3S") in state.hands[0]
    assert (state.discards, view_for(state, 2).hand_sizes) == ((), (11, 7, 7))


def test_ruling_d4_a_wrong_accusation_costs_the_accuser():
    state = apply(passes(table()), Accuse(1, 0))
    assert state.events == (Accused(1, 0, None), Drew(1, 4, cards("AS KS QS JS")))


def test_ruling_d5_a_drop_is_settled_when_the_next_turn_starts():
    state = passes(apply(table(), DROP), 2)
    assert view_for(state, 1).hand_sizes[0] == 7
    state = passes(state)
    assert DropSettled(0) in events_for(state, None)
    assert (view_for(state, 1).hand_sizes[0], state.discards) == (6, cards("3S"))
    assert apply(lay(state, "9H"), Accuse(1, 0)).events[0].card is None


def test_ruling_d5_a_drop_is_settled_on_going_out_unless_it_is_caught_first():
    window = lay(apply(table(HandSize(2)), DROP), "9H")
    assert view_for(window, 1).hand_sizes[0] == 1
    over = accept_all(window)
    assert kinds(over) == ["Accepted", "WentOut", "DropSettled", "GameOver"]
    assert view_for(over, 1).hand_sizes[0] == 0
    assert accept_all(apply(window, Accuse(1, 0))).finished == ()


def test_the_penalties_of_other_variants():
    for other, right, wrong in (
        (ThreeCardPenalty(), 4, 4),
        (PenaltyCounts(drop=1, wrong_accusation=2), 1, 2),
    ):
        assert apply(passes(apply(table(other), DROP)), Accuse(1, 0)).events[1].count == right
        assert apply(passes(table(other)), Accuse(1, 0)).events[1].count == wrong


def test_a_dropped_card_that_another_rule_brought_back_stays_where_it_is():
    def react(self, state, event):
        return [Move(state.discards, Zone.DISCARDS, Zone.PILE)] if state.discards else None

    state = apply(passes(apply(table(rule(react=react)), DROP)), Accuse(1, 0))
    assert state.events[:2] == (Accused(1, 0, card("3S")), Drew(0, 4, cards("AS KS QS JS")))
    assert (state.pile[-1], len(state.hands[0])) == (card("3S"), 10)


@pytest.mark.parametrize("move", [passes, lambda state: play(state, "9H")])
def test_the_first_seat_of_a_position_can_be_accused_after_its_turn(move):
    state = position(["9H 3S", "2C"], to_beat="5H", rules=Rules(DropRule()))
    assert view_for(state, 1).hand_sizes == (2, 1)
    assert offered(move(state), 1, Accuse) == [Accuse(1, 0)]


def imagined_drops(state, events, seat):
    """Return the share of samples in which seat 0 hides a drop."""
    view = view_for(state, seat)
    return sum(len(sample_state(view, events, seed=n).discards) for n in range(300)) / 300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("notice", "seat", "share"), [(0, 1, 1 / 2), (0.75, 1, 1 / 5), (1, 1, 0), (1, None, 1 / 2)]
)
def test_a_sample_hides_a_drop_less_often_if_it_would_have_been_glimpsed(notice, seat, share):
    state = table(notice=notice)
    assert imagined_drops(state, events_for(state, seat), seat) == pytest.approx(share, abs=0.08)


def test_a_sample_drops_a_last_card_only_while_its_players_play_is_open():
    one = deal(["", ""], DropRule(notice=0), HandSize(1))
    assert imagined_drops(one, events_for(one, 1), 1) == 0
    two = deal(["3S 9H", ""], DropRule(notice=0), HandSize(2), FreeOpening())
    played = apply(two, Play(0, card("3S"), card("3S")))
    assert imagined_drops(played, events_for(two, 1) + events_for(played, 1), 1) > 0.4
