"""Many games between bots, with statistics: see what a rule or a bot does."""

from ._estimates import Estimate
from ._play import Failure
from ._results import Comparison, Result
from ._schedule import table_for
from ._statistics import Statistics
from ._tournament import compare, tournament

__all__ = [
    "Comparison",
    "Estimate",
    "Failure",
    "Result",
    "Statistics",
    "compare",
    "table_for",
    "tournament",
]
