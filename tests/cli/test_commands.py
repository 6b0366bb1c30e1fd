import json
import os
import select
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "bluffstopp"]


@pytest.fixture
def saved(cli):
    line = "play --seed 1 --bot honest --bot honest --rule drop:notice=0 --name North --save g.json"
    cli(line, "drop 3c\n6c as 7d\n")


def test_replay_tells_every_secret(cli, saved):
    out = cli("replay g.json").out
    assert out.startswith("Bluffstopp · 3 players · drop:notice=0.0\n")
    assert "North secretly dropped 3♣.\nNorth played 6♣ as 7♦.\nHonest 1 played 9♦." in out
    assert out.endswith("The game is unfinished.\n")


def test_replay_for_a_seat_tells_only_what_it_saw(cli, saved):
    out = cli("replay g.json --seat 1 --lang sv").out
    assert "North lade ett kort och sa 7♦.\nHonest 1 lade 9♦." in out
    assert not any(secret in out for secret in ("3♣", "6♣", "smyg"))
    assert "seats are numbered 0 to 2" in cli("replay g.json --seat 3").err


def test_replay_of_a_damaged_file_names_it(cli, saved):
    Path("g.json").write_text(Path("g.json").read_text()[:-20])
    result = cli("replay g.json")
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("bluffstopp: error: g.json: ")


def test_plugins_lists_options_and_origins(cli):
    out = " ".join(cli("plugins --plugin mine.py").out.split())
    assert "[bluffstopp] options: penalty=3 (3 to 6), notice=0.25 (0 to 1)" in out
    assert "knocking Anybody may knock on the table. [mine.py] options: loudness=2" in out
    assert "Teller [mine.py] options: seed (required)" in out
    assert "BROKEN" not in out


def test_plugins_marks_the_broken_and_goes_on(cli, monkeypatch):
    info = Path("site/shoddy-1.dist-info")
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: shoddy\nVersion: 1\n")
    points = "[bluffstopp.rules]\ngone = no_such_module:Rule\njokers = no_such_module:Rule\n"
    (info / "entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(info.parent.resolve())
    Path("bad.py").write_text("1 / 0")
    Path("typo.py").write_text("class Typo:\n    def choose_action(self): ...")
    result = cli("plugins --plugin bad.py --plugin typo.py")
    out = " ".join(result.out.split())
    assert result.status == 0
    assert "gone BROKEN: importing it raised ModuleNotFoundError" in out
    assert "jokers BROKEN: the packages bluffstopp and shoddy claim this name" in out
    assert "not marked with @hookimpl" in out
    assert "bad.py': line 1: ZeroDivisionError" in out
    assert "three-card-penalty The loser" in out


def test_version_and_help(cli):
    assert cli("--version").out == f"bluffstopp {version('bluffstopp')}\n"
    assert "Start with 'bluffstopp play'" in " ".join(cli("").out.split())


def test_the_c_locale_gets_ascii_and_survives_any_bytes():
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(
        [*COMMAND, "play", "--seed", "1", "--bot", "honest"],
        input=b"\xff\xfe\n",
        capture_output=True,
        env=env | {"LC_ALL": "C"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "To beat  " in done.stdout.decode("ascii")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "play", "--watch", "--bot", "honest"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.slow
@pytest.mark.parametrize("words", ["play --watch --bot honest", "plugins --json", "plugins"])
def test_a_closed_pipe_ends_quietly_on_windows_too(words):
    program = f"""if True:
        import errno, io, sys
        from bluffstopp._cli import main
        class Pipe(io.FileIO):
            is_closed = True
            def write(self, data):
                if self.is_closed:
                    self.is_closed = False  # By the next write, the output goes nowhere.
                    raise OSError(errno.EINVAL, "Invalid argument")
                return len(data)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(Pipe(1, "w")), "utf-8")
        sys.exit(main({words.split()}))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.slow
def test_enter_pressed_twice_does_not_show_the_next_persons_hand():
    ours, theirs = os.openpty()

    def read_to_prompt():
        text = b""
        while not text.endswith(b"> "):
            assert select.select([ours], [], [], 30)[0], text
            text += os.read(ours, 4096)
        return text.decode()

    command = [*COMMAND, "play", "--humans", "2", "--seed", "1", "--lang", "en", "--pause", "0.05"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as game:
        try:
            read_to_prompt()
            os.write(ours, b"\n")
            assert "Hand" in read_to_prompt()
            os.write(ours, b"pass\n\n")
            assert "Over to Player 1" in read_to_prompt().split("\x1b[3J")[-1]
            os.write(ours, b"quit\n")
            assert game.wait(30) == 0
            assert b"Hand" not in os.read(ours, 4096)
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("play --bot honest --plugin mine.py", "knocking is loaded but off; add --rule knocking"),
        ("arena --games 1 --workers 1 --time-limit 0 --plugin mine.py", "loaded but off"),
        ("play --rule knocking", "add --plugin FILE.py"),
        ("arena --compare drop random honest", "name the bots before --compare"),
    ],
)
def test_a_plugin_authors_slip_gets_a_hint(cli, line, hint):
    assert hint in cli(line).err


def test_a_rule_that_is_on_gets_no_hint(cli):
    assert cli("play --bot honest --plugin mine.py --rule knocking").err == ""


@pytest.mark.parametrize(
    ("stream", "line"),
    [
        ("stdout", "play --bot honest"),
        ("stderr", "arena honest honest --games 1 --workers 1 --time-limit 0"),
        pytest.param("stderr", "arena honest honest --games 1 --workers 1", marks=pytest.mark.slow),
    ],
)
def test_an_output_that_was_closed_from_the_start(cli, stream, line):
    before = getattr(sys, stream)
    setattr(sys, stream, None)
    try:
        assert cli(line).status == 0
        getattr(sys, stream).close()
    finally:
        setattr(sys, stream, before)


def test_ctrl_c_while_the_commands_load(cli, monkeypatch):
    def interrupt(parser):
        raise KeyboardInterrupt

    monkeypatch.setattr("bluffstopp._cli._play.add_arguments", interrupt)
    assert cli("play").status == 130


def test_plugins_as_json_lists_only_options_that_are_taken(cli):
    data = json.loads(cli("plugins --json").out)
    drop = next(rule for rule in data["rules"] if rule["name"] == "drop")
    assert [(o["type"], o["low"], o["high"]) for o in drop["options"]] == [
        ("int", 3, 6),
        ("float", 0, 1),
    ]
    options = {f["name"]: [o["name"] for o in f["options"]] for f in data["frontends"]}
    assert (options["expert"], options["terminal"]) == (["seed", "skill"], [])


@pytest.mark.slow
def test_ctrl_c_while_the_commands_load_is_quiet(tmp_path):
    (tmp_path / "cattrs.py").write_text("raise KeyboardInterrupt")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    script = Path(sys.executable).with_name("bluffstopp")
    for command in ([sys.executable, "-m", "bluffstopp"], [script]):
        result = subprocess.run([*command, "play"], env=env, capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (130, "")
