"""The built docs site, in a real browser."""

import functools
import http.server
import re
import subprocess
import sys
import threading

import pytest

from release.public_api import public_names
from support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-q", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def address(site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_every_public_name_is_in_the_reference(site):
    html = "".join(page.read_text(encoding="utf-8") for page in (site / "api").glob("*.html"))
    assert [path for path, _ in public_names() if f'id="{path}"' not in html] == []


def test_the_reference_shows_no_private_name(site):
    for page in (site / "api").glob("*.html"):
        article = re.search("<article.*</article>", page.read_text(encoding="utf-8"), re.DOTALL)
        text = re.sub("<[^>]*>", "", article[0])
        assert re.findall(r"(?<!\w)_[A-Za-z]\w*", text) == [], page.name


def test_every_page_fits_a_phone_and_loads_nothing_from_elsewhere(browser, site, address):
    foreign = []
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.route(
        lambda url: not url.startswith(address),
        lambda route: foreign.append(route.request.url) or route.abort(),
    )
    names = [str(file.relative_to(site)) for file in site.rglob("*.html")]
    assert "tutorial.html" in names
    for name in names:
        page.goto(address + name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), name
    assert foreign == []


def test_the_search_finds_a_hook(browser, address):
    page = browser.new_page()
    page.goto(address + "index.html")
    page.get_by_role("textbox", name="Search").press_sequentially("penalty_for")
    found = page.locator(".md-search-result__link[href*='reference/hooks.html']").first
    assert "Hooks" in found.inner_text()
