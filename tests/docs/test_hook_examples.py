"""Each example of the hook reference runs on its own, and is a rule that is fit to copy."""

import re
import sys
import types

import pytest

from bluffstopp import load_rules
from bluffstopp.testing import check_plugin

from cookbook import COOKBOOK
from support import ROOT

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/reference/hooks.md").read_text(encoding="utf-8")
OPTIONS = {"penalty-counts": "penalty-counts:bluff=1"}
SECTIONS = {text.split("(")[0]: text for text in PAGE.split("\n### `")[1:]}


@pytest.mark.filterwarnings("ignore:.*never")
@pytest.mark.parametrize("name", SECTIONS)
def test_the_example_uses_it_and_passes_the_check(name, monkeypatch):
    code = re.search(r"```python\n(.*?)```", SECTIONS[name], re.DOTALL)[1]
    assert f"def {name}(" in code or f"bs.{name}(" in code
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    exec(code, vars(module))
    own = [cls for cls in vars(module).values() if getattr(cls, "__module__", "") == "example"]
    [rule] = [cls for cls in own if hasattr(cls, "name")]
    check_plugin(rule(), games=6)


@pytest.mark.parametrize("name", SECTIONS)
def test_the_rules_that_are_said_to_use_it_do(name):
    used_by = re.search(r"\*\*Used by:\*\*(.*?)\n\n", SECTIONS[name], re.DOTALL)[1]
    rules = re.findall(r"`([a-z-]+)`", used_by)
    assert rules or "no built-in rule or recipe" in used_by
    for rule in rules:
        cls = COOKBOOK.get(rule) or type(load_rules(OPTIONS.get(rule, rule)).plugins[0])
        file = sys.modules[cls.__module__].__file__
        assert f"{name}(" in (ROOT / file).read_text(encoding="utf-8")
