"""Options as people type them, and bounds as JSON holds them."""

import json
import math
from pathlib import Path
from typing import ClassVar

import attrs
import pytest

from bluffstopp import InvalidInput, Rules, between, installed_rules, load_rules
from bluffstopp._plugins import options_of, read_options, rule_texts
from bluffstopp.codec import dumps, openapi_schemas


class Net:
    def __init__(self, model: str = "", heat: float = 1.0, size: int = 1, folder: Path = Path()):
        pass


@attrs.frozen
class Titled:
    name: ClassVar[str] = "titled"
    title: str = ""
    up: float = attrs.field(default=1.0, validator=between(0.0, math.inf))
    down: float = attrs.field(default=1.0, validator=between(-math.inf, 5.0))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("model=run1,2", {"model": "run1,2"}),
        ("model=a, b,heat=0,5", {"model": "a, b", "heat": 0.5}),
        ("heat=0, 5,", {"heat": 0.5}),
        ('model="lr=0.1,bs=64/net.pt",size=2', {"model": "lr=0.1,bs=64/net.pt", "size": 2}),
        ("model=lr=0.1", {"model": "lr=0.1"}),
        ('model="say ""hi"""', {"model": 'say "hi"'}),
        ("folder=runs/1,2", {"folder": Path("runs/1,2")}),
        ("folder=~/runs", {"folder": Path.home() / "runs"}),
    ],
)
def test_an_option_is_read_as_it_was_meant(text, values):
    assert read_options(options_of(Net), text) == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("model=lr=0.1,bs=64/net.pt", 'write model="lr=0.1,bs=64/net.pt"'),
        ("size=1,5", "'1,5' is not a whole number"),
        ("model=a,heat", "write an option as name=value, not 'heat'"),
    ],
)
def test_an_ambiguous_option_names_the_cause(text, message):
    with pytest.raises(InvalidInput, match=message):
        read_options(options_of(Net), text)


@pytest.mark.parametrize("title", ["a,b", "a,jokers", 'say "hi", x=1', " padded "])
def test_a_rule_with_any_text_is_written_so_that_it_is_read_again(title):
    [text] = rule_texts(Rules(Titled(title)))
    assert load_rules(f"{text},jokers", plugins=[Titled]).plugins[0] == Titled(title)


def test_an_infinite_bound_is_no_bound():
    [info] = [info for info in installed_rules(plugins=[Titled]) if info.name == "titled"]
    assert [(option.low, option.high) for option in info.options[1:]] == [(0, None), (None, 5)]
    assert "Infinity" not in dumps(info)
    assert "Infinity" not in json.dumps(openapi_schemas(Rules, rules=[Titled()]))
