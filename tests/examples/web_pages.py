"""Fixtures and gestures for the web example's browser tests."""

import pytest
from playwright.sync_api import expect

from examples.web_server import server_in

PHONE = {"width": 360, "height": 640}
CORNER = {"x": 10, "y": 20}  # The part of a card that its neighbours leave showing.

expect.set_options(timeout=20_000)


@pytest.fixture
def server(tmp_path):
    with server_in(tmp_path) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Open a page in a browser of its own. `page.received` is every frame that it got."""
    errors, requests, urls = [], [], set()

    def visit(table=None, seat=None, *, url=None, script="", **options):
        page = browser.new_context(**{"locale": "en", "viewport": PHONE} | options).new_page()
        page.received = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: page.received.append(f)))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        if seat is not None:
            page.add_init_script(f"localStorage['token-{table}'] = 'token-{seat}'")
        page.add_init_script(script)
        urls.add(url := url or server.url)
        page.goto(f"{url}/?table={table}" if table else url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert errors == []
    assert all(request.startswith(tuple(f"{url}/" for url in urls)) for request in requests)


def press(page, name, **options):
    """Late enough not to be taken for the second half of a double tap."""
    page.wait_for_timeout(420)
    page.get_by_role("button", name=name, exact=True).click(**options)


def tap_card(page, name):
    page.wait_for_timeout(420)
    page.locator("#hand").get_by_role("button", name=name).click(position=CORNER)
