import random
import sys
from pathlib import Path

import pytest

from bluffstopp import InvalidInput, load_plugin_files, load_rules
from bluffstopp._core import specs_of
from bluffstopp._plugins._files import FRONTEND_HOOKS, MAX_BYTES
from bluffstopp.table import FrontendHooks, load_frontend

HEAD = """\
from __future__ import annotations
from typing import ClassVar
import attrs
from bluffstopp import Action, hookimpl
from bluffstopp.bots import HonestBot
from bluffstopp.variants import DropRule
"""
RULE = """
@attrs.frozen
class Knock(Action):
    pass

@attrs.frozen
class Small:
    name: ClassVar[str] = "small"
    cards: int = 2

    @hookimpl
    def hand_size(self):
        return self.cards
"""
BOT = """
class Tracker:
    def observe(self, event): ...

class First:
    @hookimpl
    def choose_action(self, view):
        return view.legal_actions[0]
"""


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return str(path)


def test_finds_only_the_plugins_that_the_file_defines(tmp_path):
    path = write(tmp_path / "mine.py", HEAD + RULE + BOT)
    files = load_plugin_files(path, path)
    assert [cls.__name__ for cls in (*files.rules, *files.frontends)] == ["Small", "First"]
    assert load_rules("small:cards=3", plugins=files.rules).hand_size(2) == 3
    assert load_frontend("First", plugins=files.frontends) is files.frontends[0]


def test_a_rule_needs_no_hook_and_a_base_needs_no_name(tmp_path):
    base = RULE.replace('name: ClassVar[str] = "small"', "")
    named = '@attrs.frozen\nclass {0}{1}:\n    name = "{0}"\n'
    text = HEAD + base + named.format("Child", "(Small)") + named.format("Marker", "")
    files = load_plugin_files(write(tmp_path / "mine.py", text + "class Note: name = 'x'"))
    assert [cls.name for cls in files.rules] == ["Child", "Marker"]


def test_a_game_may_import_its_parts(tmp_path):
    write(tmp_path / "small_part.py", HEAD + RULE)
    game = RULE.replace("Small", "Game").replace("small", "game").replace("hand_size", "includes")
    text = HEAD + "from small_part import Small\n" + game.replace("self.cards", "[Small()]")
    files = load_plugin_files(write(tmp_path / "game.py", text))
    assert [cls.name for cls in files.rules] == ["game"]
    assert load_rules("game", plugins=files.rules).hand_size(2) == 2


def test_a_file_hides_no_real_module(tmp_path):
    first = write(tmp_path / "random.py", HEAD + "import random\nrandom.random()\n" + RULE)
    second = write(tmp_path / "other" / "random.py", HEAD + "from random import choice\n" + BOT)
    files = load_plugin_files(first, second)
    assert len(files.rules) == len(files.frontends) == 1
    assert sys.modules["random"] is random


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_that_imports_another_gets_the_same_classes(tmp_path, order):
    rule = write(tmp_path / "rules" / "my_rule.py", HEAD + RULE)
    bot = write(tmp_path / "bot.py", HEAD + BOT + "    from my_rule import Small\n")
    files = load_plugin_files(*[rule, bot][::order])
    assert files.frontends[0].Small is files.rules[0]
    assert load_plugin_files(Path(rule)).rules == files.rules


def test_a_misspelt_hook_is_refused(tmp_path):
    path = write(tmp_path / "mine.py", HEAD + RULE.replace("hand_size", "hand_sise"))
    with pytest.raises(InvalidInput, match=r"hand_sise.*Did you mean 'hand_size'"):
        load_plugin_files(path)


def test_a_list_of_paths_is_refused():
    with pytest.raises(InvalidInput, match="as a path of its own"):
        load_plugin_files(["mine.py"])


def test_the_loader_knows_every_hook_of_a_frontend():
    assert set(specs_of(FrontendHooks)) == FRONTEND_HOOKS


def test_an_edited_file_is_run_anew(tmp_path):
    for cards in (2, 4):
        path = write(tmp_path / "mine.py", HEAD + RULE.replace("= 2", f"= {cards}"))
        assert load_plugin_files(path).rules[0]().cards == cards


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "defines no rule or frontend"),
        (HEAD, "defines no rule or frontend"),
        ("\ndef broken(:\n", "line 2: SyntaxError"),
        ("\n\nimport no_such_module\n", "line 3: ModuleNotFoundError"),
        ("raise SystemExit(3)", "line 1: SystemExit: 3"),
        ("raise ValueError('\\x1b[2J')", r"ValueError: \\x1b\[2J"),
        ("\0", "null bytes"),
        (HEAD + RULE.replace("@attrs.frozen\nclass Small", "class Small"), "attrs.frozen"),
        (HEAD + RULE.replace('name: ClassVar[str] = "small"', ""), "class-level name"),
        (HEAD + RULE + RULE.replace("Small", "Tiny"), "already named 'small'"),
        (HEAD + "class Mine(HonestBot): ...", "inherits the name 'honest'"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    with pytest.raises(InvalidInput, match=rf"bad\.py.*{message}"):
        load_plugin_files(write(tmp_path / "bad.py", text))


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(InvalidInput, match=r"gone\.py.*No such file"):
        load_plugin_files(str(tmp_path / "gone.py"))
    with pytest.raises(InvalidInput, match="plugin file"):
        load_plugin_files(str(tmp_path))
    with pytest.raises(InvalidInput, match="bytes long"):
        load_plugin_files(write(tmp_path / "big.py", "#" * (MAX_BYTES + 1)))
