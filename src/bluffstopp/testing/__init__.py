"""Tools for testing rule plugins, and the programs built on them.

[`check_plugin`][bluffstopp.testing.check_plugin] searches a rule for faults,
[`clashes`][bluffstopp.testing.clashes] finds rules that disagree, and
[`explain`][bluffstopp.testing.explain] tells what the rules did with an action.
[`position`][bluffstopp.testing.position] and [`stacked_deck`][bluffstopp.testing.stacked_deck] set
up exact cards, and three Hypothesis strategies generate cards, rules and states. The guide is
[Test a rule or an app](../howto/testing.md).
"""

from ._check import check_plugin
from ._clashes import Clash, clashes
from ._explain import explain
from ._positions import position, stacked_deck
from ._strategies import cards, rule_sets, states

__all__ = [
    "Clash",
    "cards",
    "check_plugin",
    "clashes",
    "explain",
    "position",
    "rule_sets",
    "stacked_deck",
    "states",
]
