import random
import runpy
import shutil
import subprocess
import sys

import pytest

from bluffstopp import IllegalAction, InvalidInput, Rules, View, load_rules
from bluffstopp.bots import HonestBot
from bluffstopp.codec import DataError, from_data, to_data

from cookbook import COOKBOOK, PLUGINS, rules_of
from support import ROOT, rule

EXAMPLE = ROOT / "examples/stateless_server.py"
SERVER = runpy.run_path(str(EXAMPLE))
CLIENT = """
import runpy, sys
serve = runpy.run_path(sys.argv[1])["serve"]
print(flush=True), input()
for seat in map(int, sys.argv[3:]):
    serve(sys.argv[2], 1, seat, {"type": "accept", "seat": seat}, (0, 1))
"""


def play(path):
    reply = SERVER["serve"](path, 1, 0)
    action = {"type": "play", "seat": 0, "card": reply["view"]["hand"][0], "claim": "QD"}
    return SERVER["serve"](path, 1, 0, action, reply["when"])


@pytest.fixture
def path(tmp_path):
    SERVER["create"](tmp_path / "games.db", 21, 21, load_rules("free-opening", "hand-size:2"))
    return tmp_path / "games.db"


def test_two_processes_lose_no_action(path):
    play(path)
    command, pipes = [sys.executable, "-c", CLIENT, EXAMPLE, path], {"stdin": -1, "stdout": -1}
    clients = [subprocess.Popen([*command, *map(str, range(n, 21, 2))], **pipes) for n in (1, 2)]
    for client in clients:
        client.stdout.readline()
    for client in clients:  # Both are ready, and start together.
        client.stdin.write(b"\n")
        client.stdin.flush()
    assert [(client.communicate()[0], client.returncode) for client in clients] == [(b"", 0)] * 2
    assert SERVER["serve"](path, 1, 0)["when"] == (0, 2)


def test_a_challenge_from_before_an_undo_does_not_hit_the_new_play(path):
    old = play(path)["when"]
    SERVER["undo"](path, 1, 0)
    new, challenge = play(path)["when"], {"type": "challenge", "seat": 1}
    assert old[1] == new[1]
    with pytest.raises(IllegalAction, match="before an undo"):
        SERVER["serve"](path, 1, 1, challenge, old)
    assert SERVER["serve"](path, 1, 1, challenge, new)["when"] == (1, 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", COOKBOOK)
def test_a_game_under_a_cookbook_rule_is_served_and_undone(name, tmp_path):
    path, luck = tmp_path / "games.db", random.Random(1)
    game = SERVER["create"](path, 4, 4, rules_of(name))
    first = reply = SERVER["serve"](path, game, 0)
    for _ in range(6):
        for seat in reply["view"]["to_act"][:1]:
            view = from_data(SERVER["serve"](path, game, seat)["view"], View, plugins=PLUGINS)
            action = luck.choice([view.legal_actions[0], view.legal_actions[-1]])
            reply = SERVER["serve"](path, game, seat, to_data(action), reply["when"])
    assert SERVER["serve"](path, game, 0)["events"] != first["events"]
    SERVER["undo"](path, game, 0)
    assert SERVER["serve"](path, game, 0)["view"] == first["view"]


def test_a_game_that_could_never_be_served_is_not_created(tmp_path):
    with pytest.raises(DataError, match="no rule named 'test-rule'"):
        SERVER["create"](tmp_path / "games.db", 2, 2, Rules(rule()))


@pytest.mark.parametrize(("game", "when"), [(1, (1, 5)), (2, (0, 10)), (3, (0, 6))])
def test_a_database_of_0_3_0_is_served(tmp_path, game, when):
    path = shutil.copy(ROOT / "tests/release/0.3.0/stateless_server.db", tmp_path)
    reply = SERVER["serve"](path, game, 0)
    assert reply["when"] == when
    view = from_data(reply["view"], View, plugins=SERVER["PLUGINS"])
    action = to_data(HonestBot(seed=1).choose_action(view), rules=view.rules)
    later = SERVER["serve"](path, game, 0, action, when)
    assert later["events"][: len(reply["events"])] == reply["events"] != later["events"]


def test_bots_wait_for_a_person_who_may_challenge(tmp_path):
    path = tmp_path / "games.db"
    SERVER["create"](path, 5, 2, load_rules("free-opening"))
    reply = play(path)
    assert reply["view"]["to_act"] == [1, 2, 3, 4]
    reply = SERVER["serve"](path, 1, 1, {"type": "challenge", "seat": 1}, reply["when"])
    challenges = [event for event in reply["events"] if event["type"] == "challenged"]
    assert challenges[0]["seat"] == 1


def test_a_spectator_moves_nothing(tmp_path):
    path = tmp_path / "games.db"
    SERVER["create"](path, 3, 1, load_rules("free-opening"))
    play(path)
    SERVER["undo"](path, 1, 1)
    assert SERVER["serve"](path, 1, None)["view"]["to_act"] == [1, 2]
    assert SERVER["serve"](path, 1, None)["when"] == (1, 1)
    assert SERVER["serve"](path, 1, 0)["when"] > (1, 1)


def test_bad_requests_name_their_cause(tmp_path):
    path = tmp_path / "games.db"
    SERVER["create"](path, 3, 1)
    for name, arguments, message in [
        ("create", (2, 3), "takes 1 to 2 people"),
        ("create", (2, 0), "takes 1 to 2 people"),
        ("serve", (7, 0), "no game 7"),
        ("undo", (7, 0), "no game 7"),
        ("serve", (1, 2), "no person sits at seat 2"),
        ("serve", (1, 0, {"type": "pass", "seat": 0}), "needs the `when`"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            SERVER[name](path, *arguments)


def test_only_its_owner_can_read_the_database(path):
    assert path.stat().st_mode & 0o077 == 0
    path.chmod(0o644)
    SERVER["serve"](path, 1, 0)
    assert path.stat().st_mode & 0o077 == 0
