import contextlib
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bluffstopp import (
    Accept,
    Card,
    Challenge,
    IllegalAction,
    InvalidInput,
    Pass,
    Play,
    apply,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.frontends import describe, parse_action
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Accuse, Drop

NAMES = ["North", "Expert 1", "Åke Ö"]


def deal(rules=None, opening="5H"):
    rules = rules or load_rules("drop")
    deck = stacked_deck(["2C 3C 4C QH 3S KS AS", "", ""], opening, rules=rules)
    return new_game(3, rules=rules, deck=deck, seed=1)


def play(card, claim):
    return Play(0, Card.parse(card), Card.parse(claim))


def after_passes():
    state = deal()
    for seat in range(3):
        state = apply(state, Pass(seat))
    return state


TURN, LEAD = view_for(deal(), 0), view_for(after_passes(), 0)
WINDOW = view_for(apply(deal(), play("3S", "KH")), 1)


@pytest.mark.parametrize(
    ("view", "text", "action"),
    [
        (TURN, "dam i hjärter", play("QH", "QH")),
        (TURN, "  Hjärterdam! ", play("QH", "QH")),
        (TURN, "jag lägger hjarter dam", play("QH", "QH")),
        (TURN, "I play the queen of hearts.", play("QH", "QH")),
        (TURN, "dam", play("QH", "QH")),
        (TURN, "3s som hjärter dam", play("3S", "QH")),
        (TURN, "3s as qh", play("3S", "QH")),
        (TURN, "spader 3 som kung", play("3S", "KH")),
        (TURN, "as as a", play("AS", "AH")),
        (LEAD, "as", play("AS", "AS")),
        (LEAD, "as as as", play("AS", "AS")),
        (LEAD, "3s as as", play("3S", "AS")),
        (TURN, "Pass", Pass(0)),
        (TURN, "jag passar", Pass(0)),
        (TURN, "jag står över", Pass(0)),
        (WINDOW, "Bluffstopp!", Challenge(1)),
        (WINDOW, "syna", Challenge(1)),
        (WINDOW, "ok", Accept(1)),
        (TURN, "droppa 3s", Drop(0, Card.parse("3S"))),
        (TURN, "drop the 3s", Drop(0, Card.parse("3S"))),
        (TURN, "drop the ace of spades", Drop(0, Card.parse("AS"))),
        (LEAD, "accuse 2", Accuse(0, 2)),
        (LEAD, "anklaga spelare 2", Accuse(0, 2)),
        (LEAD, "anklaga ake o", Accuse(0, 2)),
        (LEAD, "accuse expert", Accuse(0, 1)),
        (LEAD, "accuse Expert 1", Accuse(0, 1)),
        (WINDOW, "accuse", Accuse(1, 0)),
    ],
)
def test_what_people_say(view, text, action):
    assert parse_action(text, view, names=NAMES) == action


@pytest.mark.parametrize(
    ("view", "text", "code", "en", "sv"),
    [
        (TURN, "kh", "card-not-held", "“2c as kh”", "”kl 2 som hj kung”"),
        (TURN, "9d as kh", "card-not-held", "do not hold 9♦", "har inte 9♦"),
        (TURN, "3s", "illegal-claim", "only 6♥ to A♥", "bara 6♥ till A♥"),
        (view_for(deal(opening="AH"), 0), "qh", "illegal-claim", "must pass", "måste passa"),
        (TURN, "bluffstopp", "wrong-phase", "no play to answer", "inget kort att syna"),
        (WINDOW, "pass", "wrong-phase", "First answer", "Svara först"),
        (WINDOW, "ah", "wrong-phase", "First answer", "Svara först"),
        (LEAD, "pass", "must-play", "free lead", "fritt utspel"),
        (view_for(deal(load_rules("no-passing")), 0), "p", "must-play", "rules", "Reglerna"),
        (WINDOW, "accuse 2", "not-offered", "accuse Player 0", "anklaga Spelare 0"),
        (TURN, "drop 9d", "not-offered", "“drop 4♣” and so on.", "”droppa 4♣” och så vidare."),
        (view_for(deal(), 1), "pass", "not-to-act", "not your turn", "inte din tur"),
        (view_for(deal(), None), "pass", "not-to-act", "not your turn", "inte din tur"),
        (LEAD, "accuse", None, "“accuse Player 1” or “accuse Player 2”?", "Spelare 1” eller"),
        (TURN, "hjarer dam", None, "“hjärter dam”?", "”hjärter dam”?"),
        (TURN, "hoppa över", None, "not a card", "varken ett kort"),
        (LEAD, "acuse player 1", None, "Did you mean “accuse Player 1”?", "”acuse player 1”"),
        (WINDOW, "blufstop", None, "Did you mean", "Menade du"),
        (TURN, "3s qh", None, "“3s as qh”?", "”3s som qh”?"),
        (TURN, "hd", None, "rank and then", "engelska"),
        (LEAD, "dam", None, "needs a suit", "saknar färg"),
        (TURN, "", None, "typed nothing", "skrev inget"),
        (TURN, "\x1b[2Jxyzzy", None, r"\x1b[2Jxyzzy", "”droppa …”"),
        (TURN, "q" * 10**6, None, "over 200", "över 200"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_slip_gets_a_helpful_line(view, text, code, en, sv):
    for lang, words in (("en", en), ("sv", sv)):
        with pytest.raises(IllegalAction if code else InvalidInput, match=re.escape(words)) as info:
            parse_action(text, view, lang=lang)
        assert getattr(info.value, "code", None) == code


def test_half_a_bluff_is_not_played_as_the_ace_of_spades():
    with pytest.raises(InvalidInput):
        parse_action("3s as", LEAD)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("", "show card klöver 3 2"),
        ("", "show 3c åke ö"),
        ("flash {card} at {whom}", "flash 3c at 2"),
        ("flash {card} at {whom}", "flash three of clubs player 2"),
        ("let {whom} see the {spoken}", "let 2 see 3c"),
        ("play {card} face up for {whom}", "play 3c face up 2"),
        ("flash a card", "show card 3c 2"),
        ("pass", "#4"),
    ],
)
def test_a_strangers_action(show, pattern, text):
    action = parse_action(text, view_for(deal(show(action=pattern)), 0), names=NAMES)
    assert (action.card.code, action.other) == ("3C", 2)


def test_a_stranger_cannot_take_over_a_base_word(show):
    assert parse_action("pass", view_for(deal(show(action="pass")), 0)) == Pass(0)


def test_words_that_fit_several_actions_are_answered_with_some_that_do_not(show):
    with pytest.raises(InvalidInput, match="Which one: “show card 2♣ 1”, “show card 2♣ 2”"):
        parse_action("flash", view_for(deal(show(action="flash a card")), 0))


def test_what_describe_gives_can_be_typed():
    luck, rules = random.Random(1), load_rules("drop", "jokers", "decks")
    state = new_game(3, rules=rules, seed=2)
    for _ in range(30):
        view = view_for(state, state.to_act[0])
        actions = [luck.choice(view.legal_actions), *view.legal_actions[-3:]]
        for action in actions:
            lang = luck.choice(["en", "sv"])
            text = describe(action, lang, NAMES, rules=rules)
            assert parse_action(text, view, names=NAMES) == action
        state = apply(state, luck.choice(actions))


WORDS = st.sampled_from(["as", "som", "3s", "dam", "i", "hjärter", "drop", "accuse", "2", "#1"])


@settings(max_examples=60)
@given(st.lists(WORDS | st.text(max_size=4), max_size=5), st.sampled_from([TURN, LEAD, WINDOW]))
def test_any_text_gives_a_legal_action_or_a_clean_error(words, view):
    with contextlib.suppress(InvalidInput, IllegalAction):
        assert parse_action(" ".join(words), view) in view.legal_actions
