"""Bots, the tracker and samples follow a game into its later deals."""

import runpy

import pytest

import bluffstopp as bs
from bluffstopp.bots import CardTracker, CountingBot, ExpertBot, HonestBot, RandomBot, sample_state
from bluffstopp.table import Table
from bluffstopp.testing import position

from bots.games import strict
from cookbook import rules_of
from support import ROOT, rule

GAMES = ["match:deals=9 hand-size:cards=2 drop", "liars-deck"]


def in_a_later_deal(bot, rules):
    table = Table(
        [strict(bot)(seed=0), CountingBot(seed=1), CountingBot(seed=2)], rules=rules, seed=3
    )
    for _ in range(400):
        table.run(1)
        state = table.state
        if state.deal_number > 1 and state.turn_in_deal > 1 and 0 in state.to_act:
            return table
    pytest.fail("the game did not reach a second deal")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", [RandomBot, HonestBot, CountingBot, ExpertBot])
def test_every_bot_plays_legally_into_a_later_deal(bot, name):
    assert in_a_later_deal(bot, rules_of(name)).state.deal_number > 1


@pytest.mark.parametrize("name", GAMES)
def test_the_tracker_and_the_samples_know_only_this_deal(name):
    seat = in_a_later_deal(HonestBot, rules_of(name)).seat(0)
    view, events = seat.view(), seat.events()
    tracker = CardTracker(view, events)
    assert tracker.reliable
    assert sorted(tracker.known(bs.Hand(0))) == sorted(view.hand)
    assert bs.view_for(sample_state(view, events, seed=1), 0) == view


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_search_example_plays_into_a_later_deal(name):
    search = runpy.run_path(str(ROOT / "examples/ismcts.py"))["SearchBot"]
    table = in_a_later_deal(HonestBot, rules_of(name))
    table.replace(0, search(seed=0, iterations=10))
    before = len(table.record.actions)
    table.run(10)
    assert len(table.record.actions) > before


def test_an_unreliable_tracker_claims_no_card_that_has_left_the_hand():
    def react(self, state, event):
        if isinstance(event, bs.Passed):
            yield bs.Move(state.hands[0][:1], bs.Hand(0), bs.Zone.STOCK)
            yield bs.Move(state.stock[:1], bs.Zone.STOCK, bs.Hand(0))

    state = bs.new_game(2, rules=bs.Rules(rule(react=react)), seed=1)
    tracker = CardTracker(bs.view_for(state, 0), bs.events_for(state, 0))
    gone = state.hands[0][0]
    state = bs.apply(state, bs.Pass(0))
    for event in bs.events_for(state, 0):
        tracker.observe(event)
    assert not tracker.reliable
    assert set(tracker.known(bs.Hand(0))) <= set(state.hands[0])
    assert bs.Zone.STOCK in tracker.places(gone)


@pytest.mark.parametrize("bot", [HonestBot, CountingBot, ExpertBot])
@pytest.mark.parametrize("name", ["rank-claims", "cheat", "red-and-black"])
def test_a_bots_claim_does_not_name_its_card(bot, name):
    rules = rules_of(name)
    for jack in ("JC", "JD", "JH", "JS"):
        view = bs.view_for(position([jack, "2C 3C"], rules=rules), 0)
        claim = bot(seed=1).choose_action(view).claim
        alike = [other for other in view.claims if rules.meaning(other) == rules.meaning(claim)]
        assert claim == alike[0]
