"""Each base rule has one home: a change to `BaseRules` reaches the game."""

import attrs
import pytest

from bluffstopp import (
    DECK,
    Accept,
    Challenge,
    DrawCards,
    Offence,
    Outcome,
    Pass,
    Passed,
    PublicEvent,
    Rank,
    Rules,
    TakePile,
    Turn,
    apply,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp._core import specs_of
from bluffstopp._core._hooks._base_rules import BaseRules
from bluffstopp._core._hooks._specs import RuleHooks
from bluffstopp.frontends import describe
from bluffstopp.testing import position

from support import card, cards, lay, passes, play, refused


@attrs.frozen
class Ended(PublicEvent):
    seat: int


def dealt():
    return new_game(3, rules=Rules(), seed=1)


def start(first="6H 3S"):
    return position([first, "7H 2C", "8H 3C"], to_beat="5H", pile="2D 5H", rules=Rules())


def challenged(laid="6H"):
    return apply(lay(start(), laid, "6H"), Challenge(1))


# The question, its changed answer, what to look at, and what must then be seen.
CHANGES = [
    ("deck", DECK[:30], lambda: len(dealt().stock), 8),
    ("hand_size", 3, lambda: len(dealt().hands[0]), 3),
    ("has_opening_card", False, lambda: dealt().pile, ()),
    ("first_turn", Turn(2), lambda: dealt().on_turn, 2),
    ("claims", cards("2C"), lambda: view_for(start(), 0).claims, cards("2C")),
    ("claims", cards("2C"), lambda: lay(start(), "3S", "2C").to_beat, card("2C")),
    ("may_pass", False, lambda: Pass(0) in legal_actions(start(), 0), False),
    ("challengers", [2], lambda: lay(start(), "6H").to_act, (2,)),
    ("may_accept", False, lambda: list(legal_actions(lay(start(), "6H"), 1)), [Challenge(1)]),
    ("may_accept", False, lambda: refused(lay(start(), "6H"), Accept(1)).code, "must-challenge"),
    ("reword", "Over.", lambda: describe(Passed(0), rules=Rules()), "Over."),
    ("meaning", Rank.SIX, lambda: challenged("3S").events[0].bluff, False),
    ("is_truthful", True, lambda: challenged("3S").events[0].bluff, False),
    ("is_truthful", True, lambda: len(view_for(start(), 0).true_plays()), 2),
    ("open_cards", 2, lambda: challenged().events[0].cards, cards("5H 6H")),
    ("open_cards", 2, lambda: view_for(lay(start(), "6H"), 1).open_cards, 2),
    ("is_bluff", True, lambda: challenged().events[0].bluff, True),
    ("penalty_for", DrawCards(9), lambda: len(challenged().hands[1]), 11),
    ("next_seat", 2, lambda: passes(start()).on_turn, 2),
    ("next_seat", 2, lambda: dealt().on_turn, 2),
    ("next_turn", Turn(2), lambda: passes(start()).on_turn, 2),
    ("leader", 2, lambda: challenged().on_turn, 2),
    ("is_over", True, lambda: passes(start()).to_act, ()),
    ("outcome", Outcome(2, ()), lambda: play(start("6H"), "6H").outcome.winner, 2),
    ("visible_hand_size", 9, lambda: view_for(start(), 0).hand_sizes, (9, 9, 9)),
    ("describe", "Over.", lambda: describe(Ended(0), rules=Rules()), "Over."),
]


@pytest.mark.parametrize(("question", "answer", "look", "expected"), CHANGES)
def test_a_changed_answer_reaches_the_game(monkeypatch, question, answer, look, expected):
    monkeypatch.setattr(BaseRules, question, lambda *_: answer)
    assert look() == expected


def test_every_question_is_changed_above():
    questions = {name for name, spec in specs_of(RuleHooks).items() if spec.is_question}
    assert {change[0] for change in CHANGES} == questions


@pytest.mark.parametrize("offence", [Offence.BLUFF, Offence.WRONG_CHALLENGE])
def test_a_lost_challenge_costs_the_pile_whatever_the_default(offence):
    state = new_game(2, seed=1)
    assert state.rules.penalty_for(state, 0, offence) == TakePile()
    assert state.rules.penalty_for(state, 0, offence, DrawCards(1)) == TakePile()
