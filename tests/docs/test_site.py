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
        text += " ".join(re.findall('title="(.*?)"', article[0]))  # The tooltips.
        assert re.findall(r"(?<!\w)_[A-Za-z]\w*", text) == [], page.name


SCROLLING_TABLES = """[...document.querySelectorAll(".md-typeset__scrollwrap")]
    .filter(table => table.scrollWidth > table.clientWidth).map(table => table.innerText)"""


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
        assert page.evaluate(SCROLLING_TABLES) == [], name
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), name
    assert foreign == []


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("penalty_for", "reference/hooks.html"),
        ("choice", "cookbook.html"),
        ("force a choice", "cookbook.html"),
        ("out of turn", "cookbook.html"),
        ("teams", "cookbook.html"),
    ],
)
def test_the_search_finds_the_page(browser, address, words, place):
    page = browser.new_page()
    page.goto(address + "index.html")
    page.get_by_role("textbox", name="Search").press_sequentially(words)
    page.locator(f".md-search-result__item:nth-child(-n+3) a[href*='{place}']").first.wait_for()
    page.close()


@pytest.mark.parametrize("name", ["quickstart.html", "api/variants.html"])
def test_a_copied_example_is_python_without_prompts_or_output(browser, address, name):
    page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.goto(address + name)
    page.locator("pre:has(.gp) [data-clipboard-target]").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("from bluffstopp import")
    exec(copied, {})
