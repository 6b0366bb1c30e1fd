"""What released versions of the web example saved. Those files are never edited."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from examples import web_pages
from examples.web_pages import press
from examples.web_server import wait_until

pytestmark = pytest.mark.slow
server, visit = web_pages.server, web_pages.visit

HERE = Path(__file__).parent
TOKEN_OF_0_2_0 = "QfA_HM_wwb9w8J67jdsOl_2KA9Nqup0vHRYtiuwm18I"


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
    page = visit("t", script=f"localStorage['token-t'] = '{TOKEN_OF_0_2_0}'")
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
