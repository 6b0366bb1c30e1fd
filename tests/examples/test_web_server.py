"""The web example's server, through its WebSocket."""

import ast
import contextlib
import importlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bluffstopp import Accept, Card, Play
from bluffstopp.variants import Drop

from examples.web_server import EXAMPLE, ROOT, server_in, wait_until

pytestmark = pytest.mark.slow

HANDS = ["9H 3S 4S", "QH", ""]
CREATE = {"type": "create", "name": "North", "players": 3, "rules": []}
PLAY = {"type": "play", "seat": 0, "card": "9H", "claim": "9H"}
DROP = {"type": "drop:drop", "seat": 0, "card": "3S"}


class Client:
    def __init__(self, socket):
        self.socket, self.frames = socket, []

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        return self

    def act(self, action, turn_number=1):
        return self.send({"type": "act", "action": action, "turn_number": turn_number})

    def until(self, condition):
        while True:
            self.frames.append(json.loads(self.socket.recv(timeout=20)))
            if condition(self.frames[-1]):
                return self.frames[-1]

    def next(self, kind):
        return self.until(lambda frame: frame["type"] == kind)

    def refusal(self):
        return self.next("refused")["code"]

    def view(self, **wanted):
        frame = self.until(lambda f: f.get("view") and wanted.items() <= f["view"].items())
        return frame["view"]


@pytest.fixture
def server(tmp_path):
    with server_in(tmp_path) as server:
        yield server


@pytest.fixture
def client(server):
    with contextlib.ExitStack() as stack:

        def client(hello=None, **options):
            url = f"ws://127.0.0.1:{server.port}/ws"
            options = {"proxy": None, "close_timeout": 0.1, "max_queue": None} | options
            new = Client(stack.enter_context(connect(url, **options)))
            return new if hello is None else new.send(hello)

        yield client


@pytest.fixture
def enter(client):
    def enter(table, seat=None, *, token=None, **options):
        new = client(
            {"type": "enter", "table": table, "token": token or f"token-{seat}"}, **options
        )
        new.first = new.until(bool)
        return new

    return enter


def test_the_readme_command_serves_the_page_on_loopback_and_nothing_else(server, client, tmp_path):
    [command] = re.findall(r"^`(python .*)`$", (EXAMPLE / "README.md").read_text(), re.MULTILINE)
    copy = tmp_path / "checkout" / "examples" / "web"
    shutil.copytree(EXAMPLE, copy, ignore=shutil.ignore_patterns("data", "__pycache__"))
    server.run([sys.executable, *shlex.split(command)[1:]], cwd=tmp_path / "checkout")
    assert server.url.startswith("http://127.0.0.1:")
    seated = client(CREATE).next("seated")
    [saved] = (copy / "data").iterdir()
    assert seated["token"] not in saved.read_text()
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        assert "<title>Bluffstopp</title>" in http.get("/").text
        for path in (f"/data/{saved.name}", f"/%2e%2e/data/{saved.name}", "/server.py"):
            assert http.get(path).status_code == 404

    subprocess.run(["git", "init", "-q"], cwd=copy, check=True)
    assert subprocess.run(["git", "check-ignore", "-q", saved], cwd=copy).returncode == 0


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        (f"--data={EXAMPLE}/static/saved", "anybody can read"),
        (f"--data={EXAMPLE}/server.py", "cannot use --data"),
        (f"--plugin={EXAMPLE}/missing.py", "No such file"),
        (f"--plugin={EXAMPLE}/limits.py", "defines no rule"),
        ("--window=nan", "invalid seconds"),
        ("--port=70000", "0 to 65535"),
    ],
)
def test_a_bad_option_is_named(flag, words):
    command = [sys.executable, EXAMPLE / "server.py", flag]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert done.returncode == 2
    assert words in done.stderr


def test_it_uses_only_public_names():
    imported = []
    for path in EXAMPLE.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("bluffstopp"):
                imported += [(node.module, name.name) for name in node.names]
            if isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr):
                assert ast.unparse(node.value) == "self", f"{path.name}:{node.lineno}"
    assert imported
    for module, name in imported:
        assert "._" not in module
        assert name in importlib.import_module(module).__all__


def test_it_is_strictly_typed(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={tmp_path}", EXAMPLE]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_lobby_seats_people_until_it_is_full(server, client, enter):
    server.start()
    host = client(CREATE | {"players": 2})
    table = host.next("seated")["table"]
    east, late = enter(table), enter(table)
    assert east.first["view"] is None
    for name in (
        "",
        " ",
        "x" * 17,
        "\u200d",
        "a" + "\u200d" * 64,
        "a\x1b[2J",
        "a\u202eb",
        "\ud800",
    ):
        assert east.send({"type": "sit", "name": name}).refusal() == "bad-name"
    for name in ("NORTH", "North\u200d", "Bot 2"):
        assert east.send({"type": "sit", "name": name}).refusal() == "name-taken"
    east.send({"type": "sit", "name": " O\u0308st "})
    assert east.next("table")["players"][1] == {"name": "Öst", "bot": False, "here": True}
    assert east.send({"type": "sit", "name": "South"}).refusal() == "seated"
    assert late.send({"type": "sit", "name": "South"}).refusal() == "no-seat"
    assert east.send({"type": "start"}).refusal() == "not-host"
    for other in (east, late):
        assert other.send({"type": "free", "name": "North"}).refusal() == "not-host"
    assert host.act(PLAY).refusal() == "not-playing"
    assert len(host.send({"type": "start"}).view(seat=0)["hand"]) == 7
    assert late.view(seat=None)["hand"] == []
    assert host.send({"type": "free", "name": "Öst"}).refusal() == "started"
    assert host.send({"type": "again"}).refusal() == "not-over"

    host.socket.close()
    assert east.until(lambda frame: frame["host"] == 1)


def test_a_bad_table_is_refused_and_leaves_nothing(server, client):
    server.start()
    for change, cause in (
        ({"players": 1}, ""),
        ({"players": 10**30}, ""),
        ({"players": True}, ""),
        ({"rules": ["drop", "no-such-rule"]}, "no-such-rule"),
        ({"rules": [7]}, 7),
        ({"rules": ["drop", "drop"]}, "mix"),
        ({"rules": ["decks:count=8"]}, "deck"),
        ({"rules": ["hand-size:cards=40"]}, "seats"),
    ):
        refusal = client(CREATE | change).next("refused")
        assert (refusal["code"], refusal["cause"]) == ("bad-table", cause), change
    assert client(CREATE | {"name": ""}).refusal() == "bad-name"
    assert client({"type": "enter", "table": "../x", "token": ""}).refusal() == "no-table"
    assert client({"type": "start"}).refusal() == "bad-message"
    assert list(server.data.iterdir()) == []


def test_a_client_acts_only_for_its_own_seat_and_turn(server, enter):
    server.stage("t", HANDS, people=3)
    server.start()
    north, east, stranger = enter("t", 0), enter("t", 1), enter("t", token="a guess")
    assert stranger.first["view"]["hand"] == []
    assert east.act(PLAY).refusal() == "wrong-seat"
    assert stranger.act(PLAY).refusal() == "wrong-seat"
    assert north.act(PLAY, turn_number=0).refusal() == "stale"
    assert north.act(PLAY | {"card": "QH"}).refusal() == "card-not-held"
    assert north.frames[-1]["sv"] not in ("", north.frames[-1]["en"])
    assert server.record("t").actions == ()


def test_bad_messages_harm_no_other_player(server, enter):
    server.stage("t", HANDS, people=3)
    server.start()
    north, east = enter("t", 0), enter("t", 1)
    for message in ("", "{", "null", "[" * 2000, {"type": "act"}, {"type": "sit", "name": 1}):
        assert east.send(message).refusal() == "bad-message"
    for action in ({}, {"type": "state"}, PLAY | {"card": 3}, PLAY | {"seat": float("nan")}):
        assert east.act(action).refusal() == "bad-message"

    for message in ("x" * 2049, "å" * 1025, b"{}"):
        assert enter("t", 2).send(message).refusal() == "too-big"
    with pytest.raises(ConnectionClosed, match="1009"):
        enter("t", 2).send("x" * 100_000).refusal()
    flood = enter("t", 2)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(200):
            flood.send("{}")
    assert flood.until(lambda frame: frame.get("code") == "too-fast")

    north.act(PLAY)
    assert east.view(phase="window")["to_beat"] == "9H"
    assert {frame["type"] for frame in north.frames} == {"table"}


def test_watchers_cannot_crowd_out_a_player(server, enter):
    server.stage("t", HANDS, people=3)
    server.start()
    answers = [enter("t").first.get("code") for _ in range(9)]
    assert answers == [None] * 8 + ["crowded"]
    assert enter("t", 0).first["seat"] == 0


def test_a_page_of_another_site_is_turned_away(server, client):
    server.start()
    for origin in ("http://127.0.0.1:1", "null", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            client(origin=origin)
    assert client(CREATE, origin=server.url).next("seated")


def test_an_unnoticed_drop_changes_no_frame_of_the_others(server, enter):
    for table in ("drop", "none"):
        server.stage(table, HANDS, people=3, rules=["drop:notice=0"])
    server.start()
    seen = {}
    for table in ("drop", "none"):
        north, east, watcher = enter(table, 0), enter(table, 1), enter(table)
        if table == "drop":
            assert north.act(DROP).view(hand_sizes=[6, 7, 7])
        north.act(PLAY)
        for other in (east, watcher):
            other.view(phase="window")
        seen[table] = [frame | {"clock": None} for frame in east.frames + watcher.frames]
    assert Drop(0, Card.parse("3S")) in server.record("drop").actions
    assert seen["drop"] == seen["none"]


def test_an_unanswered_window_is_an_accept(server, enter):
    play = Play(0, Card.parse("3S"), Card.parse("9H"))
    server.stage("t", HANDS, people=3, actions=[play])
    server.start(window=0.3)
    assert enter("t", 1).view(turn_number=2)["on_turn"] == 1
    assert server.record("t").actions == (play, Accept(1), Accept(2))


def test_a_client_that_never_reads_or_answers_does_not_stall_the_table(server, enter):
    server.stage("t", ["9H", "QH", ""], people=3, rules=["hand-size:cards=2"])
    server.start(window=0.05, turn=0.05)
    enter("t", 0, max_queue=1)
    assert enter("t", 1).view(phase="over")["outcome"]["winner"] is not None


def test_a_lost_player_is_played_for_and_can_come_back(server, enter):
    server.stage("t", HANDS, people=2, rules=["next-player-challenges"])
    server.start(away=0.2)
    assert enter("t", 1).view(phase="window")["claimant"] == 0
    assert len(enter("t", 0).first["view"]["hand"]) == 6


def test_a_restart_resumes_and_skips_damaged_files(server, client, enter):
    server.start()
    lobby, playing = client(CREATE), client(CREATE)
    waiting, seated = lobby.next("seated"), playing.next("seated")
    before = playing.send({"type": "start"}).view()
    server.kill()

    good = server.path(seated["table"]).read_text()
    damaged = {
        "empty": "",
        "cut": good[:100],
        "edited": good.replace('"players":3', '"players":4'),
        "nobody": json.dumps(json.loads(good) | {"meta": {"people": "[]", "started": "true"}}),
        "plain": json.dumps(json.loads(good) | {"meta": {}}),
    }
    for table, text in damaged.items():
        server.path(table).write_text(text)
    server.start()

    assert enter(seated["table"], token=seated["token"]).first["view"] == before
    back = enter(waiting["table"], token=waiting["token"]).first
    assert (back["seat"], back["view"]) == (0, None)
    for table, text in damaged.items():
        assert enter(table).first["code"] == "no-table"
        assert f"Skipped {server.path(table)}" in server.log.read_text()
        assert server.path(table).read_text() == text


GAME_FILE = """
import attrs, bluffstopp as bs
from cheat import Cheat

@attrs.frozen
class Mine(bs.RuleHooks):
    name = "mine"

    @bs.hookimpl
    def includes(self):
        return [Cheat()]
"""


def test_a_game_that_includes_the_file_beside_it_is_played_and_resumed(server, client, enter):
    folder = server.data.parent
    shutil.copy(ROOT / "examples/rules/cheat.py", folder)
    (folder / "mine.py").write_text(GAME_FILE)
    server.start(cookbook=True, plugin=folder / "mine.py")  # So two classes are named "cheat".
    north = client(CREATE | {"rules": ["mine"]})
    seated = north.next("seated")
    view = north.send({"type": "start"}).view()
    first, second, *_ = view["hand"]
    north.act(PLAY | {"card": first, "claim": view["claims"][0]}).view(phase="choice")
    before = north.act({"type": "cheat:add", "seat": 0, "card": second}).view(open_cards=2)
    server.kill()
    server.start(cookbook=True, plugin=folder / "mine.py")
    assert enter(seated["table"], token=seated["token"]).first["view"] == before


def test_the_game_goes_on_when_it_cannot_be_saved(server, enter):
    server.stage("t", HANDS, people=3)
    server.start()
    shutil.rmtree(server.data)
    assert enter("t", 0).act(PLAY).view(phase="window")
    assert "Cannot save" in server.log.read_text()


def test_tables_without_players_expire_and_make_room(server, client, enter):
    server.stage("old", HANDS, people=3)
    os.utime(server.path("old"), (time.time() - 10**6,) * 2)  # The server has been off.
    server.start(max_tables=1, keep=2)
    north = enter("old", 0)
    time.sleep(2.5)
    assert client(CREATE).refusal() == "no-room"
    north.socket.close()
    wait_until(lambda: f"Deleted {server.path('old')}" in server.log.read_text())
    assert not server.path("old").exists()
    assert client(CREATE).next("seated")
