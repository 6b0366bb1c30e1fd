"""The command at a real terminal, and in games of several deals."""

import os
import pty
import select
import subprocess
import sys

import pytest

from bluffstopp._cli import main
from bluffstopp.codec import Record

from support import ROOT

TWO_PEOPLE = "-m bluffstopp play --humans 2 --seed 1 --pause 0 --lang en --name Ann --name Bo"


@pytest.fixture
def terminal():
    """Start the command on a pseudo-terminal. Returns functions to read and to type."""
    ours, theirs = pty.openpty()
    started = []

    def start(term):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        env = os.environ | {"TERM": term, "NO_COLOR": "1"}
        started.append(subprocess.Popen([sys.executable, *TWO_PEOPLE.split()], env=env, **streams))

    def read_until(words):
        text = b""
        while words.encode() not in text:
            assert select.select([ours], [], [], 30)[0], text
            text += os.read(ours, 4096)
        return text.decode(errors="replace")

    yield start, read_until, lambda text: os.write(ours, text.encode())
    for process in started:
        process.kill()
        process.wait()
    os.close(ours)
    os.close(theirs)


def test_a_second_enter_does_not_uncover_the_next_hand(terminal):
    start, read_until, type_in = terminal
    start("xterm")
    read_until("Over to Ann")
    type_in("\n")
    read_until("Your turn")
    type_in("pass\n\n")
    shown = read_until("Over to Bo")
    type_in("quit\n")
    assert "Hand" not in shown + read_until("not saved")


def test_a_screen_that_cannot_be_wiped_is_named_before_any_hand(terminal):
    start, read_until, _ = terminal
    start("dumb")
    shown = read_until("Over to Ann")
    assert "cannot be wiped" in shown and "Hand" not in shown


def test_a_spectator_is_told_the_table_rank_of_each_deal(capsys):
    plugin = str(ROOT / "examples/rules/liars_deck.py")
    game = "--rule liars-deck --watch --bot counting --players 3 --seed 1 --lang en"
    assert main(["play", "--plugin", plugin, *game.split()]) == 0
    printed = capsys.readouterr().out
    deals = printed.count("pulled the trigger")
    assert deals > 1 and printed.count("Table rank") == deals


def test_a_match_is_resumed_in_a_later_deal(tmp_path, capsys):
    path = str(tmp_path / "match.json")
    game = "--rule match:deals=3,hand-size:2 --watch --bot counting --players 2 --seed 1"
    assert main(["play", *game.split(), "--max-steps", "12", "--save", path]) == 0
    *_, state = Record.load(path).states()
    assert state.deal_number > 1 and state.outcome is None
    assert main(["play", "--resume", path, "--lang", "en"]) == 0
    assert " won" in capsys.readouterr().out
