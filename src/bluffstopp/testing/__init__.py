"""Help for testing rules, and the programs built on them."""

from ._check import check_plugin
from ._setups import position, stacked_deck
from ._strategies import cards, rule_sets, states

__all__ = ["cards", "check_plugin", "position", "rule_sets", "stacked_deck", "states"]
