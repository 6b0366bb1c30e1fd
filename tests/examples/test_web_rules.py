"""The web example with rules that its page has never heard of."""

import pytest
from playwright.sync_api import expect

from bluffstopp import Card, Play

from examples import web_pages
from examples.web_pages import press, tap_card

pytestmark = pytest.mark.slow
server, visit = web_pages.server, web_pages.visit

NINE, THREE = Card.parse("9H"), Card.parse("3S")


def test_a_required_choice_is_drawn_in_the_rules_words(server, visit):
    rules, bluff = ["winner-sets-penalty"], Play(0, THREE, NINE)
    server.stage("t", ["3S", ""], people=2, rules=rules, actions=[bluff])
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1, locale="sv")
    press(east, "Bluffstopp!")
    expect(east.locator("#actions button")).to_have_text([f"straff {n}" for n in range(3, 7)])
    expect(north.locator("#notes")).to_contain_text("East won the right to set the penalty for you")
    expect(north.locator("#status")).to_have_text("East is thinking…")
    press(east, "straff 5")
    expect(north.locator("#hand button")).to_have_count(11)


def test_several_cards_go_under_one_claim_and_all_are_shown(server, visit):
    server.stage("t", ["6S 3S", ""], people=2, rules=["cheat"])
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1)
    tap_card(north, "6 of spades")
    press(north, "6 of spades, true")
    expect(north.locator("#actions button")).to_have_text(["done"])
    tap_card(north, "3 of spades")
    press(north, "add 3♠")
    expect(east.locator("#notes")).to_contain_text("Cards under the claim: 2.")
    press(north, "done")
    press(east, "Bluffstopp!")
    expect(east.locator("#reveal .flip")).to_have_count(2)


def test_a_card_is_sneaked_out_of_turn_and_nobody_is_sent_a_frame_of_it(server, visit):
    server.stage("t", ["", "3S"], people=2, rules=["sneak"])
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1)
    expect(north.locator("#others")).not_to_contain_text("away")
    tap_card(east, "3 of spades")
    press(east, "sneak 3♠")
    expect(east.locator("#log")).to_contain_text("You sneaked 3♠ away.")
    press(north, "search…")
    press(north, "search East")
    expect(north.locator("#log")).to_contain_text("You searched East and found 3♠.")
    frames = [frame for frame in north.received if '"type": "table"' in frame]
    assert "searched" in frames[-1]
    assert sum('"here": false' not in frame for frame in frames) == 2


def test_a_player_resigns_and_partners_win_together(server, visit):
    server.stage("t", [""] * 4, people=4, rules=["resign", "partners"])
    server.start(cookbook=True)
    north = visit("t", 0)
    for seat in (1, 2, 3):
        page = visit("t", seat)
        press(page, "resign")
        expect(page.locator("dialog")).to_contain_text("Are you sure?")
        page.locator("#choice-0").press("Enter")
        expect(north.locator("#others li").nth(seat - 1)).to_contain_text("Out")
    expect(north.locator("#result h2")).to_have_text("North and South win!")


def test_the_dialog_tells_the_rules_in_force(server, visit):
    server.stage("t", ["", ""], people=2, rules=["three-card-penalty", "drop:penalty=5"])
    server.start()
    north = visit("t", 0)
    expect(north.locator("#pass")).to_be_visible()
    press(north, "Rules")
    for words in ("challenged: draw 3 cards", "secretly drop", "wrong accusation: draw 5 cards"):
        expect(north.locator("dialog")).to_contain_text(words)
    expect(north.locator("dialog")).not_to_contain_text("take the pile")
