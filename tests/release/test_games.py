"""A game that uses nothing newer than 0.1.0 is the same in every respect as it was then."""

import json
import pickle
from typing import ClassVar

import attrs
import pytest

from bluffstopp import CoreAction, CoreEvent, RuleHooks, Rules, apply, hookimpl, view_for
from bluffstopp.bots import RandomBot
from bluffstopp.codec import Record, dumps, loads
from bluffstopp.frontends import describe
from bluffstopp.table import Table
from bluffstopp.variants import DropRule

from release import games
from release.games import GAMES, RECORDED, VARIANTS, LapDrop, Sweep, record_of

NEW_NAMES = ["outcome", "is_bluff", "open_cards", "required_actions", "anytime_actions"]
NEW_NAMES += ["imagine", "has_secrets", "track", "offences", "swedish"]


def recorded(name):
    return (RECORDED / name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("number", range(GAMES))
def test_legal_actions_events_and_json_have_not_moved(number):
    assert games.core_digests(number) == json.loads(recorded("core.jsonl")[number])


def test_the_games_reach_every_variant_and_event():
    records = [record_of(number) for number in range(30)]
    assert len({p.name for record in records for p in record.rules.plugins}) == len(VARIANTS)
    seen = {type(e).__name__ for record in records for s in record.states() for e in s.events}
    assert len(seen) == 12 + 5


def test_the_base_games_unions_have_not_grown():
    assert (len(CoreAction.__args__), len(CoreEvent.__args__)) == (4, 12)


def test_what_a_subclass_of_a_variant_wrote_still_loads_and_is_written_alike():
    for text, value in zip(recorded("subclasses.jsonl"), games.subclass_values(), strict=True):
        assert loads(text, type(value), plugins=[LapDrop, Sweep]) == value
        assert dumps(value) == text


def test_an_action_cut_out_of_a_subclasss_record_loads_by_itself():
    actions = json.loads(recorded("subclasses.jsonl")[0])["actions"]
    assert "lap-drop:drop" in [action["type"] for action in actions]
    for data, action in zip(actions, games.subclass_values()[0].actions, strict=True):
        assert loads(json.dumps(data), type(action), plugins=[LapDrop]) == action


def test_pickled_values_still_load_and_play_on():
    values = pickle.loads((RECORDED / "values.pickle").read_bytes())
    for value, expected in zip(values, games.pickled_values(), strict=True):
        assert (value, hash(value), dumps(value)) == (expected, hash(expected), dumps(expected))
    state = values[1]
    action = view_for(state, state.to_act[0]).legal_actions[0]
    assert apply(state, action) == apply(games.pickled_values()[1], action)


@pytest.mark.parametrize("base", [object, RuleHooks])
@pytest.mark.parametrize("kind", ["field", "method"])
@pytest.mark.parametrize("name", NEW_NAMES)
def test_a_plugin_may_use_a_name_that_became_a_hook(name, kind, base):
    def method(self):
        raise AssertionError("a method without @hookimpl was called")

    body = {
        "name": "old",
        name: attrs.field(default=False) if kind == "field" else method,
        "hand_size": hookimpl(lambda self: 3),
    }
    cls = attrs.frozen(type("Old", (base,), body), auto_attribs=False)
    record = loads(dumps(record_of(13, Rules(cls()))), Record, plugins=[cls])
    assert record.actions == record_of(13).actions


def test_a_frontend_may_use_a_name_that_became_a_hook():
    class Old(RandomBot):
        def interject(self, line):
            raise AssertionError("a method without @hookimpl was called")

    table = Table([Old(seed=1), Old(seed=2)], seed=1)
    table.run(20)
    assert len(table.record.actions) == 20


@attrs.frozen
class OwnWordsOnly:
    """It may assume that it is never asked about a value of the library's."""

    name: ClassVar[str] = "own-words-only"

    @hookimpl
    def describe(self, value):
        assert type(value) in DropRule.types


def test_describe_is_asked_only_about_plugins_values():
    record = record_of(3, Rules(DropRule(), OwnWordsOnly()))
    for value in games.values_of(record)[3:]:
        assert describe(value, rules=record.rules)
