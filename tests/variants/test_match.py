import itertools

import attrs
import pytest

import bluffstopp as bs
from bluffstopp.bots import HonestBot
from bluffstopp.codec import Record, dumps, loads
from bluffstopp.frontends import describe, menu, narrate
from bluffstopp.table import Status, Table
from bluffstopp.testing import position
from bluffstopp.variants import DealScored, Drop, Resign, Scores

from cookbook import rules_of
from support import card, passes, play

NAMES = ["Anna", "Bo", "Cy", "Dag"]
HANDS = ["9H", "2C 2D", "3C 3D 3H", "4C 4D 4H 4S"]


def start(rules="", hands=HANDS, totals=None):
    """With `totals`, it is a match's last deal, in which `deal_number` is 2."""
    state = position(hands, to_beat="5H", rules=rules_of(f"match:deals=2 {rules}"))
    if totals is None:
        return state
    return attrs.evolve(state, deal_number=2, memories=(Scores(1, totals),))


def scored(state):
    [event] = (event for event in state.events if isinstance(event, DealScored))
    return event


def test_cards_left_are_points_and_the_deal_moves_left():
    state = play(start(), "9H")
    assert scored(state) == DealScored(1, (0, 2, 3, 4), (0, 2, 3, 4))
    assert (state.deal_number, state.dealer, state.on_turn, state.outcome) == (2, 0, 1, None)
    assert bs.view_for(state, None).memory(Scores) == Scores(1, (0, 2, 3, 4))


def test_the_lowest_total_wins_although_another_won_the_last_deal():
    state = play(start(totals=(9, 0, 5, 1)), "9H")
    assert scored(state).points == (0, 2, 3, 4)
    assert state.outcome == bs.Outcome(1, (1, 3, 2, 0))


@pytest.mark.parametrize("order", ["partners match:deals=2", "match:deals=2 partners"])
def test_a_partner_scores_nothing_but_shares_the_win_only_on_an_equal_total(order):
    def last_deal(totals):
        state = start(totals=totals)
        return play(attrs.evolve(state, rules=rules_of(order)), "9H")

    assert scored(last_deal((0, 0, 5, 0))).points == (0, 2, 0, 4)
    assert last_deal((0, 0, 5, 0)).outcome.winners == (0,)
    assert last_deal((2, 0, 5, 0)).outcome.winners == (0, 1)


def test_a_dropped_card_counts_as_held():
    state = start("drop", ["2C 2D", "9H"])
    state = passes(bs.apply(state, Drop(0, card("2C"))))
    assert scored(play(state, "9H")).points == (2, 0)


def test_under_play_on_only_the_last_has_cards():
    state = play(play(start("play-on", ["9H", "10H", "3C 3D"]), "9H"), "10H")
    assert scored(state).points == (0, 0, 2)


def test_a_drawn_deal_costs_everybody_and_the_limit_starts_again():
    state = passes(start("turn-limit:turns=2"), 2)
    assert scored(state).points == (1, 2, 3, 4)
    assert passes(state).outcome is None


def test_one_who_resigns_is_out_of_the_match_and_last():
    state = play(bs.apply(start("resign"), Resign(1)), "9H")
    assert (state.hands[1], state.memory(Scores).totals) == ((), (0, None, 3, 4))
    state = bs.apply(bs.apply(state, Resign(0)), Resign(2))
    assert state.outcome == bs.Outcome(3, (3, 2, 0, 1))


def test_deal_all_deals_everything_again_to_those_who_are_left():
    state = play(bs.apply(start("resign deal-all free-opening"), Resign(1)), "9H")
    assert (list(map(len, state.hands)), state.stock) == ([17, 0, 18, 17], ())


def test_i_doubt_it_starts_each_deal_with_aces():
    state = play(start("i-doubt-it", ["AH", "2C 2D"]), "AH")
    assert (state.deal_number, {claim.rank for claim in state.rules.claims(state)}) == (2, {14})


@pytest.mark.parametrize("rules", ["", "deal-all"])
def test_a_new_deal_is_told_in_a_few_lines(rules):
    hands = ["9H", "2C", "3C", "4C", "5C", "6C", "7C"]
    state = play(start(rules, hands), "9H")
    lines = narrate(bs.events_for(state, None), rules=state.rules)
    assert len(lines) == 4
    assert lines[2:3] == ["Deal 2 began. Player 0 dealt."]


def test_the_words():
    state = play(start(hands=HANDS[:2], totals=(2, 0)), "9H")
    assert narrate(state.events, "en", NAMES, rules=state.rules, reader=1)[1:] == [
        "Deal 2 of 2 ended. Points · Anna: 2 (+0) · You: 2 (+2)",
        "You and Anna won the match!",
    ]
    assert describe(state.events[-1], "sv", NAMES, rules=state.rules) == "Anna och Bo vann matchen!"
    first = bs.view_for(bs.new_game(2, rules=state.rules), 0)
    assert menu(first, "en", NAMES).notes == ("Points after 0 of 2 deals · You: 0 · Bo: 0",)


def test_it_can_be_saved_resumed_and_undone_in_any_deal():
    table = Table(
        [HonestBot(seed=1), HonestBot(seed=2)], rules=rules_of("match hand-size:2"), seed=1
    )
    assert table.run() is Status.OVER
    record = loads(dumps(table.record), Record)
    states = list(record.states())
    assert [number for number, _ in itertools.groupby(s.deal_number for s in states)] == [1, 2, 3]
    for step, state in enumerate(states):
        assert loads(dumps(state), bs.State) == state
        assert Table.resume(record.upto(step), [None, None]).state == state
