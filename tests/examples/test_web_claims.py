"""The web example draws a claim as the rules mean it."""

import pytest
from playwright.sync_api import expect

from bluffstopp import Card, Play

from examples import web_pages
from examples.web_pages import press, tap_card

pytestmark = pytest.mark.slow
server, visit = web_pages.server, web_pages.visit

TWO = "2\N{MULTIPLICATION SIGN}"


def names(page, parts):
    """What a screen reader calls each card or claim in `parts`."""
    return page.locator(parts).get_by_role("img").evaluate_all("all => all.map(it => it.ariaLabel)")


@pytest.mark.parametrize(
    ("rules", "opening", "buttons", "rank", "drawn"),
    [
        (["cheat"], "JD", ["Qtrue"], "queen", "Q"),
        (["rank-claims", "several-cards"], "JD", ["Qtrue", "K", "A"], "queen", "Q"),
        (["i-doubt-it"], None, ["Atrue"], "ace", "A"),
    ],
)
def test_two_of_a_rank_show_with_no_suit(server, visit, rules, opening, buttons, rank, drawn):
    server.stage("t", [f"{drawn}S {drawn}H 2S 3C", ""], people=2, rules=rules, opening=opening)
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1, locale="sv")
    tap_card(north, f"{rank} of spades")
    held = names(north, "#hand")
    assert held.index("2 of spades") < held.index("3 of clubs")
    expect(north.locator(".claim")).to_have_text(buttons)
    expect(north.locator("#actions .suit")).to_have_count(0)
    press(north, f"{rank} true")
    expect(north.locator("#status")).to_have_text("Pick a card to “add …”")
    tap_card(north, f"{rank} of hearts")
    press(north, f"add {drawn}♥")
    press(north, "done")

    expect(east.locator("#accept")).to_be_visible()
    for part in ("#to-beat .card", ".bubble"):
        expect(east.locator(part)).to_have_text(f"{TWO}{drawn}")
        expect(east.locator(f"{part} .suit")).to_have_count(0)
    press(east, "Bluffstopp!")
    expect(north.locator("#reveal")).to_contain_text("East challenges North")
    assert names(north, "#reveal") == [f"{TWO} {rank}", f"{rank} of hearts", f"{rank} of spades"]
    expect(east.locator("#reveal")).to_contain_text("Sant!")


def test_a_game_from_a_file_goes_by_suit_and_resumes_with_its_parts(server, visit):
    server.stage("t", ["3S 9S", ""], people=2, rules=["suits"])
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1)
    tap_card(north, "3 of spades")
    assert names(north, ".claims") == ["clubs", "diamonds", "hearts", "spades"]
    press(north, "spades true")
    expect(north.get_by_role("button", name="done")).to_be_visible()
    server.kill()
    server.start(cookbook=True)
    north.reload()
    tap_card(north, "9 of spades")
    expect(north.get_by_role("button", name="done")).to_be_visible()
    press(north, "add 9♠")
    press(north, "done")
    east.reload()
    expect(east.locator("#accept")).to_be_visible()
    assert names(east, "#to-beat") == names(east, ".bubble") == [f"{TWO} spades"]
    press(east, "Bluffstopp!")
    expect(north.locator("#reveal")).to_contain_text("True!")
    assert names(north, "#reveal") == [f"{TWO} spades", "9 of spades", "3 of spades"]


def test_a_colour_is_shown_in_the_rules_words(server, visit):
    server.stage("t", ["3H", ""], people=2, rules=["red-and-black"], opening="QS")
    server.start(cookbook=True)
    north, east = visit("t", 0), visit("t", 1, locale="sv")
    tap_card(north, "3 of hearts")
    press(north, "a red card true")
    expect(east.locator("#to-beat .card")).to_have_text("ett rött kort")
    press(east, "Bluffstopp!")
    expect(north.locator("#reveal")).to_contain_text("a red card")


def test_a_joker_makes_every_claim_true(server, visit):
    server.stage("t", ["JOKER", ""], people=2, rules=["jokers"], opening="JH")
    server.start()
    north = visit("t", 0)
    tap_card(north, "joker")
    expect(north.locator(".claim")).to_have_text(["Qtrue", "Ktrue", "Atrue"])
    press(north, "king of hearts true")
    expect(north.locator("#status")).to_have_text("Waiting for East.")
    assert server.record("t").actions == (Play(0, Card.parse("JOKER"), Card.parse("KH")),)
