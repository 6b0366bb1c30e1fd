"""Ratios with 95% confidence intervals.

Games that share a deal are not independent, so the sample is the deals: each gives one numerator
and one denominator, and the spread is that of a ratio estimator over them.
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
        value: What was measured.
        low: The lower end; minus infinity for a change that too few deals cannot bound.
        high: The upper end; infinity for a length that too few deals cannot bound.
    """

    value: float
    low: float
    high: float


@attrs.frozen
class Sums:
    """Sums over deals of a numerator and a denominator, under these rules and under the first.

    Whole numbers, so that they add up to the same in any order.

    Attributes:
        totals: Of `y`, `x`, and the first rule set's `y`, `x`.
        products: Of each of those four times each of them.
        deals: How many deals had a denominator.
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
        """The sum over deals of the square of this mix of the four numbers."""
        pairs = [a * b for a in weights for b in weights]
        return max(0.0, math.fsum(map(operator.mul, pairs, self.products)))


def estimate(sums: Sums, *, is_share: bool) -> Estimate | None:
    """The ratio itself, or `None` if its denominator is zero."""
    y, x = sums.totals[:2]
    if not x:
        return None
    value = y / x
    if not is_share:
        margin = _margin(sums.squares((1 / x, -value / x, 0, 0)), sums.deals)
        return Estimate(value, max(0.0, value - margin), value + margin)
    # The imagined deals keep the interval open when every real one came out alike.
    size = x / sums.deals
    total = x + 2 * _IMAGINED * size
    centre = (y + _IMAGINED * size) / total
    imagined = _IMAGINED * size**2 * (centre**2 + (1 - centre) ** 2)
    margin = Z * math.sqrt(sums.squares((1, -centre, 0, 0)) + imagined) / total
    low, high = min(value, centre - margin), max(value, centre + margin)
    return Estimate(value, max(0.0, low), min(1.0, high))


def change(sums: Sums, first: Sums, *, is_share: bool) -> Estimate | None:
    """The ratio less that of the first rule set, paired deal by deal."""
    y, x, y0, x0 = sums.totals
    if not x or not x0:
        return None
    deals = min(sums.deals, first.deals)
    value = y / x - y0 / x0
    variance = sums.squares((1 / x, -y / x**2, -1 / x0, y0 / x0**2))
    # For a share, one imagined deal that swung all the way up, and one all the way down.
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
