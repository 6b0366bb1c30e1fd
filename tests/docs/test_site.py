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
        ("scoring", "howto/deals.html"),
        ("keep score", "howto/deals.html"),
        ("hide a card", "howto/secrets.html"),
        ("timeout", "howto/host.html"),
        ("chat bot", "howto/host.html"),
        ("discord", "howto/host.html"),
        ("undo", "howto/records.html"),
        ("save a game", "howto/records.html"),
        ("wild card", "howto/claims.html"),
        ("skip a player", "cookbook.html"),
        ("stable baselines", "howto/train.html"),
        ("tournament", "howto/compare.html"),
        ("count cards", "howto/bot.html"),
        ("install", "quickstart.html"),
        ("force a choice", "cookbook.html"),
        ("out of turn", "cookbook.html"),
        ("teams", "cookbook.html"),
    ],
)
def test_the_search_finds_the_page(browser, address, words, place):
    page = browser.new_page()
    page.goto(address + "index.html")
    page.get_by_role("textbox", name="Search").press_sequentially(words)
    best = page.locator(f".md-search-result__item:nth-child(-n+3) a[href*='{place}']")
    best.first.wait_for(timeout=15_000)
    page.close()


@pytest.mark.parametrize("name", ["quickstart.html", "api/variants.html"])
def test_a_copied_example_is_python_without_prompts_or_output(browser, address, name):
    page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.goto(address + name)
    page.locator("pre:has(.gp) [data-clipboard-target]").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("from bluffstopp import")
    exec(copied, {})


COPIED = """[...document.querySelectorAll("pre > code[data-copy]")]
    .map(code => [code.textContent.slice(0, 1), code.dataset.copy])"""


def test_whatever_is_copied_from_a_session_is_whole(browser, site, address):
    page, commands = browser.new_page(), []
    for file in site.rglob("*.html"):
        page.goto(address + str(file.relative_to(site)))
        for prompt, copied in page.evaluate(COPIED):
            if prompt == "$":
                commands.append(copied)
                assert not copied.endswith("\\")
                subprocess.run(["bash", "-n"], input=copied, text=True, check=True)
            else:
                compile(copied, file.name, "exec")
    assert any("--rule trump \\\n    --seed 1" in command for command in commands)


@pytest.mark.parametrize(
    ("name", "place"),
    [("State.memory", "playing"), ("Card", "cards"), ("RuleHooks.react", "rules")],
)
def test_a_link_to_a_name_on_the_cores_index_reaches_its_page(browser, address, name, place):
    page = browser.new_page()
    page.goto(f"{address}api/bluffstopp.html#bluffstopp.{name}", wait_until="commit")
    page.wait_for_url(f"{address}api/{place}.html#bluffstopp.{name}")
