"""The effect `NewDeal`, the hook `game_ending`, and lasting memories."""

from typing import ClassVar

import attrs
import pytest

import bluffstopp as bs
from bluffstopp._core import imagined
from bluffstopp.testing import position
from bluffstopp.variants import PlayOn, Resign, Resignation

from support import all_cards, kinds, passes, play, rule


@attrs.frozen
class Kept:
    lasting: ClassVar[bool] = True


@attrs.frozen
class Passing:
    pass


def after_each_turn(dealer=1, name="again"):
    return rule(name, turn_ending=lambda self, result: [bs.NewDeal(dealer)])


def start(*plugins, hands=("9H", "2C 2D", "3C 3D"), **options):
    return position(hands, to_beat="5H", pile="5H", rules=bs.Rules(*plugins), **options)


def test_a_new_deal_starts_as_a_new_game_does():
    state = passes(start(after_each_turn(), stock=""))
    assert kinds(state) == ["Passed", "DealStarted", *["Dealt"] * 3, "OpeningShown", "TurnStarted"]
    assert state.events[1] == bs.DealStarted(2, dealer=1)
    assert (state.deal_number, state.turn_in_deal, state.turn_number) == (2, 1, 2)
    # The position has had no shuffle, so this is the seed's first.
    first = bs.new_game(3, rules=state.rules, seed=0, dealer=1)
    assert attrs.evolve(state, deal_number=1, turn_number=1) == first
    assert passes(state).hands != state.hands
    view = bs.view_for(state, None)
    assert (view.deal_number, view.turn_in_deal) == (2, 1)


def test_after_one_from_turn_ending_nobody_goes_out_and_the_game_is_not_about_to_end():
    state = play(start(after_each_turn(), rule(game_ending=lambda self: 1 / 0)), "9H")
    assert "WentOut" not in kinds(state)
    assert (state.finished, state.deal_number) == ((), 2)


def test_every_rule_is_asked_first_and_the_first_dealer_counts():
    seen = []
    last = rule("z", turn_ending=lambda self, state: seen.append(state.deal_number))
    state = passes(start(after_each_turn(2, "b"), after_each_turn(0, "a"), last))
    assert (state.dealer, state.deal_number, seen) == (0, 2, [1])


def test_seats_that_went_out_come_back_and_eliminated_ones_do_not():
    again = rule(
        game_ending=lambda self: [bs.NewDeal(dealer=1)],
        hand_size=lambda self, players: players,
    )
    state = start(again, Resignation(), PlayOn(), hands=["9H", "2C", "3C", "4C"])
    state = bs.apply(bs.apply(play(state, "9H"), Resign(1)), Resign(3))
    assert (state.finished, state.eliminated, state.dealer) == ((), (1, 3), 1)
    assert (list(map(len, state.hands)), state.on_turn) == ([2, 0, 2, 0], 2)
    assert all_cards(state) == state.rules.deck()


@pytest.mark.parametrize("hook", ["turn_ending", "game_ending"])
def test_it_does_nothing_if_the_rules_cannot_deal(hook):
    only_three = rule(
        hand_size=lambda self, players: 7 if players == 3 else 0,
        **{hook: lambda self, chance: [bs.NewDeal(0)]},
    )
    state = bs.apply(start(only_three, Resignation()), Resign(2))
    state = play(state, "9H")
    assert (state.deal_number, state.outcome.winner) == (1, 0)


def test_game_ending_gets_the_outcome_which_is_then_asked_again():
    seen = []

    def game_ending(self, outcome):
        seen.append(outcome)
        yield bs.Remember(Kept())

    def outcome(self, state):
        return bs.Outcome(2, ()) if state.memory(Kept) else None

    state = play(start(rule(game_ending=game_ending, outcome=outcome)), "9H")
    assert (seen, state.outcome) == ([bs.Outcome(0, (0,))], bs.Outcome(2, ()))
    assert kinds(state).count("GameOver") == 1


def test_only_lasting_memories_are_kept():
    state = passes(start(after_each_turn(), memories=[Kept(), Passing()]))
    assert (state.memory(Kept), state.memory(Passing)) == (Kept(), None)


def test_lasting_as_a_field_is_refused():
    @attrs.frozen
    class Slip:
        lasting: bool = True

    with pytest.raises(bs.PluginError, match="`lasting` is a field of Slip"):
        bs.Rules(rule(types=(Slip,)))


def test_no_other_hook_may_deal():
    rules = bs.Rules(rule(react=lambda self: [bs.NewDeal(0)]))
    with pytest.raises(bs.PluginError, match=r"'react'.*only from the hooks turn_ending and game_"):
        bs.new_game(2, rules=rules)


def test_the_dealer_must_be_a_seat():
    with pytest.raises(bs.PluginError, match="a seat outside 0 to 2"):
        passes(start(after_each_turn(dealer=3)))


def test_dealing_without_end_is_an_error():
    def react(self, state, event):
        if isinstance(event, bs.Dealt) and event.seat == 0:
            yield bs.Move(state.hands[0], bs.Hand(0), bs.Zone.DISCARDS, bs.Face.UP)

    rules = bs.Rules(rule(react=react, game_ending=lambda self: [bs.NewDeal(0)]))
    with pytest.raises(bs.PluginError, match="without end"):
        bs.new_game(2, rules=rules)


@pytest.mark.parametrize(("types", "first"), [((), bs.DealStarted), ((Kept,), bs.Passed)])
def test_imagine_gets_this_deals_events_unless_it_has_a_lasting_memory(types, first):
    seen = []
    guessing = rule(types=types, imagine=lambda self, events: seen.append(events))
    state = passes(start(after_each_turn(), guessing))
    imagined(state, 0, state.events)
    assert type(seen[0][0]) is first


def test_the_hand_size_may_depend_on_the_deal():
    shrinking = rule("shrinking", hand_size=lambda self, deal_number: 4 - deal_number)
    state = bs.new_game(2, rules=bs.Rules(after_each_turn(), shrinking), seed=1)
    sizes = []
    for _ in range(4):
        sizes.append((state.deal_number, len(state.hands[0])))
        state = passes(state)
    assert sizes == [(1, 3), (2, 2), (3, 1), (3, 1)]  # The rules cannot make a fourth deal.


def test_the_end_of_a_deal_may_eliminate_the_seat_that_went_out():
    def game_ending(self, outcome):
        return [bs.Eliminate(outcome.winner), bs.NewDeal(0)]

    state = play(start(rule(game_ending=game_ending)), "9H")
    assert (state.deal_number, state.eliminated, state.hands[0]) == (2, (0,), ())


def test_a_limit_on_the_players_is_not_blamed_on_the_deck():
    rules = bs.Rules(rule(hand_size=lambda self, players: 2 if players < 5 else 0))
    with pytest.raises(bs.InvalidInput, match="these rules allow at most 4 players, not 5"):
        bs.new_game(5, rules=rules)
