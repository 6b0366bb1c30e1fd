import inspect
import re
from pathlib import Path

import attrs

from slow.public_api import commands, facts, flags, is_ours, public_names
from support import ROOT

PINNED = set(Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_released_has_changed():
    assert sorted(PINNED - set(facts())) == []


def test_whatever_is_new_is_pinned_on_purpose():
    assert sorted(set(facts()) - PINNED) == []


def test_every_public_class_and_function_has_a_docstring_and_no_any():
    for path, value in public_names():
        if not (inspect.isclass(value) or inspect.isfunction(value)):
            continue
        assert value.__doc__, path
        parts = [part for name, part in vars(value).items() if not re.match("_(?!_init)", name)]
        hints = [getattr(part, "__annotations__", "") for part in (value, *parts) if is_ours(part)]
        hints += [field.type for field in attrs.fields(value)] if attrs.has(value) else []
        # numpy spells an array's unknown shape with Any.
        assert not re.search(r"(?<!ndarray\[tuple\[typing\.)\bAny\b", str(hints)), path


def test_every_command_and_flag_is_in_the_reference():
    pages = ROOT / "docs/reference"
    for name, parser in commands().items():
        text = (pages / ("arena-command.md" if name == "arena" else "cli.md")).read_text("utf-8")
        assert f"bluffstopp {name}" in text
        assert [flag for flag in flags(parser) if flag != "--help" and f"`{flag}" not in text] == []
