"""Data, schemas, options with converters, and tags that no bystander can change."""

import copy
from typing import ClassVar, Final, NewType

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from typing_extensions import TypeAliasType

from bluffstopp import (
    Action,
    Card,
    Drew,
    Event,
    Rules,
    State,
    Suit,
    View,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.codec import DataError, Record, dumps, from_data, loads, schema, to_data
from bluffstopp.testing import rule_sets, states
from bluffstopp.variants import Drop, DropRule, Resignation

from support import card, playout

RULES = load_rules("drop", "resign")
ACTIONS, STATES = zip(*playout(new_game(3, rules=RULES, seed=1), 1, 30), strict=True)
RECORD = Record(3, RULES, 1, actions=ACTIONS, meta={"a": "b"})


def validator(cls, rules):
    jsonschema.Draft202012Validator.check_schema(found := schema(cls, rules=rules))
    return jsonschema.Draft202012Validator(found)


@pytest.mark.slow
@settings(max_examples=12)
@given(states(rule_sets(Resignation()), max_steps=40))
def test_whatever_is_written_fits_its_schema_and_comes_back(state):
    view = view_for(state, state.on_turn)
    check = validator(Action | Event | View | State | Rules, state.rules)
    for value in (state, view, state.rules, *state.events, *view.legal_actions[-2:]):
        check.validate(data := to_data(value))
        assert (from_data(data, type(value)), data) == (value, to_data(value))


def damaged(data):
    """Each way to lose a field, add one, or give one a value of another kind."""
    items = data.items() if isinstance(data, dict) else list(enumerate(data))[:2]
    for key, value in items:
        worse = list(damaged(value)) if isinstance(value, dict | list) else []
        for other in (*worse, [[1.5]], *[-1] * (type(value) is int), *["x"] * (key not in ("a",))):
            yield (changed := copy.copy(data), changed.__setitem__(key, other))[0]
    if isinstance(data, dict) and "a" not in data:
        yield {**data, "extra": 1}
        yield from (
            {k: v for k, v in data.items() if k != key} for key in data.keys() - {"anytime"}
        )


@pytest.mark.parametrize(
    ("cls", "value"),
    [
        (Action, Drop(0, card("3S"))),
        (Event, Drew(0, 1, (card("3S"),))),
        (View, view_for(STATES[0], 1)),
        (Record, RECORD),
    ],
)
def test_a_damaged_document_does_not_fit(cls, value):
    check = validator(cls, RULES)
    assert check.is_valid(to_data(value))
    assert [data for data in damaged(to_data(value)) if check.is_valid(data)] == []


def test_verify_can_be_turned_off():
    data = to_data(RECORD) | {"digest": "0" * 64}
    with pytest.raises(DataError, match="does not end where"):
        from_data(data, Record)
    assert from_data(data, Record, verify=False) == RECORD


def test_data_that_is_no_json_is_refused():
    (endless := []).extend([endless, endless])
    for data in (
        endless,
        {"type": "pass", "seat": {0}},
        {"type": "pass", "seat": float("nan")},
        None,
    ):
        with pytest.raises(DataError):
            from_data(data, Action)


Count = NewType("Count", int)
Suits = TypeAliasType("Suits", frozenset[Suit])


@attrs.frozen
class Converted:
    name: ClassVar[str] = "converted"
    card: Card = attrs.field(default="2C", converter=Card.parse)
    share: float = attrs.field(default=50, converter=lambda percent: percent / 100)
    count: Count = Count(1)
    fixed: Final[int] = 1
    suits: Suits = frozenset()


def test_an_option_with_a_converter_loads_as_it_was_saved():
    rules = load_rules("converted:card=QH,share=20,count=2,fixed=3,suits=h+s", plugins=[Converted])
    assert rules == Rules(Converted("QH", 20, 2, 3, frozenset({Suit.HEARTS, Suit.SPADES})))
    for each in (rules, Rules(Converted())):
        assert loads(dumps(Record(2, each, 1)), Record, plugins=[Converted]).rules == each
        validator(Rules, each).validate(to_data(each))


def test_what_would_change_on_loading_is_not_saved():
    @attrs.frozen
    class Halved:
        name: ClassVar[str] = "halved"
        size: int = 8

        def __attrs_post_init__(self):
            object.__setattr__(self, "size", self.size // 2)

    with pytest.raises(DataError, match="would change"):
        dumps(Rules(Halved()))


def test_a_class_that_nobody_uses_changes_no_tag():
    @attrs.frozen
    class Knock(Action):
        pass

    early, used, late = (
        attrs.frozen(type(name, (), {"name": name, "types": (Knock,)})) for name in ("a", "m", "b")
    )
    Rules(used())
    assert to_data(Knock(0))["type"] == "m:knock"
    assert to_data(Knock(0), rules=Rules(late()))["type"] == "b:knock"
    assert loads(dumps(Knock(0), rules=Rules(early())), Action, plugins=[used]) == Knock(0)


def test_inherited_types_make_no_second_owner():
    heir = attrs.frozen(type("Heir", (DropRule,), {"name": "a-drop"}))
    assert to_data(Drop(0, card("3S")), rules=Rules(heir(), DropRule()))["type"] == "drop:drop"
