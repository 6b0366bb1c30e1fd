"""The intervals, against simulated deals whose truth is known."""

import math
import random

import pytest

from bluffstopp.arena._estimates import Sums, _student, change, estimate

TRIALS = 300


def sums_of(deals):
    columns = list(zip(*deals, strict=True))
    products = [sum(map(int.__mul__, a, b)) for a in columns for b in columns]
    return Sums(tuple(map(sum, columns)), tuple(products), len(deals))


def coverage(truth, interval):
    luck = random.Random(1)
    return sum(e.low <= truth <= e.high for e in (interval(luck) for _ in range(TRIALS))) / TRIALS


def test_deals_add_up():
    deals = [(1, 3, 2, 3), (0, 3, 1, 2)]
    assert Sums.of_deal(*deals[0]) + Sums.of_deal(*deals[1]) == sums_of(deals)


@pytest.mark.parametrize("share", [0.02, 0.3])
def test_a_share_is_covered_when_the_deal_decides_all_its_games(share):
    # An interval that took the 400 games as independent would cover about two times in three.
    def interval(luck):
        deals = [(4 * (luck.random() < share), 4, 0, 0) for _ in range(100)]
        return estimate(sums_of(deals), is_share=True)

    assert coverage(share, interval) >= 0.93


def test_rotation_narrows_the_interval_but_never_closes_it():
    figure = estimate(sums_of([(1, 2, 0, 0)] * 500), is_share=True)
    assert figure.low < 0.5 < figure.high < 0.5 + 1.96 * math.sqrt(0.25 / 1000) / 5


def test_a_length_is_covered_from_few_deals():
    def interval(luck):
        deals = [(luck.randint(40, 160), 2, 0, 0) for _ in range(6)]
        return estimate(sums_of(deals), is_share=False)

    assert 0.9 <= coverage(50, interval) <= 0.98


def test_a_change_is_paired_deal_by_deal():
    def interval(luck):
        bases = [luck.randint(0, 1000) for _ in range(30)]
        sums = sums_of([(base + luck.randint(0, 20), 2, base, 2) for base in bases])
        figure = change(sums, sums, is_share=False)
        assert figure.high - figure.low < 4  # Unpaired, it would be about 150.
        return figure

    assert 0.92 <= coverage(5, interval) <= 0.98


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_students_t(freedom, t):
    assert _student(freedom) == pytest.approx(t, rel=0.002)
