import json
import subprocess
import sys

import pytest

from bluffstopp._cli import main
from bluffstopp.codec import Record

QUICK = "--rule hand-size:cards=2 --games 6 --seed 1 --workers 1 --time-limit 0"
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

class Impatient(HonestBot):
    name = "impatient"
    games = 0

    @hookimpl
    def game_started(self):
        Impatient.games += 1
        if Impatient.games == 6:
            raise KeyboardInterrupt

class Squatter(HonestBot):
    name = "squatter"

    @hookimpl
    def game_started(self):
        with open("game.json", "w") as file:
            file.write("theirs")

class Broken(HonestBot):
    name = "broken"

    @hookimpl
    def choose_action(self):
        return {}["key"]
"""
AS_WRITTEN = """
import atexit, signal, sqlite3, time
from bluffstopp import hookimpl
from bluffstopp.bots import HonestBot

BOOK = sqlite3.connect(":memory:")
LOG = open("log.txt", "a")
atexit.register(LOG.close)

class Booked(HonestBot):
    @hookimpl
    def game_started(self):
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        LOG.write(str(BOOK.execute("select 7").fetchone()[0]))

    name = "booked"

def make():
    class Made(HonestBot):  # It does not pickle.
        name = "made"

    return Made

Made = make()

class Stubborn(HonestBot):
    name = "stubborn"

    @hookimpl
    def choose_action(self, view):
        while view.seat == 1:
            try:
                time.sleep(600)
            except BaseException:
                pass
        return super().choose_action(view)

class Curious(HonestBot):
    name = "curious"

    @hookimpl
    def game_started(self, view):
        breakpoint()
"""


@pytest.fixture
def arena(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots.py").write_text(BOTS)
    (tmp_path / "written.py").write_text(AS_WRITTEN)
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "games"),
    [("--games 4 --workers 1", 4), ("--games 4 --workers 2", 4), ("--save-game 0 game.json", 1)],
)
def test_a_bot_plays_in_the_main_thread_and_its_files_are_written(arena, tmp_path, line, games):
    command = "-m bluffstopp arena booked honest --plugin written.py --seed 1"
    subprocess.run([sys.executable, *command.split(), *line.split()], check=True)
    assert (tmp_path / "log.txt").read_text() == "7" * games


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["1", "2"])
def test_an_installed_bot_plays_in_the_main_thread(arena, tmp_path, workers):
    (info := tmp_path / "written-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: written")
    (info / "entry_points.txt").write_text("[bluffstopp.frontends]\nbooked = written:Booked")
    command = "-m bluffstopp arena booked honest --seed 1 --games 4 --workers"
    subprocess.run([sys.executable, *command.split(), workers], check=True)
    assert (tmp_path / "log.txt").read_text() == "7" * 4


@pytest.mark.slow
def test_a_bot_that_does_not_pickle_plays_with_one_worker_and_is_refused_by_more(arena):
    def run(line):
        command = f"-m bluffstopp arena made honest --plugin written.py --seed 1 {line}"
        return subprocess.run([sys.executable, *command.split()], capture_output=True, text=True)

    assert sum(json.loads(run("--games 2 --workers 1 --json").stdout)["wins"]) == 2
    assert run("--save-game 0 game.json").returncode == 0 and Record.load("game.json").actions
    assert "define them at the top level" in run("--workers 2").stderr


@pytest.mark.slow
def test_a_hang_that_nothing_interrupts_costs_one_game_and_shows_its_line(arena):
    line = "stubborn honest --plugin written.py --seed 1 --time-limit 1"
    command = [sys.executable, "-m", "bluffstopp", "arena", *line.split()]
    out = subprocess.run([*command, "--games=2", "--workers=1", "--json"], capture_output=True)
    result = json.loads(out.stdout)
    [failure] = result["failures"]
    assert (sum(result["wins"]), failure["player"]) == (1, 0)
    assert "time limit of 1 s" in failure["message"] and "time.sleep(600)" in failure["traceback"]
    subprocess.run([*command, "--save-game", str(failure["game"]), "game.json"])
    assert [*Record.load("game.json").states()][-1].to_act == (1,)


@pytest.mark.slow
def test_a_lone_worker_reads_the_keyboard_for_a_debugger(arena):
    command = "-m bluffstopp arena curious honest --plugin written.py --games 1 --workers 1"
    typed = b"p view.players * 111\nc\n"
    done = subprocess.run([sys.executable, *command.split()], input=typed, capture_output=True)
    assert done.returncode == 0 and b"222" in done.stderr


def test_the_hint_reproduces_a_failure(arena):
    status, out, _ = arena(f"honest broken {QUICK} --plugin bots.py --compare jokers")
    assert status == 1 and "broken: choose_action raised KeyError" in out
    status, _, err = arena(out.split("bluffstopp arena ")[1])
    assert status == 1 and 'return {}["key"]' in err
    assert "KeyError" in Record.load("game.json").meta["failure"]


def test_ctrl_c_reports_the_games_played_so_far(arena):
    status, out, _ = arena(f"impatient honest {QUICK} --plugin bots.py")
    assert status == 130
    assert out.startswith("4 games, seed 1.") and "Stopped early (interrupted)" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("honest", "two bots"),
        ("honest hnest", "Did you mean 'honest'"),
        ("honest terminal", "is not a bot"),
        ("--games 0", "--games must be"),
        ("--workers 0", "--workers must be"),
        ("--compare nope", "no rule named"),
        ("--plot out.doc", ".png, .svg or .pdf"),
        ("--plot out.png", "'arena' extra"),
        ("--dask inproc://nowhere", "'arena' extra"),
        ("--save-game 1 game.json", "needs the tournament's --seed"),
        ("--seed 1 --save-game x game.json", "whole number"),
        ("--seed 1 --save-game 1 bots.py", "exists already"),
        ("--seed 1 --save-game 1 none/game.json", "No such file"),
        ("--seed 1 --save-game 1 game.json --compare drop", "takes no --compare"),
    ],
)
def test_bad_options_are_refused_before_any_game(arena, line, message):
    status, out, err = arena(line)
    assert (status, out) == (1, "") and message in err


def test_a_plot_never_replaces_a_file(arena, tmp_path):
    (tmp_path / "old.png").write_text("mine")
    status, out, err = arena(f"loud honest {QUICK} --plugin bots.py --plot old.png")
    assert (status, out) == (1, "")
    assert "exists already" in err and "Dealt" not in err
    assert (tmp_path / "old.png").read_text() == "mine"


def test_a_file_that_appears_during_the_game_is_not_replaced(arena, tmp_path):
    status, _, err = arena(f"squatter honest {QUICK} --plugin bots.py --save-game 0 game.json")
    assert status == 1 and "exists already" in err
    assert (tmp_path / "game.json").read_text() == "theirs"


def test_the_environment_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "bluffstopp.rl", raising=False)
    with pytest.raises(ImportError, match="'rl' extra"):
        __import__("bluffstopp.rl")


def test_the_replay_of_a_saved_game_names_its_bots(arena, capsys):
    arena("honest random --seed 1 --max-steps 1 --time-limit 0 --save-game 0 game.json")
    assert main(["replay", "game.json", "--lang", "en"]) == 0
    told = capsys.readouterr().out
    assert "honest got 7 cards" in told and "random got 7 cards" in told


def test_other_commands_do_not_import_the_arena():
    command = "-X importtime -m bluffstopp play --watch --max-steps 1"
    imported = subprocess.run([sys.executable, *command.split()], capture_output=True).stderr
    assert b"bluffstopp.table" in imported and b"bluffstopp.arena" not in imported
