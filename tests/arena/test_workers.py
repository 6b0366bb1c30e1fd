"""The arena on real processes and a real Dask cluster, and its plot."""

import contextlib
import gc
import importlib
import itertools
import json
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import termios
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest
from distributed import Client, LocalCluster

from bluffstopp import BluffstoppError, Rules, load_rules
from bluffstopp.arena import GameFailed, compare, tournament
from bluffstopp.bots import HonestBot, RandomBot

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-P", "-m", "bluffstopp", "arena"]
PLUGIN = """
import os, pathlib, random, re, time
from typing import ClassVar
import attrs
from bluffstopp import *
from bluffstopp.bots import HonestBot

@attrs.frozen
class Knock(Action):
    pass

@attrs.frozen
class Knocking:
    name: ClassVar[str] = "knocking"
    types: ClassVar[tuple[type, ...]] = (Knock,)

    @hookimpl
    def extra_actions(self, seat):
        return [Knock(seat)]

    @hookimpl
    def perform(self):
        return []

class Knocker(HonestBot):
    name = "knocker"

    def __init__(self, *, seed):
        super().__init__(seed=seed)
        self.luck = random.Random(seed)

    @hookimpl
    def choose_action(self, view):
        if self.luck.random() < 0.1:
            return Knock(view.seat)
        return super().choose_action(view)

class Hangs(HonestBot):
    name = "hangs"
    games = 0

    @hookimpl
    def game_started(self):
        Hangs.games += 1
        if Hangs.games > 6:
            self.give_up()

    def give_up(self):
        pathlib.Path(f"{os.getpid()}.pid").touch()
        time.sleep(600)

class Dies(Hangs):
    name = "dies"

    def give_up(self):
        time.sleep(0.5)
        os._exit(1)

class HoldsOn(Hangs):
    name = "holds-on"

    def give_up(self):
        re.match("(a+)+$", "a" * 99 + "b")  # No other thread runs meanwhile.

class Noisy(HonestBot):
    name = "noisy"

    @hookimpl
    def game_started(self):
        os.write(1, b"noise\\n")
"""
FRAGILE_BOTS = """
import os, time
from bluffstopp import hookimpl
from bluffstopp.bots import HonestBot

class Fatal(HonestBot):
    def __init__(self, *, seed):
        super().__init__(seed=seed)
        if seed % 7 == 0:
            os._exit(3)

class Sleeper(HonestBot):
    @hookimpl
    def choose_action(self):
        time.sleep(600)
"""
KNOCKING = "knocker honest --rule knocking --games 40 --seed 1"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "random.py").write_text(PLUGIN)
    started = []

    def start(line, stderr=subprocess.PIPE):
        command = [*COMMAND, "--json", "--plugin", "random.py", *line.split()]
        options = {"stdout": subprocess.PIPE, "stderr": stderr, "text": True}
        # A background job ignores Ctrl-C, and its children would inherit that.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        started.append(subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **options))
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def finish(process, status=0):
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err or "") == (status, "")
    return json.loads(out)


def wait_until_stuck(folder, workers):
    deadline = time.monotonic() + 60
    while len(list(folder.glob("*.pid"))) < workers:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_plugin_file_reaches_spawned_workers(start):
    alone = finish(start(f"{KNOCKING} --workers 1"))
    assert alone["plugin_actions"]["knocking"]["Knock"] > 0
    assert finish(start(f"{KNOCKING} --workers 2")) == alone


def test_a_dask_cluster_gives_the_same_results(start):
    def local(*, seed):  # Travels by value, as what a notebook defines does.
        return HonestBot(seed=seed)

    arguments = {"rules": load_rules("drop"), "games": 20, "seed": 1, "max_steps": 100}
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        there = tournament([local, RandomBot], executor=client.get_executor(), **arguments)
        remote = finish(start(f"{KNOCKING} --dask {cluster.scheduler_address}"))
    assert there == tournament([local, RandomBot], **arguments)
    assert remote == finish(start(f"{KNOCKING} --workers 1"))


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_reports_what_was_played_though_a_bot_hangs(start, tmp_path, workers):
    process = start(f"hangs honest --rule knocking --games 400 --workers {workers}")
    wait_until_stuck(tmp_path, workers)
    time.sleep(0.5)
    os.killpg(process.pid, signal.SIGINT)  # As a terminal does: to the workers too.
    result = finish(process, status=130)
    assert (result["stopped"], sum(result["wins"])) == ("interrupted", 6 * workers)


def test_workers_leave_with_a_killed_command(start, tmp_path):
    process = start("hangs honest --workers 2")
    wait_until_stuck(tmp_path, 2)
    process.kill()
    out, _ = process.communicate(timeout=30)  # The pipes close when the last worker has gone.
    assert out == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dies --workers 2", "process died, with exit code 1"),
        ("hangs --workers 1 --time-limit 1", "time limit of 1 s"),
        ("hangs --workers 2 --time-limit 1", "time limit of 1 s"),
        ("holds-on --workers 2 --time-limit 1", "time limit of 1 s"),
    ],
)
def test_a_bot_that_hangs_or_kills_its_worker_costs_only_its_game(start, line, message):
    games = 8 if "--workers 1" in line else 16
    result = finish(start(f"honest {line} --rule knocking --games {games} --seed 5"), status=1)
    assert (result["games"], result["stopped"]) == (games, None)
    assert result["failed"] + sum(result["wins"]) == games and sum(result["wins"]) >= 6
    assert {(message in f["message"], f["seed"]) for f in result["failures"]} == {(True, "5")}


def test_what_a_bot_writes_to_the_descriptor_does_not_spoil_the_json(start):
    for workers in "12":
        out, err = start(
            f"noisy honest --rule knocking --games 2 --workers {workers}"
        ).communicate()
        assert (json.loads(out)["games"], err) == (2, "noise\n" * 2)


class Fatal(HonestBot):
    def __init__(self, *, seed):
        super().__init__(seed=seed)
        if seed % 7 == 0:
            os._exit(3)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_callers_pool_that_breaks_stops_the_run():
    pool = ProcessPoolExecutor(2, multiprocessing.get_context("fork"))
    with pool, pytest.raises(BluffstoppError, match=r"executor failed: .*BrokenProcessPool"):
        tournament([Fatal, HonestBot], games=200, seed=1, keep_going=True, executor=pool)


@pytest.fixture
def fragile_bots(tmp_path, monkeypatch):
    """A module of bots that a new process can import."""
    (tmp_path / "fragile_bots.py").write_text(FRAGILE_BOTS)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("fragile_bots")
    del sys.modules["fragile_bots"]


def test_workers_give_the_same_result_as_one_process():
    play = partial(compare, [HonestBot, RandomBot], [Rules(), load_rules("drop")], games=6, seed=1)
    assert play(workers=2) == play()
    assert multiprocessing.active_children() == []


def test_a_game_that_kills_its_worker_raises_or_costs_only_itself(fragile_bots):
    play = partial(tournament, [fragile_bots.Fatal, HonestBot], games=10, seed=1, workers=2)
    result = play(keep_going=True)
    assert 0 < result.failed == 10 - sum(result.wins) < 10
    with pytest.raises(GameFailed, match="died, with exit code 3") as caught:
        play()
    assert caught.value.failure == result.failures[0]
    assert multiprocessing.active_children() == []


def test_a_worker_is_killed_at_the_time_limit(fragile_bots):
    with pytest.raises(GameFailed, match="time limit of 1 s") as caught:
        tournament([HonestBot, fragile_bots.Sleeper], games=10, seed=1, workers=1, time_limit=1)
    assert caught.value.failure.player == 1
    assert "time.sleep(600)" in caught.value.failure.traceback
    assert multiprocessing.active_children() == []


def test_a_second_ctrl_c_during_the_clean_up_does_not_hang_the_script():
    program = """
from bluffstopp.arena import _workers, tournament
from bluffstopp.bots import HonestBot

def ctrl_c(*_):
    raise KeyboardInterrupt

_workers._Worker.stop = ctrl_c
tournament([HonestBot] * 2, games=100, workers=2, progress=ctrl_c)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30)
    assert done.stderr.endswith(b"KeyboardInterrupt\n")


def test_a_bot_from_a_prompt_is_refused_with_a_hint():
    program = (
        "from bluffstopp.arena import *; from bluffstopp.bots import *\n"
        "class Mine(HonestBot): pass\n"
        "tournament([Mine] * 2, games=2, workers=1)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "Mine is defined at a prompt" in result.stderr


def test_a_script_without_a_main_guard_gets_a_hint(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "from bluffstopp.arena import *; from bluffstopp.bots import *\n"
        "tournament([HonestBot] * 2, games=2, workers=1)"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert 'if __name__ == "__main__"' in result.stderr.splitlines()[-1]


def test_a_terminal_gets_a_progress_bar(start):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    process = start(f"{KNOCKING} --workers 1", stderr=theirs)
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):
        while more := os.read(ours, 1000):
            shown += more
    os.close(ours)
    assert finish(process)["games"] == 40 and b"0/40" in shown


def test_memory_is_flat_when_every_game_fails():
    deals, sizes = itertools.count(1), []

    def progress(_):
        if next(deals) in (100, 1000):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])

    tracemalloc.start()
    result = tournament(
        [lambda seed: 1 / 0] * 2, games=2000, seed=1, keep_going=True, progress=progress
    )
    tracemalloc.stop()
    # Python's own caches take some 30 kB to fill. Keeping each failure would take a megabyte.
    assert result.failed == 2000 and sizes[1] - sizes[0] < 100_000


def test_the_plot_shows_the_figures(tmp_path):
    class Odd(HonestBot):
        name = r"$\nonsense{$"

    rule_sets = [Rules(), load_rules("jokers")]
    comparison = compare([Odd, RandomBot], rule_sets, games=10, seed=1)
    figure = comparison.plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    dots = [line.get_xdata()[0] for line in figure.axes[0].lines if line.get_marker() != "None"]
    assert dots == pytest.approx([10 * n for result in comparison.results for n in result.wins])
    assert [text.get_text() for text in figure.legends[0].texts] == ["base game", "jokers"]
    comparison.plot(tmp_path / "both.png")
    assert (tmp_path / "both.png").read_bytes().startswith(b"\x89PNG")
    failed = tournament([Odd, lambda seed: None], games=2, keep_going=True)
    assert "2 games failed" in failed.plot(tmp_path / "nothing.svg").get_suptitle()
    assert "<svg" in (tmp_path / "nothing.svg").read_text()


def test_the_command_checks_the_plots_folder_first(start, tmp_path):
    process = start("--games 1000000 --plot missing/plot.png")
    assert "missing/plot.png: No such file" in process.communicate(timeout=60)[1]
    process = start(f"{KNOCKING} --workers 1 --plot plot.pdf")
    process.communicate(timeout=120)
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")
