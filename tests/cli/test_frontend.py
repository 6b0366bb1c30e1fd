"""`bluffstopp play --frontend`."""

import shlex
import time
from pathlib import Path

import pytest

from bluffstopp.codec import Record

FRONTENDS = """
import threading
from pathlib import Path
from bluffstopp import hookimpl

class Brief:
    'Makes two moves, and leaves.'

    def __init__(self, *, names, lang):
        self.words, self.left = f"{'+'.join(names)} {lang}", 2

    @hookimpl
    def game_started(self, view, history):
        print("seat", view.seat, self.words, len(history) > 0)

    @hookimpl
    def choose_action(self, view):
        self.left -= 1
        return view.legal_actions[0] if self.left >= 0 else None

class Plain:
    moves = 0

    @hookimpl
    def choose_action(self, view):
        self.moves += 1
        return view.legal_actions[0] if self.moves < 3 else None

class Speaker(Plain):
    def __init__(self, lang):
        print(lang)

class Onlooker:
    @hookimpl
    def game_started(self, view):
        print("seat", view.seat)

class Looping:
    'Plays for everybody until the end.'

    @hookimpl
    def main_loop(self, seats, step):
        print([seat.view().seat for seat in seats], threading.current_thread().name)
        while step() and not seats[0].view().outcome:
            for seat in seats:
                if (view := seat.view()).seat in view.to_act:
                    action = (view.true_plays() or view.legal_actions)[0]
                    seat.submit(action, turn_number=view.turn_number)

class Once:
    @hookimpl
    def main_loop(self, seats):
        view = seats[0].view()
        seats[0].submit(view.legal_actions[0], turn_number=view.turn_number)
        print("saved" if "play" in Path("g.json").read_text().split("actions")[1] else "not saved")

class Stepper:
    @hookimpl
    def main_loop(self, seats, step):
        for _ in range(8):
            step()
            print(seats[0].view().turn_number)

class Unmakeable(Onlooker):
    def __init__(self, window): ...
"""


@pytest.fixture
def play(cli):
    Path("faces.py").write_text(FRONTENDS)
    return lambda line: cli(f"play --plugin faces.py --pause 0 {line}", typed="yes\n")


def test_each_person_gets_a_frontend_and_none_leaves_a_game_that_resumes(play, cli):
    first = play("--frontend brief --humans 2 --bot honest --name Ann --seed 1 --save g.json")
    *greetings, saved, command = first.out.splitlines()
    assert greetings == [f"seat {seat} Ann+Player 1+Honest 2 en False" for seat in (0, 1)]
    assert (first.status, first.err, saved) == (0, "", "The game is saved. To continue:")
    record = Record.load("g.json")
    assert [record.meta[f"seat.{seat}"] for seat in range(3)] == ["human", "human", "bot:honest"]
    again = cli([*shlex.split(command)[1:], "--lang", "sv"])
    assert again.out.startswith("seat 0 Ann+Spelare 1+Honest 2 sv True\n")
    assert len(Record.load("g.json").actions) > len(record.actions) > 0
    assert "Over to" in cli("play --resume g.json").out


@pytest.mark.parametrize(("name", "printed"), [("plain", ""), ("speaker", "sv\n")])
def test_a_frontend_needs_only_choose_action_and_gets_only_what_it_takes(play, name, printed):
    result = play(f"--frontend {name} --bot honest --lang sv-SE --seed 1 --save g.json")
    assert result.status == 0 and result.out.startswith(f"{printed}Spelet är sparat.")
    play(f"--frontend {name} --resume g.json")
    assert sum(action.seat == 0 for action in Record.load("g.json").actions) == 4


def test_the_terminal_by_name_is_the_default(play):
    assert play("--frontend terminal --humans 2 --seed 1") == play("--humans 2 --seed 1")


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("--frontend looping --bot honest", "[0] MainThread\n"),
        ("--frontend looping --bot honest --humans 2", "[0, 1] MainThread\n"),
        ("--frontend looping --bot honest --watch", "[None] MainThread\n"),
        ("--frontend onlooker --bot honest --watch", "seat None\n"),
        ("--frontend honest --bot honest", ""),
    ],
)
def test_the_command_prints_nothing_in_a_whole_game(play, line, printed):
    result = play(f"{line} --seed 1 --rule hand-size:2 --save g.json")
    assert (result.status, result.out, result.err) == (0, printed, "")
    assert [*Record.load("g.json").states()][-1].outcome


def test_what_an_app_submits_is_saved_at_once(play):
    assert play("--frontend once --seed 1 --save g.json").out.startswith("saved\nThe game is saved")


def test_step_keeps_the_pace_and_never_sleeps(play, monkeypatch):
    line = "--frontend stepper --watch --bot honest --seed 1"
    assert int(play(line).out.splitlines()[7]) > 3
    monkeypatch.setattr(time, "sleep", None)
    assert play(f"{line} --pause 60").out.splitlines()[:8] == ["1"] * 8


def test_an_app_is_told_to_close_and_the_command_then_says_why(play):
    crashed = play("--frontend looping --plugin mine.py --bot Crasher --seed 1")
    assert crashed.status == 1 and "raised KeyError" in crashed.err and "secret" not in crashed.err
    endless = play("--frontend looping --watch --max-steps 3")
    assert endless.status == 0 and "unfinished after 3 steps" in endless.out


@pytest.mark.parametrize(
    ("name", "message"),
    [("breif", "Did you mean 'Brief'"), ("onlooker", "no choose_action"), ("unmakeable", "window")],
)
def test_a_frontend_that_cannot_seat_people_is_refused_before_a_save(play, name, message):
    result = play(f"--frontend {name} --save g.json")
    assert result.status == 1 and message in result.err and not Path("g.json").exists()
