"""`menu`, `narrate` and the words for claims and errors, which any frontend builds on."""

import pickle
import random
import re

import attrs
import pytest

import bluffstopp as bs
from bluffstopp.codec import to_data
from bluffstopp.frontends import (
    ClaimOption,
    MoveOption,
    describe,
    help_for,
    menu,
    narrate,
    parse_action,
    prompt_for,
)
from bluffstopp.testing import position
from bluffstopp.variants import Add, Done, RankClaims

from cookbook import COOKBOOK, rules_of
from support import ROOT, card, cards, lay, refused, rule

NAMES = ["Anna", "Bo", "Cy"]
SEVERAL = rules_of("rank-claims several-cards")


def judged(is_truthful, **hooks):
    return rule(is_truthful=lambda self, card, claim: is_truthful(card, claim), **hooks)


def by_suit(card, claim):
    return card.suit is claim.suit


WILD_TWOS = judged(lambda card, claim: card.rank == 2 or None)
COURTS = rule(meaning=lambda self, card: card.rank if card.rank > 10 else None)
SUITS = rule("suits", meaning=lambda self, card: card.suit, claims=lambda self: bs.DECK)


def view_of(rules, hand="3S 7H 7D", to_beat="5H", seat=0):
    return bs.view_for(position([hand, "2D 4D", "9C"], to_beat=to_beat, rules=rules), seat)


@pytest.mark.parametrize(
    ("rules", "claim", "count", "en", "sv"),
    [
        (bs.Rules(), "QH", 1, "Q♥", "Q♥"),
        (rules_of("jokers decks"), "QH", 2, "two Q♥", "två Q♥"),
        (rules_of("rank-claims jokers"), "QH", 2, "two queens", "två damer"),
        (rules_of("cheat"), "AH", 1, "an ace", "ett ess"),
        (SEVERAL, "AH", 3, "three aces", "tre ess"),
        (SEVERAL, "8H", 8, "eight 8s", "åtta åttor"),
        (SEVERAL, "JH", 9, "9 jacks", "9 knektar"),
        (SEVERAL, "JOKER", 1, "Joker", "Joker"),
        (bs.Rules(SUITS), "5H", 1, "a heart", "en hjärter"),
        (bs.Rules(SUITS), "5S", 2, "two spades", "två spader"),
        (bs.Rules(SUITS, WILD_TWOS), "2H", 1, "a heart", None),
        (bs.Rules(WILD_TWOS), "2H", 1, "2♥", "2♥"),
        (bs.Rules(WILD_TWOS, RankClaims()), "2H", 1, "a 2", "en tvåa"),
        (bs.Rules(COURTS), "KH", 1, "a king", "en kung"),
        (bs.Rules(COURTS), "9H", 1, "9♥", "9♥"),
        (bs.Rules(judged(by_suit)), "9H", 1, "9♥", "9♥"),
        (rules_of("red-and-black"), "9H", 1, "a red card", "ett rött kort"),
        (rules_of("red-and-black"), "9S", 3, "3 black cards", "3 svarta kort"),
        (bs.Rules(judged(lambda card, claim: True)), "9H", 1, "9♥", "9♥"),
    ],
)
def test_a_claim_is_worded_as_the_rules_mean_it(rules, claim, count, en, sv):
    assert rules.describe_claim(card(claim), count=count) == en
    assert sv in (None, rules.describe_claim(card(claim), "sv", count))


@pytest.mark.parametrize("arguments", [("QH",), (card("QH"), "de"), (card("QH"), "en", 0)])
def test_describe_claim_refuses_bad_arguments(arguments):
    with pytest.raises(bs.InvalidInput):
        bs.Rules().describe_claim(*arguments)


def test_claims_of_one_meaning_are_one_option():
    shown = menu(view_of(rules_of("rank-claims jokers"), "3S KH KD JOKER", "QD"))
    assert shown.standing == "a queen"
    assert shown.claims == (
        ClaimOption(card("KC"), "a king", cards("KD KH JOKER")),
        ClaimOption(card("AC"), "an ace", cards("JOKER")),
    )


def test_a_suit_is_one_option_and_whole_cards_are_one_each():
    labels = [option.label for option in menu(view_of(bs.Rules(SUITS)), "sv").claims]
    assert labels == ["en klöver", "en ruter", "en hjärter", "en spader"]
    whole = menu(view_of(bs.Rules(judged(by_suit)), "3S 4S", "QH"))
    assert [option.label for option in whole.claims] == ["K♥", "A♥"]


def test_claims_of_one_meaning_stay_apart_where_other_cards_make_them_true():
    stand_in = judged(lambda laid, claim: (laid, claim) == cards("3S AH") or None)
    shown = menu(view_of(bs.Rules(RankClaims(), stand_in), to_beat="KH"))
    assert [(option.label, option.true_for) for option in shown.claims] == [
        ("an ace (A♣)", ()),
        ("an ace (A♥)", cards("3S")),
    ]


@attrs.frozen
class Guess(bs.Action):
    card: bs.Card


def test_a_move_is_about_a_card_only_if_it_always_names_a_held_one():
    guessing = rule(extra_actions=lambda self, seat: [Guess(seat, c) for c in cards("3S AC")])
    rules = bs.Rules(guessing, *rules_of("drop resign").plugins)
    moves = [
        (move.label, move.card, move.is_anytime) for move in menu(view_of(rules, "3S 7H")).moves
    ]
    assert sorted(moves) == [
        ("drop 3♠", card("3S"), False),
        ("drop 7♥", card("7H"), False),
        ("guess 3♠", None, False),
        ("guess A♣", None, False),
        ("pass", None, False),
        ("resign", None, True),
    ]


@pytest.mark.parametrize("words", ["flash a card", "pass"])
def test_moves_in_the_same_words_get_labels_that_can_be_typed(show, words):
    twin = rule(extra_actions=lambda self, seat: [Guess(seat, card("AC"))])
    other = attrs.make_class("Guess", {"card": attrs.field()}, (bs.Action,), frozen=True)
    twins = twin, rule("twin", extra_actions=lambda self, seat: [other(seat, card("AC"))])
    view = view_of(bs.Rules(*show(action=words).plugins, *twins))
    moves = menu(view).moves
    assert [parse_action(move.label, view) for move in moves] == [move.action for move in moves]
    assert {"pass", "show card 7♥ 1"} < {move.label for move in moves}
    assert sum(move.label.startswith("guess A♣ (#") for move in moves) == 2


@pytest.mark.parametrize("rules", [SEVERAL, rules_of("cheat")], ids=["several-cards", "cheat"])
def test_a_play_of_several_cards_from_each_seat(rules):
    state = lay(position(["QH QS 2C", "4C", "5C"], rules=rules), "QH")
    own = menu(bs.view_for(state, 0))
    assert (own.prompt, own.claims) == ("Choose a card or a move.", ())
    assert menu(bs.view_for(state, None), names=NAMES).prompt == "Waiting for Anna."
    done, _, add_queen = own.moves
    state = bs.apply(bs.apply(state, add_queen.action), done.action)
    asked = menu(bs.view_for(state, 1), "sv")
    assert (asked.prompt, asked.standing) == ("Tror du på det?", "två damer")
    assert asked.moves[0] == MoveOption(bs.Accept(1), "godta", None, False)
    assert menu(bs.view_for(state, 0), names=NAMES).prompt == "Waiting for Bo and Cy."


def test_the_log_tells_how_many_cards_were_claimed():
    state, events = position(["QH 3S 2C", "4C", "5C"], rules=SEVERAL), []
    for action in (bs.Play(0, *cards("QH QH")), Add(0, card("3S")), Done(0), bs.Accept(1)):
        events += bs.events_for(state := bs.apply(state, action), 2)
    events += bs.events_for(bs.apply(state, bs.Challenge(2)), 2)
    assert narrate(events, names=NAMES, rules=SEVERAL, reader=2) == [
        "Anna claimed two queens.",
        "You challenged Anna: Bluffstopp! It was 3♠ Q♥, which is not two queens.",
        "Anna took the pile, 2 cards.",
        "You got a free lead.",
    ]


@pytest.mark.parametrize("events", [bs.Passed(0), "pass", [bs.Pass(0)], [None]])
def test_narrate_takes_only_events(events):
    with pytest.raises(bs.InvalidInput):
        narrate(events)


GAMES = [*COOKBOOK, "rank-claims several-cards jokers drop", "decks several-cards deal-all resign"]


@pytest.mark.parametrize("text", GAMES)
def test_the_menu_and_all_that_the_prompt_suggests_are_legal(text):
    luck, events = random.Random(1), []
    state = bs.new_game(3, rules=rules_of(text), seed=1)
    names = ["Player 1", "Player 2", "Player 3"]
    while state.to_act and len(events) < 30:
        view, lang = bs.view_for(state, state.to_act[0]), luck.choice(["en", "sv"])
        shown = menu(view, lang, names)
        others = [action for action in view.legal_actions if not isinstance(action, bs.Play)]
        assert [move.action for move in shown.moves] == others
        true = {held for option in shown.claims for held in option.true_for}
        assert true == {play.card for play in view.true_plays()}
        for move in shown.moves[-2:]:
            assert parse_action(move.label, view, names=names) == move.action
        for typed in re.findall("[“”](.+?)”", prompt_for(view, lang, names)):
            assert "…" in typed or parse_action(typed, view, names=names) in view.legal_actions
        plays = [bs.Play(view.seat, view.hand[0], option.claim) for option in shown.claims]
        awaited = [move.action for move in shown.moves if not move.is_anytime]
        events += bs.events_for(state := bs.apply(state, luck.choice(plays + awaited)), 0)
    told = [narrate([event], rules=state.rules, reader=0) for event in events]
    assert [line for lines in told for line in lines] == narrate(
        events, rules=state.rules, reader=0
    )


CODES = re.findall(
    r"^\| `([a-z-]+)` \|", (ROOT / "docs/reference/errors.md").read_text("utf-8"), re.M
)


def test_every_code_has_its_own_words_in_both_languages():
    errors = [bs.IllegalAction(code, "English") for code in CODES]
    texts = {describe(error, lang) for error in errors for lang in ("en", "sv")}
    assert len(texts - {"English"}) == 2 * len(CODES) > 20


def test_a_player_is_told_by_name_who_is_to_act():
    error = refused(bs.new_game(2, seed=1), bs.Pass(1))
    assert describe(error, "en", ["Anna", "Bo"]) == "It is not your turn. Waiting for Anna."
    assert describe(error, "sv", ["Anna", "Bo"]) == "Det är inte din tur. Väntar på Anna."


def test_an_error_with_an_unknown_code_keeps_its_message():
    assert describe(bs.IllegalAction("too-slow", "Too\nslow."), "sv") == "Too slow."


def test_an_error_remembers_its_language_when_pickled():
    with pytest.raises(bs.IllegalAction) as raised:
        parse_action("2c as 9h", view_of(bs.Rules()), lang="sv")
    error = pickle.loads(pickle.dumps(raised.value))
    assert describe(error, "sv") == "Du har inte 2♣."
    assert describe(error, "en") == "You do not hold that card."


@pytest.mark.parametrize(("tag", "lang"), [("sv-SE", "sv"), ("sv_FI.UTF-8", "sv"), ("EN", "en")])
def test_a_tag_means_its_language(tag, lang):
    view, echo = view_of(rules_of("drop")), bs.Rules(rule(describe=lambda self, lang: lang))
    assert echo.describe(bs.Pass(0), tag, NAMES) == lang
    for ask in (
        card("QH").spoken,
        view.rules.offences,
        lambda lang: SEVERAL.describe_claim(card("QH"), lang),
        lambda lang: bs.installed_rules(lang=lang),
        lambda lang: narrate([bs.Passed(0)], lang),
        *(lambda lang, ask=ask: ask(view, lang) for ask in (menu, describe, prompt_for, help_for)),
    ):
        assert ask(tag) == ask(lang)


@pytest.mark.parametrize("tag", ["de-SE", "sve", "", None])
def test_any_other_language_is_refused(tag):
    with pytest.raises(bs.InvalidInput, match="lang must be"):
        menu(view_of(bs.Rules()), tag)


@attrs.frozen
class Secret:
    suit: bs.Suit


def secretive(**hooks):
    """Return a view under rank claims and a rule whose memory no view shows."""
    keeper = rule("keeper", types=(Secret,), **{"react": lambda self: None} | hooks)
    rules = bs.Rules(RankClaims(), keeper)
    state = position(["3S 7H", "2D"], to_beat="QD", rules=rules, memories=[Secret(bs.Suit.SPADES)])
    return bs.view_for(state, 0)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (bs.Rules(judged(by_suit)), "claim one of the 52 cards"),
        (bs.Rules(SUITS), "claim a club, a diamond, a heart or a spade"),
        (rules_of("red-and-black"), "claim a black card or a red card"),
    ],
)
def test_the_help_gives_every_claim(rules, words):
    assert words in help_for(view_of(rules, "3S", None))


def test_an_error_is_written_in_english():
    with pytest.raises(bs.IllegalAction) as raised:
        parse_action("2c as 9h", view_of(bs.Rules()), lang="sv")
    assert to_data(raised.value)["message"] == "You do not hold that card."
