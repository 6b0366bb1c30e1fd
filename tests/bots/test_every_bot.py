import pytest

from bluffstopp import InvalidInput, view_for
from bluffstopp.bots import CountingBot, ExpertBot, HonestBot, RandomBot
from bluffstopp.table import Table

from bots.games import THIRD_PARTY, VARIANTS, lively_game, rules_of, strict

BOTS = [RandomBot, HonestBot, CountingBot, ExpertBot]
ALL_RULES = [*map(rules_of, VARIANTS), *THIRD_PARTY]

pytestmark = pytest.mark.parametrize("bot", BOTS)


def played(bot, rules, seed, steps=16):
    seats = [strict(bot)(seed=seed), RandomBot(seed=1), strict(bot)(seed=seed + 1)]
    table = Table(seats, rules=rules, seed=5)
    table.run(max_steps=steps)
    return table.record


def test_plays_legally_under_any_rules(bot):
    for rules in ALL_RULES:
        assert played(bot, rules, seed=0).actions


def test_plays_legally_from_views_alone(bot):
    player = bot(seed=0)
    for rules in ALL_RULES:
        for state in lively_game(3, rules, seed=2, steps=4):
            for seat in state.to_act[:1]:
                view = view_for(state, seat)
                assert player.choose_action(view) in view.legal_actions


def test_can_sit_down_in_the_middle_of_a_game(bot):
    record = played(RandomBot, rules_of("drop three-card-penalty"), seed=0, steps=40)
    table = Table.resume(record, [strict(bot)(seed=seat) for seat in range(3)])
    table.run(max_steps=20)
    assert len(table.record.actions) == len(record.actions) + 20


def test_is_the_same_for_the_same_seed(bot):
    rules = rules_of("no-passing hand-size:cards=4 play-on")
    first = played(bot, rules, 3, steps=30).actions
    assert played(bot, rules, 3, steps=30).actions == first
    assert any(played(bot, rules, seed, steps=30).actions != first for seed in range(4, 20))


def test_refuses_a_seed_that_is_no_int(bot):
    with pytest.raises(InvalidInput, match="seed must be an int"):
        bot(seed="7")
