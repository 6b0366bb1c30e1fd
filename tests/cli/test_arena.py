import json
import sys

import pytest

from bluffstopp._cli import main
from bluffstopp.codec import Record

QUICK = "--rule hand-size:cards=2 --games 6 --seed 1 --workers 1"
BOTS = """
from bluffstopp import hookimpl
from bluffstopp.bots import HonestBot

print("loading")

class Loud(HonestBot):
    name = "loud"

    def __init__(self):  # It takes no seed, which the command allows.
        super().__init__(seed=0)

    @hookimpl
    def observe(self, event):
        print(event)

class Broken(HonestBot):
    name = "broken"

    @hookimpl
    def choose_action(self):
        return {}["key"]
"""


@pytest.fixture
def arena(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots.py").write_text(BOTS)
    for module in ("tqdm", "matplotlib", "matplotlib.figure", "distributed"):
        monkeypatch.setitem(sys.modules, module, None)  # As if no extra were installed.
    return lambda line: (main(["arena", *line.split()]), *capsys.readouterr())


def test_the_table_needs_no_extra(arena):
    status, out, err = arena(QUICK)
    assert (status, err) == (0, "")
    assert out.startswith("6 games, seed 1.") and "counting 3" in out


def test_progress_shows_on_a_terminal_without_tqdm(arena, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\r4 of 6 games" in arena(f"honest honest {QUICK}")[2]


def test_compare_adds_to_the_shared_rules_or_replaces_them(arena):
    _, out, _ = arena(f"honest honest {QUICK} --json --compare drop jokers --compare hand-size")
    assert [result["rules"] for result in json.loads(out)["results"]] == [
        ["hand-size:cards=2"],
        ["hand-size:cards=2", "drop", "jokers"],
        ["hand-size"],
    ]


def test_a_bot_that_prints_does_not_spoil_the_json(arena):
    _, out, err = arena(f"loud honest {QUICK} --json --plugin bots.py")
    assert sum(json.loads(out)["wins"]) == 6 and "Dealt" in err


def test_the_hint_reproduces_a_failure(arena):
    status, out, _ = arena(f"honest broken {QUICK} --plugin bots.py --compare jokers")
    assert status == 1 and "broken: choose_action raised KeyError" in out
    status, _, err = arena(out.split("bluffstopp arena ")[1])
    assert status == 1 and 'return {}["key"]' in err
    assert "KeyError" in Record.load("game.json").meta["failure"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("honest", "two bots"),
        ("honest hnest", "Did you mean 'honest'"),
        ("honest terminal", "for bots"),
        ("--games 0", "--games must be"),
        ("--workers 0", "--workers must be"),
        ("--compare nope", "no rule named"),
        ("--plot out.doc", ".png, .svg or .pdf"),
        ("--plot out.png", "'arena' extra"),
        ("--dask inproc://nowhere", "'arena' extra"),
        ("--save-game 1 game.json", "needs the tournament's --seed"),
        ("--seed 1 --save-game x game.json", "whole number"),
        ("--seed 1 --save-game 1 bots.py", "exists already"),
        ("--seed 1 --save-game 1 game.json --compare drop", "takes no --compare"),
    ],
)
def test_bad_options_are_refused_before_any_game(arena, line, message):
    status, out, err = arena(line)
    assert (status, out) == (1, "") and message in err


def test_the_environment_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "bluffstopp.rl", raising=False)
    with pytest.raises(ImportError, match="'rl' extra"):
        __import__("bluffstopp.rl")


def test_the_replay_of_a_saved_game_names_its_bots(arena, capsys):
    arena("honest random --seed 1 --max-steps 1 --save-game 0 game.json")
    assert main(["replay", "game.json", "--lang", "en"]) == 0
    told = capsys.readouterr().out
    assert "honest got 7 cards" in told and "random got 7 cards" in told
