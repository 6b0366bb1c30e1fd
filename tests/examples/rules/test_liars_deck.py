from collections import Counter

import pytest
from liars_deck import LiarsDeck, Pulled, Table

import bluffstopp as bs
from bluffstopp.frontends import describe, menu, narrate, parse_action, prompt_for
from bluffstopp.testing import position
from bluffstopp.variants import Add, Done, Resign, Resignation

from support import card, kinds, lay, refused

RULES = bs.Rules(LiarsDeck(), Resignation())
NAMES = ["Anna", "Bo", "Cy"]


def start(*hands, pulls=(0, 0, 0), seed=0):
    table = Table(bs.Rank.KING, pulls[: len(hands)])
    return position(hands, rules=RULES, memories=[table], seed=seed)


def challenged(laid, **options):
    state = bs.apply(lay(start(f"{laid} AH", "QC", "QD", **options), laid, "KH"), Done(0))
    return bs.apply(state, bs.Challenge(1))


def test_the_deck_and_the_deal():
    ranks = Counter(each.rank for each in RULES.deck())
    assert ranks == {bs.Rank.QUEEN: 6, bs.Rank.KING: 6, bs.Rank.ACE: 6, None: 2}
    assert RULES.player_counts() == (2, 3, 4)
    games = [bs.new_game(4, rules=RULES, seed=seed) for seed in range(20)]
    assert {game.memory(Table).rank for game in games} == set(ranks) - {None}
    for game in games:
        assert list(map(len, game.hands)) == [5] * 4
        assert {claim.rank for claim in RULES.claims(game)} == {game.memory(Table).rank}


def test_up_to_three_cards_with_wild_jokers_and_only_the_next_answers():
    state = start("KH JOKER KS AH", "QC", "QD")
    assert refused(state, bs.Pass(0)).code == "must-play"
    state = bs.apply(bs.apply(lay(state, "KH"), Add(0, bs.JOKER)), Add(0, card("KS")))
    assert (state.to_act, RULES.is_bluff(state)) == ((1,), False)


@pytest.mark.parametrize(("laid", "loser"), [("KH", 1), ("QH", 0)])
def test_the_loser_pulls_takes_no_cards_and_leads_the_next_deal(laid, loser):
    state = challenged(laid, seed=1)
    assert Pulled(loser, died=False) in state.events
    assert not {"PileTaken", "Drew"} & {*kinds(state)}
    assert (state.deal_number, state.on_turn, state.memory(Table).pulls[loser]) == (2, loser, 1)


def test_the_odds_of_dying_rise_until_the_sixth_pull():
    def deaths(pulls):
        games = [challenged("QH", pulls=(pulls, 0, 0), seed=seed) for seed in range(120)]
        return sum(game.eliminated == (0,) for game in games)

    assert 10 <= deaths(0) <= 30
    assert 45 <= deaths(4) <= 75
    assert deaths(5) == 120


def test_after_a_death_the_next_leads_and_the_last_alive_wins():
    state = challenged("QH", pulls=(5, 0, 0))
    assert (state.on_turn, list(map(len, state.hands))) == (1, [0, 5, 5])
    duel = bs.apply(lay(start("QH", "QC", pulls=(5, 0)), "QH", "KH"), bs.Challenge(1))
    assert duel.outcome == bs.Outcome(1, (1, 0))


def test_an_empty_hand_sits_out_and_the_last_with_cards_must_challenge():
    state = bs.apply(lay(start("KH", "KS", "QD"), "KH"), bs.Accept(1))
    assert (state.finished, state.outcome, state.on_turn) == ((0,), None, 1)
    state = lay(state, "KS")
    view = bs.view_for(state, 2)
    assert refused(state, bs.Accept(2)).code == "must-challenge"
    assert prompt_for(view) == "Last card! You must challenge. Type “bluffstopp”."
    with pytest.raises(bs.IllegalAction, match="You must challenge"):
        parse_action("ok", view)
    assert bs.apply(state, bs.Challenge(2)).finished == ()


def test_one_who_sits_out_is_still_alive_when_another_resigns():
    state = bs.apply(lay(start("KH", "KS", "QD"), "KH"), bs.Accept(1))
    state = bs.apply(state, Resign(1))
    assert (state.outcome, state.deal_number, state.still_in) == (None, 2, (0, 2))


def test_players_see_the_table_rank_the_pulls_and_who_died():
    state = challenged("QH", pulls=(5, 2, 0))
    assert narrate(state.events, names=NAMES, rules=RULES)[1:4] == [
        "Anna pulled the trigger: BANG! Dead.",
        "Anna left the game.",
        "Deal 2 began. Cy dealt.",
    ]
    [note] = menu(bs.view_for(state, 1), names=NAMES).notes
    assert note.startswith("Table rank: a") and note.endswith("Anna 6/6, You 2/6, Cy 0/6.")
    assert "tryck av" in describe(RULES, "sv") and "rank-claims" not in describe(RULES)
