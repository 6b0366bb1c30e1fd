"""Rules that declare that they cannot be combined."""

import pickle

import pytest

import bluffstopp as bs
from bluffstopp.codec import Record, dumps, from_data, loads, to_data
from bluffstopp.table import Table
from bluffstopp.testing import explain
from bluffstopp.variants import Jokers

from cookbook import PLUGINS, rules_of
from support import rule


def refusing(conflicts, name="picky", **hooks):
    plugin = rule(name, **hooks)
    type(plugin).conflicts = conflicts
    return plugin


@pytest.mark.parametrize("order", [1, -1])
def test_the_error_names_both_in_either_order(order):
    with pytest.raises(bs.PluginError, match="picky cannot be combined with jokers"):
        bs.Rules(*[refusing(("jokers",)), Jokers()][::order])


def test_a_part_counts_on_either_side():
    picky = refusing(("jokers",))
    wild = rule("wild", includes=lambda self: [Jokers()])
    strict = rule("strict", includes=lambda self: [picky])
    words = r"picky \(a part of strict\) cannot be combined with jokers \(a part of wild\)"
    with pytest.raises(bs.PluginError, match=words):
        bs.Rules(wild, strict)
    infos = bs.installed_rules(plugins=map(type, [picky, wild, strict]))
    conflicts = {info.name: info.conflicts for info in infos if info.conflicts}
    assert conflicts == {
        "jokers": ("picky", "strict"),
        "wild": ("picky", "strict"),
        "picky": ("jokers", "wild"),
        "strict": ("jokers", "wild"),
    }


def test_a_name_that_is_not_available_is_harmless():
    picky = refusing(("no-such-rule", "picky"))
    assert bs.Rules(picky, Jokers()).plugins == (picky, Jokers())
    assert not any(info.conflicts for info in bs.installed_rules(plugins=[type(picky)]))


@pytest.mark.parametrize("conflicts", ["jokers", (Jokers,), None])
def test_it_must_be_a_tuple_of_names(conflicts):
    with pytest.raises(bs.PluginError, match="tuple of rule names"):
        bs.Rules(refusing(conflicts))


def test_a_lobby_is_told_exactly_the_pairs_that_are_refused():
    infos = [info for info in bs.installed_rules(plugins=PLUGINS) if info.name != "penalty-counts"]
    plugins = {info.name: rules_of(info.name).plugins[0] for info in infos}
    for info in infos:
        for other in (name for name in plugins if name > info.name):
            try:
                bs.Rules(plugins[info.name], plugins[other])
            except bs.PluginError:
                assert other in info.conflicts
            else:
                assert other not in info.conflicts


@pytest.mark.parametrize(
    "pair",
    [
        *("trump rank-claims", "trump cheat", "trump i-doubt-it", "cheat several-cards"),
        *("cheat i-doubt-it", "rolled-penalty winner-sets-penalty", "take-the-pile no-passing"),
    ],
)
def test_the_cookbook_declares_its_conflicts(pair):
    with pytest.raises(bs.PluginError, match="cannot be combined"):
        rules_of(pair)


def test_a_stored_game_plays_on_but_its_rules_start_no_new_one():
    data = to_data(Record(3, rules_of("trump"), seed=1))
    data["rules"].append({"name": "rank-claims"})
    record = from_data(data, Record, plugins=PLUGINS)
    table = Table.resume(pickle.loads(pickle.dumps(record)), [None] * 3)
    table.seat(0).submit(bs.Pass(0), turn_number=1)
    for value in (table.record, table.state, table.seat(1).view()):
        assert loads(dumps(value), type(value), plugins=PLUGINS) == value
    assert "Legal" in explain(table.state)
    with pytest.raises(bs.PluginError, match="cannot be combined"):
        bs.new_game(3, rules=record.rules)
    with pytest.raises(bs.PluginError, match="cannot be combined"):
        Table([None] * 3, rules=record.rules)
