"""Rules as a lobby lists them, and as people type them."""

import subprocess
import sys

import attrs
import pytest

from bluffstopp import InvalidInput, OptionInfo, Rules, installed_rules, load_rules
from bluffstopp.variants import DropRule, HandSize, Jokers, ThreeCardPenalty


def by_name(**options):
    return {rule.name: rule for rule in installed_rules(**options)}


def test_a_form_gets_types_bounds_and_help():
    help = "Cards drawn for a caught drop or a wrong accusation, 3 to 6."
    assert by_name()["drop"].options[0] == OptionInfo("penalty", int, 3, 3, 6, help)
    bluff = by_name()["penalty-counts"].options[0]
    assert (bluff.type, bluff.default, bluff.low, bluff.high) == (int | None, None, 1, 52)


def test_every_variant_has_words_in_both_languages():
    english, swedish = by_name(), by_name(lang="sv")
    assert list(english) == sorted(english) and len(english) >= 15
    for en, sv in zip(english.values(), swedish.values(), strict=True):
        assert "" != en.summary != sv.summary != ""
        assert all(
            "" != a.help != b.help != "" for a, b in zip(en.options, sv.options, strict=True)
        )


def test_a_broken_rule_spoils_nothing():
    broken = type("Broken", (), {"name": "broken"})
    assert by_name(plugins=[broken]) == by_name()


@pytest.mark.parametrize(
    ("text", "plugins"),
    [
        ("Drop", [DropRule()]),
        ("three_card_penalty", [ThreeCardPenalty()]),
        ("drop:Penalty=4", [DropRule(4)]),
        ("drop:notice=0,5", [DropRule(notice=0.5)]),
        ("drop:notice=0,5, penalty=4,", [DropRule(4, 0.5)]),
        ("hand-size:5", [HandSize(5)]),
        ("jokers,drop", [Jokers(), DropRule()]),
        ("Jokers:3, drop:penalty=4,notice=1,hand size:2", [Jokers(3), DropRule(4, 1), HandSize(2)]),
    ],
)
def test_a_rule_as_people_type_it(text, plugins):
    assert load_rules(text) == Rules(*plugins)


def test_an_exact_name_keeps_its_meaning_and_an_ambiguous_one_says_why():
    own = [attrs.frozen(type("Own", (), {"name": "Drop"}))]
    assert load_rules("drop", plugins=own) == Rules(DropRule())
    assert load_rules("Drop", plugins=own) == Rules(own[0]())
    with pytest.raises(InvalidInput, match="could be Drop or drop"):
        load_rules("DROP", plugins=own)
    with pytest.raises(InvalidInput, match=r"name=value.*notice, penalty"):
        load_rules("drop:4")


def test_built_in_names_need_no_package_metadata():
    program = (
        "import importlib.metadata as m; m.distributions = lambda: [];"
        "from bluffstopp import *; from bluffstopp.table import *;"
        "print(load_rules('drop'), load_frontend('honest').__name__, len(installed_rules()))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "Rules(DropRule(penalty=3, notice=0.25)) HonestBot 20\n"
