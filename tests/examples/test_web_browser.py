"""The web example in real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from bluffstopp import (
    Accept,
    Card,
    Challenge,
    Challenged,
    OpeningShown,
    Play,
    Played,
    installed_rules,
)
from bluffstopp.variants import Accused

from examples import web_pages
from examples.web_pages import CORNER, press, tap_card
from examples.web_server import PLUGINS, wait_until

pytestmark = pytest.mark.slow
server, visit = web_pages.server, web_pages.visit

MARKUP = "<img src=x>&amp;"


def cards_in(text):
    """Every card that a text names, by code or by symbol."""
    found = re.findall(r"(?<!\w)(?:10|[2-9JQKA])[CDHS♣♦♥♠](?!\w)", text)
    return {Card.parse(card) for card in found}


def leaks(frames, record, seat):
    """The cards in a seat's frames that it had neither held nor been shown or told by then."""
    known, by_moment, held = set(), {}, {}
    for state in record.states():
        known |= set(state.hands[seat])
        for event in state.events:
            if isinstance(event, Played):
                known.add(event.claim)
            elif isinstance(event, OpeningShown | Challenged | Accused):
                known.add(event.card)
        moment = state.turn_number, state.phase.value
        by_moment[moment] = set(known)
        held.setdefault(moment, []).append([card.code for card in state.hands[seat]])
    found = set()
    for frame in map(json.loads, frames):
        allowed = set()
        frame.pop("token", None)
        if view := frame.get("view"):
            moment = view["turn_number"], view["phase"]
            allowed = by_moment[moment]
            assert view["hand"] in held[moment]
            # What may be claimed follows from the card to beat alone.
            top = view["to_beat"] and Card.parse(view["to_beat"])
            could = [c.code for c in record.rules.deck() if not top or c.beats(top)]
            assert view.pop("claims") in ([], could)
            for menu in frame["menu"].values():
                for option in menu.pop("claims"):
                    assert option["claim"] in could
                    assert {*option["true_for"]} <= {*view["hand"]}
            for event in (line["event"] for line in frame["log"]):
                if event["type"] in ("played", "dealt", "drew", "pile-taken", "drop:dropped"):
                    assert event["seat"] == seat or not (event.get("card") or event.get("cards"))
        text = json.dumps(frame, ensure_ascii=False)
        assert str(record.seed) not in text
        found |= cards_in(text) - allowed
    return found


def move(page, *, challenge):
    """Make one honest move, if it is this page's to make."""
    if page.locator("#accept").count():
        choice = "#challenge" if challenge else "#accept"
    elif page.locator("#hand .follows:enabled").count():
        page.locator("#hand .follows").first.click(position=CORNER)
        choice = ".claim.truth"
    elif page.locator("#pass").count():
        choice = "#pass"
    elif page.locator("#to-beat .blank").count() and page.locator("#card-0:enabled").count():
        page.locator("#card-0").click(position=CORNER)
        choice = ".claim.truth"
    else:
        page.wait_for_timeout(20)
        return
    # The bot may close the window at any moment, so look and press in one step.
    heard = len(page.received)
    if page.locator(choice).evaluate_all("found => found.map((button) => button.click()).length"):
        # Frames reach `received` only during a call to Playwright.
        wait_until(lambda: page.title() and len(page.received) > heard)


def test_two_browsers_and_a_bot_play_to_the_end_and_no_frame_leaks(server, visit):
    server.start()
    north = visit()
    north.get_by_label("Your name").fill("North")
    north.get_by_role("radio", name="3").check()
    north.get_by_label("secretly drop a card").check()
    north.get_by_label("draws three cards").check()
    north.get_by_role("button", name="Create a table").click()
    table = north.get_by_label("Invite your friends").input_value().partition("?table=")[2]

    east = visit(table, locale="sv", viewport={"width": 1280, "height": 800})
    east.get_by_label("Ditt namn").fill(MARKUP)
    east.get_by_role("button", name="Slå dig ner").click()
    expect(north.locator("#players")).to_contain_text(MARKUP)
    press(north, "Deal")
    expect(east.locator("#hand button")).to_have_count(7)

    has_reloaded = False
    for _ in range(3000):
        if north.locator("#result").count():
            break
        has_challenged = has_reloaded or Challenge(1) in server.record(table).actions
        if has_challenged and not has_reloaded:
            expect(north.locator("#log")).to_contain_text(f"{MARKUP} challenged")
            east.reload()
            expect(east.locator("#log")).to_contain_text("Du synade")
            has_reloaded = True
        move(east, challenge=not has_challenged)
        move(north, challenge=False)

    record = server.record(table)
    *_, end = record.states()
    assert has_reloaded
    assert {action.seat for action in record.actions} == {0, 1, 2}
    winner = end.outcome.winner
    expect(north.locator("#result")).to_contain_text(["You won", MARKUP, "Bot 3"][winner])
    expect(east.locator("#result")).to_contain_text(["North", "Du vann", "Bot 3"][winner])
    for seat, page in enumerate((north, east)):
        assert page.locator("img").count() == 0
        assert len(page.received) > 10
        assert leaks(page.received, record, seat) == set()

    # The check can fail: here is the first frame of the game with a card of the bot's added.
    first = next(frame for frame in map(json.loads, north.received) if frame.get("view"))
    secret = next(record.states()).hands[2][0]
    for form in (secret.code, f"It was {secret}."):
        assert leaks([json.dumps(first | {"note": form})], record, 0) == {secret}

    press(north, "Play again")
    expect(east.locator("#players")).to_contain_text("North")


def test_a_drop_is_glimpsed_and_caught(server, visit):
    server.stage("t", ["9H 3S", ""], people=2, rules=["drop:notice=1"])
    server.start()
    north, east = visit("t", 0), visit("t", 1)
    tap_card(north, "3 of spades")
    press(north, "drop 3♠")
    expect(north.locator("#hand button")).to_have_count(6)
    expect(east.locator("#others")).to_contain_text("Seen dropping!")
    expect(east.locator("#others")).to_contain_text("7 cards")
    mark, count = (east.locator(f"#others {tag}").bounding_box() for tag in ("mark", "small"))
    assert mark["y"] >= count["y"] + count["height"] - 0.5
    press(north, "Pass")
    # Accusing takes two steps, and the arrow keys reach both.
    expect(east.locator("#pass")).to_be_visible()
    east.locator("#pass").focus()
    for key in ("ArrowRight", "Enter", "Enter"):
        east.keyboard.press(key)
    expect(east.get_by_role("button", name="accuse North")).to_be_visible()
    assert len(server.record("t").actions) == 2
    for key in ("ArrowRight", "Enter"):
        east.keyboard.press(key)
    expect(north.locator("#reveal")).to_contain_text("Caught!")
    expect(north.locator("#hand button")).to_have_count(10)


def test_a_bluff_is_played_and_called_by_keyboard_and_all_see_the_reveal(server, visit):
    server.stage("t", ["2C 3C", "", ""], people=3, opening="QH")
    server.start()
    north, east, watcher = visit("t", 0), visit("t", 1), visit("t")
    expect(north.locator("#status")).to_have_text("Your turn. Pick a card.")
    expect(watcher.locator("#status")).to_have_text("You are watching.")
    for key in ("ArrowRight", "Enter", "Escape", "ArrowRight", "Enter", "Tab", "Enter"):
        north.keyboard.press(key)
    expect(east.get_by_role("button", name="Bluffstopp!")).to_be_in_viewport(ratio=1)
    east.keyboard.press("b")
    for page in (watcher, north, east):
        expect(page.locator("#reveal")).to_contain_text("Bluff!")
    bluff = Play(0, Card.parse("3C"), Card.parse("AH"))
    assert server.record("t").actions == (bluff, Challenge(1))


def test_a_page_resumes_by_itself_after_a_restart(server, visit):
    server.stage("t", ["9H", ""], people=2)
    server.start()
    north, east = visit("t", 0), visit("t", 1)
    tap_card(north, "9 of hearts")
    north.get_by_role("button", name="9 of hearts true").click()
    expect(east.locator("#accept")).to_be_visible()
    server.kill()
    expect(east.locator("#network")).to_contain_text("No connection")
    server.start()
    expect(east.locator("#network")).to_be_empty()
    east.get_by_role("button", name="Accept").click()
    expect(north.locator("#status")).to_have_text("Waiting for East.")
    expect(east.locator("#log p")).to_have_count(3)
    assert server.record("t").actions[1:] == (Accept(1),)


def test_every_variant_can_be_chosen_and_the_form_outlives_a_change_of_language(server, visit):
    server.start(cookbook=True)
    page = visit("gone")
    expect(page.locator("#notice")).to_contain_text("does not exist")
    page.get_by_label("Your name").fill("North")
    page.get_by_text("House rules").click()
    expect(page.get_by_role("checkbox")).to_have_count(len(installed_rules(plugins=PLUGINS)) - 1)
    for name in [rule.name for rule in installed_rules() if rule.name != "resign"] + ["turn-limit"]:
        page.locator(f"[name='{name}:']").check()
    page.locator("[name='hand-size:cards']").fill("5")
    page.locator("[name='penalty-counts:bluff']").fill("4")
    page.locator("[name='drop:notice']").fill("0.5")
    page.get_by_label("Cards drawn for a caught drop").fill("7")
    press(page, "Create a table")
    expect(page.locator("#notice")).to_contain_text("Those rules do not work")
    page.get_by_label("Cards drawn for a caught drop").fill("6")
    page.get_by_role("button", name="Svenska").click()
    press(page, "Skapa ett bord")
    press(page, "Dela ut")
    expect(page.locator("#hand button")).to_have_count(5)
    rules = server.record(page.url.partition("=")[2]).rules
    plugins = {plugin.name: plugin for plugin in rules.plugins}
    assert len(plugins) == len(installed_rules()) + 1
    assert (plugins["drop"].penalty, plugins["drop"].notice) == (6, 0.5)


def test_both_languages_have_the_same_words(server, visit):
    server.start()
    english, swedish = visit().evaluate("""async () => {
        const words = await import("./words.js");
        const keys = (t) => Object.entries(t).flatMap(
            ([key, value]) => typeof value === "object" ? keys(value).map((k) => key + k) : key);
        const first = keys(words.t);
        words.switchLanguage(() => {});
        return [first, keys(words.t)];
    }""")
    assert english == swedish != []
