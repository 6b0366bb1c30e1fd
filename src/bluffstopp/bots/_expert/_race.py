"""Estimates the chance to win from only the size and the strength of each hand, and the lead."""

import functools
import math
import operator
from collections.abc import Container, Sequence
from typing import NamedTuple

# What each of the `features` adds to the log of a seat's odds, with two players and with more.
# They come from a logistic regression on games of this bot: tests/bots/fit_race.py.
DUEL = (-0.7, -0.19, 0.7, 1.9, 0.94, 0.65, -0.47, -2.16, 1.53, 0.59, -0.09, 0.17, 1.48)
CROWD = (-1.7, -0.94, -0.9, 2.9, 0.88, 0.35, -0.34, -0.4, 1.17, -0.1, -0.01, 0.11, 1.6)


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def power(rung: float) -> float:
    """How good a card is at winning the lead: 1 for an ace, and less for each step down."""
    return float(0.75**rung)


def features(size: int, quality: float, leads: bool, rival_size: float) -> tuple[float, ...]:
    """Return the inputs of the regression for one seat. `quality` is its cards' mean power."""
    log, one, two = math.log(size), size == 1, size == 2
    return (
        *(log, size / 10, quality, quality * log),
        *(leads, leads * quality, leads * log),
        *(one, one * quality, one * math.log(rival_size)),
        *(two, two * leads, two * leads * quality),
    )


class Cards(NamedTuple):
    """A summary of some cards: how many they are, and their total power."""

    size: int
    power: float

    def plus(self, size: int, power: float) -> "Cards":
        return Cards(self.size + size, self.power + power)

    @property
    def quality(self) -> float:
        return self.power / max(1, self.size)


ELIMINATED = Cards(200, 0.0)
"""Being eliminated counts as holding more cards than anybody could get rid of."""


class Race(NamedTuple):
    """A summary of a game: the size and the power of each hand, and of the pile."""

    hands: tuple[Cards, ...]
    pile: Cards

    def with_hand(self, seat: int, hand: Cards) -> "Race":
        return Race((*self.hands[:seat], hand, *self.hands[seat + 1 :]), self.pile)

    def given(self, seat: int, cards: Cards) -> "Race":
        return self.with_hand(seat, self.hands[seat].plus(*cards))

    def played(self, seat: int, power: float) -> "Race":
        """Return the race after `seat` plays a card of this power."""
        return Race(self.given(seat, Cards(-1, -power)).hands, self.pile.plus(1, power))

    def chance(
        self, side: Container[int], leader: int, seats: Sequence[int], stock_size: int
    ) -> float:
        """Return the chance that a seat in `side` goes out first, if `leader` has the lead."""
        sizes = [self.hands[seat].size for seat in seats]
        if min(sizes) <= 0:
            return float(seats[sizes.index(min(sizes))] in side)
        if self.hands[leader].size == 1:
            return float(leader in side)
        total, count = sum(sizes), len(seats) - 1
        odds = [
            _odds(self.hands[seat], seat == leader, total - size, count)
            for seat, size in zip(seats, sizes, strict=True)
        ]
        if count == 1 and stock_size < 15:
            # Most cards are in hand. The regression never saw that, and would gladly take more.
            odds = [odd * 0.9 ** max(0, size - 10) for odd, size in zip(odds, sizes, strict=True)]
        return sum([odd for seat, odd in zip(seats, odds, strict=True) if seat in side]) / sum(odds)


@functools.lru_cache(maxsize=1024)  # The races of one decision differ in few hands.
def _odds(hand: Cards, leads: bool, rivals_cards: int, rivals: int) -> float:
    terms = features(hand.size, hand.quality, leads, rivals_cards / rivals)
    return math.exp(sum(map(operator.mul, DUEL if rivals == 1 else CROWD, terms)))
