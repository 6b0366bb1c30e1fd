"""The common pretty printers show no hidden card and no seed."""

import io
import pprint
import re

import pytest
from hypothesis.vendor import pretty as hypothesis_pretty
from rich.console import Console

import bluffstopp as bs
from bluffstopp.table import Table

from support import rule

SEED = 987654321987654321


def by_rich(value):
    console = Console(file=io.StringIO(), width=200)
    console.print(value)
    return console.file.getvalue()


def by_ipython(value):
    from IPython.lib.pretty import pretty  # It is not in the `dev` extra.

    return pretty(value)


def check_no_secret(text):
    assert str(SEED)[:9] not in text
    assert not re.search(r"Card\.parse|[♣♦♥♠]", text)


def table(seed=SEED):
    """A game in which no card has been shown."""
    return Table([None] * 3, rules=bs.load_rules("free-opening", "drop"), seed=seed)


@pytest.mark.parametrize(
    "printer",
    [
        repr,
        pprint.pformat,
        hypothesis_pretty.pretty,
        by_rich,
        pytest.param(by_ipython, marks=pytest.mark.slow),
    ],
)
def test_a_printer_shows_no_secret(printer):
    game = table()
    game.seat(0).submit(game.seat(0).view().legal_actions[-1], turn_number=1)  # A drop.
    for value in (game.state, game.record, game, game.seat(0)):
        check_no_secret(printer({"value": [value]}))


@pytest.mark.parametrize("part", ["state", "record"])
def test_a_failed_comparison_in_pytest_shows_no_secret(part):
    one, other = getattr(table(), part), getattr(table(SEED + 1), part)
    with pytest.raises(AssertionError) as caught:
        assert one == other
    check_no_secret(str(caught.value))


@pytest.mark.parametrize("rules", [bs.Rules(), bs.Rules(rule(may_pass=lambda self: 1 / 0))])
def test_a_rich_traceback_with_locals_shows_no_secret(rules):
    rules = bs.Rules(*rules.plugins, *bs.load_rules("free-opening").plugins)
    game = Table([None] * 3, rules=rules, seed=SEED)
    console = Console(file=io.StringIO(), width=200)
    try:
        game.seat(0).submit(bs.Pass(0), turn_number=1)
    except bs.BluffstoppError:
        console.print_exception(show_locals=True)
    assert "locals" in console.file.getvalue()
    assert str(SEED)[:9] not in console.file.getvalue()
    for hand in game.state.hands[1:]:
        assert not any(repr(card) in console.file.getvalue() for card in hand)
