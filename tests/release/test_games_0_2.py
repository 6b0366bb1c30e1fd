"""A game that uses nothing newer than 0.2.0 is the same as it was then, and its saves still open.

That holds with the cookbook's files as they were released, and with today's.
"""

import json
import pickle

import pytest
from hypothesis import given, settings

from bluffstopp import apply, view_for
from bluffstopp.codec import dumps, loads
from bluffstopp.testing import rule_sets

from release import games_0_2 as games
from release.games import VARIANTS
from release.games_0_2 import GAMES, NAMES, RECORDED, RELEASED, TODAYS, record_of

each_game = pytest.mark.parametrize(("players", "text"), GAMES)
each_cookbook = pytest.mark.parametrize("plugins", [RELEASED, TODAYS], ids=["released", "today"])


def lines_of(name):
    return map(json.loads, (RECORDED / name).read_text(encoding="utf-8").splitlines())


CORE = {line.pop("game"): line for line in lines_of("core.jsonl")}
RL = {line.pop("game"): line for line in lines_of("rl.jsonl")}
SAVES = {name: texts for name, *texts in lines_of("saves.jsonl")}


@each_game
@pytest.mark.parametrize(
    "plugins",
    [
        pytest.param(RELEASED, id="released"),
        pytest.param(TODAYS, id="today", marks=pytest.mark.slow),
    ],
)
def test_legal_actions_events_and_json_have_not_moved(players, text, plugins):
    assert games.core_digests(record_of(players, text, plugins)) == CORE[f"{players} {text}"]


@pytest.mark.slow
@each_game
@each_cookbook
def test_action_numbers_and_observations_have_not_moved(players, text, plugins):
    record = record_of(players, text, plugins, steps=0)
    assert games.rl_digests(record) == RL[f"{players} {text}"]


@pytest.mark.slow
def test_the_games_reach_every_action_event_and_memory_of_the_cookbook():
    seen = set()
    for players, text in GAMES:
        record = record_of(players, text, RELEASED)
        seen.update(map(type, record.actions))
        for state in record.states():
            seen.update(map(type, state.events + state._memories))
    assert {cls for rule in RELEASED for cls in getattr(rule, "types", ())} <= seen


@pytest.mark.parametrize("name", NAMES)
@each_cookbook
def test_saves_open_whole_and_the_record_leads_to_the_saved_state(name, plugins):
    expected = games.saved_values(name, plugins)
    values = [
        loads(text, type(value), plugins=plugins)
        for text, value in zip(SAVES[name], expected, strict=True)
    ]
    assert values == expected
    assert [dumps(value) for value in values] == SAVES[name]


@pytest.mark.parametrize("name", NAMES)
def test_pickled_values_still_load_and_play_on(name):
    values = pickle.loads((RECORDED / "values.pickle").read_bytes())[name]
    expected = games.saved_values(name, TODAYS)
    assert values == expected
    assert [hash(value) for value in values] == [hash(value) for value in expected]
    assert [dumps(value) for value in values] == SAVES[name]
    state = values[1]
    for seat in state.to_act:
        action = view_for(state, seat).legal_actions[0]
        assert apply(state, action) == apply(expected[1], action)


def test_rule_sets_mixes_the_fourteen_variants_of_the_first_release():
    names = set()

    @settings(max_examples=40, derandomize=True, deadline=None, database=None)
    @given(rule_sets())
    def collect(rules):
        names.update(plugin.name for plugin in rules.plugins)

    collect()
    assert names == {spec.partition(":")[0] for spec in VARIANTS}
