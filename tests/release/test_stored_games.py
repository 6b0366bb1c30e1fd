"""Whatever a release stored opens whole, and plays on.

Each release's folder holds files that the release itself wrote, and its cookbook. Never edit them.
"""

import json
from pathlib import Path
from typing import ClassVar

import attrs
import pytest
from three_strikes import StruckOut

from bluffstopp import Action, Event, State, View, apply, view_for
from bluffstopp.codec import DataError, Record, dumps, from_data, loads
from bluffstopp.table import Table
from bluffstopp.variants import ClaimedOne, ClearPile, DropRule

from cookbook import PLUGINS
from release.cookbooks import RELEASED
from support import playout

HERE = Path(__file__).parent


def lines_of(path):
    return [json.loads(line) for line in (HERE / path).read_text(encoding="utf-8").splitlines()]


COOKBOOKS = RELEASED | {"today": PLUGINS}
# A player was caught between two cards of one play, which `last-card` no longer allows.
MET_A_MENDED_FAULT = ["last-card cheat hand-size:cards=3"]


def without_notes(view):
    """A newer recipe may tell a seat more, as `partners` does since 0.3.0."""
    return attrs.evolve(view, notes=())


def events_of_0_3_0(state):
    return tuple(event for event in state.events if not isinstance(event, ClaimedOne | StruckOut))


def check_that_it_plays_on(record, plugins):
    """Resume halfway, play on, and save again."""
    table = Table.resume(record.upto(len(record.actions) // 2), [None] * record.players)
    for action, state in playout(table.state, seed=1, steps=15):
        table.seat(action.seat).submit(action, turn_number=table.state.turn_number)
        assert table.state == state
    assert loads(dumps(table.record), Record, plugins=plugins) == table.record
    assert loads(dumps(table.state), State, plugins=plugins) == table.state


@attrs.frozen
class LapDrop(DropRule):
    name: ClassVar[str] = "lap-drop"


@attrs.frozen
class Sweep(ClearPile):
    name: ClassVar[str] = "sweep"


def check_saves(saves, plugins):
    """`saves` are a record, its last state, seat 0's view of that, and lone actions and events."""
    kinds = Record | State | View | Action | Event
    record, state, view, *lone = (from_data(data, kinds, plugins=plugins) for data in saves)
    states = list(record.states())
    assert (state, state.events) == (states[-1], states[-1].events)
    assert without_notes(view) == without_notes(view_for(state, 0))
    happened = [*record.actions, *(event for state in states for event in state.events)]
    assert lone
    assert all(value in happened for value in lone)
    check_that_it_plays_on(record, plugins)


def test_what_subclasses_of_variants_wrote_in_0_1_0():
    check_saves(lines_of("0.1.0/subclasses.jsonl"), [LapDrop, Sweep])


def test_an_action_cut_out_of_a_subclasss_record_loads_by_itself():
    data = lines_of("0.1.0/subclasses.jsonl")[0]
    record = from_data(data, Record, plugins=[LapDrop, Sweep])
    assert "lap-drop:drop" in [action["type"] for action in data["actions"]]
    lone = [from_data(action, Action, plugins=[LapDrop]) for action in data["actions"]]
    assert tuple(lone) == record.actions


@pytest.mark.parametrize("cookbook", ["0.2.0", "today"])
@pytest.mark.parametrize("line", lines_of("0.2.0/saves.jsonl"), ids=lambda line: line[0])
def test_a_game_of_0_2_0(line, cookbook):
    check_saves(map(json.loads, line[1:]), COOKBOOKS[cookbook])


@pytest.mark.parametrize("cookbook", ["0.3.0", "today"])
@pytest.mark.parametrize("game", lines_of("0.3.0/games.jsonl"), ids=lambda game: game["rules"])
def test_a_game_of_0_3_0(game, cookbook):
    plugins = COOKBOOKS[cookbook]
    if cookbook == "today" and game["rules"] in MET_A_MENDED_FAULT:
        with pytest.raises(DataError, match="Open the game with the version of last-card"):
            from_data(game["record"], Record, plugins=plugins)
        return
    record = from_data(game["record"], Record, plugins=plugins)
    states = list(record.states())
    assert len(record.actions) == len(game["record"]["actions"])
    assert record.meta == {"sample": "Å ♥"}
    assert states[-1] == from_data(game["end"], State, plugins=plugins)
    for moment in game["moments"]:
        state = from_data(moment["state"], State, plugins=plugins)
        replayed = states[moment["after"]]
        assert (state, state.events) == (replayed, events_of_0_3_0(replayed))
        view = from_data(moment["view"], View, plugins=plugins)
        assert view == view_for(state, view.seat)
        for action in record.actions[moment["after"] :]:
            state = apply(state, action)
        assert state == states[-1]
    check_that_it_plays_on(record, plugins)


@pytest.mark.parametrize("name", ["asyncio_host.json", "web_table.json"])
def test_a_table_that_an_example_of_0_3_0_saved(name):
    """`tests/examples/` also resumes each of these in its own server."""
    record = Record.load(HERE / "0.3.0" / name, plugins=PLUGINS)
    assert len(record.actions) >= 14
    check_that_it_plays_on(record, PLUGINS)
