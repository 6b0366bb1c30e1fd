"""The web example with rules that its page has never heard of."""

import pytest
from playwright.sync_api import expect

from bluffstopp import Accept, Card, Play

from examples import web_pages
from examples.web_pages import press, tap_card
from examples.web_server import wait_until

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
    expect(north.locator("#notes")).to_contain_text("East won the right to set your penalty")
    expect(north.locator("#status")).to_have_text("Waiting for East.")
    press(east, "straff 5")
    expect(north.locator("#hand button")).to_have_count(11)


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
    expect(north.locator("#result h2")).to_contain_text("You and South won")


def test_the_dialog_tells_the_rules_in_force(server, visit):
    server.stage("t", ["", ""], people=2, rules=["three-card-penalty", "drop:penalty=5"])
    server.start()
    north = visit("t", 0)
    expect(north.locator("#pass")).to_be_visible()
    press(north, "Rules")
    for words in ("challenged: draw 3 cards", "secretly drop", "wrong accusation: draw 5 cards"):
        expect(north.locator("dialog")).to_contain_text(words)
    expect(north.locator("dialog")).not_to_contain_text("take the pile")


def test_who_resigns_gets_a_place_and_a_way_on_while_the_others_play(server, visit):
    server.stage("t", [""] * 3, people=2, rules=["resign"])
    server.start()
    east = visit("t", 1)
    press(east, "resign")
    east.locator("#choice-0").press("Enter")
    expect(east.locator("#status")).to_have_text("Your place: 3 of 3")
    expect(east.locator("#result")).to_have_count(0)
    east.get_by_role("link", name="New table").click()
    expect(east.locator("#create")).to_be_visible()


def test_the_bots_finish_at_once_when_the_last_person_has_gone_out(server, visit):
    rules, last_card = ["play-on", "hand-size:cards=1"], Play(0, NINE, NINE)
    actions = [last_card, Accept(1), Accept(2), Accept(3)]
    server.stage("t", ["9H", "", "", ""], people=1, rules=rules, actions=actions)
    server.start(bot=3)
    north = visit("t", 0)
    expect(north.locator("#result")).to_contain_text("You won, ahead of")
    expect(north.locator("#status")).to_have_text("Your place: 1 of 4")
    assert sum('"type": "table"' in frame for frame in north.received) == 2
    assert len(list(server.record("t").states())[-1].outcome.places) == 4
    press(north, "Play again")
    expect(north.locator("#deal")).to_be_visible()


def test_no_bot_answers_while_a_persons_clock_runs(server, visit):
    server.stage("t", ["3S", "", ""], people=2, actions=[Play(0, THREE, NINE)])
    server.start(bot=0)
    east = visit("t", 1)
    expect(east.locator("#clock")).to_contain_text("until the table accepts for you")
    press(east, "Accept")
    wait_until(lambda: len(server.record("t").actions) >= 3)
    assert [action.seat for action in server.record("t").actions[:3]] == [0, 1, 2]
