"""The reference covers every hook, effect, error code, variant and JSON type.

`test_docs.py` runs its examples, and `test_site.py` looks for every public name.
"""

import json
import re
from importlib.metadata import distribution
from typing import get_args

import attrs
import pytest

from bluffstopp import (
    Action,
    CoreAction,
    CoreEvent,
    Effect,
    RuleHooks,
    Rules,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.bots import sample_state
from bluffstopp.codec import dumps
from bluffstopp.codec._tags import Tags
from bluffstopp.frontends import describe
from bluffstopp.table import FrontendHooks
from bluffstopp.variants import HandSize

from release.public_api import error_codes
from support import ROOT, playout, rule

VARIANTS = [
    point.load()
    for point in distribution("bluffstopp").entry_points.select(group="bluffstopp.rules")
]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def hooks(cls):
    return {name: spec for name, spec in vars(cls).items() if not name.startswith("_")}


def signature(spec):
    return (
        f"`{spec.__name__}({', '.join(spec.__code__.co_varnames[1 : spec.__code__.co_argcount])})`"
    )


OVERVIEW = page("reference/hooks.md").split("\n## ")[0]


@pytest.mark.parametrize("hook", hooks(RuleHooks))
def test_a_rule_hook_is_documented_and_in_the_overview(hook):
    assert f"### {signature(hooks(RuleHooks)[hook])}" in page("reference/hooks.md")
    assert f"`{hook}`" in OVERVIEW


@attrs.frozen
class Wave(Action):
    pass


@pytest.mark.parametrize("hook", hooks(RuleHooks))
def test_a_rule_hook_is_exercised_by_a_game(hook):
    calls = []
    waving = {"extra_actions": lambda self, seat: [Wave(seat)], "perform": lambda self: None}
    spy = rule(**waving | {"imagine": lambda self: None, hook: lambda self: calls.append(hook)})
    for seed in range(8):
        start = new_game(2, rules=Rules(HandSize(2), spy), seed=seed)
        sample_state(view_for(start, 0), start.events, seed=0)
        for _, state in playout(start, seed, 40):
            view_for(state, 0)
    describe(state.rules)
    describe(Wave(0), rules=state.rules)
    assert calls


@pytest.mark.parametrize("effect", get_args(Effect))
def test_an_effect_is_documented_and_in_the_overview(effect):
    assert f"### `{effect.__name__}(" in page("reference/hooks.md")
    assert f"`{effect.__name__}`" in OVERVIEW


def test_the_cookbook_shows_every_file():
    for file in (ROOT / "examples/rules").glob("*.py"):
        assert f'"examples/rules/{file.name}"' in page("cookbook.md")


def test_every_frontend_hook_is_documented():
    for spec in hooks(FrontendHooks).values():
        assert signature(spec) in page("howto/frontend.md")


def test_the_error_codes_are_those_in_the_source():
    raised = error_codes()
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page("reference/errors.md"), re.M)) == set(raised)


@pytest.mark.parametrize("name", ["rules.md", "regler.md"])
def test_every_variant_and_option_is_in_the_rules(name):
    for variant in VARIANTS:
        [row] = re.findall(rf"^\| `{variant.name}` \|.*", page(name), re.M)
        assert all(f"`{field.name}" in row for field in attrs.fields(variant))


def test_every_json_type_and_field_is_documented():
    text = page("reference/json.md")
    tags = text.split("## States")[0]
    own = [cls for variant in VARIANTS for cls in getattr(variant, "types", ())]
    for cls in (*get_args(CoreAction), *get_args(CoreEvent), *own):
        [row] = re.findall(rf"^\|[^|]*`{Tags().tag_of(cls)}`.*", tags, re.M)
        assert all(f"`{field.name}`" in row for field in attrs.fields(cls))
    *_, (_, state) = playout(new_game(2, rules=load_rules("drop"), seed=1), 1, 5)
    assert all(f"`{key}`" in text.split("## States")[1] for key in json.loads(dumps(state)))


def test_the_tutorial_builds_the_template():
    files = re.findall(r'^```\w+ title="(.*?)"\n(.*?)^```$', page("tutorial.md"), re.M | re.S)
    assert len(files) == 3
    for name, text in files:
        assert (ROOT / "examples/bluffstopp-same-rank" / name).read_text(encoding="utf-8") == text
