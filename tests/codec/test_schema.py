"""Schemas as a client's author meets them, and what is written only for clients."""

import enum
import importlib.util
import json
import re
import subprocess
import sys
from typing import ClassVar, Literal

import attrs
import jsonschema
import pytest

from bluffstopp import (
    DECK,
    Action,
    Card,
    Event,
    IllegalAction,
    InvalidInput,
    OptionInfo,
    Outcome,
    Pass,
    Play,
    PublicEvent,
    Remember,
    RuleInfo,
    Rules,
    State,
    Suit,
    View,
    events_for,
    installed_rules,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.codec import DataError, Record, dumps, loads, openapi_schemas, schema, to_data
from bluffstopp.frontends import ClaimOption, Menu, menu
from bluffstopp.variants import Drop, DropRule, Jokers

from cookbook import COOKBOOK, PLUGINS, rules_of
from support import card, playout, rule

MESSAGES = (View, Action, Event, Menu, RuleInfo, IllegalAction, Record, State, Rules)
NAMES = ["drop", "resign", "jokers", "clear-pile", "several-cards:2", "i-doubt-it", *COOKBOOK]
LOBBY = [rules_of(name).plugins[0] for name in NAMES]  # Some of them conflict.
GAMES = ["", "drop:penalty=6,notice=1 resign", "jokers:8 i-doubt-it", "winner-sets-penalty sneak"]


def document(*classes, rules):
    schemas = openapi_schemas(*classes, rules=rules)
    about = {"openapi": "3.1.0", "info": {"title": "Games", "version": "1"}}
    body = {"application/json": {"schema": {"$ref": f"#/components/schemas/{classes[0].__name__}"}}}
    get = {"responses": {"200": {"description": "The game.", "content": body}}}
    return about | {"paths": {"/game": {"get": get}}, "components": {"schemas": schemas}}


def fits(data, name, whole):
    root = whole | {"$ref": f"#/components/schemas/{name}"}
    return jsonschema.Draft202012Validator(root).is_valid(data)


def messages(rules, steps):
    """Yields the name of a schema and a message, for all that a server sends and takes."""
    start = state = new_game(4, rules=rules, seed=1)
    game = list(playout(start, 1, steps))
    for step, (action, state) in enumerate([(Pass(0), start), *game]):
        view = view_for(state, [*state.to_act, None][-(step % 4 == 1)])
        values = [("Action", action), ("View", view), ("Menu", menu(view))]
        for name, value in values + [("Event", event) for event in events_for(state, view.seat)]:
            yield name, to_data(value, rules=rules)
    yield "State", to_data(state)
    yield "Rules", to_data(rules)
    yield "Record", to_data(Record(4, rules, 1, actions=[action for action, _ in game]))
    yield "IllegalAction", to_data(IllegalAction("stale", "too late"))


@pytest.mark.parametrize("game", GAMES)
def test_a_lobbys_schemas_fit_each_game_among_its_rules(game):
    whole = document(*MESSAGES, rules=LOBBY)
    assert [data for name, data in messages(rules_of(game), 6) if not fits(data, name, whole)] == []


def test_a_lone_schema_fits_fewer_rules_but_no_others():
    check = jsonschema.Draft202012Validator(schema(View, rules=load_rules("drop", "jokers")))
    for game, is_valid in (("", True), ("jokers:5", True), ("jokers resign", False)):
        view = view_for(new_game(2, rules=rules_of(game)), 0)
        assert check.is_valid(to_data(view)) is is_valid


def nodes(data):
    if isinstance(data, dict | list):
        yield from [data] * isinstance(data, dict)
        for item in data.values() if isinstance(data, dict) else data:
            yield from nodes(item)


def test_every_reference_holds_and_no_bound_stands_beside_a_union():
    schemas = openapi_schemas(*MESSAGES, rules=LOBBY)
    found = list(nodes(schemas))
    named = {node["$ref"].removeprefix("#/components/schemas/") for node in found if "$ref" in node}
    assert named | {cls.__name__ for cls in MESSAGES} == schemas.keys()
    assert not [node for node in found if "anyOf" in node and "minimum" in node]


def test_names_and_descriptions():
    schemas = openapi_schemas(*MESSAGES, Card | Play | Outcome, rules=load_rules("drop"))
    assert [name for name, one in schemas.items() if not one.get("description")] == []
    assert schemas["View"]["properties"]["stock_size"]["description"].endswith("in the stock.")
    assert not re.search(r"\]\[bluffstopp|`", json.dumps(schemas))
    assert "type" in schemas["Outcome"]["required"]
    for cls in (View, Action, Event, Menu):
        assert schema(cls)["title"] == cls.__name__
    assert {"View", "Event"} <= schema(View | Event)["$defs"].keys()
    assert "turn_number" in schema(View)["properties"]
    with pytest.raises(InvalidInput, match="one of the game's classes"):
        openapi_schemas([View])


@attrs.frozen
class Knocked(PublicEvent):
    seat: int


def test_a_note_is_no_action_or_event_unless_its_rule_makes_it_one():
    noting = rule(
        types=(Knocked,), note=lambda self: Knocked(0), react=lambda self: [Remember(Knocked(1))]
    )
    state = new_game(2, rules=Rules(noting), seed=1)
    whole = document(View, State, rules=Rules(noting, *load_rules("drop").plugins))
    assert fits(to_data(view_for(state, 0)), "View", whole) and fits(to_data(state), "State", whole)
    for value in (Pass(0), Drop(0, card("3S")), state.events[0]):
        assert not fits(to_data(value), "Note", whole)


def test_classes_with_the_same_or_a_foreign_name_get_an_entry_each():
    def action(name, module):
        cls = attrs.make_class(name, {module: attrs.field(type=int)}, (Action,), frozen=True)
        cls.__module__ = module
        return cls

    classes = [action("View", "peek"), action("Kåpa", "one"), action("Kåpa", "two_more")]
    rules = Rules(*(rule(cls.__module__, types=(cls,)) for cls in classes))
    whole = document(Action, View, rules=rules)
    assert {"View", "PeekView", "K_pa", "TwoMoreK_pa"} <= whole["components"]["schemas"].keys()
    assert all(fits(to_data(cls(0, 1)), "Action", whole) for cls in classes)


def test_a_shared_type_fits_under_each_rule_that_lists_it():
    shared = attrs.make_class("Wave", {}, (Action,), frozen=True)
    plugins = [rule(name, types=(shared,)) for name in "abc"]
    whole = document(Action, rules=Rules(*plugins))
    assert all(fits(to_data(shared(0), rules=Rules(one)), "Action", whole) for one in plugins)


class Mood(enum.Enum):
    BOLD = 1
    SLY = 2


@attrs.frozen
class Varied:
    name: ClassVar[str] = "varied"
    needed: int
    mood: Mood = Mood.SLY
    suit: Suit | None = None
    mode: Literal["a", 1] = 1
    wild: frozenset[Card] = frozenset({card("2C"), card("QH")})
    top: Card = DECK[-1]
    either: int | str = "x"
    loud: bool = False
    share: float | None = 0.5


def test_a_form_can_be_made_from_a_rules_data_and_its_defaults_read_back():
    infos = {info.name: to_data(info) for info in installed_rules(plugins=[Varied, *PLUGINS])}
    whole = document(RuleInfo, rules=Rules())
    assert all(fits(info, "RuleInfo", whole) for info in infos.values())
    needed, *options = infos["varied"]["options"]
    assert (needed["required"], needed["default"], needed["kind"]) == (True, None, "integer")
    assert [(each["kind"], each["nullable"], each["choices"][:2]) for each in options] == [
        ("choice", False, ["bold", "sly"]),
        ("choice", True, ["clubs", "diamonds"]),
        ("choice", False, ["a", "1"]),
        *[("text", False, [])] * 3,
        ("boolean", False, []),
        ("number", True, []),
    ]
    text = ",".join(f"{each['name']}={each['default']}" for each in options)
    assert load_rules(f"varied:needed=1,{text}", plugins=[Varied]) == Rules(Varied(1))
    [count] = infos["jokers"]["options"]
    assert json.dumps([count["default"], count["low"], count["high"]]) == "[2, 1, 8]"


def test_an_option_may_be_a_rule():
    @attrs.frozen
    class Holder:
        name: ClassVar[str] = "holder"
        part: Jokers = attrs.Factory(Jokers)

    rules = Rules(Holder(), Jokers(3))
    jsonschema.validate(to_data(rules), schema(Rules, rules=rules))


def test_what_is_only_written_is_refused_by_name():
    error, shown = IllegalAction("stale", "too late"), menu(view_for(new_game(2, seed=1), 0))
    message = "Too late: the game has moved on."
    assert to_data(error) == {"type": "illegal-action", "code": "stale", "message": message}
    assert loads(json.dumps(to_data(shown)["moves"][0]["action"]), Action) == Pass(0)
    for value in (error, shown, installed_rules()[0]):
        with pytest.raises(DataError, match="cannot be loaded"):
            loads(dumps(value), type(value))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), LOBBY], ids=["base", "lobby"])
def test_the_whole_document_is_valid_openapi(rules):
    from openapi_spec_validator import OpenAPIV31SpecValidator

    OpenAPIV31SpecValidator(document(*MESSAGES, rules=rules)).validate()


@pytest.mark.slow
@pytest.mark.parametrize("style", [[], ["--use-annotated"]], ids=["plain", "annotated"])
def test_generated_models_read_every_message_of_a_game(style, tmp_path, monkeypatch):
    whole = document(*MESSAGES, rules=LOBBY)
    (tmp_path / "api.json").write_text(json.dumps(whole))
    options = "--input api.json --input-file-type openapi --output models.py"
    options += " --output-model-type pydantic_v2.BaseModel"
    command = [sys.executable, "-m", "datamodel_code_generator", *options.split(), *style]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    spec = importlib.util.spec_from_file_location("models", tmp_path / "models.py")
    monkeypatch.setitem(sys.modules, "models", models := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(models)
    classes = re.findall(r"^class (\w+)", (tmp_path / "models.py").read_text("utf-8"), re.M)
    assert "View" in classes and [name for name in classes if name[-1].isdigit()] == []

    infos = [("RuleInfo", to_data(info)) for info in installed_rules(plugins=PLUGINS)]
    for name, data in [*infos, *(m for game in GAMES for m in messages(rules_of(game), 150))]:
        read = getattr(models, name).model_validate(data)
        assert read.model_dump(mode="json", exclude_unset=True) == data
    view = models.View.model_validate(to_data(real := view_for(new_game(2, seed=1), 0)))
    assert (view.seat, view.to_act, view.eliminated, view.open_cards) == (0, [0], [], 1)
    assert loads(view.model_dump_json(), View) == real


def test_a_part_of_a_message_has_an_entry_that_fits_it():
    rules = load_rules("drop")
    view = view_for(new_game(2, rules=rules, seed=1), 0)
    found = openapi_schemas(DropRule, ClaimOption, OptionInfo, Menu, View, rules=rules)
    shown, [info] = to_data(menu(view)), [it for it in installed_rules() if it.name == "drop"]
    for name, data in {
        "View": to_data(view),
        "DropRule": to_data(view)["rules"][0],
        "Menu": shown,
        "ClaimOption": shown["claims"][0],
        "OptionInfo": to_data(info)["options"][0],
    }.items():
        place = {"$ref": f"#/components/schemas/{name}", "components": {"schemas": found}}
        jsonschema.validate(data, place)
    assert "ClaimOptionFields" not in found
