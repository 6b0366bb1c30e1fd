"""One test or more for each of the twelve rulings of the base game."""

import pytest

from bluffstopp import (
    DECK,
    Accept,
    Challenge,
    Challenged,
    Dealt,
    Drew,
    GameOver,
    InvalidInput,
    OpeningShown,
    Outcome,
    Pass,
    Phase,
    PileTaken,
    Play,
    TurnStarted,
    WentOut,
    apply,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.variants import Accuse, DropRule, HandSize, PenaltyCounts, ThreeCardPenalty

from support import accept_all, all_cards, card, cards, deal, kinds, lay, passes, play, refused


def test_ruling_1_there_are_52_cards_with_two_lowest_and_ace_highest():
    assert len(set(all_cards(deal(["", ""])))) == 52
    assert legal_claims(deal(["", ""], opening="2H")) == cards(
        "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"
    )
    assert legal_claims(deal(["", ""], opening="AH")) == ()


def legal_claims(state):
    return view_for(state, state.on_turn).claims


def test_ruling_2_two_to_seven_play_and_the_last_seat_deals():
    for players in range(2, 8):
        state = deal([""] * players)
        assert state.dealer == players - 1
        assert [state.left_of(seat) for seat in range(players)] == [*range(1, players), 0]
    with pytest.raises(InvalidInput, match="at most 7 fit"):
        new_game(8)
    with pytest.raises(InvalidInput, match="from 2 up"):
        new_game(1)


def test_ruling_3_the_deal_goes_one_at_a_time_from_the_left_of_the_dealer():
    state = new_game(3, deck=DECK, dealer=0)
    assert state.hands == (DECK[2:21:3], DECK[0:21:3], DECK[1:21:3])
    assert (state.pile, state.to_beat, state.stock) == ((DECK[21],), DECK[21], DECK[22:])
    assert state.events == (
        *(Dealt(seat, 7, state.hands[seat]) for seat in (1, 2, 0)),
        OpeningShown(DECK[21]),
        TurnStarted(1, 1, DECK[21]),
    )


def test_ruling_3_the_opening_card_cannot_be_challenged():
    state = deal(["", ""])
    assert state.claimant is None
    assert refused(state, Challenge(0)).code == "wrong-phase"


@pytest.mark.parametrize(("dealer", "first"), [(None, 0), (0, 1), (1, 2)])
def test_ruling_4_the_seat_left_of_the_dealer_plays_or_passes_first(dealer, first):
    state = deal(["", "", ""], dealer=dealer)
    assert state.to_act == (first,)
    assert {type(action) for action in legal_actions(state, first)} == {Play, Pass}


def test_ruling_5_any_card_may_be_laid_under_a_higher_claim_of_the_suit():
    state = deal(["3S 9H", "QH"])
    after = lay(state, "3S", "QH")  # Although the seat could follow.
    assert (after.to_beat, after.claimant, after.pile) == (card("QH"), 0, cards("5H 3S"))
    assert card("3S") not in after.hands[0]
    for claim in ("5H", "4H", "QS"):
        assert refused(state, Play(0, card("3S"), card(claim))).code == "illegal-claim"


def test_ruling_5_a_claim_that_all_know_to_be_false_is_legal():
    state = passes(deal(["3S", ""]), 2)
    assert lay(state, "3S", "5H").to_beat == card("5H")  # The opening card, still in the pile.


def test_ruling_6_a_pass_is_allowed_and_shuts_nobody_out():
    state = passes(deal(["9H", "6H"]))
    state = play(state, "6H")
    assert Play(0, card("9H"), card("9H")) in legal_actions(state, 0)


def test_ruling_6_after_an_ace_one_can_only_pass():
    assert list(legal_actions(play(deal(["AH", ""]), "AH"), 1)) == [Pass(1)]


def test_ruling_7_a_free_lead_must_be_played_and_may_claim_anything():
    state = passes(deal(["3S", ""]), 2)
    assert legal_claims(state) == DECK
    assert refused(state, Pass(0)).code == "must-play"
    assert Challenge(1) in legal_actions(lay(state, "3S", "2D"), 1)


def test_ruling_8_the_others_answer_in_any_order_and_once():
    state = lay(deal(["", "9H", "", ""], dealer=0), "9H")
    assert state.to_act == (2, 3, 0)
    state = apply(state, Accept(0))
    assert (state.to_act, state.on_turn) == ((2, 3), 1)
    assert refused(state, Challenge(0)).code == "not-to-act"
    assert refused(state, Challenge(1)).code == "not-to-act"
    assert accept_all(state).to_act == (2,)


def test_ruling_8_the_first_challenge_closes_the_window():
    state = apply(lay(deal(["9H", "", ""]), "9H"), Challenge(2))
    assert refused(state, Challenge(1)).code == "not-to-act"


@pytest.mark.parametrize(
    ("laid", "loser", "winner"), [("QH", 2, 0), ("QS", 0, 2), ("KH", 0, 2)], ids=str
)
def test_ruling_9_the_loser_takes_the_pile_and_the_winner_leads(laid, loser, winner):
    state = apply(lay(deal([laid, "", ""]), laid, "QH"), Challenge(2))
    assert state.events == (
        Challenged(2, 0, card("QH"), card(laid), bluff=loser == 0),
        PileTaken(loser, 2, cards(f"5H {laid}")),
        TurnStarted(winner, 2, None),
    )
    assert state.pile == ()
    assert {card("5H"), card(laid)} <= set(state.hands[loser])
    assert events_for(state, winner)[:2] == (state.events[0], PileTaken(loser, 2, None))


def test_ruling_10_when_all_others_pass_the_claimant_leads_and_the_pile_stays():
    state = passes(play(deal(["9H", "", ""]), "9H"))
    assert state.to_beat == card("9H")
    state = passes(state)
    assert (state.on_turn, state.to_beat, state.claimant, state.passes) == (0, None, None, 0)
    assert state.pile == cards("5H 9H")


def test_ruling_10_on_the_opening_card_everyone_must_pass():
    state = passes(deal(["", "", ""]), 2)
    assert state.to_beat == card("5H")
    assert (passes(state).on_turn, passes(state).to_beat) == (0, None)


def test_ruling_10_a_play_starts_the_count_anew():
    state = passes(play(passes(deal(["", "9H", ""])), "9H"))
    assert (state.on_turn, state.to_beat, state.passes) == (0, card("9H"), 1)


def test_ruling_11_a_last_card_goes_out_when_its_window_has_closed():
    window = lay(deal(["9H", "", ""], HandSize(1)), "9H")
    assert (window.finished, window.outcome) == ((), None)
    for over in (accept_all(window), apply(window, Challenge(1))):
        assert over.events[-2:] == (WentOut(0), GameOver(Outcome(0, (0,))))
        assert (over.phase, over.to_act) == (Phase.OVER, ())
        assert refused(over, Pass(1)).code == "game-over"


def test_ruling_11_a_last_card_that_is_a_caught_bluff_does_not_go_out():
    state = apply(lay(deal(["3S", ""], HandSize(1)), "3S", "9H"), Challenge(1))
    assert (state.finished, state.hands[0]) == ((), cards("5H 3S"))


def test_ruling_12_cards_are_drawn_from_the_top_of_the_stock():
    state = deal(["3S", ""], ThreeCardPenalty(), stock="AS KS QS JS")
    state = apply(lay(state, "3S", "9H"), Challenge(1))
    assert Drew(0, 3, cards("AS KS QS")) in state.events
    assert state.stock[0] == card("JS")


def test_ruling_12_the_pile_refills_the_stock():
    state = deal(["6H", "7H", "3S", "", "", "", ""], ThreeCardPenalty(), stock="AS KS")
    state = apply(lay(play(play(state, "6H"), "7H"), "3S", "9H"), Challenge(0))
    assert kinds(state) == ["Challenged", "StockRefilled", "Drew", "TurnStarted"]
    refilled, drew = state.events[1:3]
    assert (refilled.count, drew.cards[:2], state.pile) == (4, cards("AS KS"), ())
    assert {drew.cards[2], *state.stock} == set(cards("5H 6H 7H 3S"))


def test_ruling_12_a_card_open_to_challenge_stays_and_the_rest_is_forgiven():
    state = deal(["3S", *[""] * 6], DropRule(), PenaltyCounts(wrong_accusation=9), stock="AS KS")
    state = apply(lay(state, "3S", "9H"), Accuse(1, 0))
    assert Drew(1, 3, cards("AS KS 5H")) in state.events
    assert (state.stock, state.pile, state.to_beat) == ((), cards("3S"), card("9H"))
    assert apply(state, Challenge(1)).events[0].card == card("3S")
