import copy
import json
import random
import sys

import pytest

from bluffstopp import (
    JOKER,
    Action,
    Event,
    GameOver,
    Outcome,
    Phase,
    Play,
    PluginError,
    Rules,
    State,
    View,
    events_for,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.codec import DataError, Record, dumps, loads

from support import playout

RULES = load_rules("drop", "clear-pile", "three-card-penalty")
ACTIONS, STATES = zip(*playout(new_game(3, rules=RULES, seed=5), 1, 24), strict=True)
WINDOW = next(state for state in STATES[10:] if state.phase is Phase.WINDOW)
VALID = {
    Record: Record(3, RULES, 5, actions=ACTIONS, meta={"name": "Å"}),
    State: WINDOW,
    View: view_for(WINDOW, WINDOW.to_act[0]),
    Rules: RULES,
    Action: Play(0, JOKER, JOKER),
    Event: GameOver(Outcome(1, (1, 0))),
}
DATA = {cls: json.loads(dumps(value)) for cls, value in VALID.items()}
GONE = object()


def changed(cls, path, value):
    data = inner = copy.deepcopy(DATA[cls])
    for step in path[:-1]:
        inner = inner[step]
    if value is GONE:
        del inner[path[-1]]
    else:
        inner[path[-1]] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("cls", "path", "value", "message"),
    [
        (Action, ["seat"], True, "seat: expected a whole number, not true"),
        (Action, ["seat"], "0", "seat: expected a whole number, not '0'"),
        (Action, ["seat"], -1, "seat: expected a number from 0 up"),
        (Event, ["outcome", "winner"], -1, "outcome.winner: expected a number from 0 up"),
        (Action, ["clam"], "QH", "there is no field 'clam'. Did you mean 'claim'?"),
        (Action, ["claim"], GONE, "the field 'claim' is missing"),
        (Action, ["card"], "1H", "card: '1H' is not a card"),
        (Action, ["type"], "plya", "type: there is no type 'plya'. Did you mean 'play'?"),
        (Event, ["outcome", "places", 1], 0.5, "outcome.places[1]: expected a whole number"),
        (Rules, ["rules", 0, "options", "penalty"], 9, "rules[0].options: penalty must be"),
        (Rules, ["rules", 1, "name"], "drop", "rules[1].name: the rule 'drop' is listed twice"),
        (State, ["stock", 0], WINDOW.stock[1].code, f"too many of: {WINDOW.stock[1]}"),
        (State, ["to_act"], [], "to_act: in a window"),
        (State, ["on_turn"], 3, "on_turn: a seat cannot be 3"),
        (State, ["phase"], "over", "to_act: nobody is to act"),
        (State, ["memories", 0, "type"], "jokers:x", "have no plugin 'jokers'"),
        (State, ["format"], 3, "format: this is a newer format"),
        (View, ["hand_sizes"], [7], "hand_sizes: players must be"),
        (Record, ["actions", 17], {"type": "pass", "seat": 7}, "actions[17]: seat cannot be 7"),
        (Record, ["actions", 23], GONE, "digest: the game does not end where it did"),
        (Record, ["rules", 2, "name"], "mine", "rules[2].name: no rule named 'mine' is installed"),
        (Record, ["seed"], 1.5e38, "seed: this number may have been rounded"),
        (Record, ["meta", "name"], 5, "meta must map text to text"),
        (Record, ["format"], 3, "upgrade bluffstopp"),
        (Record, ["players"], 10**9, "at most 7 fit"),
    ],
)
def test_the_error_gives_place_and_cause(cls, path, value, message):
    with pytest.raises(DataError) as caught:
        loads(changed(cls, path, value), cls)
    assert message in str(caught.value)
    assert str(caught.value).startswith(caught.value.place)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (dumps(VALID[Record])[:300], "line 1, column .*cut off"),
        ('{"type": "record",}', "not valid JSON"),
        ('{"type": 1, "type": 2}', "the key 'type' twice"),
        ('{"seed": NaN}', "NaN is not"),
        ("1" * 5000, "too many digits"),
        (b'{"\xe5": 1}', "byte 2: the text is not UTF-8"),
        ("[]", "expected an object"),
        ("[" * 33 + "]" * 33, "32 levels"),
        ("[" * 10**6, "32 levels"),
        (" " * (32 * 2**20 + 1), "32 MiB"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_text_that_is_no_document(text, words):
    with pytest.raises(DataError, match=words):
        loads(text, Record)


@pytest.mark.parametrize("name", ["this", "this:s", "this.s", "antigravity:fly"])
def test_nothing_that_the_data_names_is_imported(name):
    for cls, path in ((Action, ["type"]), (Rules, ["rules", 0, "name"])):
        with pytest.raises(DataError):
            loads(changed(cls, path, name), cls)
    assert not {"this", "antigravity"} & set(sys.modules)


def paths(data, path=()):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in list(keys)[: None if isinstance(data, dict) else 4]:
        yield (*path, key)
        yield from paths(data[key], (*path, key))


JUNK = [
    *(GONE, None, True, False, -1, 0, 1, 2, 3, 99, 10**30, 0.5, "", "QH", "JOKER", "turn", "over"),
    *("drop", "drop:laps", "\ud800", [], [0], [2, 1], [[]], ["QH"], [None], {}, {"type": "pass"}),
    *({"type": "pass", "seat": 0}, {"type": "card", "code": "QH"}, {"winner": 0, "places": [0]}),
]


@pytest.mark.parametrize("cls", VALID, ids=lambda cls: cls.__name__)
def test_damage_gives_only_our_own_errors_then_or_later(cls):
    luck, places, refusals = random.Random(1), list(paths(DATA[cls])), 0
    for _ in range(min(len(places) * 8, 250)):
        text = changed(cls, luck.choice(places), luck.choice(JUNK))
        if luck.random() < 0.1:
            cut = luck.randrange(len(text))
            text = text[:cut] + text[cut + luck.choice([1, 9, len(text)]) :]
        try:
            value = loads(text, cls)
        except DataError:
            refusals += 1
            continue
        assert hash(loads(dumps(value), cls)) == hash(value)
        if cls is State:
            play_on(value)
    assert refusals > len(places)


def play_on(state):
    try:
        for _, later in playout(state, 1, 30):
            view_for(later, later.on_turn)
            events_for(later, None)
    except PluginError as error:
        assert error.plugin == "drop"  # Only its author knows what a sound memory looks like.
