"""Estimates the chance to win from only the size and the strength of each hand, and the lead."""

import functools
import math
import operator
from collections.abc import Container, Sequence
from typing import NamedTuple

# What each of the `features` adds to the log of a seat's odds, with two players and with more.
# They come from a logistic regression on games of this bot: tests/bots/fit_race.py.
_BIG_HAND = 10  # Those games had few larger hands, so the last weight is set by hand.
DUEL = (-0.7, -0.19, 0.7, 1.9, 0.94, 0.65, -0.47, -2.16, 1.53, 0.59, -0.09, 0.17, 1.48, -0.1)
CROWD = (-1.7, -0.94, -0.9, 2.9, 0.88, 0.35, -0.34, -0.4, 1.17, -0.1, -0.01, 0.11, 1.6, 0)
# Set by hand, for games in which shedding cards counts for more than the lead.
SHEDDING = (-1.3, -0.5, 3.0, -0.5, 0.3, 0.0, 0.0, -1.5, 1.3, 0.0, -0.3, 0.0, 0.0, 0.0)


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def shifted(chance: float, change: float) -> float:
    """Return `chance` with `change` added to its log-odds."""
    return chance_of(log_odds(chance) + change)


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
        max(0, size - _BIG_HAND),
    )


class Cards(NamedTuple):
    """A summary of some cards: how many they are, and their total power."""

    size: int
    power: float


ELIMINATED = Cards(200, 0.0)  # It counts as holding more cards than anybody could get rid of.
Race = tuple[Cards, ...]  # A summary of a game: each seat's hand, and then the pile.


def given(race: Race, place: int, size: int, power: float) -> Race:
    places = list(race)
    places[place] = Cards(race[place].size + size, race[place].power + power)
    return tuple(places)


def played(race: Race, seat: int, power: float) -> Race:
    return given(given(race, seat, -1, -power), -1, 1, power)


def chance_to_win(
    weights: tuple[float, ...], seats: Sequence[int], side: Container[int], race: Race, leader: int
) -> float:
    """Return the chance that, of `seats`, one on `side` goes out first, if `leader` leads."""
    ours = everybody = 0.0
    for seat in seats:
        size, total_power = race[seat]
        if size <= 0:
            return float(seat in side)
        # The rivals' size counts only beside a last card. Leaving it out lets the cache hit.
        rival_size = 1.0
        if size == 1:
            rival_size = (sum([race[other].size for other in seats]) - 1) / (len(seats) - 1)
        base, slope = _line(weights, size, seat == leader, rival_size)
        odds = math.exp(base + slope * total_power)
        everybody += odds
        if seat in side:
            ours += odds
    return ours / everybody


@functools.lru_cache(maxsize=4096)
def _line(
    weights: tuple[float, ...], size: int, leads: bool, rival_size: float
) -> tuple[float, float]:
    """Return the log of a hand's odds if it has no power, and what each unit of power adds."""
    weakest, strongest = (
        sum(map(operator.mul, weights, features(size, quality, leads, max(1, rival_size))))
        for quality in (0.0, 1.0)
    )
    return weakest, (strongest - weakest) / size
