"""Ratios with 95% confidence intervals.

Games that share a deal are not independent, so each deal counts as one observation. It gives one
numerator and one denominator, and the variance is that of a ratio estimator over the deals.
"""

import math
import operator
from collections.abc import Sequence
from typing import TypeVar, final

import attrs

N = TypeVar("N", int, float)

_Z = 1.959964  # The 97.5th percentile of the normal distribution.
_STUDENT_T = (12.7062, 4.3027, 3.1824, 2.7764)  # For 1 to 4 degrees of freedom.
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
        totals: The sums of `y` and `x`, and of the first rule set's `first_y` and `first_x`.
        products: The sums of each of those four times each of them.
        deals: How many deals had an `x` above zero.
    """

    totals: tuple[int, ...] = (0,) * 4
    products: tuple[int, ...] = (0,) * 16
    deals: int = 0

    @staticmethod
    def of_deal(y: int, x: int, first_y: int, first_x: int) -> "Sums":
        totals = (y, x, first_y, first_x)
        return Sums(totals, tuple(_products(totals)), deals=1 if x > 0 else 0)

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            tuple(map(operator.add, self.totals, other.totals)),
            tuple(map(operator.add, self.products, other.products)),
            self.deals + other.deals,
        )

    def squares(self, *, y: float, x: float, first_y: float = 0, first_x: float = 0) -> float:
        """Weigh each deal's four numbers as given, add them, and sum the squares over the deals."""
        weights = _products((y, x, first_y, first_x))
        terms = map(operator.mul, weights, self.products)
        return max(0.0, math.fsum(terms))  # Rounding can take it below zero.


def _products(numbers: Sequence[N]) -> list[N]:
    return [a * b for a in numbers for b in numbers]


def estimate(sums: Sums, *, is_share: bool) -> Estimate | None:
    """Return the ratio with its interval, or `None` if its denominator is zero."""
    y, x, _, _ = sums.totals
    if x == 0:
        return None
    value = y / x
    if not is_share:
        variance = sums.squares(y=1 / x, x=-value / x)
        margin = _margin(variance, sums.deals)
        return Estimate(value, max(0.0, value - margin), value + margin)

    # The imagined deals keep the interval from shrinking to a point when all real ones agree.
    deal_size = x / sums.deals
    total = x + 2 * _IMAGINED * deal_size
    centre = (y + _IMAGINED * deal_size) / total
    real_squares = sums.squares(y=1, x=-centre)
    imagined_squares = _IMAGINED * deal_size**2 * (centre**2 + (1 - centre) ** 2)
    margin = _Z * math.sqrt(real_squares + imagined_squares) / total
    low = min(value, centre - margin)
    high = max(value, centre + margin)
    return Estimate(value, max(0.0, low), min(1.0, high))


def change(sums: Sums, first: Sums, *, is_share: bool) -> Estimate | None:
    """Return the ratio minus that of the first rule set, paired deal by deal."""
    y, x, first_y, first_x = sums.totals
    if x == 0 or first_x == 0:
        return None
    deals = min(sums.deals, first.deals)
    value = y / x - first_y / first_x
    # Each weight is the derivative of `value` with respect to that sum.
    variance = sums.squares(
        y=1 / x, x=-y / x**2, first_y=-1 / first_x, first_x=first_y / first_x**2
    )
    if is_share:
        variance += 2 / deals**2  # Two imagined deals: one with a change of +1, and one with -1.
    margin = _margin(variance, deals)
    bound = 1.0 if is_share else math.inf
    return Estimate(value, max(-bound, value - margin), min(bound, value + margin))


def _margin(variance: float, deals: int) -> float:
    freedom = deals - 1
    if freedom < 1:
        return math.inf
    return _student(freedom) * math.sqrt(variance * deals / freedom)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.2%, by Fisher's expansion."""
    if freedom <= len(_STUDENT_T):
        return _STUDENT_T[freedom - 1]
    return _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3
