"""What released versions of the web example saved and sent. Those files are never edited."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from examples import test_web_server, web_pages
from examples.web_pages import press
from examples.web_server import wait_until

pytestmark = pytest.mark.slow
server, visit, client = web_pages.server, web_pages.visit, test_web_server.client

HERE = Path(__file__).parent
# The second `table` is the first frame that 0.2.0 sent when it resumed `web_table_0.2.0.json`.
SEATED, LOBBY, TABLE, REFUSED, PONG = map(
    json.loads, (HERE / "web_messages_0.2.0.jsonl").read_text(encoding="utf-8").splitlines()
)
MAY_DIFFER = {"en", "sv", "message", "left", "table", "token"}  # Wording, time and chance.


def lost(old, new, path=""):
    """The paths to all in `old` that `new` lacks or has changed. It may have more fields."""
    if type(old) is not type(new) and {type(old), type(new)} != {int, float}:
        return [path]
    if path.rpartition("/")[2] in MAY_DIFFER:
        return [path] if old and not new else []
    if isinstance(old, list):
        if len(old) != len(new):
            return [path]
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict):
        return [p for key in old for p in lost(old[key], new.get(key, ...), f"{path}/{key}")]
    return [] if old == new else [path]


def test_the_comparison_notices_a_lost_field():
    old = {"log": [{"en": "a", "late": True}], "seat": None}
    assert lost(old, {"log": [{"en": "b", "late": True, "new": 1}], "seat": None}) == []
    assert lost(old, {"log": [{"late": False}]}) == ["/log/0/en", "/log/0/late", "/seat"]


def test_the_messages_keep_their_fields(server, client):
    shutil.copy(HERE / "web_table_0.2.0.json", server.path("t"))
    server.start(cookbook=True, turn=90)
    rules = ["cheat:", "drop:notice=1", "hand-size:cards=12", "penalty-counts:bluff=5"]
    host = client({"type": "create", "name": "Åsa", "players": 3, "rules": rules})
    assert lost(SEATED, host.next("seated")) == []
    assert lost(LOBBY, host.next("table")) == []

    back = client({"type": "enter", "table": "t", "token": SEATED["token"]})
    assert lost(TABLE, back.next("table")) == []
    assert lost(REFUSED, back.act({"type": "pass", "seat": 0}, 0).next("refused")) == []
    assert lost(PONG, back.send({"type": "ping", "id": "1"}).next("pong")) == []


def test_a_table_that_the_first_release_saved_resumes(server, visit):
    shutil.copy(HERE / "web_table_0.1.0.json", server.path("t"))
    before = len(server.record("t").actions)
    server.start()
    north = visit("t", 0)
    expect(north.locator("#log")).to_contain_text("You secretly dropped 3♠.")
    press(north, "Pass")
    expect(north.locator("#log p").filter(has_text="You passed.")).to_have_count(1)
    assert len(server.record("t").actions) > before > 3


def test_a_table_that_the_second_release_saved_resumes_in_the_middle_of_a_play(server, visit):
    shutil.copy(HERE / "web_table_0.2.0.json", server.path("t"))
    before = server.record("t").actions
    server.start(cookbook=True)
    page = visit("t", script=f"localStorage['token-t'] = '{SEATED['token']}'")
    expect(page.locator("#log p").filter(has_text="Time ran out")).to_have_count(8)
    expect(page.locator("#hand button")).to_have_count(10)
    press(page, "done")
    expect(page.get_by_role("button", name="done")).to_have_count(0)
    assert server.record("t").actions[: len(before) + 1][:-1] == before


def test_a_table_that_the_third_release_saved_resumes(server, visit):
    shutil.copy(HERE.parent / "release/0.3.0/web_table.json", server.path("t"))
    before = server.record("t")
    [*_, state] = before.states()
    server.start(cookbook=True)
    page = visit("t", script="localStorage['token-t'] = 'token-of-åsa'")
    expect(page.locator("#hand button")).to_have_count(len(state.hands[0]))
    server.kill()
    server.start(cookbook=True, turn=0.1, window=0.1)
    page.reload()
    wait_until(lambda: len(server.record("t").actions) > len(before.actions))
    assert server.record("t").actions[: len(before.actions)] == before.actions
