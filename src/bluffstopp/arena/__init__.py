"""Tournaments between bots, with statistics that show what a rule or a bot does.

[`tournament`][bluffstopp.arena.tournament] plays under one rule set, and
[`compare`][bluffstopp.arena.compare] under several. The guide
[Compare rules and bots](../howto/compare.md) shows how to read the figures and use more cores.
"""

from ._estimates import Estimate
from ._failures import Failure, GameFailed
from ._results import Comparison, Result
from ._schedule import table_for
from ._statistics import Statistics
from ._tournament import compare, tournament

__all__ = [
    "Comparison",
    "Estimate",
    "Failure",
    "GameFailed",
    "Result",
    "Statistics",
    "compare",
    "table_for",
    "tournament",
]
