"""Each house rule does what its sentence says, on an exact position."""

import pytest
from cheat import Add, Done
from last_card import Catch, SayLastCard, Silent
from rolled_penalty import Rolled
from secret_swap import Swap
from sneak import GotAway, Search, Sneak
from take_the_pile import PickUp
from three_strikes import Strikes
from trump import TrumpSuit
from winner_sets_penalty import SetPenalty

from bluffstopp import (
    Challenge,
    Face,
    Hand,
    Moved,
    Outcome,
    Phase,
    Suit,
    Zone,
    apply,
    events_for,
    legal_actions,
    view_for,
)
from bluffstopp.testing import position
from bluffstopp.variants import Drop

from cookbook import rules_of
from support import accept_all, card, cards, lay, passes, play


def at(rules, *hands, **options):
    return position(hands, rules=rules_of(rules), **{"to_beat": "5H", "pile": "5H"} | options)


def test_the_five_rules_with_tests_of_their_own():
    assert play(at("aces-lead", "3S 4S", "2C"), "3S", "AH").to_beat is None
    assert play(play(passes(at("pass-and-out", "2C", "6H 3C", "7H 4C")), "6H"), "7H").on_turn == 1
    assert play(at("reversing-tens", "10H 2C", "3C", "4C"), "10H").on_turn == 2
    swapped = apply(at("secret-swap", "3S", "2C", stock="KS"), Swap(0, card("3S")))
    assert (swapped.hands[0], swapped.stock) == (cards("KS"), cards("3S"))
    assert passes(at("turn-limit:1", "3S", "2C")).outcome == Outcome(None, ())


def test_partners_win_together():
    assert play(at("partners", "2C", "6H", "3C", "4C", on_turn=1), "6H").outcome.winners == (1, 3)
    assert play(at("partners", "6H", "3C", "4C"), "6H").outcome.winners == (0,)


def test_the_third_lost_challenge_eliminates_and_the_last_one_left_wins():
    def after_a_bluff(*strikes):
        start = at("three-strikes", "3S 4S", "2C", memories=[Strikes(strikes)])
        return apply(lay(start, "3S", "9H"), Challenge(1))

    assert after_a_bluff(0, 1, 1).outcome is None
    assert after_a_bluff(0, 1, 0).outcome == Outcome(1, (1, 0))


def test_who_keeps_quiet_about_a_last_card_can_be_caught_until_the_next_move():
    state = play(at("last-card", "6H 4S", "2C 3C", "4C 5C"), "6H")
    assert len(apply(state, Catch(2, 0)).hands[0]) == 3
    assert not legal_actions(apply(state, SayLastCard(0)), 2)
    assert passes(state).memory(Silent) is None


def test_last_card_does_not_betray_a_drop():
    start = at("last-card drop:notice=0", "6H 4S 7S", "2C 3C")
    dropped = lay(apply(start, Drop(0, card("4S"))), "6H")
    assert view_for(dropped, 1) == view_for(lay(start, "6H"), 1)


def test_the_winner_sets_the_penalty_and_a_die_rolls_it():
    def challenged(rule, seed=0):
        start = at(rule, "3S 4S", "2C", "3C", seed=seed)
        return apply(lay(start, "3S", "9H"), Challenge(2))

    state = challenged("winner-sets-penalty")
    assert list(legal_actions(state, 2)) == [SetPenalty(2, count) for count in (3, 4, 5, 6)]
    state = apply(state, SetPenalty(2, 5))
    assert (len(state.hands[0]), state.on_turn, state.to_beat) == (6, 2, None)
    rolls = [challenged("rolled-penalty", seed) for seed in range(20)]
    assert {(s.events[1], len(s.hands[0]) - 1) for s in rolls} == {
        (Rolled(n), n) for n in range(3, 7)
    }


def test_taking_the_pile_uses_up_the_turn():
    state = apply(at("take-the-pile", "3S", "2C", "3C", pile="5H 9D"), PickUp(0))
    assert (state.hands[0], state.pile) == (cards("9D 5H 3S"), ())
    assert (state.on_turn, state.passes, state.to_beat) == (1, 1, card("5H"))


def test_a_sneak_out_of_turn_goes_unseen_until_it_is_found_or_settled():
    start = at("sneak", "3S", "2C 3C", "4C")
    state = apply(start, Sneak(1, card("2C")))
    for seat in (0, 2, None):
        assert (view_for(state, seat), events_for(state, seat)) == (view_for(start, seat), ())
    assert len(apply(state, Search(2, 1)).hands[1]) == 2 + 3
    assert len(apply(start, Search(2, 1)).hands[2]) == 1 + 3
    assert passes(state).events[-1] == GotAway(1)


def test_any_trump_beats_another_suit():
    def claims(to_beat):
        state = at("trump", "3S", "2C", to_beat=to_beat, memories=[TrumpSuit(Suit.CLUBS)])
        return view_for(state, 0).claims

    assert claims("KH") == cards("2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC AH")
    assert claims("KC") == cards("AC")


def test_four_of_a_kind_leaves_play_face_up():
    state = apply(lay(at("four-of-a-kind", "5C 5D 5S 3S", "2C"), "3S", "9H"), Challenge(1))
    assert Moved(Hand(0), Zone.DISCARDS, 4, Face.UP, cards("5C 5D 5H 5S")) in events_for(
        state, None
    )
    assert state.hands[0] == cards("3S")


@pytest.mark.parametrize(("added", "bluff"), [("6D", False), ("3S", True)])
def test_in_cheat_every_card_under_a_claim_must_be_of_its_rank(added, bluff):
    start = at("cheat", "6C 6D 3S", "2C")
    assert view_for(start, 0).claims == cards("6C 6D 6H 6S")
    state = apply(apply(lay(start, "6C", "6S"), Add(0, card(added))), Done(0))
    assert (state.phase, state.to_act) == (Phase.WINDOW, (1,))
    verdict = apply(state, Challenge(1)).events[0]
    assert (verdict.cards, verdict.bluff) == (cards(f"{added} 6C"), bluff)


def test_in_cheat_one_can_go_out_on_several_cards_and_a_two_follows_the_ace():
    state = apply(lay(at("cheat", "2C 2D", "3C", to_beat="AH"), "2C"), Add(0, card("2D")))
    assert accept_all(state).outcome.winner == 0
