"""The web example with rules that its page has never heard of."""

import pytest
from playwright.sync_api import expect

from bluffstopp import Accept, Card, Pass, Play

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
    expect(visit("t", 2).locator("#status")).to_have_text("Your place: 1 of 4")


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


def test_resigning_works_at_the_default_pace_after_bots_have_moved_on(server, visit):
    server.stage("t", [""] * 4, people=1, rules=["resign"], opening="AH", actions=[Pass(0)])
    server.start(bot=1.2, window=12, turn=90)
    north = visit("t", 0)
    stale = {"type": "act", "action": {"type": "resign:resign", "seat": 0}, "turn_number": 2}
    wait_until(lambda: len(server.record("t").actions) > 1)
    north.evaluate("(message) => import('./link.js').then(({ send }) => send(message))", stale)
    expect(north.locator("#status")).to_have_text("Your place: 4 of 4")


def test_last_card_can_be_called_at_the_default_pace(server, visit):
    rules = ["last-card", "rank-claims", "several-cards", "hand-size:2"]
    server.stage("t", ["9H 3S", "", ""], people=1, rules=rules)
    server.start(cookbook=True, bot=1.2, window=12, turn=90)
    north = visit("t", 0)
    tap_card(north, "9 of hearts")
    press(north, "9 true")
    press(north, "done")
    expect(north.locator("#clock")).to_contain_text("The bots wait")
    north.wait_for_timeout(4000)
    press(north, "last card")
    expect(north.locator("#log")).to_contain_text("You said: Last card!")
    expect(north.locator("#log")).not_to_contain_text("caught")


def test_a_button_that_goes_leaves_its_neighbour_in_place(server, visit):
    rules, play = ["last-card", "several-cards", "hand-size:2"], Play(0, NINE, NINE)
    server.stage("t", ["9H 3S", ""], people=2, rules=rules, actions=[play])
    server.start(cookbook=True)
    north = visit("t", 0)
    before = north.get_by_role("button", name="done").bounding_box()
    press(north, "last card")
    expect(north.get_by_role("button", name="last card")).to_have_count(0)
    after = north.get_by_role("button", name="done").bounding_box()
    assert after == pytest.approx(before, abs=1)


def test_being_caught_gets_a_notice(server, visit):
    rules, play = ["last-card", "hand-size:2"], Play(0, NINE, NINE)
    server.stage("t", ["9H 3S", ""], people=2, rules=rules, actions=[play])
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1)
    expect(north.get_by_role("button", name="last card")).to_be_visible()
    press(east, "catch…")
    press(east, "catch North")
    expect(north.locator("#notice")).to_contain_text("not saying “last card”. You drew 2 cards")


def test_an_accusation_in_a_window_gets_its_result_screen(server, visit):
    server.stage("t", ["9H", ""], people=2, rules=["drop"], actions=[Play(0, NINE, NINE)])
    server.start(cookbook=True)
    east = visit("t", 1)
    press(east, "accuse…")
    press(east, "accuse North")
    expect(east.locator("#reveal")).to_contain_text("Innocent!")


def test_true_cards_stand_out_on_the_first_turn_of_i_doubt_it(server, visit):
    server.stage("t", [""] * 2, people=2, rules=["i-doubt-it"], opening=None)
    server.start()
    aces = [card for card in next(server.record("t").states()).hands[0] if card.code[0] == "A"]
    expect(visit("t", 0).locator("#hand .follows")).to_have_count(len(aces))
    assert aces


def test_a_match_shows_the_scores_and_the_new_deal(server, visit):
    rules, play = ["match", "hand-size:1"], Play(0, NINE, NINE)
    server.stage("t", ["9H", ""], people=2, rules=rules, actions=[play])
    server.start()
    east = visit("t", 1)
    press(east, "Accept")
    expect(east.locator("#reveal")).to_contain_text("North: 0 (+0) · You: 1 (+1)")
    expect(east.locator("#notes")).to_contain_text("Points after 1 of 3 deals")


def test_liars_deck_shows_the_table_rank_and_the_trigger(server, visit):
    server.stage("t", [""] * 2, people=2, rules=["liars-deck"], opening=None)
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1)
    expect(north.locator("#notes")).to_contain_text("Table rank")
    north.locator("#card-0").press("Enter")
    north.locator(".claim").press("Enter")
    press(north, "done")
    press(east, "Bluffstopp!")
    expect(north.locator("#reveal")).to_contain_text("pulled the trigger")
