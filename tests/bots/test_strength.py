import functools
import pickle
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffstopp import Rules, view_for
from bluffstopp.arena import tournament
from bluffstopp.bots import CountingBot, ExpertBot, HonestBot, RandomBot
from bluffstopp.table import Table
from bluffstopp.variants import IDoubtIt, Match

from bots.dials import DialBot
from bots.games import THIRD_PARTY, VARIANTS, Downhill, Forgiving, lively_game, rules_of, strict
from bots.sparring import DROP_STYLES, STYLES
from bots.strangers import SEVERAL_DEALS, STRANGERS
from bots.truths import check_samples, check_tracker
from cookbook import COOKBOOK

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SPECS = [
    *("three-card-penalty", "penalty-counts:bluff=7,drop=1", "drop:notice=0.5", "jokers", "decks"),
    *("next-player-leads", "next-player-challenges", "must-follow", "no-passing", "play-on"),
    *("pass-penalty:cards=3", "free-opening", "clear-pile", "hand-size:cards=3"),
    *("rank-claims", "several-cards", "deal-all"),
]
any_game = given(
    rules=st.sets(st.sampled_from(SPECS)).map(lambda specs: rules_of(" ".join(sorted(specs)))),
    players=st.integers(2, 5),
    seat=st.sampled_from([0, 1, None]),
    seed=st.integers(),
)


@settings(max_examples=60)
@any_game
def test_what_the_tracker_calls_certain_is_true(rules, players, seat, seed):
    check_tracker(rules, players, seat, seed, steps=250)


@settings(max_examples=60)
@any_game
def test_samples_fit_the_view_and_the_tracker(rules, players, seat, seed):
    check_samples(rules, players, seat, seed, steps=200, every=33)


@pytest.mark.parametrize("rules", [*map(rules_of, VARIANTS), *THIRD_PARTY])
def test_the_expert_plays_legally_with_events_and_without(rules):
    for players in (2, 4):
        seats = [strict(ExpertBot)(seed=seat) for seat in range(players - 1)]
        Table([*seats, RandomBot(seed=0)], rules=rules, seed=players).run(max_steps=120)
    bot = ExpertBot(seed=0)
    for state in lively_game(3, rules, seed=0, steps=60):
        for seat in state.to_act[:1]:
            view = view_for(state, seat)
            assert bot.choose_action(view) in view.legal_actions


def wins(opponents, rules, games):
    result = tournament([ExpertBot, *opponents], rules=rules, games=games, seed=1)
    assert result.unfinished == 0
    return result.wins[0] / games


@pytest.mark.parametrize("variants", ["", "three-card-penalty"])
@pytest.mark.parametrize(
    ("bot", "target"), [(RandomBot, 0.9), (HonestBot, 0.9), (CountingBot, 0.65)]
)
def test_the_expert_beats_the_other_bots(bot, target, variants):
    assert wins([bot], rules_of(variants), 20) >= target


def test_the_expert_beats_three_counting_bots():
    assert wins([CountingBot] * 3, rules_of(""), 32) >= 0.4


@pytest.mark.parametrize("name", STYLES)
def test_no_sparring_style_exploits_the_expert(name):
    assert wins([STYLES[name]], rules_of(""), 16) > 0.5


@pytest.mark.parametrize("name", DROP_STYLES)
def test_no_way_of_dropping_exploits_the_expert(name):
    assert wins([DROP_STYLES[name]], rules_of("drop"), 20) > 0.5


@pytest.mark.parametrize("rules", [Rules(Downhill()), Rules(Forgiving())])
def test_the_expert_stays_sensible_under_third_party_rules(rules):
    assert wins([CountingBot], rules, 20) > 0.5


@pytest.mark.parametrize("rule", [IDoubtIt, COOKBOOK["cheat"], *STRANGERS])
def test_the_expert_wins_where_claims_are_of_another_kind(rule):
    assert wins([CountingBot], Rules(rule()), 10) >= 0.5


@pytest.mark.parametrize("rule", [Match, COOKBOOK["liars-deck"], *SEVERAL_DEALS])
def test_the_expert_wins_games_of_several_deals(rule):
    assert wins([CountingBot], Rules(rule()), 10) >= 0.6


def test_four_experts_finish_a_game_of_i_doubt_it():
    assert tournament([ExpertBot] * 4, rules=Rules(IDoubtIt()), games=4, seed=1).unfinished == 0


@pytest.mark.parametrize(
    ("bots", "games"),
    [
        ([HonestBot, HonestBot], 100),
        ([HonestBot, CountingBot], 100),
        ([CountingBot, CountingBot], 100),
        ([CountingBot] * 4, 40),
        ([ExpertBot] * 2, 10),
    ],
)
def test_games_finish(bots, games):
    result = tournament(bots, games=games, seed=1)
    assert result.unfinished <= games // 100


def test_experts_finish_even_where_challenging_always_wins_the_lead():
    result = tournament([ExpertBot] * 2, rules=rules_of("next-player-leads"), games=4, seed=1)
    assert result.unfinished == 0


def test_an_opponent_cannot_win_a_duel_by_stalling():
    """It never bluffs, and doubts all but some low leads."""
    dials = [0.56, *[1] * 7, 0.5, 0.5, 1, *[0] * 12]
    bots = [functools.partial(DialBot, dials), ExpertBot]
    assert tournament(bots, rules=rules_of("next-player-leads"), games=8, seed=1).wins[0] <= 1


def test_an_opponent_cannot_win_by_emptying_the_stock():
    """It always accuses, until no card is left to draw as a penalty, and then drops at will."""
    dials = [0, 0, 1, 1, 0, 0.5, 1, 1, 0.5, 0.5, *[0] * 5, 0.5, *[0] * 4, 0.7, 1, 0.15]
    bots = [functools.partial(DialBot, dials), ExpertBot]
    assert tournament(bots, rules=rules_of("drop"), games=10, seed=1).wins[0] <= 2


def test_a_bot_can_be_pickled_in_the_middle_of_a_game():
    bot = ExpertBot(seed=0)
    table = Table([bot, CountingBot(seed=0)], rules=rules_of("drop"), seed=0)
    table.run(max_steps=9)
    table.run(max_steps=9, seats=[1])
    copy, view = pickle.loads(pickle.dumps(bot)), table.seat(0).view()
    assert copy.choose_action(view) == bot.choose_action(view)


def test_the_expert_chooses_alike_in_every_process():
    program = (
        "from bluffstopp import load_rules; from bluffstopp.bots import ExpertBot;"
        "from bluffstopp.table import Table;"
        "table = Table([ExpertBot(seed=s) for s in range(3)], rules=load_rules('drop'), seed=1);"
        "table.run(max_steps=150); print(table.record.actions)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env={"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert b"Play(" in first
    assert first == second


def test_the_search_example_beats_random_play():
    bot = runpy.run_path(str(ROOT / "examples" / "ismcts.py"))["SearchBot"]
    result = tournament([lambda seed: bot(seed=seed, iterations=30), RandomBot], games=4, seed=1)
    assert result.wins == (4, 0)


def test_the_race_model_can_be_refitted():
    script = runpy.run_path(str(ROOT / "tests" / "bots" / "fit_race.py"))
    luck = random.Random(0)
    games = [game for _ in range(12) for game in script["play"](2, luck)]
    weights = script["fit"](games, (0.0,) * len(script["DUEL"]))
    assert weights[0] + weights[1] < 0  # More cards are worse.
