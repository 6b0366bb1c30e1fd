"""Two rules together do what both say, on an exact position and in either order."""

import cheat
import pytest
from last_card import Catch, Silent
from partners import Partner
from secret_swap import Swap
from sneak import Search, Sneak
from take_the_pile import PickUp
from trump import TrumpSuit
from winner_sets_penalty import SetPenalty

from bluffstopp import Challenge, Suit, apply, legal_actions, new_game, view_for
from bluffstopp.frontends import describe
from bluffstopp.testing import position
from bluffstopp.variants import Accuse, Add, Done, Drop

from cookbook import rules_of
from support import card, cards, deal, lay, passes, play


def either_order(*pairs):
    texts = [" ".join(pair.split()[::step]) for pair in pairs for step in (1, -1)]
    return pytest.mark.parametrize("rules", [rules_of(text) for text in texts], ids=texts)


def at(rules, *hands, **options):
    return position(hands, rules=rules, **{"to_beat": "5H", "pile": "5H"} | options)


@either_order("aces-lead pass-and-out")
def test_an_ace_gives_a_free_lead_that_brings_the_passers_back(rules):
    state = play(passes(at(rules, "2C", "AH 3S 4S", "3C")), "AH")
    assert (state.on_turn, state.to_beat) == (1, None)
    assert passes(play(state, "3S")).on_turn == 0


@either_order("pass-and-out take-the-pile")
def test_in_a_duel_taking_the_pile_gives_the_other_a_free_lead(rules):
    state = apply(play(at(rules, "6H 3S", "2C"), "6H"), PickUp(1))
    assert (state.on_turn, state.to_beat) == (0, None)


@either_order("pass-and-out take-the-pile")
def test_taking_the_pile_counts_towards_a_free_lead_but_shuts_nobody_out(rules):
    taken = apply(play(at(rules, "6H 8H 3S", "2C", "7H 3C"), "6H"), PickUp(1))
    assert (passes(taken).on_turn, passes(taken).to_beat) == (0, None)
    state = play(play(taken, "7H"), "8H")
    assert (state.on_turn, state.to_beat) == (1, card("8H"))


@either_order("pass-and-out take-the-pile")
def test_the_last_one_in_the_round_who_takes_the_pile_ends_it(rules):
    state = apply(play(passes(at(rules, "2C", "6H 3S", "3C")), "6H"), PickUp(2))
    assert (state.on_turn, state.to_beat) == (1, None)


@either_order("last-card cheat", "last-card several-cards", "last-card i-doubt-it")
def test_going_down_to_one_card_by_adding_can_be_caught(rules):
    start = at(rules, "6C 6D 3S", "2C 3C")
    state = lay(start, "6C", view_for(start, 0).claims[0].code)
    assert state.memory(Silent) is None
    add = cheat.Add if state.memory(cheat.Laid) else Add
    state = apply(state, add(0, card("6D")))
    assert Catch(1, 0) not in legal_actions(state, 1)
    done = cheat.Done(0) if state.memory(cheat.Laid) else Done(0)
    assert len(apply(apply(state, done), Catch(1, 0)).hands[0]) == 3
    assert apply(state, add(0, card("3S"))).memory(Silent) is None


@either_order("last-card take-the-pile")
def test_a_silent_player_is_safe_once_the_next_has_taken_the_pile(rules):
    state = play(at(rules, "6H 3S", "2C", "3C"), "6H")
    assert Catch(2, 0) in legal_actions(state, 2)
    assert Catch(2, 0) not in legal_actions(apply(state, PickUp(1)), 2)


@either_order("trump free-opening", "trump jokers")
def test_with_no_opening_suit_the_first_claim_names_the_trump(rules):
    state = play(deal(["3S", "2H"], *rules.plugins, opening="joker"), "3S", "KD")
    assert state.memory(TrumpSuit) == TrumpSuit(Suit.DIAMONDS)
    state = play(passes(state), state.hands[0][0].code, "AH")
    assert state.memory(TrumpSuit) == TrumpSuit(Suit.DIAMONDS)
    assert card("2D") in view_for(state, 1).claims


@either_order("four-of-a-kind secret-swap")
def test_a_four_that_a_swap_completes_leaves_play(rules):
    state = apply(at(rules, "9C 9D 9H 3S 4S", "2C", stock="9S"), Swap(0, card("3S")))
    assert (state.hands[0], state.to_act) == (cards("4S"), (0,))


@either_order("four-of-a-kind sneak")
def test_a_four_that_a_found_card_completes_leaves_play_with_nothing_to_draw(rules):
    state = at(rules, "2C", "9C 9D 9H 3S", "3C", pile="", stock="9S")
    state = apply(apply(state, Sneak(1, card("9C"))), Search(1, 0))
    assert apply(state, Search(2, 1)).hands[1] == cards("3S")


@either_order("four-of-a-kind drop")
def test_a_four_that_a_caught_drop_completes_leaves_play_with_nothing_to_draw(rules):
    state = passes(at(rules, "2C", "9C 9D 9H 3S", "3C", pile="", stock="9S"))
    state = passes(apply(apply(state, Drop(1, card("9C"))), Accuse(1, 0)))
    assert apply(state, Accuse(2, 1)).hands[1] == cards("3S")


@either_order("sneak winner-sets-penalty")
@pytest.mark.parametrize(
    ("pile", "searcher_draws", "bluffer_draws"),
    [("5H", 0, 2), ("2H 3H 4H 5H", 2, 3), ("2D 3D 4D 2H 3H 4H 5H", 3, 4)],
)
def test_a_search_in_mid_choice_leaves_cards_for_the_loser(
    rules, pile, searcher_draws, bluffer_draws
):
    state = apply(lay(at(rules, "3S", "2C", "3C", pile=pile, stock=""), "3S", "9H"), Challenge(1))
    state = apply(apply(state, Search(2, 1)), SetPenalty(1, 4))
    assert [len(hand) for hand in state.hands] == [bluffer_draws, 1, 1 + searcher_draws]
    assert state.outcome is None


@either_order("last-card winner-sets-penalty")
def test_a_catch_in_mid_choice_loses_no_card(rules):
    state = apply(lay(at(rules, "6H 3S", "2C", stock=""), "6H", "7H"), Challenge(1))
    state = apply(apply(state, Catch(1, 0)), SetPenalty(1, 3))
    assert state.hands == (cards("5H 6H 3S"), cards("2C"))


def test_each_seat_is_told_its_partner_where_there_are_teams():
    rules = rules_of("partners")

    def notes(players):
        state = new_game(players, rules=rules, seed=1)
        return [view_for(state, seat).note(Partner) for seat in (*range(players), None)]

    assert notes(6) == [*map(Partner, (3, 4, 5, 0, 1, 2)), None]
    assert not any(notes(2) + notes(5))
    view = view_for(new_game(4, rules=rules, seed=1), 0)
    assert "Your partner is Cy." in describe(view, names=["Al", "Bo", "Cy", "Di"])
    assert "Din partner är Cy." in describe(view, "sv", names=["Al", "Bo", "Cy", "Di"])
