import attrs
import pytest

import bluffstopp as bs
from bluffstopp import Turn, load_rules
from bluffstopp.testing import clashes
from bluffstopp.variants import HandSize, Jokers, RankClaims, Resignation

from release.cookbooks import RELEASED
from support import rule


def found(*plugins, games=5):
    return [(*clash.rules, clash.hook) for clash in clashes(*plugins, games=games)]


def always(name, **answers):
    [(hook, answer)] = answers.items()
    return rule(name, **{hook: lambda self: answer})


def test_the_released_aces_lead_and_pass_and_out():
    [clash] = clashes(*load_rules("aces-lead, pass-and-out", plugins=RELEASED["0.2.0"]).plugins)
    assert (clash.rules, clash.hook) == (("aces-lead", "pass-and-out"), "next_turn")
    assert "free_lead=True) if aces-lead is" in clash.example


@pytest.mark.parametrize(
    ("hook", "one", "other"),
    [
        ("deck", bs.DECK[:40], bs.DECK[1:41]),
        ("hand_size", 3, 4),
        ("has_opening_card", True, False),
        ("first_turn", Turn(0), Turn(1)),
        ("claims", bs.DECK[:1], bs.DECK[:2]),
        ("may_pass", True, False),
        ("challengers", [], [0, 1]),
        ("is_truthful", True, False),
        ("open_cards", 1, 2),
        ("is_bluff", True, False),
        ("penalty_for", bs.DrawCards(1), bs.DrawCards(2)),
        ("next_seat", 0, 1),
        ("next_turn", Turn(0), Turn(1)),
        ("leader", 0, 1),
        ("is_over", True, False),
        ("outcome", bs.Outcome(0, ()), bs.Outcome(1, ())),
        ("visible_hand_size", 1, 2),
    ],
)
def test_each_question_can_clash(hook, one, other):
    first = always("a", **{hook: one})
    assert found(first, always("b", **{hook: other})) == [("a", "b", hook)]
    assert found(first, always("b", **{hook: one}), games=1) == []


def test_the_one_card_that_matters_is_found_without_play():
    def is_truthful(self, card, claim):
        return True if (card.code, claim.code) == ("2C", "9D") else None

    wild, strict = rule("wild", is_truthful=is_truthful), always("strict", is_truthful=False)
    [clash] = clashes(wild, strict, games=1)
    assert clash.example.startswith("is_truthful(card=2♣, claim=9♦) is False if strict is")
    assert found(wild, RankClaims()) == []  # That one lets every exception go first.


def test_a_table_size_that_play_never_meets_is_found():
    crowd = rule("crowd", hand_size=lambda self, players: 1 if players == 20 else None)
    assert found(crowd, HandSize(2)) == [("crowd", "hand-size", "hand_size")]


def test_answers_that_mean_the_same_do_not_clash():
    one = rule("a", challengers=lambda self, state: list(range(state.players)))
    other = rule("b", challengers=lambda self, state: list(state.still_in)[::-1])
    assert found(one, other) == []


def test_a_third_rule_hides_no_clash_and_can_bring_one_out():
    last_word = rule("c", {"tryfirst": True}, hand_size=lambda self: 2)
    assert found(always("a", hand_size=3), HandSize(4), last_word) == [
        ("a", "hand-size", "hand_size")
    ]
    one = rule("a", is_truthful=lambda self, card: None if card.rank else True)
    other = rule("b", is_truthful=lambda self, card: None if card.rank else False)
    assert found(one, other) == []
    assert found(one, other, always("c", deck=[*bs.DECK, bs.JOKER])) == [("a", "b", "is_truthful")]


def test_parts_count_as_their_rule():
    game = rule("game", includes=lambda self: [HandSize(3), Jokers()], hand_size=lambda self: 5)
    assert found(game) == found(game, HandSize(4)) == []
    plain = rule("plain", includes=lambda self: [HandSize(3)])
    assert found(plain, always("b", hand_size=4)) == [("plain", "b", "hand_size")]
    rival = rule("rival", includes=lambda self: [HandSize(4)])
    assert found(plain, rival, HandSize(5)) == []


@attrs.frozen
class Quit(bs.Action):
    pass


def quitting(en, sv):
    return rule(
        "quit",
        types=(Quit,),
        extra_actions=lambda self, seat: [Quit(seat)],
        perform=lambda self: None,
        describe=lambda self, value, lang: (
            {"en": en, "sv": sv}[lang] if type(value) is Quit else None
        ),
    )


def test_actions_in_the_same_words():
    assert found(quitting("quit", "sluta"), Resignation(), games=1) == []
    for words in (("Resign", "sluta"), ("quit", "ge upp")):
        [clash] = clashes(quitting(*words), Resignation(), games=1)
        assert clash.hook == "extra_actions"
        assert "Quit(seat=" in clash.example and "of resign" in clash.example


def test_bad_arguments():
    with pytest.raises(bs.InvalidInput, match="games"):
        clashes(games=0)
    with pytest.raises(bs.PluginError, match="pass an instance"):
        clashes(Jokers, HandSize())
    assert clashes() == []


@pytest.mark.slow
def test_no_two_variants_clash():
    names = [cls.name for cls in vars(bs.variants).values() if hasattr(cls, "swedish")]
    names.remove("i-doubt-it")  # It is a whole game, and most of these are its parts.
    specs = [f"{name}:bluff=4,drop=1" if name == "penalty-counts" else name for name in names]
    assert len(specs) == 19
    assert clashes(*load_rules(*specs).plugins, games=30) == []
