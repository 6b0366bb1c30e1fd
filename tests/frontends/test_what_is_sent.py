"""In twin games that differ in the card that is laid, a frontend sends the same claim.

The engine replaces claims too, but not in a game from format 1. So these tests look at the action.
"""

import io

import pytest

import bluffstopp as bs
from bluffstopp.frontends import Terminal, menu, parse_action
from bluffstopp.testing import position

from cookbook import rules_of
from support import card, rule

ONLY_IS_TRUTHFUL = bs.Rules(rule(is_truthful=lambda self, card, claim: card.rank == claim.rank))
JACKS = ["JC", "JD", "JH", "JS"]


def view_with(held, rules):
    return bs.view_for(position([f"{held} 4H", "2C"], rules=rules), 0)


def at_the_terminal(text, view):
    terminal = Terminal(stdin=io.StringIO(f"{text}\n"), stdout=io.StringIO())
    terminal.game_started(view, [])
    return terminal.choose_action(view)


@pytest.mark.parametrize("send", [parse_action, at_the_terminal])
@pytest.mark.parametrize("name", ["rank-claims", "cheat"])
def test_a_typed_jack_sounds_the_same_whether_it_is_true_or_not(send, name):
    claims = set()
    for jack in JACKS:
        for text in (jack, "j", f"{jack} as j", "4h as j", f"4h as {jack}", f"{jack} as {jack}"):
            claims.add(send(text, view_with(jack, rules_of(name))).claim)
    assert claims == {card("JC")}


@pytest.mark.parametrize("send", [parse_action, at_the_terminal])
def test_a_true_card_is_not_named_even_under_a_rule_without_a_meaning(send):
    assert {send(jack, view_with(jack, ONLY_IS_TRUTHFUL)).claim for jack in JACKS} == {card("JC")}


@pytest.mark.parametrize("name", ["rank-claims", "cheat", "red-and-black"])
def test_the_claims_of_a_menu_do_not_depend_on_the_hand(name):
    menus = [menu(view_with(jack, rules_of(name))) for jack in JACKS]
    assert len({tuple(option.claim for option in shown.claims) for shown in menus}) == 1
