"""A game that is made of parts: what is saved, and what is needed to load it."""

from typing import ClassVar

import attrs
import jsonschema
import pytest

from bluffstopp import (
    Action,
    Card,
    Emit,
    Event,
    Forget,
    Phase,
    PublicEvent,
    Remember,
    Rules,
    State,
    View,
    apply,
    hookimpl,
    new_game,
    view_for,
)
from bluffstopp.codec import DataError, Record, dumps, from_data, loads, schema, to_data
from bluffstopp.variants import Add, DealAll, Done, SeveralCards

from support import card, deal, lay, playout, rule


@attrs.frozen
class Knock(Action):
    pass


@attrs.frozen
class Knocked(PublicEvent):
    seat: int


@attrs.frozen
class Owed:
    seat: int


@attrs.frozen
class Knocking:
    """Whoever has had the turn must knock."""

    name: ClassVar[str] = "knocking"
    types: ClassVar = (Knock, Knocked, Owed)
    has_secrets: ClassVar[bool] = False
    times: int = 1

    @hookimpl
    def turn_ending(self, state):
        return [Remember(Owed(state.on_turn))]

    @hookimpl
    def required_actions(self, state, seat):
        return [Knock(seat)] if state.memory(Owed) == Owed(seat) else None

    @hookimpl
    def perform(self, action):
        return [Forget(Owed), Emit(Knocked(action.seat))]


@attrs.frozen
class Inner:
    name: ClassVar[str] = "inner"
    times: int

    @hookimpl
    def includes(self):
        return [Knocking(self.times)]


@attrs.frozen
class TheGame:
    name: ClassVar[str] = "the-game"
    times: int = 2

    @hookimpl
    def includes(self):
        return [Inner(self.times), DealAll(), SeveralCards()]


@pytest.mark.parametrize(
    "listed",
    [
        [TheGame()],
        [TheGame(5), SeveralCards(2)],
        [Knocking(3), TheGame()],
        [Inner(4)],
        [Knocking(3), Inner(4)],
    ],
    ids=repr,
)
def test_the_game_is_enough_to_load_all_that_it_saves(listed):
    rules, actions, phases = Rules(*listed), [], set()
    [game] = [type(plugin) for plugin in listed if isinstance(plugin, TheGame | Inner)]
    for action, state in playout(new_game(5, rules=rules, seed=1), 1, 30):
        actions.append(action)
        phases.add(state.interrupted)
        for value in (state, view_for(state, state.to_act[0]), view_for(state, None)):
            assert loads(dumps(value), type(value), plugins=[game]) == value
    assert Phase.TURN in phases  # The choice that `turn_ending` calls for.
    data = to_data(record := Record(5, rules, 1, actions=actions))
    assert [entry["name"] for entry in data["rules"]] == [plugin.name for plugin in listed]
    assert from_data(data, Record, plugins=[game]) == record


def test_a_lone_value_is_found_among_the_parts_of_the_default_options():
    for value in (Knock(0), Knocked(0), Done(0)):
        text = dumps(value, rules=Rules(TheGame()))
        assert text == dumps(value)
        assert loads(text, Action | Event, plugins=[TheGame]) == value
    with pytest.raises(DataError, match=r"no rule named 'knocking'.*supply its class"):
        loads(dumps(Knock(0)), Action, plugins=[Inner])
    with pytest.raises(DataError, match="Did you mean 'knocking:knock'"):
        loads('{"type":"knocking:knok","seat":0}', Action, plugins=[TheGame])


def test_a_view_has_its_open_cards():
    state = lay(deal(["3S 4S 5S", "2C"], SeveralCards()), "3S", "QH")
    assert to_data(view_for(state, 1))["open_cards"] == 1
    view = view_for(apply(apply(state, Add(0, card("4S"))), Done(0)), 1)
    assert to_data(view)["open_cards"] == from_data(to_data(view), View).open_cards == 2
    for count in (-1, 4):
        with pytest.raises(DataError, match=r"^open_cards"):
            from_data(to_data(view) | {"open_cards": count}, View)


def theirs(name):
    add = attrs.make_class("Add", {"pair": attrs.field(type=Card)}, (Action,), frozen=True)
    heap = attrs.make_class("Heap", {}, (Action,), frozen=True)
    return rule(name, types=(add, heap)), add(0, card("QH")), heap(0)


@pytest.mark.parametrize("name", ["deal-all", "rank-claims", "several-cards"])
def test_a_supplied_rule_with_a_built_in_name_keeps_its_tags(name):
    stranger, add, heap = theirs(name)
    plugins = [type(stranger)]
    assert to_data(add)["type"] == f"{name}:add"
    assert loads(dumps(add), Action, plugins=plugins) == add
    plugins.append(TheGame)
    assert loads(dumps(heap), Action, plugins=plugins) == heap
    assert loads(dumps(Done(0)), Action, plugins=plugins) == Done(0)
    for rules in (Rules(stranger), Rules(TheGame()), Rules(TheGame(), stranger)):
        *_, (_, state) = playout(new_game(3, rules=rules, seed=1), 1, 6)
        assert loads(dumps(state), State, plugins=plugins) == state


def test_a_schema_also_fits_a_part_that_a_listed_rule_replaces():
    stranger, add, _ = theirs("several-cards")
    found = schema(Action, rules=Rules(TheGame(), stranger))
    for action in (add, Add(0, card("QH")), Knock(0)):
        jsonschema.validate(to_data(action), found)


def test_a_class_that_was_defined_again_is_told_so():
    def cell():
        @attrs.frozen
        class Wave(Action):
            pass

        return Wave

    rules = Rules(rule(types=(cell(),)))
    for given in (rules, None):
        with pytest.raises(DataError, match="Wave was defined again"):
            dumps(cell()(0), rules=given)
