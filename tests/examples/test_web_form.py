"""The web example's form, and the rules that it shows to players."""

import pytest
from playwright.sync_api import expect

from examples import web_pages
from examples.web_pages import press

pytestmark = pytest.mark.slow
server, visit = web_pages.server, web_pages.visit


def field(page, name):
    return page.locator(f"[name='{name}']")


def test_a_refusal_keeps_the_form_open_and_says_why_in_swedish(server, visit):
    server.start()
    page = visit(locale="sv")
    page.get_by_label("Ditt namn").fill("Nord")
    page.get_by_text("Husregler").click()

    def refused(reason):
        press(page, "Skapa ett bord")
        expect(page.locator("#notice")).to_contain_text(reason)
        expect(field(page, "decks:")).to_be_visible()

    field(page, "decks:").check()
    field(page, "decks:count").fill("9")
    refused("decks: ange ett heltal från 1 upp till 8.")
    expect(field(page, "decks:count")).to_be_focused()
    expect(field(page, "decks:count")).to_be_in_viewport()
    field(page, "decks:count").fill("8")
    refused("Det blir för många kort.")
    field(page, "decks:").uncheck()
    field(page, "hand-size:").check()
    field(page, "hand-size:cards").fill("20")
    refused("Korten räcker inte")
    expect(page.locator("#create")).to_be_focused()
    field(page, "hand-size:").uncheck()
    field(page, "penalty-counts:").check()
    refused("penalty-counts: ett värde saknas")
    expect(field(page, "penalty-counts:bluff")).to_be_focused()

    field(page, "penalty-counts:wrong_challenge").fill("2")
    press(page, "Skapa ett bord")
    expect(page.locator(".item").first).to_contain_text("För att syna ett ärligt kort: 2.")
    expect(page.locator("#lobby")).not_to_contain_text("wrong_challenge")


def test_own_rules_stand_apart_with_names_and_their_options_are_chosen_from_lists(server, visit):
    server.start(cookbook=True)
    page = visit()
    page.get_by_label("Your name").fill("North")
    expect(page.get_by_role("group", name="Variants")).not_to_contain_text("by-suit")
    page.get_by_role("group", name="own rules").get_by_label("by-suit").check()
    expect(field(page, "by-suit:is_loud").locator(":checked")).to_have_text("Yes")
    page.get_by_label("Whether claims are shouted").select_option("No")
    page.get_by_label("What may be claimed").select_option("higher")
    page.get_by_role("button", name="Svenska").click()
    press(page, "Skapa ett bord")
    expect(page.locator("#deal")).to_be_visible()
    rule, _ = server.record(page.url.partition("=")[2]).rules.plugins
    assert (rule.is_loud, rule.may_claim.name) == (False, "HIGHER")


@pytest.mark.parametrize(
    ("game", "saved", "cards"),
    [("i-doubt-it", ["i-doubt-it", "resign"], 13), ("suits", ["suits"], 7)],
)
def test_a_whole_game_takes_one_tick_and_has_resign_once(server, visit, game, saved, cards):
    server.start(cookbook=True)
    page = visit()
    page.get_by_label("Your name").fill("North")
    page.get_by_text("House rules").click()
    field(page, f"{game}:").check()
    press(page, "Create a table")
    press(page, "Deal")
    expect(page.locator("#hand button")).to_have_count(cards)
    expect(page.locator("#resign")).to_have_count(1)
    assert [rule.name for rule in server.record(page.url.partition("=")[2]).rules.plugins] == saved


def test_rules_that_conflict_cannot_both_be_ticked(server, visit):
    server.start(cookbook=True)
    page = visit()
    page.get_by_text("House rules").click()
    field(page, "cheat:").check()
    expect(field(page, "i-doubt-it:")).to_be_disabled()
    expect(page.locator(".variant:has([name='i-doubt-it:'])")).to_contain_text("with cheat.")
    field(page, "cheat:").uncheck()
    expect(field(page, "i-doubt-it:")).to_be_enabled()
