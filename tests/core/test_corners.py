"""Effects at the edges of a turn, a window or the stock."""

import attrs
import pytest

import bluffstopp as bs
from bluffstopp.bots import sample_state
from bluffstopp.testing import position
from bluffstopp.variants import Resign, Resignation, ThreeCardPenalty

from support import cards, deal, kinds, lay, passes, rule


@attrs.frozen
class Nod(bs.Action):
    pass


@attrs.frozen
class Count:
    cards: int


def on(cls, *effects, **hooks):
    return rule(react=lambda self, event: effects if isinstance(event, cls) else None, **hooks)


def start(*plugins, **options):
    options = {"to_beat": "5H", "pile": "2D 3D 4D 5D 5H"} | options
    return position(["6H 3S", "7H 2C", "8H 3C", "9H 4C"], rules=bs.Rules(*plugins), **options)


NODS_AT_A_CHALLENGE = on(
    bs.Challenged,
    bs.Remember(Nod(3)),
    required_actions=lambda self, state, seat: [Nod(seat)] * (state.memory(Nod) == Nod(seat)),
    perform=lambda self: [bs.Forget(Nod)],
)


@pytest.mark.parametrize(("laid", "loser"), [("6H", 1), ("3S", 0)])
def test_a_verdict_outlasts_a_choice(laid, loser):
    state = bs.apply(lay(start(NODS_AT_A_CHALLENGE), laid, "6H"), bs.Challenge(1))
    assert bs.apply(state, Nod(3)).events[0].seat == loser


def test_a_wrong_challenger_pays_although_the_claimant_leaves_first():
    state = bs.apply(lay(start(NODS_AT_A_CHALLENGE, Resignation()), "6H"), bs.Challenge(1))
    assert len(bs.apply(bs.apply(state, Resign(0)), Nod(3)).hands[1]) == 8


def test_a_wrapper_that_names_no_penalty_leaves_the_default():
    silent = rule(options={"wrapper": True}, penalty_for=lambda self: (yield) and None)
    state = bs.apply(lay(start(ThreeCardPenalty(), silent), "6H"), bs.Challenge(1))
    assert "PileTaken" in kinds(state)


def test_the_pile_is_shuffled_into_the_stock_only_when_the_stock_falls_short():
    def after_drawing(more):
        count = len(start().stock) + more
        return passes(start(on(bs.Passed, bs.Penalize(0, bs.Offence("x"), bs.DrawCards(count)))))

    pile = start().pile
    assert (after_drawing(0).pile, after_drawing(0).stock) == (pile, ())
    refilled = after_drawing(1)
    order = (refilled.events[2].cards[-1], *refilled.stock)
    assert sorted(order) == sorted(pile) and order not in (pile, pile[::-1])


def test_the_pass_of_a_seat_that_leaves_as_it_passes_lapses():
    assert passes(start(on(bs.Passed, bs.Eliminate(0)))).passes == 0


def test_a_seat_may_leave_where_the_order_of_play_never_returns_to_the_seat_on_turn():
    onwards = rule(next_seat=lambda self, seat: min(seat + 1, 3))
    assert bs.apply(passes(start(onwards, Resignation())), Resign(2)).on_turn == 1


def test_an_ended_turn_counts_as_one_pass():
    skip = rule(extra_actions=lambda self, seat: [Nod(seat)], perform=lambda self: [bs.EndTurn()])
    assert bs.apply(start(skip), Nod(0)).passes == 1


@pytest.mark.parametrize("target", [bs.Zone.DISCARDS, bs.Zone.PILE])
def test_a_card_that_a_rule_has_just_made_open_cannot_leave_its_place(target):
    counting = on(
        bs.Played,
        bs.Remember(Count(2)),
        bs.Move(cards("5H"), bs.Zone.PILE, target),
        open_cards=lambda self, state: (state.memory(Count) or Count(1)).cards,
    )
    with pytest.raises(bs.PluginError, match="open to challenge cannot move"):
        lay(start(counting), "6H")


def test_a_move_of_no_cards_is_not_told():
    nothing = on(bs.Passed, bs.Move([], bs.Zone.STOCK, bs.Zone.PILE, bs.Face.UP))
    assert kinds(passes(start(nothing))) == ["Passed", "TurnStarted"]


def test_a_rule_without_secrets_may_imagine_a_silent_move():
    guess = rule(
        imagine=lambda self, state: [bs.Move(state.stock[:1], bs.Zone.STOCK, bs.Zone.STOCK)]
    )
    type(guess).has_secrets = False
    state = deal(["", ""], guess)
    assert len(sample_state(bs.view_for(state, 0), state.events, seed=1).stock) == len(state.stock)


def test_there_is_no_opening_card_if_a_rule_has_taken_the_stock():
    burns = rule(react=lambda self, state: [bs.Move(state.stock, bs.Zone.STOCK, bs.Zone.DISCARDS)])
    assert deal(["", ""], burns).events[-1] == bs.TurnStarted(0, 1, None)


def test_two_methods_cannot_be_one_hook():
    with pytest.raises(bs.PluginError, match="two of its methods"):
        bs.Rules(rule(options={"specname": "deck"}, one=lambda self: None, two=lambda self: None))
