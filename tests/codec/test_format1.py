"""Files of format 1, which every release must open. Never edit or regenerate them."""

from pathlib import Path

import pytest

from bluffstopp import Event, State, View, apply, view_for
from bluffstopp.codec import Record, loads

SAMPLES = Path(__file__).with_name("format1")


@pytest.mark.parametrize(
    ("name", "saved_after", "length", "places"),
    [
        ("base", 20, 54, (0,)),
        ("stacked", 9, 26, (1, 0)),
        ("main-variants", 64, 190, (2,)),
        ("all-variants", 60, 179, (0, 1, 2)),
    ],
)
def test_a_sample_opens_and_plays_to_the_same_end(name, saved_after, length, places):
    record = Record.load(SAMPLES / f"{name}.record.json")
    states = list(record.states())
    assert (len(record.actions), states[-1].outcome.places) == (length, places)
    assert record.meta == {"sample": name, "text": "Å ♥"}

    state = loads((SAMPLES / f"{name}.state.json").read_bytes(), State)
    assert (state, state.events) == (states[saved_after], states[saved_after].events)
    view = loads((SAMPLES / f"{name}.view.json").read_bytes(), View)
    assert view == view_for(state, state.to_act[0])
    for action in record.actions[saved_after:]:
        state = apply(state, action)
    assert state == states[-1]

    lines = (SAMPLES / f"{name}.events.jsonl").read_bytes().splitlines()
    last_of_each_kind = {type(event): event for state in states[1:] for event in state.events}
    assert [loads(line, Event) for line in lines] == list(last_of_each_kind.values())
