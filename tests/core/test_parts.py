"""Rules that are made of other rules."""

import functools
import itertools
import pickle
from typing import ClassVar

import attrs
import pytest

from bluffstopp import JOKER, PluginError, RuleHooks, Rules, hookimpl
from bluffstopp.variants import DropRule, HandSize, Jokers, RankClaims

from support import card, rule


@attrs.frozen
class Quick:
    name: ClassVar[str] = "quick"
    cards: int = 3

    @hookimpl
    def includes(self):
        return [HandSize(self.cards), Jokers()]


def made_of(name, *parts, **hooks):
    return rule(name, includes=lambda self: parts, **hooks)


def names(rules):
    return [plugin.name for plugin in rules.all_plugins]


def test_parts_play_but_only_the_listed_rules_are_kept():
    rules = Rules(DropRule(), Quick(4))
    assert rules.all_plugins == (DropRule(), HandSize(4), Jokers(), Quick(4))
    assert (rules.hand_size(2), len(rules.deck())) == (4, 54)
    assert rules.plugins == (DropRule(), Quick(4))
    assert "HandSize" not in repr(rules)
    assert pickle.loads(pickle.dumps(rules)).all_plugins == rules.all_plugins


def test_parts_have_parts_and_equal_ones_count_once():
    rules = Rules(made_of("a", Jokers(), Quick()), made_of("b", Quick(), DropRule()))
    assert names(rules) == ["jokers", "hand-size", "quick", "a", "drop", "b"]
    assert rules.deck().count(JOKER) == 2


@pytest.mark.parametrize("listed", [(Quick(), HandSize(9)), (HandSize(9), Quick())])
def test_a_listed_rule_replaces_a_part_wherever_it_is_listed(listed):
    assert Rules(*listed).hand_size(2) == 9
    assert sorted(names(Rules(*listed))) == ["hand-size", "jokers", "quick"]


def test_parts_that_differ_are_refused_until_one_is_listed():
    both = Quick(), made_of("slow", HandSize(12))
    with pytest.raises(PluginError, match=r"cards=3.*cards=12.*list hand-size yourself"):
        Rules(*both)
    assert Rules(*both, HandSize(5)).hand_size(2) == 5


def test_a_circle_is_refused_whichever_rules_are_listed():
    a, b = rule("a", includes=lambda self: [b]), rule("b", includes=lambda self: [a])
    for listed in ([a], [a, b], [made_of("c", a)]):
        with pytest.raises(PluginError, match=r"circle \(\w includes \w includes \w\).*list it"):
            Rules(*listed)
    with pytest.raises(PluginError, match="a includes a"):
        Rules(rule("a", includes=lambda self: [self]))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([Jokers], r"an instance: Jokers\(\)"),
        (["jokers"], "an instance of a rule, got str"),
        (Jokers(), "expected a list of rules"),
        ({Jokers()}, "no fixed order"),
    ],
)
def test_parts_that_are_no_rules_are_blamed_on_the_rule_that_includes_them(answer, words):
    with pytest.raises(PluginError, match=f"'game', hook 'includes'.*{words}"):
        Rules(rule("game", includes=lambda self: answer))


MARKS = [{}, {"tryfirst": True}, {"trylast": True}]


def asked(*listed):
    CALLS.clear()
    Rules(*listed).hand_size(2)
    return "".join(CALLS)


CALLS = []


def spy(name, options, *parts):
    plugin = rule(name, options, hand_size=lambda self: CALLS.append(self.name))
    return attrs.frozen(type("Spy", (type(plugin),), {"includes": hookimpl(lambda self: parts)}))()


@pytest.mark.parametrize("marks", list(itertools.product(MARKS, repeat=3)))
def test_a_rule_is_always_asked_before_its_parts(marks):
    inner = spy("c", marks[2])
    middle = spy("b", marks[1], inner)
    outer = spy("a", marks[0], middle)
    assert asked(outer) == asked(outer, inner) == asked(inner, outer, middle) == "abc"


def test_parts_keep_their_place_among_other_rules_where_they_can():
    other, first, last = spy("x", {}), {"tryfirst": True}, {"trylast": True}
    assert asked(spy("g", {}, spy("p", {})), other) == "xgp"
    assert asked(spy("g", {}, spy("p", first)), other) == "gpx"
    assert asked(other, spy("g", {}, spy("p", last))) == "gxp"
    assert asked(other, spy("g", last, spy("p", {}))) == "xgp"


def test_a_rule_wraps_the_wrappers_of_its_parts_and_they_wrap_its_answer():
    def double(self):
        return (yield) * 2

    wrapping = rule("game", {"wrapper": True}, deck=double)
    game = attrs.frozen(type("Game", (type(wrapping),), {"includes": Quick.includes, "cards": 3}))
    assert Rules(game()).deck().count(JOKER) == 4
    small = made_of("small", Jokers(), deck=lambda self: [card("2C")])
    assert Rules(small).deck() == (card("2C"), JOKER, JOKER)


def test_a_game_makes_an_exception_to_its_part():
    game = made_of("wild", RankClaims(), is_truthful=lambda self, card: card.rank == 2 or None)
    rules = Rules(game)
    assert [rules.is_truthful(card(c), card("QH")) for c in ("2C", "QC", "3H")] == [1, 1, 0]


@pytest.mark.parametrize("hook", [name for name in vars(RuleHooks) if name[0] != "_"])
@pytest.mark.parametrize("decorate", [lambda method: method, staticmethod, functools.cache])
def test_an_unmarked_method_is_refused_for_every_hook(hook, decorate):
    cls = attrs.frozen(type("Forgot", (), {"name": "forgot", hook: decorate(lambda self: None)}))
    with pytest.raises(PluginError, match=f"'{hook}'.*add the marker, or rename the method"):
        Rules(cls())


def test_an_option_may_be_named_like_a_hook_that_the_rule_does_not_have():
    @attrs.frozen
    class Named(RuleHooks):
        name: ClassVar[str] = "named"
        includes: tuple = (Jokers(),)

        @hookimpl
        def hand_size(self):
            return len(self.includes)

    rules = Rules(Named())
    assert (rules.all_plugins, rules.hand_size(2)) == (rules.plugins, 1)


def test_an_option_that_was_meant_as_a_hook_is_refused():
    @attrs.frozen
    class Meant:
        name: ClassVar[str] = "meant"
        hand_size: int = 5

    with pytest.raises(PluginError, match="a field is named like this hook"):
        Rules(Meant())
