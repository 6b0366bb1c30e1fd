"""Ratios with 95% confidence intervals.

Games that share a deal are not independent, so each deal counts as one observation. It gives one
numerator and one denominator, and the variance is that of a ratio estimator over the deals.
"""

import math
import operator
from collections.abc import Sequence
from typing import final

import attrs

Z = 1.959964
_T = (12.7062, 4.3027, 3.1824, 2.7764)  # Student's t, for 1 to 4 degrees of freedom.
_IMAGINED = 2  # Deals added at each extreme of a share, as in Agresti and Coull's interval.


@final
@attrs.frozen
class Estimate:
    """A measured figure, and its 95% confidence interval.

    Attributes:
        value: What was measured. A rate is a fraction, not a percentage.
        low: The lower end. For a change in length it is minus infinity if there were too few deals.
        high: The upper end. For a length or its change it is infinity if there were too few deals.
    """

    value: float
    low: float
    high: float


@attrs.frozen
class Sums:
    """Sums over deals of a numerator `y` and a denominator `x`, for this rule set and the first.

    They are integers, so that the order in which they are added does not affect the result.

    Attributes:
        totals: The sums of `y` and `x`, and of the first rule set's `y` and `x`.
        products: The sums of each of those four times each of them.
        deals: How many deals had an `x` above zero.
    """

    totals: tuple[int, ...] = (0,) * 4
    products: tuple[int, ...] = (0,) * 16
    deals: int = 0

    @staticmethod
    def of_deal(*four: int) -> "Sums":
        return Sums(four, tuple([a * b for a in four for b in four]), int(four[1] > 0))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            tuple(map(operator.add, self.totals, other.totals)),
            tuple(map(operator.add, self.products, other.products)),
            self.deals + other.deals,
        )

    def squares(self, weights: Sequence[float]) -> float:
        """Return the sum over deals of the squared weighted sum of the four numbers."""
        pairs = [a * b for a in weights for b in weights]
        return max(0.0, math.fsum(map(operator.mul, pairs, self.products)))


def estimate(sums: Sums, *, is_share: bool) -> Estimate | None:
    """Return the ratio with its interval, or `None` if its denominator is zero."""
    y, x = sums.totals[:2]
    if not x:
        return None
    value = y / x
    if not is_share:
        margin = _margin(sums.squares((1 / x, -value / x, 0, 0)), sums.deals)
        return Estimate(value, max(0.0, value - margin), value + margin)
    # The imagined deals keep the interval from shrinking to a point when all real ones agree.
    size = x / sums.deals
    total = x + 2 * _IMAGINED * size
    centre = (y + _IMAGINED * size) / total
    imagined = _IMAGINED * size**2 * (centre**2 + (1 - centre) ** 2)
    margin = Z * math.sqrt(sums.squares((1, -centre, 0, 0)) + imagined) / total
    low, high = min(value, centre - margin), max(value, centre + margin)
    return Estimate(value, max(0.0, low), min(1.0, high))


def change(sums: Sums, first: Sums, *, is_share: bool) -> Estimate | None:
    """Return the ratio minus that of the first rule set, paired deal by deal."""
    y, x, y0, x0 = sums.totals
    if not x or not x0:
        return None
    deals = min(sums.deals, first.deals)
    value = y / x - y0 / x0
    variance = sums.squares((1 / x, -y / x**2, -1 / x0, y0 / x0**2))
    # For a share, add two imagined deals: one with a change of +1, and one with -1.
    margin = _margin(variance + is_share * 2 / deals**2, deals)
    bound = 1.0 if is_share else math.inf
    return Estimate(value, max(-bound, value - margin), min(bound, value + margin))


def _margin(variance: float, deals: int) -> float:
    freedom = deals - 1
    if freedom < 1:
        return math.inf
    return _student(freedom) * math.sqrt(variance * deals / freedom)


def _student(n: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.2%, by Fisher's expansion."""
    if n <= len(_T):
        return _T[n - 1]
    return Z + 2.37227 / n + 2.82250 / n**2 + 2.55585 / n**3
