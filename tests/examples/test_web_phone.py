"""The web example under fingers, on small screens and on a bad network."""

import contextlib

import pytest
from playwright.sync_api import expect

from bluffstopp import Accept, Card, Challenge, Pass, Play
from bluffstopp.variants import Drop, Resign

from examples import web_pages
from examples.web_pages import press, tap_card
from examples.web_proxy import Proxy
from examples.web_server import wait_until

pytestmark = pytest.mark.slow
server, visit = web_pages.server, web_pages.visit

NINE, THREE = Card.parse("9H"), Card.parse("3S")
SIZES = [(320, 500), (375, 553), (390, 720), (740, 320), (1280, 800)]
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
# The parts that are off the screen, or under something else. Of a held card, the corner must show.
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
    const { left, right, top, bottom, width, height } = part.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const points = part.closest("#hand") ? [[left + 8, top + 14]]
        : [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
    return points.some((point) => !part.contains(document.elementFromPoint(...point)));
}).map((part) => part.id || part.className || part.outerHTML)"""
PARTS = "header button, #others li, #to-beat .card, #middle figcaption, #notes span, #mine button"


@pytest.fixture
def proxy(server):
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(contextlib.closing(Proxy(server.port, delay=0.05)))


def hidden(page, parts=PARTS):
    assert page.locator(parts).count()
    return page.evaluate(HIDDEN, parts)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_claim_and_every_button_show_from_the_first_frame(server, visit, width, height):
    screen = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
    rules = ["decks:count=2", "drop:notice=1", "resign", "sneak", "free-opening"]
    moves = [Drop(0, THREE), Play(0, NINE, NINE)]
    for table, seats, cards in (("cards", 4, 25), ("seats", 7, 14)):
        for name, actions in ((f"{table}-turn", []), (f"{table}-window", moves)):
            hands, size = ["9H 3S"] + [""] * (seats - 1), f"hand-size:cards={cards}"
            options = {"opening": None, "rules": [*rules, size], "actions": actions}
            server.stage(name, hands, people=seats, **options)
    server.start(cookbook=True)

    page = visit(locale="sv", **screen)
    expect(page.locator("#create")).to_be_visible()
    assert hidden(page, "header button, #name, #create") == []
    for table in ("cards", "seats"):
        for name, seat in ((f"{table}-window", 1), (f"{table}-turn", 0)):
            page.evaluate(f"localStorage['token-{name}'] = 'token-{seat}'")
            page.goto(f"{server.url}/?table={name}")
            expect(page.locator("#mine.to-act")).to_be_visible()
            assert hidden(page) == [], name
        page.locator("#card-0").press("Enter")
        expect(page.locator(".claim")).to_have_count(13)
        assert hidden(page) == [], table
    page.locator("#rules").click()
    assert hidden(page, "dialog h2, #close") == []
    page.locator("#close").click()
    page.locator("#rules").press("Enter")
    assert hidden(page, "dialog h2") == []


def test_a_tap_before_the_socket_has_opened_is_sent_when_it_has(server, visit, proxy):
    server.stage("t", ["9H", ""], people=2)
    server.start()
    network = proxy()
    north = visit("t", 0, url=network.url)
    expect(north.locator("#pass")).to_be_visible()
    network.up.clear()
    north.evaluate(WAKE)
    press(north, "Pass")
    expect(north.locator("#network")).to_contain_text("Not sent yet")
    assert server.record("t").actions == ()
    network.flow()
    expect(north.locator("#status")).to_have_text("Waiting for East.")
    expect(north.locator("#network")).to_be_empty()
    assert server.record("t").actions == (Pass(0),)


@pytest.mark.parametrize("way", ["up", "down"])
def test_a_move_on_a_stalled_connection_shows_as_unsent_and_is_made_once(server, visit, proxy, way):
    server.stage("t", ["9H", ""], people=2, rules=["sneak"])
    server.start(cookbook=True)
    network = proxy()
    north = visit("t", 0, url=network.url)
    press(north, "search…")
    getattr(network, way).clear()
    press(north, "search East")  # It would be legal a second time.
    expect(north.locator("#network")).to_contain_text("Not sent yet")
    wait_until(lambda: len(server.record("t").actions) == (way == "down"))
    network.cut()
    network.flow()
    expect(north.locator("#network")).to_be_empty()
    expect(north.locator("#hand button")).to_have_count(10)
    assert len(server.record("t").actions) == 1


def test_a_silent_connection_is_noticed_and_replaced_without_a_tap(server, visit, proxy):
    server.stage("t", ["9H", ""], people=2)
    server.start()
    network = proxy()
    north = visit("t", 0, url=network.url)
    expect(north.locator("#pass")).to_be_visible()
    with north.expect_websocket(timeout=60_000):
        network.down.clear()
        expect(north.locator("#network")).to_contain_text("No connection")
    network.flow()
    expect(north.locator("#network")).to_be_empty()


def test_a_double_tap_acts_once(server, visit):
    server.stage("t", ["9H 3S", ""], people=2, rules=["drop"])
    server.start()
    north = visit("t", 0)
    tap_card(north, "3 of spades")
    drop = north.get_by_role("button", name="drop 3♠").bounding_box()
    north.mouse.click(drop["x"] + 10, drop["y"] + 20)
    expect(north.locator("#hand button")).to_have_count(6)
    north.locator("#pass").evaluate(
        "(it) => it.style = 'position: fixed; inset: 0; max-width: none'"
    )
    north.mouse.down(click_count=2)
    north.mouse.up(click_count=2)
    north.keyboard.press("ArrowRight")
    north.keyboard.press("Enter")
    north.locator(".claim").first.press("Enter")
    expect(north.locator("#status")).to_have_text("Waiting for East.")
    assert [type(action) for action in server.record("t").actions] == [Drop, Play]


def test_double_taps_in_the_lobby_make_one_table_and_no_complaint(server, visit, proxy):
    server.start()
    url = proxy().url
    north = visit(locale="sv", url=url)
    north.get_by_label("Ditt namn").fill("Nord")
    press(north, "Skapa ett bord", click_count=2)
    east = visit(north.locator("#link").input_value().partition("=")[2], locale="sv", url=url)
    east.get_by_label("Ditt namn").fill("Cia 🤷‍♀️")
    east.locator("#sit").evaluate("(it) => [it.click(), it.click()]")  # As by a key, twice.
    expect(north.locator("#players")).to_contain_text("Cia 🤷‍♀️")
    press(north, "Dela ut", click_count=2)
    for page in (north, east):
        expect(page.locator("#hand button")).to_have_count(7)
        expect(page.locator("#network")).to_be_empty()
        assert not [frame for frame in page.received if '"refused"' in frame]
    assert len(list(server.data.glob("table-*.json"))) == 1


def test_the_clock_says_what_it_will_do_and_the_log_says_that_it_did(server, visit):
    server.stage("t", ["9H", ""], people=2)
    server.start(turn=0.2)
    north = visit("t", 0)
    line = "Time ran out. You played 9♥"
    expect(north.locator("#log")).to_contain_text(line)
    server.kill()
    server.start()
    north.reload()
    expect(north.locator("#log")).to_contain_text(line)
    east = visit("t", 1)
    expect(east.locator("#clock")).to_contain_text("s until the table accepts for you")
    expect(east.locator("#log")).not_to_contain_text("Time ran out")
    press(east, "Accept")
    expect(north.locator("#status")).to_have_text("Waiting for East.")


def test_a_seat_is_freed_or_left_and_there_is_a_way_back_to_the_table(server, visit):
    server.start()
    north = visit(script="delete Navigator.prototype.clipboard")
    north.get_by_label("Your name").fill("North")
    press(north, "Create a table")
    link = north.locator("#link").input_value()
    east, south = visit(link.partition("=")[2]), visit(link.partition("=")[2])
    for page, name in ((east, "East"), (south, "South")):
        page.get_by_label("Your name").fill(name)
        page.locator("#sit").click()
        expect(north.locator("#players")).to_contain_text(name)
    expect(south.locator("#players button")).to_have_text(["Leave"])
    north.locator("#free-1").click()
    expect(east.locator("#lobby")).to_contain_text("The host removed you")
    east.reload()  # As if the phone had been asleep.
    expect(east.locator("#lobby")).to_contain_text("The host removed you")
    expect(east.locator("#sit")).to_be_visible()
    expect(south.locator("#players li").nth(1)).to_have_text("SouthyouLeave")

    assert north.evaluate("navigator.clipboard") is None
    press(north, "Copy link")
    expect(north.locator("#notice")).to_have_text("Link copied.")
    press(north, "Leave")
    north.get_by_label("Your name").fill("")
    expect(north.locator("#lobby")).not_to_contain_text("removed")
    north.get_by_label("Your name").press("Control+v")
    expect(north.get_by_label("Your name")).to_have_value(link)

    press(south, "Deal")
    expect(south.locator("#hand button")).to_have_count(7)
    south.get_by_role("heading", name="Bluffstopp").click()
    assert south.url == link
    press(south, "Rules")
    south.get_by_role("link", name="New table").click()
    south.get_by_role("link", name="Back to your table").click()
    expect(south.locator("#hand button")).to_have_count(7)


def test_a_reveal_gives_way_to_the_next_claim(server, visit):
    server.stage("t", ["3S", "9H", ""], people=3, actions=[Play(0, THREE, NINE)])
    server.start()
    # No timer of this page ever hides the reveal.
    south = visit("t", 2, script="window.setTimeout = () => 0", reduced_motion="reduce")
    east = visit("t", 1)
    expect(south.locator("#accept")).to_be_visible()
    press(east, "Bluffstopp!")
    expect(south.locator("#reveal")).to_contain_text("Bluff!")
    tap_card(east, "9 of hearts")
    press(east, "9 of hearts true")
    expect(south.locator("#accept")).to_be_visible()
    assert hidden(south) == []
    press(south, "Accept")
    wait_until(lambda: server.record("t").actions[-1] == Accept(2))
    assert server.record("t").actions[1] == Challenge(1)


def test_no_second_move_can_be_picked_while_one_waits(server, visit, proxy):
    server.stage("t", ["9H 3S", ""], people=2, rules=["drop", "resign"])
    server.start()
    network = proxy()
    north = visit("t", 0, url=network.url)
    tap_card(north, "3 of spades")
    network.up.clear()
    press(north, "drop 3♠")
    expect(north.locator("#pass")).to_have_css("opacity", "0.4")
    tap_card(north, "9 of hearts")
    expect(north.locator("#hand [aria-pressed=true]")).to_have_accessible_name("3 of spades")
    network.flow()
    expect(north.locator("#pass")).to_have_css("opacity", "1")
    press(north, "Pass")
    expect(north.locator("#status")).to_have_text("Waiting for East.")
    assert server.record("t").actions == (Drop(0, THREE), Pass(0))


@pytest.mark.parametrize(("width", "height"), [(320, 500), (390, 720)])
def test_names_a_challenge_and_the_header_are_never_cut_or_covered(server, visit, width, height):
    actions = [Play(0, THREE, NINE), Challenge(4)]
    server.stage("t", ["3S"] + [""] * 6, people=7, rules=["resign"], actions=actions)
    server.start()
    screen = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
    east = visit("t", 1, locale="sv", **screen)
    expect(east.locator("#log")).to_contain_text("Wilhelmina Marie synade North")
    parts = "#others bdi, #log [data-type=challenged]"
    assert hidden(east, parts) == []
    assert east.locator(parts).evaluate_all(
        "all => all.every(it => it.scrollWidth <= it.clientWidth)"
    )
    expect(east.get_by_text("Startkortet blev")).to_be_hidden()
    east.locator("#log").click()
    expect(east.get_by_text("Startkortet blev")).to_be_visible()

    east.evaluate("import('./dom.js').then(({ notice }) => notice('Ett långt besked. '.repeat(9)))")
    players, notice = (east.locator(part).bounding_box() for part in ("#others", "#notice"))
    assert notice["y"] >= players["y"] + players["height"]
    press(east, "Regler")
    text, close = (east.locator(part).bounding_box() for part in ("dialog div", "#close"))
    assert text["y"] + text["height"] <= close["y"]
    assert hidden(east, "#close") == []


def test_resigning_waits_behind_a_move_that_is_being_sent(server, visit, proxy):
    server.stage("t", ["3S", "", ""], people=3, rules=["resign"], actions=[Play(0, THREE, NINE)])
    server.start()
    network = proxy()
    east = visit("t", 1, url=network.url)
    expect(east.locator("#accept")).to_be_visible()
    network.up.clear()
    press(east, "Accept")
    press(east, "resign")
    east.locator("#choice-0").press("Enter")
    network.flow()
    expect(east.locator("#status")).to_have_text("Your place: 3 of 3")
    assert server.record("t").actions[1:] == (Accept(1), Resign(1))
