"""Typed plays under other ways to claim, and players' names."""

import errno
import io
import re

import pytest

import bluffstopp as bs
from bluffstopp.bots import HonestBot
from bluffstopp.frontends import Terminal, describe, help_for, parse_action
from bluffstopp.table import FrontendError, Table
from bluffstopp.testing import position, stacked_deck
from bluffstopp.variants import Accuse

from cookbook import rules_of
from support import card, cards, lay, rule

BY_SUIT = bs.Rules(rule(meaning=lambda self, card: card.suit))


def view_of(rules, to_beat=None):
    return bs.view_for(position(["3C 7C 7D 4S", "2D"], to_beat=to_beat, rules=rules), 0)


@pytest.mark.parametrize(
    "text", ["3c as hearts", "3c as a heart", "kl 3 som en hjärter", "3c as ♥"]
)
def test_a_suit_can_be_claimed_where_claims_go_by_suit(text):
    assert parse_action(text, view_of(BY_SUIT, "5H")) == bs.Play(0, *cards("3C 6H"))


def test_a_card_of_the_claimed_suit_is_simply_true():
    event = bs.Challenged(1, 0, card("5S"), card("4S"), bluff=False)
    assert describe(event, rules=BY_SUIT).endswith("But it really was 4♠.")
    assert "claim a heart" in help_for(view_of(BY_SUIT, "5H"))


@pytest.mark.parametrize(
    ("rules", "text", "lang", "words"),
    [
        ("", "3c 7c as 3", "en", "only 1 card at a time"),
        ("rank-claims", "3c 7c as 3", "sv", "bara lägga 1 kort"),
        ("several-cards:most=2", "3c 7c 7d as 9h", "en", "only 2 cards at a time"),
        ("several-cards", "3c 3c as 9h", "en", "do not hold two 3♣"),
        ("rank-claims several-cards", "3c 7c as 3", "en", "add the others: “3c as 3”"),
        ("rank-claims", "9 as k", "en", "do not hold a 9"),
        ("rank-claims several-cards", "3 9 as k", "en", "do not hold a 9"),
        ("rank-claims several-cards", "three sevens", "en", "do not hold three 7s"),
        ("rank-claims several-cards", "3c 4s as nine kings", "en", "is not a card or a possible"),
        ("", "7k som kn", "sv", "”7k”, för korta koder är engelska. Så här skrivs 7♣: ”kl 7”."),
        ("", "7r", "sv", "”ru 7”"),
        ("", "kl 7 som kn", "sv", "”kn” saknar färg. Så här skrivs J♣: ”kl knekt”."),
        ("", "4 as qh", "en", "“4” needs a suit, as for 4♠: “4s”."),
    ],
)
def test_a_refused_play_says_what_is_wrong(rules, text, lang, words):
    with pytest.raises((bs.InvalidInput, bs.IllegalAction), match=re.escape(words)):
        parse_action(text, view_of(rules_of(rules)), lang=lang)


@pytest.mark.parametrize("rules", ["rank-claims several-cards", "cheat", "i-doubt-it"])
@pytest.mark.parametrize(
    ("text", "laid"),
    [
        ("3c 6c as a", "3C 6C"),
        ("kl 3, kl 6 och ru 6 som ess", "3C 6C 6D"),
        ("3 6 6 a as a", "AD 3C 6C 6D"),
        ("ah ad", "AH AD"),
        ("two aces", "AH AD"),
        ("2 aces", "AH AD"),
        ("two sixes as two aces", "6C 6D"),
        ("3c 9s as two aces", "3C 9S"),
        ("3c 9s as aces", "3C 9S"),
        ("kl 3 och sp 9 som två ess", "3C 9S"),
    ],
)
def test_the_terminal_lays_several_cards_from_one_line(rules, text, laid):
    rules, out = rules_of(rules + " free-opening hand-size:6"), io.StringIO()
    deck = stacked_deck(["3C 6C 6D AD AH 9S", "2C"], rules=rules)
    terminal = Terminal(lang="en", stdin=io.StringIO(text), stdout=out)
    table = Table([terminal, HonestBot()], rules=rules, deck=deck, seed=1)
    table.run(seats=[0])
    assert table.state.to_act == (1,), out.getvalue()
    assert sorted(table.state.pile) == sorted(cards(laid))


def first_turn(rules, hand, typed):
    """What the terminal shows for a free lead, and the table afterwards."""
    rules, out = rules_of(f"{rules} free-opening hand-size:3"), io.StringIO()
    terminal = Terminal(lang="en", stdin=io.StringIO(typed), stdout=out)
    table = Table([terminal, None], rules=rules, deck=stacked_deck([hand, "2C"], rules=rules))
    table.run()
    return out.getvalue(), table


def test_a_card_and_a_wild_one_are_a_true_play():
    _, table = first_turn("rank-claims several-cards jokers", "5D JOKER 9S", "5d joker")
    assert (len(table.state.pile), table.state.to_beat.rank) == (2, 5)


@pytest.mark.parametrize(("rules", "is_told"), [("several-cards", True), ("rank-claims", False)])
def test_the_help_tells_of_several_cards_only_where_they_may_be_laid(rules, is_told):
    shown, _ = first_turn(rules, "5D 3H 9S", "?\n9s")
    assert ("lay several cards" in shown) is is_told


@pytest.mark.parametrize(("rules", "hand"), [("rank-claims", "3♥ 5♦ 9♠"), ("", "5♦  3♥  9♠")])
def test_the_hand_is_sorted_by_what_counts(rules, hand):
    shown, _ = first_turn(rules, "5D 3H 9S", "9s")
    assert f"Hand     {hand}" in shown


def after_passes():
    state = position(["2C 3C", "2D 3D", "2H 3H"], to_beat="5S", rules=rules_of("drop"))
    for seat in range(3):
        state = bs.apply(state, bs.Pass(seat))
    return state


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2", "Player 3"],
        ["Spelare 2", "Spelare 0", "Spelare 1"],
        ["3", "2", "1"],
        ["Bo", "Bo 2", "Bo 22"],
        ["Åsa", "Asa", "åsa"],
        ["A", "!!!", "The"],
        ["Me", "Queen of Hearts", "QH"],
        ["seat 1", "seat 2", "accuse"],
        ["Me", "x" * 60, "x" * 61],
    ],
    ids=lambda names: names[1][:9],
)
def test_a_whole_name_always_means_its_player(names):
    view = bs.view_for(after_passes(), 0)
    for verb in ("accuse", "Anklaga"):
        typed = [parse_action(f"{verb} {name}", view, names=names) for name in names[1:]]
        assert typed == [Accuse(0, 1), Accuse(0, 2)]
    with pytest.raises(bs.IllegalAction, match="cannot do that now"):
        parse_action(f"accuse {names[0]}", view, names=names)


@pytest.mark.parametrize("names", [["A", "Bo", "Bo"], ["A", "", "x" * 300], ["1", "Bo", "BO"]])
def test_the_suggested_texts_work_whatever_the_names(names):
    view = bs.view_for(after_passes(), 0)
    with pytest.raises(bs.InvalidInput, match="Which one") as raised:
        parse_action("accuse", view, names=names)
    texts = re.findall("“(.*?)”", str(raised.value))
    assert [parse_action(text, view, names=names) for text in texts] == [Accuse(0, 1), Accuse(0, 2)]


def test_a_name_that_is_a_number_leaves_other_numbers_alone():
    start = position(["2C 3C", "2D", "2H", "2S"], rules=rules_of("winner-sets-penalty"))
    view = bs.view_for(bs.apply(lay(start, "2C"), bs.Challenge(1)), 0)
    for text in ("penalty 4", "4"):
        assert parse_action(text, view, names=["1", "2", "3", "4"]).cards == 4


class WindowsPipe(io.StringIO):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


def test_a_closed_pipe_is_the_same_error_on_windows():
    with pytest.raises(FrontendError) as raised:
        Table([Terminal(stdout=WindowsPipe()), HonestBot()]).run()
    assert isinstance(raised.value.__cause__, BrokenPipeError)


@pytest.mark.parametrize("text", ["7d", "7", "7d as 7", "4s as 7", "4s as 7h", "ru 7 som en sjua"])
def test_the_terminal_claims_the_menus_card_so_its_suit_betrays_nothing(text):
    rules = rules_of("rank-claims")
    terminal = Terminal(stdin=io.StringIO(text), stdout=io.StringIO())
    table = Table([terminal, None], rules=rules, deck=stacked_deck(["7D 4S", ""], "5H"))
    table.run()
    assert table.state.to_beat == card("7C")


@pytest.mark.parametrize("text", ["7d", "4s as 7h", "7d as 7", "4s as 7", "4s as a seven"])
def test_a_rank_is_claimed_as_in_the_menu_however_it_is_typed(text):
    assert parse_action(text, view_of(rules_of("rank-claims"), "5H")).claim == card("7C")


@pytest.mark.parametrize(
    "text",
    ["7d", "3c as red", "3c as a red card", "3c as RED!", "3c as qh", "kl 3 som ett rött kort"]
    + [f"kl 3 som {word}" for word in ("röd", "rött", "röda", "rott")],
)
def test_a_meaning_of_a_rules_own_is_typed_in_its_words(text):
    assert parse_action(text, view_of(rules_of("red-and-black"), "5S")).claim == card("2D")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3c as black", "You cannot claim a black card now, only a red card."),
        ("3c", "To play it anyway: “3c as a red card”."),
        ("3c as a card", "is not a card or a possible move"),
        ("3c as green", "is not a card or a possible move"),
    ],
)
def test_a_wrong_colour_is_refused_in_the_rules_words(text, words):
    with pytest.raises(bs.BluffstoppError, match=re.escape(words)):
        parse_action(text, view_of(rules_of("red-and-black"), "5S"))


def test_a_wild_card_that_is_typed_alone_is_claimed_as_what_it_is():
    wild_sevens = rule(is_truthful=lambda self, card: card.rank == 7 or None)
    rules = bs.Rules(wild_sevens, *rules_of("rank-claims").plugins)
    assert parse_action("7d", view_of(rules, "2H")).claim == card("7C")
    assert parse_action("7d", view_of(rules, "9H")).claim == card("10C")


def test_a_claimed_suit_is_the_same_card_for_a_true_play_and_a_bluff():
    view = view_of(BY_SUIT, "5C")
    assert {parse_action(f"{held} as clubs", view).claim for held in ("7c", "4s")} == {card("6C")}
    assert parse_action("4s as 9c", view).claim == card("6C")
