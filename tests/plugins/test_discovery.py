"""Rules by name, among other people's packages."""

import enum
import subprocess
import sys
from typing import ClassVar, Literal

import attrs
import pytest

from bluffstopp import Card, InvalidInput, PluginError, Rank, Rules, load_rules
from bluffstopp.variants import DropRule, Jokers, PenaltyCounts

from support import card, cards

GOOD = """
from typing import ClassVar
import attrs
@attrs.frozen
class Rule:
    name: ClassVar[str] = "mine"
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(package, source, entry_points=None):
        folder = tmp_path / f"site-{len(sys.path)}"
        info = folder / f"{package}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_bytes(
            entry_points or f"[bluffstopp.rules]\nmine = {package}:Rule\n".encode()
        )
        (folder / f"{package}.py").write_text(source)
        monkeypatch.syspath_prepend(folder)
        packages.append(package)

    packages = []
    yield install
    for package in packages:
        sys.modules.pop(package, None)


def test_names_and_options():
    assert load_rules() == Rules()
    assert load_rules("jokers", " drop : penalty=4, notice=0") == Rules(Jokers(), DropRule(4, 0))
    assert load_rules("penalty-counts:wrong-challenge=2,bluff=none") == Rules(
        PenaltyCounts(None, 2)
    )


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("dorp", "no rule named 'dorp' is installed. Did you mean 'drop'?"),
        ("three-card-penlty", "Did you mean 'three-card-penalty'?"),
        ("os:path=x", "no rule named 'os'"),
        ("drop:penalti=4", "Did you mean 'penalty'?"),
        ("play-on:x=1", "There are no options"),
        ("drop:4", "name=value"),
        ("drop:penalty=4,penalty=5", "twice"),
        ("drop:penalty=four", "option penalty: 'four' is not a whole number"),
        ("drop:notice=nan", "not a number"),
        ("drop:penalty=9", "rule 'drop': penalty must be a whole number from 3 to 6"),
        ("penalty-counts", "at least one"),
        ("drop:" + "x" * 2000, "over 1000 characters"),
        (DropRule(), "named by text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_slip_gets_a_hint(spec, words):
    with pytest.raises(InvalidInput) as caught:
        load_rules(spec)
    assert words in str(caught.value)


class Mood(enum.Enum):
    CALM = 1


@attrs.frozen
class Rich:
    name: ClassVar[str] = "rich"
    word: str
    on: bool = False
    wild: "Card | None" = None
    ranks: frozenset[Rank] = frozenset()
    tops: tuple[Card, ...] = ()
    mood: Mood | Literal["any"] = "any"
    size: int = attrs.field(default=1, validator=attrs.validators.in_([1, 2]))


def test_options_are_read_by_their_types():
    spec = "rich:word=7,on=yes,wild=dam i ruter,ranks=10+ace,tops=2C+3C,mood=calm"
    expected = Rich("7", True, card("QD"), frozenset({10, 14}), cards("2C 3C"), Mood.CALM)
    assert load_rules(spec, plugins=[Rich]) == Rules(expected)
    for spec, words in (
        ("rich", "word must be given"),
        ("rich:word=,on=maybe", "not a choice"),
        ("rich:word=,size=3", r"'size' must be in \[1, 2\] \(got 3\)$"),
        ("rihc", "Did you mean 'rich'"),
    ):
        with pytest.raises(InvalidInput, match=words):
            load_rules(spec, plugins=[Rich])


def test_supplied_plugins_are_classes_with_different_names():
    with pytest.raises(InvalidInput, match="takes classes"):
        load_rules(plugins=[Rich("x")])
    with pytest.raises(PluginError, match="two of the supplied"):
        load_rules(plugins=[Rich, attrs.frozen(type("Twin", (), {"name": "rich"}))])


def test_an_installed_rule_is_imported_only_when_asked_for(install):
    install("theirs", GOOD)
    load_rules("drop")
    with pytest.raises(InvalidInput, match="Did you mean 'mine'"):
        load_rules("mien")
    assert "theirs" not in sys.modules
    assert load_rules("mine").plugins[0].name == "mine"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", "SyntaxError"),
        ("", "AttributeError"),
        ("Rule = 5", "must be a class"),
        ("class Rule: name = 'mine'", "immutable"),
        (GOOD.replace('"mine"', '"other"'), "another name"),
        (GOOD + "    def claims(self): pass", "not marked"),
        (GOOD + "    def __attrs_post_init__(self): 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_broken_package_harms_only_who_asks_and_is_named(install, source, words):
    install("theirs", source)
    assert load_rules("drop") == Rules(DropRule())
    with pytest.raises(PluginError, match=f"'mine'.*{words}.*package theirs"):
        load_rules("mine")


@pytest.mark.parametrize("junk", [b"[bluffstopp.rules]\nno equals sign", b"\xff\xfe\x00"])
def test_damaged_metadata_harms_nobody_else(install, junk):
    install("theirs", "", junk)
    assert load_rules("drop") == Rules(DropRule())


@pytest.mark.parametrize("order", [("alpha", "beta"), ("beta", "alpha")])
def test_two_packages_with_one_name_are_an_error_in_either_order(install, order):
    for package in order:
        install(package, GOOD)
    with pytest.raises(PluginError, match="the packages alpha and beta claim this name"):
        load_rules("mine")
    assert load_rules("drop") == Rules(DropRule())


def test_one_package_twice_on_the_path_is_one_package(install):
    install("theirs", GOOD)
    install("theirs", GOOD)
    assert len(load_rules("mine").plugins) == 1


def test_importing_the_library_scans_nothing_and_loads_no_extra():
    code = (  # Before 1.7, pluggy imports `importlib.metadata` itself.
        "import sys, pluggy; theirs = set(sys.modules);"
        "import bluffstopp, bluffstopp.variants; print(*sys.modules.keys() - theirs)"
    )
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "bluffstopp._plugins" in modules
    assert not modules & {"importlib.metadata", "cattrs", "hypothesis", "numpy", "dask"}


def test_only_the_strategies_need_hypothesis():
    code = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "from bluffstopp.testing import *; from bluffstopp.variants import PlayOn\n"
        "stacked_deck(['', '']); check_plugin(PlayOn(), games=1); cards()"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "'testing' extra" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("name", ["jokers", "rank-claims", "resign"])
def test_no_package_replaces_a_built_in_rule_in_silence(install, name):
    points = f"[bluffstopp.rules]\n{name} = theirs:Rule\n".encode()
    install("theirs", GOOD.replace("mine", name), points)
    with pytest.raises(PluginError, match="bluffstopp and theirs claim this name"):
        load_rules(name)


def test_a_package_that_is_hidden_by_another_version_offers_no_rule(install):
    install("twice", GOOD)
    install("twice", GOOD, b"[console_scripts]\n")
    with pytest.raises(InvalidInput, match="no rule named 'mine'"):
        load_rules("mine")
