"""Values whose types contain themselves."""

from typing import ClassVar, NamedTuple

import attrs
import jsonschema
import pytest

from bluffstopp import Remember, Rules, State, hookimpl, new_game
from bluffstopp.codec import DataError, dumps, loads, schema, to_data


class Link(NamedTuple):
    rest: "Link | None"


@attrs.frozen
class Node:
    rest: "Node | None"


@attrs.frozen
class Chain:
    link: Link | None = None
    node: Node | None = None


@attrs.frozen
class Chained:
    name: ClassVar[str] = "chained"
    types: ClassVar[tuple[type, ...]] = (Chain, Node)
    depth: int
    is_tuple: bool

    @hookimpl
    def react(self):
        start = None
        for _ in range(self.depth):
            start = Link(start) if self.is_tuple else Node(start)
        return [Remember(Chain(link=start) if self.is_tuple else Chain(node=start))]


@pytest.mark.parametrize("is_tuple", [True, False])
def test_a_short_chain_is_stored_and_fits_its_schema(is_tuple):
    state = new_game(2, rules=Rules(Chained(3, is_tuple)), seed=1)
    assert loads(dumps(state), State, plugins=[Chained]) == state
    jsonschema.validate(to_data(state), schema(State, rules=state.rules))


@pytest.mark.parametrize("is_tuple", [True, False])
def test_a_long_chain_is_refused(is_tuple):
    rules = Rules(Chained(400, is_tuple))
    state = new_game(2, rules=rules, seed=1)
    for value in (state, state.memory(Chain)):
        with pytest.raises(DataError, match="nested deeper"):
            dumps(value)
