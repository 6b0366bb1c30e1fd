import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bluffstopp._cli import main

PLUGINS = '''
from typing import ClassVar

import attrs

from bluffstopp import Action, Dealt, Emit, PublicEvent, hookimpl


@attrs.frozen
class Knock(Action):
    pass


@attrs.frozen
class Knocked(PublicEvent):
    seat: int


@attrs.frozen
class Knocking:
    """Anybody may knock on the table."""

    name: ClassVar[str] = "knocking"
    types: ClassVar = (Knock, Knocked)
    loudness: int = 2

    @hookimpl
    def extra_actions(self, seat):
        return [Knock(seat)]

    @hookimpl
    def perform(self, action):
        return [Emit(Knocked(action.seat))]


class Seedless:
    def __init__(self):
        self.was_dealt = False

    @hookimpl
    def observe(self, event):
        self.was_dealt |= isinstance(event, Dealt)

    @hookimpl
    def choose_action(self, view):
        assert self.was_dealt
        return view.legal_actions[0]


class Crasher:
    @hookimpl
    def choose_action(self, view):
        raise KeyError(f"secret {view.hand}")


class Mute:
    @hookimpl
    def choose_action(self):
        return None


class Teller:
    def __init__(self, *, seed):
        print("seed", seed)

    @hookimpl
    def choose_action(self, view):
        return view.legal_actions[0]
'''


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds `mine.py`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    Path("mine.py").write_text(PLUGINS, encoding="utf-8")

    def run(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        try:
            status = main(line.split() if isinstance(line, str) else line)
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
