"""Each recipe keeps its promise beside every other recipe and every variant, in seeded games."""

import zlib
from collections import Counter

import pytest
from last_card import Silent
from pass_and_out import Passers
from reversing_tens import Reversed
from three_strikes import Strikes
from trump import TrumpSuit

import bluffstopp as bs
from bluffstopp.testing import clashes

from cookbook import COOKBOOK, allowed_beside, rules_of
from release.cookbooks import RELEASED
from support import playout

VARIANTS = [
    *("three-card-penalty", "penalty-counts:bluff=4,drop=1", "drop:notice=0.5", "jokers:count=4"),
    *("next-player-leads", "next-player-challenges", "must-follow", "no-passing", "pass-penalty"),
    *("free-opening", "clear-pile", "decks", "hand-size:cards=3", "play-on", "resign"),
    *("rank-claims", "several-cards", "deal-all", "match", "i-doubt-it"),
]
# An ordinary table, a duel that is soon over, and a table with no stock.
TABLES = [(4, ""), (2, "hand-size:cards=3"), (3, "hand-size:cards=17")]


def events(state, kind):
    return [event for event in state.events if isinstance(event, kind)]


def starts_next_turn(state):
    return events(state, bs.TurnStarted) and not events(state, bs.DealStarted)


def seems_to_hold(state, seat):
    return state.rules.visible_hand_size(state, seat, None)


def base_game(before, action, after):
    for turn in events(after, bs.TurnStarted) if starts_next_turn(after) else ():
        is_again = turn.seat in (before.on_turn, after.claimant)
        assert turn.to_beat is None or not is_again


def aces_lead(before, action, after):
    is_ace = isinstance(action, bs.Accept) and before.to_beat.rank == bs.Rank.ACE
    if is_ace and starts_next_turn(after) and before.claimant in after.still_in:
        assert (after.on_turn, after.to_beat) == (before.claimant, None)


def four_of_a_kind(before, action, after):
    for hand in after.hands:
        assert all(count < 4 for rank, count in Counter(c.rank for c in hand).items() if rank)


def i_doubt_it(before, action, after):
    if after.phase is bs.Phase.TURN:
        view = bs.view_for(after, after.on_turn)
        rank = "A23456789TJQK"[(after.turn_in_deal - 1) % 13].replace("T", "10")
        assert bs.Card.parse(f"{rank}H") in view.claims
        assert bs.Pass(view.seat) not in view.legal_actions


def last_card(before, action, after):
    has_laid = type(action).__name__ in ("Play", "Add")
    if has_laid and seems_to_hold(after, action.seat) == 1:
        assert after.memory(Silent) == Silent(action.seat)
    if silent := after.memory(Silent):
        assert (seems_to_hold(after, silent.seat), after.passes) == (1, 0)


def pass_and_out(before, action, after):
    if isinstance(action, bs.Pass) and after.to_beat and not after.outcome:
        assert action.seat in after.memory(Passers).seats
    if after.phase is bs.Phase.TURN and (passers := after.memory(Passers)):
        assert after.on_turn not in passers.seats


def refill(before, action, after):
    if starts_next_turn(after) and after.stock and before.on_turn in after.still_in:
        # What was dropped or sneaked counted at the draw, and may have been settled since.
        settled = [e for e in after.events if type(e).__name__ in ("DropSettled", "GotAway")]
        assert seems_to_hold(after, before.on_turn) + len(settled) >= 3


def reversing_tens(before, action, after):
    if events(after, bs.DealStarted):
        return
    is_ten = isinstance(action, bs.Play) and action.claim.rank == bs.Rank.TEN
    assert (before.memory(Reversed) != after.memory(Reversed)) == is_ten


def three_strikes(before, action, after):
    strikes = (after.memory(Strikes) or Strikes()).seats
    assert all(strikes.count(seat) < 3 for seat in after.still_in)


def trump(before, action, after):
    if after.phase is bs.Phase.TURN and after.claimant is not None:
        suit = after.memory(TrumpSuit).suit
        claims = [claim for claim in after.rules.claims(after) if claim.suit == suit]
        assert after.to_beat.suit == suit or len(claims) == 13


def winner_sets_penalty(before, action, after):
    if type(action).__name__ == "SetPenalty":
        assert events(after, bs.Drew) or not before.stock + before.pile


PROMISES = [aces_lead, four_of_a_kind, i_doubt_it, last_card, pass_and_out, refill]
PROMISES += [reversing_tens, three_strikes, trump, winner_sets_penalty]


def games(name, other):
    """Yield the players and rules of a game at each table. The pair's order alternates."""
    for number, (players, deal) in enumerate(TABLES):
        pair = (name, other) if number % 2 else (other, name)
        text = " ".join(pair if "hand-size" in other else (*pair, deal))
        if players in rules_of(text).player_counts():
            yield players, text


def others(name, recipes, variants):
    return allowed_beside(name, [*(other for other in recipes if other > name), *variants])


@pytest.mark.slow
@pytest.mark.parametrize("name", COOKBOOK)
def test_both_rules_keep_their_promises(name):
    for other in others(name, COOKBOOK, VARIANTS):
        promises = [p for p in PROMISES if p.__name__.replace("_", "-") in (name, other)]
        for players, text in games(name, other):
            seed = zlib.crc32(text.encode())
            before = bs.new_game(players, rules=rules_of(text), seed=seed)
            for action, after in playout(before, seed, steps=100):
                for promise in (base_game, *promises):
                    promise(before, action, after)
                before = after


def clashing_hooks(rules):
    return {clash.hook for clash in clashes(*rules.plugins, games=8)}


@pytest.mark.slow
@pytest.mark.parametrize("name", COOKBOOK)
def test_no_pair_that_is_allowed_clashes(name):
    for other in others(name, COOKBOOK, VARIANTS):
        assert clashing_hooks(rules_of(f"{name} {other}")) == set()


def test_so_few_games_are_enough_to_find_the_clash_of_the_released_files():
    released = bs.load_rules("aces-lead", "pass-and-out", plugins=RELEASED["0.2.0"])
    assert clashing_hooks(released) == {"next_turn"}
    assert not clashing_hooks(rules_of("aces-lead pass-and-out"))
