from bluffstopp import Challenge, apply, events_for, view_for
from bluffstopp.testing import position
from bluffstopp.variants import Drop

from cookbook import rules_of
from support import card, cards, lay, passes, play


def start(hand, beside="", **options):
    rules = rules_of(f"refill {beside}")
    return position([hand, "2C"], rules=rules, to_beat="5H", pile="5H", **options)


def test_only_the_seat_that_had_the_turn_draws_and_only_up_to_three():
    assert play(start("6H 3S", stock="KS QS JS"), "6H").hands == (cards("3S QS KS"), cards("2C"))
    assert len(passes(start("3S")).hands[0]) == 3
    assert len(play(start("6H 2S 3S 4S 5S"), "6H").hands[0]) == 4


def test_the_draw_comes_after_the_window_and_the_penalty():
    window = lay(start("3S", stock="KS QS"), "3S", "9H")
    assert window.hands[0] == ()
    assert apply(window, Challenge(1)).hands[0] == cards("5H 3S KS")


def test_nobody_goes_out_while_the_stock_lasts_and_the_pile_does_not_refill_it():
    state = play(start("6H", "hand-size:1", stock="KS"), "6H")
    assert (state.hands[0], state.stock, state.outcome) == (cards("KS"), (), None)
    assert play(passes(state), "KS").outcome.winner == 0


def test_the_draw_does_not_betray_a_drop():
    before = start("6H 3S 4S", "drop:notice=0")
    kept, dropped = play(before, "6H"), play(apply(before, Drop(0, card("3S"))), "6H")
    assert (view_for(dropped, 1), events_for(dropped, 1)) == (
        view_for(kept, 1),
        events_for(kept, 1),
    )
