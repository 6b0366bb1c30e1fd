"""Files of each format, which every later release must open. Never edit or regenerate them."""

from pathlib import Path

import pytest

from bluffstopp import Event, State, View, apply, view_for
from bluffstopp.codec import Record, loads

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("name", "saved_after", "length", "places"),
    [
        ("format1/base", 20, 54, (0,)),
        ("format1/stacked", 9, 26, (1, 0)),
        ("format1/main-variants", 64, 190, (2,)),
        ("format1/all-variants", 60, 179, (0, 1, 2)),
        ("format2/match", 43, 103, (0, 2, 1)),
        ("format2/i-doubt-it", 40, 67, (0, 2, 1)),
    ],
)
def test_a_sample_opens_and_plays_to_the_same_end(name, saved_after, length, places):
    record = Record.load(HERE / f"{name}.record.json")
    states = list(record.states())
    assert (len(record.actions), states[-1].outcome.places) == (length, places)
    assert record.meta == {"sample": Path(name).name, "text": "Å ♥"}

    state = loads((HERE / f"{name}.state.json").read_bytes(), State)
    assert (state, state.events) == (states[saved_after], states[saved_after].events)
    view = loads((HERE / f"{name}.view.json").read_bytes(), View)
    assert view == view_for(state, state.to_act[0])
    for action in record.actions[saved_after:]:
        state = apply(state, action)
    assert state == states[-1]

    lines = (HERE / f"{name}.events.jsonl").read_bytes().splitlines()
    last_of_each_kind = {type(event): event for state in states[1:] for event in state.events}
    assert [loads(line, Event) for line in lines] == list(last_of_each_kind.values())
