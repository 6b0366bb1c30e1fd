"""Every value makes the round trip, in plain JSON."""

from __future__ import annotations

import dataclasses
import enum
import json
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from typing_extensions import TypeAliasType

from bluffstopp import (
    JOKER,
    Action,
    Card,
    CoreAction,
    DrawCards,
    Drew,
    Event,
    Hand,
    InvalidInput,
    Pass,
    Passed,
    Penalty,
    Play,
    Rank,
    Remember,
    Rules,
    Suit,
    Turn,
    View,
    Zone,
    events_for,
    hookimpl,
    new_game,
    view_for,
)
from bluffstopp.codec import DataError, Record, dumps, loads, schema, to_data
from bluffstopp.testing import states
from bluffstopp.variants import Drop, DropRule, Jokers

from support import card, cards, deal, passes, playout


def round_trip(value, cls=None, **options):
    text = dumps(value)
    copy = loads(text, cls or type(value), **options)
    assert copy == value
    assert dumps(copy) == text
    return copy


@settings(max_examples=12)
@given(states())
def test_every_value_of_a_game(state):
    round_trip(state.rules)
    copy = round_trip(state)
    assert copy.events == state.events
    assert list(playout(copy, 1, 20)) == list(playout(state, 1, 20))
    for event in state.events:
        round_trip(event, Event)
    for seat in (None, 0, *state.to_act[:1]):
        view = round_trip(view_for(state, seat))
        for event in events_for(state, seat):
            round_trip(event, Event)
        for action in view.legal_actions[-12:]:
            round_trip(action, Action)


def test_the_json_is_plain():
    assert (
        dumps(Play(0, card("3S"), card("10H")))
        == '{"type":"play","seat":0,"card":"3S","claim":"10H"}'
    )
    assert dumps(Drop(1, JOKER)) == '{"type":"drop:drop","seat":1,"card":"JOKER"}'
    assert dumps(Drew(1, 3)) == '{"type":"drew","seat":1,"count":3,"cards":null}'
    assert json.loads(dumps(new_game(2, seed=2**100)))["seed"] == str(2**100)
    assert round_trip(card("QH")) == loads('"hjärter dam"', Card)


def test_equal_values_have_the_same_text():
    assert dumps(Rules(DropRule(notice=0))) == dumps(Rules(DropRule(notice=-0.0)))
    one, other = (Record(2, Rules(), 1, meta=dict.fromkeys(keys, "")) for keys in ("ab", "ba"))
    assert dumps(one) == dumps(other)


def test_a_view_is_about_a_kilobyte_even_on_a_free_lead():
    view = view_for(passes(deal([""] * 4, DropRule()), 4), 0)
    assert len(view.legal_actions) > 364
    assert len(dumps(view)) < 1200


def test_only_what_is_expected_is_loaded():
    assert loads(dumps(Pass(0)), CoreAction) == Pass(0)
    for message in (view_for(new_game(2), 0), Passed(0)):
        round_trip(message, View | Event)
    with pytest.raises(DataError, match="limit of 1 MiB"):
        loads(" " * 2**21, Action)
    for value, cls in (
        *((Pass(0), Event), (Pass(0), Play), (Drop(0, JOKER), CoreAction), (Pass(0), View)),
        *((new_game(2), View), (new_game(2), Action), (Rules(), Record)),
    ):
        with pytest.raises(DataError, match=r"^type: expected"):
            loads(dumps(value), cls)
    with pytest.raises(InvalidInput, match="one of the game's classes"):
        loads("{}", dict)


class Colour(enum.Enum):
    RED = (255, 0, 0)


class Pair(NamedTuple):
    seat: int
    card: Card


@dataclasses.dataclass(frozen=True)
class Leaf:
    card: Card


@attrs.frozen
class Tree:
    branches: tuple[Tree | Leaf, ...] = ()


@attrs.frozen
class Everything(Action):
    type: str
    seats: frozenset[int]
    row: tuple[int, Card | None]
    either: Card | int | str
    penalty: Penalty
    place: Hand | Zone
    colour: Colour
    rank: Rank
    mode: Literal["a", 1]
    pair: Pair
    tree: Tree
    cause: Event
    ratio: float
    loose: object
    bare: tuple
    _private: int = 0
    derived: int = attrs.field(init=False, default=5)


@attrs.frozen
class Stranger:
    name: ClassVar[str] = "stranger"
    types: ClassVar = (Everything,)
    wild: frozenset[Card] = frozenset()

    @hookimpl
    def react(self):
        return [Remember(EVERYTHING)]

    @hookimpl
    def note(self):
        return EVERYTHING


EVERYTHING = Everything(
    *(0, "t", frozenset({10, 9}), (1, None), "text", DrawCards(2), Zone.PILE, Colour.RED, Rank.ACE),
    *(
        1,
        Pair(1, JOKER),
        Tree((Tree(), Leaf(JOKER))),
        Passed(1),
        0.5,
        (JOKER, frozenset("ab"), Turn(1), None),
    ),
    *(cards("QH"), 7),
)


def test_a_strangers_types_need_no_work():
    round_trip(EVERYTHING, Action, plugins=[Stranger])
    round_trip(attrs.evolve(EVERYTHING, either=JOKER, place=Hand(1)), plugins=[Stranger])
    state = new_game(2, rules=Rules(Jokers(), Stranger(frozenset(cards("2C AS")))), seed=1)
    assert round_trip(state, plugins=[Stranger]).memory(Everything) == EVERYTHING
    assert round_trip(view_for(state, 0), plugins=[Stranger]).note(Everything) == EVERYTHING
    assert json.loads(dumps(EVERYTHING))["seats"] == [9, 10]


def test_types_made_in_a_function_with_postponed_annotations():
    @attrs.frozen
    class Inner:
        card: Card

    @attrs.frozen
    class Outer(Action):
        inner: Inner | None

    @attrs.frozen
    class Local:
        name: ClassVar[str] = "local"
        types: ClassVar = (Inner, Outer)

    round_trip(Outer(0, Inner(JOKER)), Action, plugins=[Local])


def test_a_plugin_that_is_not_installed_is_named():
    with pytest.raises(DataError, match=r"type: no rule named 'stranger'.*supply its class"):
        loads(dumps(EVERYTHING), Action)


@attrs.frozen
class Orphan(Action):
    pass


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (Orphan(0), "no plugin lists it"),
        ([Pass(0)], "one of the game's values"),
        (Pass(True), "seat: expected a whole number, not true"),
        (Play(0, "3S", JOKER), "card: expected a Card"),
        (attrs.evolve(EVERYTHING, loose=Colour.RED), "loose: a Colour has no JSON form unless"),
        (attrs.evolve(EVERYTHING, ratio=float("inf")), "ratio: expected a finite number"),
    ],
)
def test_what_could_not_be_read_is_not_written(value, words):
    with pytest.raises(DataError, match=words):
        dumps(value)


T = TypeVar("T")
Cards = TypeAliasType("Cards", tuple[Card, ...])
Mood = enum.Flag("Mood", "BOLD SLY")


@attrs.frozen
class Box(Generic[T]):
    value: T


@attrs.frozen
class Rare(Action):
    box: Box[Suit]
    cards: Cards
    mood: Mood
    word: Card | str


@attrs.frozen
class Lists:
    types: ClassVar = (Rare,)


@attrs.frozen
class Inherits(Lists):
    name: ClassVar[str] = "inherits"


def test_rarer_types_and_an_inherited_list():
    rare = Rare(0, Box(Suit.HEARTS), cards("QH"), Mood.BOLD | Mood.SLY, "word")
    assert dumps(round_trip(rare, plugins=[Inherits])).startswith('{"type":"inherits:rare"')
    with pytest.raises(DataError, match="word: it would be read as another member"):
        dumps(attrs.evolve(rare, word="joker"))


def test_every_kind_of_type_has_a_schema():
    lists = attrs.frozen(type("All", (), {"name": "all", "types": (Everything, Rare)}))
    check = jsonschema.Draft202012Validator(schema(Action, rules=Rules(lists())))
    check.check_schema(check.schema)
    rare = Rare(0, Box(Suit.HEARTS), cards("QH"), Mood.BOLD, "word")
    for value in (EVERYTHING, rare):
        check.validate(data := to_data(value))
        assert [key for key in data if check.is_valid(data | {key: [{}]})] == []
