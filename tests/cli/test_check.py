import json
from pathlib import Path

import pytest

RULES = """
import attrs
import bluffstopp as bs
from bluffstopp.variants import HandSize, Jokers

@attrs.frozen
class Five:
    name = "five"
    @bs.hookimpl
    def hand_size(self):
        return 5

@attrs.frozen
class Leaky:
    name = "leaky"
    @bs.hookimpl
    def may_pass(self, state):
        return state.stock[0].rank > 7

@attrs.frozen
class Crash:
    name = "crash"
    @bs.hookimpl
    def may_pass(self):
        raise ValueError("\\x1b[2J")

@attrs.frozen
class Game:
    name = "game"
    @bs.hookimpl
    def includes(self):
        return [HandSize(3), Jokers()]
"""


@pytest.fixture
def check(cli):
    Path("rules.py").write_text(RULES)
    return lambda more: cli(f"check --games 1 --plugin rules.py {more}")


def verdicts(result):
    return [" ".join(line.split()[:3]) for line in result.out.splitlines() if line[:1].strip()]


def test_each_rule_of_the_files_is_checked_alone(check):
    result = check("")
    assert verdicts(result) == [
        "passed five",
        "FAILED plugin 'leaky'",
        "FAILED plugin 'crash'",
        "passed game",
    ]
    assert result.status == 1
    assert "rules.py, line 25" in result.out and "\x1b" not in result.out


def test_named_rules_are_checked_together(check):
    assert check("--rule five --rule jokers").status == 0
    result = check("--rule five,game")
    assert (result.status, verdicts(result)[-1]) == (1, "CLASH five and")
    assert "hand_size(players=2, deal_number=1) is 3 if game is listed last" in result.out


def test_a_clash_among_the_parts_of_a_game_is_advice(cli):
    Path("rules.py").write_text(RULES.replace("Jokers()]", "Five()]"))
    result = cli("check --games 1 --plugin rules.py --rule game")
    assert result.status == 0
    assert "advice   game: its parts clash, hand-size and five, at hand_size" in result.out


def test_the_faulty_rule_is_the_one_blamed(check):
    assert verdicts(check("--rule five,leaky")) == ["FAILED plugin 'leaky'"]


def test_advice_is_no_failure(cli):
    result = cli("check --plugin mine.py --games 1")
    assert result.status == 0
    assert "advice   knocking: it hid nothing" in result.out


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("check", 1, "no rule to check"),
        ("check --rule nope", 1, "no rule named 'nope'"),
        ("check --rule drop --games 0", 2, "from 1 up"),
    ],
)
def test_a_bad_command_line(cli, line, status, words):
    result = cli(line)
    assert result.status == status and words in result.err


def test_plugins_shows_the_parts_of_a_game(cli, check):
    assert "parts: hand-size:cards=3, jokers" in cli("plugins --plugin rules.py").out
    rules = json.loads(cli("plugins --plugin rules.py --json").out)["rules"]
    parts = {rule["name"]: rule["parts"] for rule in rules}
    assert ["hand-size:cards=3", "jokers"] in parts.values()
    assert parts["drop"] == []
