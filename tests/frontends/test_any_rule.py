"""The words stay true under any rule, and a person is asked out of turn only when it matters."""

import builtins
import io
from typing import ClassVar

import attrs
import pytest
from last_card import Catch

from bluffstopp import (
    JOKER,
    Accept,
    Action,
    Challenge,
    Challenged,
    DrawCards,
    Eliminated,
    Face,
    GameOver,
    Hand,
    InvalidInput,
    Moved,
    Outcome,
    Play,
    Played,
    Rules,
    SeatNumber,
    Suit,
    TurnStarted,
    Zone,
    hookimpl,
    new_game,
    view_for,
)
from bluffstopp.bots import HonestBot
from bluffstopp.frontends import Terminal, describe, help_for, parse_action, prompt_for
from bluffstopp.table import Table
from bluffstopp.testing import position, stacked_deck
from bluffstopp.variants import Accused, PileCleared

from cookbook import rules_of
from support import card, cards, lay, rule

NAMES = ["N", "E", "S", "W"]


def view_of(rules, hand, to_beat="5H"):
    return view_for(position([hand, "2D"], to_beat=to_beat, pile="4D", rules=rules_of(rules)), 0)


@pytest.mark.parametrize(
    ("event", "en", "sv"),
    [
        (Challenged(1, 0, card("QH"), card("3S"), True), "E challenged you:", "E synade dig:"),
        (Challenged(1, 2, card("9H"), card("9H"), True), "9♥, which was a bluff", "var en bluff"),
        (Challenged(1, 2, card("9H"), card("9H"), True, cards("3S")), "3♠ 9♥, which", "3♠ 9♥, och"),
        (TurnStarted(0, 1, card("QH")), "went to you,", "till dig,"),
        (GameOver(Outcome(2, (2,), (0,))), "S and you won!", "S och du vann!"),
        (GameOver(Outcome(1, (2, 0, 1))), "E won, ahead of S and you!", "före S och dig!"),
        (Eliminated(0, 3), "You left the game.", "Du lämnade spelet."),
        (
            Moved(Hand(1), Hand(0), 1, Face.DOWN, cards("3S")),
            "E gave 1 card to you, face down: 3♠.",
            "till dig",
        ),
        (Moved(Zone.STOCK, Zone.PILE, 2, Face.DOWN), "from the stock to the pile", "från högen"),
        (Accused(1, 0, None), "E accused you of", "E anklagade dig för"),
        (PileCleared(2), "was put aside", "lades åt sidan"),
    ],
)
def test_the_reader_is_you(event, en, sv):
    assert en in describe(event, "en", NAMES, reader=0)
    assert sv in describe(event, "sv", NAMES, reader=0)


def test_a_chat_gets_the_table_the_question_and_the_help():
    view = view_of("", "QH 3S")
    assert describe(view, names=NAMES, reader=0).splitlines() == [
        "Cards    You: 2 · E: 1",
        "To beat  5♥ · 1 card in the pile",
        "Hand     Q♥  3♠",
    ]
    assert prompt_for(view).startswith("Your turn: a card (“qh”)")
    assert "pass, p: stå över" in help_for(view, "sv")
    window = view_for(lay(position(["6H", "2C"], to_beat="5H"), "6H"), 1)
    assert prompt_for(window) == "Last card! Believe it? Type “ok” or “bluffstopp”."


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("", ["A bluff that is challenged: take the pile."]),
        (
            "drop three-card-penalty penalty-counts:drop=1",
            ["true claim: draw 3 cards", "caught: draw 1 card."],
        ),
        ("rolled-penalty", ["challenged: it depends on rolled-penalty."]),
        ("winner-sets-penalty", ["true claim: it depends on winner-sets-penalty."]),
        ("drop rolled-penalty", ["caught: draw 3 cards, unless rolled-penalty changes it."]),
        ("penalty-counts:bluff=40", ["challenged: 40.", "draw 40 cards", "claim: take the pile"]),
        ("i-doubt-it", ["I Doubt It: get rid of", "challenged: take the pile."]),
    ],
)
def test_the_rules_say_what_each_offence_costs(rules, lines):
    assert all(line in describe(rules_of(rules)) for line in lines)


def test_only_the_rule_whose_cost_varies_by_seat_is_named():
    by_seat = rule("by-seat", penalty_for=lambda self, seat: DrawCards(2) if seat else None)
    rules = Rules(*rules_of("three-card-penalty").plugins, by_seat)
    assert "challenged: it depends on by-seat." in describe(rules)


def test_claims_go_by_rank_where_the_rules_judge_so():
    view = view_of("cheat", "6C 3S")
    assert describe(Played(1, card("8H")), rules=view.rules) == "Player 1 claimed an 8."
    assert "To beat  a 5 " in describe(view)
    assert parse_action("6", view) == parse_action("6c", view) == Play(0, card("6C"), card("6C"))
    for text in ("3s as 6", "3 as six", "3s som en sexa"):
        play = parse_action(text, view)
        assert (play.card, play.claim.rank) == (card("3S"), 6)


def test_a_card_typed_alone_becomes_a_true_claim():
    assert parse_action("joker", view_of("jokers", "JOKER 3S")) == Play(0, JOKER, card("6H"))


@attrs.frozen
class Point(Action):
    at: SeatNumber


def test_a_seat_number_is_read_and_written_as_a_name():
    plugin = rule(extra_actions=lambda self, seat: [Point(seat, 0), Point(seat, 1)])
    view = view_for(new_game(2, rules=Rules(plugin)), 0)
    assert describe(Point(0, 1), names=NAMES) == "point E"
    assert parse_action("point e", view, names=NAMES) == Point(0, 1)


@pytest.mark.parametrize(
    ("text", "laid", "claim"),
    [
        ("2❤️", "2H", "2H"),
        ("hj 2 som ru dam", "2H", "QD"),
        ("sp 3", "3S", "3S"),
        ("spdam", "QS", "QS"),
        ("ruter 10:a", "10D", "10D"),
        ("q-d", "QD", "QD"),
        ("3-s as kl. kung", "3S", "KC"),
    ],
)
def test_moves_as_people_type_them(text, laid, claim):
    assert parse_action(text, view_of("", "2H 3S QS 10D QD", None)) == Play(
        0, card(laid), card(claim)
    )


def test_other_short_forms():
    assert parse_action("10:a", view_of("", "10H")) == Play(0, card("10H"), card("10H"))
    window = view_for(lay(position(["6H", "2C"], to_beat="5H"), "6H"), 1)
    assert [parse_action(t, window) for t in ("bluff-stopp", "o.k.")] == [Challenge(1), Accept(1)]
    with pytest.raises(InvalidInput, match="rank and then"):
        parse_action("d-q", view_of("", "QD"))


def played(rules, hands, typed):
    shown, rules = io.StringIO(), rules_of(rules)
    terminal = Terminal(lang="en", stdin=io.StringIO(typed), stdout=shown)
    deck = stacked_deck(hands, "5H", rules=rules)
    table = Table([HonestBot(seed=1), HonestBot(seed=1), terminal], rules=rules, deck=deck, seed=1)
    table.run()
    return shown.getvalue(), table.record.actions


def test_a_standing_offer_never_interrupts():
    text, actions = played("resign", ["", "", ""], "pass\nok\n" * 3)
    assert "Out of turn" not in text and len(actions) > 3


def test_a_new_offer_interrupts_once():
    rules, hands = "last-card hand-size:2 next-player-challenges", ["6H 2C", "3C 4C", "5C 6C"]
    text, _ = played(rules, hands, "\n")
    assert text.count("Out of turn, you may type “catch Player 0”, or press Enter.") == 1
    assert played(rules, hands, "catch 0\n")[1][1] == Catch(2, 0)


def test_a_notebook_is_asked_through_input(monkeypatch, capsys):
    answers = iter(["pass", "quit"])
    monkeypatch.setattr(builtins, "input", lambda prompt: next(answers))
    Table([Terminal(lang="en"), HonestBot()], seed=1).run()
    assert "You passed." in capsys.readouterr().out


@pytest.mark.parametrize("text", ["drop 3s", "droppa 3s", "accuse"])
def test_a_verb_that_is_not_on_offer_is_no_typo(text):
    start = position(["6H 2D", "3S 2C", "4C"], to_beat="5H", rules=rules_of("drop"))
    view = attrs.evolve(view_for(lay(start, "6H"), 1), legal_actions=(Accept(1), Challenge(1)))
    with pytest.raises(InvalidInput, match=f"“{text}” is not possible now"):
        parse_action(text, view)


@attrs.frozen
class Wish(Action):
    suit: Suit


@pytest.mark.parametrize("text", ["wish spades", "wish ♠", "wish spader"])
def test_a_suit_is_typed_as_a_word_or_a_sign(text):
    plugin = rule(extra_actions=lambda self, seat: [Wish(seat, suit) for suit in Suit])
    view = view_for(new_game(2, rules=Rules(plugin)), 0)
    assert parse_action(text, view) == Wish(0, Suit.SPADES)


@attrs.frozen
class Used:
    pass


@pytest.mark.parametrize(("words", "notes"), [(None, ["Note     Used."]), ("", [])])
def test_a_rule_can_keep_its_memory_off_the_screen(words, notes):
    @attrs.frozen
    class Once:
        name: ClassVar[str] = "once"
        types: ClassVar[tuple] = (Used,)
        has_secrets: ClassVar[bool] = False

        @hookimpl
        def describe(self):
            return words

    view = view_for(position(["2C", "3C"], rules=Rules(Once()), memories=[Used()]), 0)
    assert [line for line in describe(view).splitlines() if line.startswith("Note")] == notes
