"""What one opponent is like: odds over a range of styles, updated by Bayes' rule."""

import enum
import functools
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

from ._tuning import T


class Odds:
    """How likely each style is. Old evidence fades, since people change their ways."""

    def __init__(self, prior: Sequence[float]) -> None:
        self._prior = self.weights = _normalized(prior)

    def learn(self, likelihoods: Sequence[float]) -> None:
        learnt = _normalized(list(map(operator.mul, self.weights, likelihoods)))
        self.weights = [w + T.fade * (p - w) for w, p in zip(learnt, self._prior, strict=True)]

    def mean(self, values: Sequence[float]) -> float:
        return sum(map(operator.mul, self.weights, values), 0.0)


def _normalized(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


class Aim(enum.IntEnum):
    """Which claim a bluffer picks."""

    ANY = 0
    LOW = 1
    HIGH = 2


class Bluffer(NamedTuple):
    """Bluffs with chance `stuck` if it has no true card, and `wanton` if it has one."""

    stuck: float
    wanton: float
    aim: Aim


def bluffer_prior() -> dict[Bluffer, float]:
    return {
        Bluffer(stuck, wanton, aim): weight * share
        for stuck, wanton, weight in [
            (0.02, 0.005, T.p_honest),
            (0.5, 0.02, T.p_some),
            (0.97, 0.01, 0.4),
            (0.85, 0.35, T.p_sly),
            (0.98, 0.95, T.p_wild),
        ]
        for aim, share in [(Aim.ANY, 0.5), (Aim.LOW, 0.3), (Aim.HIGH, 0.2)]
    }


BLUFFERS = tuple(bluffer_prior())
STUCK = [style.stuck for style in BLUFFERS]
WANTON = [style.wanton for style in BLUFFERS]


class Occasion(NamedTuple):
    """What makes a claim look suspect to one who cannot know that it is false."""

    cards_left: int  # 0, 1, or 2 for more.
    height: int  # 2 for a claim that cannot be beaten, 1 for one that nearly cannot, else 0.
    repeated: bool  # It has been claimed before in this pile.


class Doubter(NamedTuple):
    """The chance that each ground, on its own, makes it challenge."""

    proof: float
    whim: float
    by_height: tuple[float, float, float]
    near_out: float
    repeated: float

    def chance(self, occasion: Occasion) -> float:
        trust = (1 - self.whim) * (1 - self.by_height[occasion.height])
        trust *= 1 - (self.proof, self.near_out, 0)[occasion.cards_left]
        return 1 - trust * (1 - self.repeated * occasion.repeated)


def doubter_prior() -> dict[Doubter, float]:
    grounds = itertools.product(
        [(0.01, 0.4), (0.12, T.p_whim1), (0.35, T.p_whim2), (0.65, T.p_whim3), (0.97, T.p_whim4)],
        [((0.0, 0.0, 0.0), 0.3), ((0.0, 0.0, 0.75), 0.55), ((0.0, 0.55, 0.8), 0.15)],
        [(0.0, 0.65), (0.7, 0.35)],
        [(0.0, 0.7), (0.75, 0.3)],
    )
    prior = {
        Doubter(0.98, whim, by_height, near_out, repeated): a * b * c * d
        for (whim, a), (by_height, b), (near_out, c), (repeated, d) in grounds
    }
    prior[Doubter(0.01, 0.005, (0.0, 0.0, 0.0), 0.0, 0.0)] = 0.08  # Never challenges.
    prior[Doubter(0.5, 0.45, (0.0, 0.0, 0.0), 0.0, 0.0)] = 0.03  # Does not look at the cards.
    return prior


DOUBTERS = tuple(doubter_prior())
PROOF = [max(style.proof, style.whim) for style in DOUBTERS]


@functools.cache
def doubts(occasion: Occasion) -> list[float]:
    """For each style of doubter, its chance to challenge without proof."""
    return [style.chance(occasion) for style in DOUBTERS]


class Tally:
    """The rate of something, starting from a guess that is worth `weight` observations."""

    def __init__(self, guess: float, weight: float) -> None:
        self.rate, self._weight = guess, weight

    def count(self, happened: bool) -> None:
        self._weight = min(self._weight + 1, 20)
        self.rate += (happened - self.rate) / self._weight

    def correct(self) -> None:
        """What was last counted did happen after all."""
        self.rate = min(1.0, self.rate + 1 / self._weight)


class Habits:
    def __init__(self) -> None:
        self.bluffing = Odds(list(bluffer_prior().values()))
        self.doubting = Odds(list(doubter_prior().values()))
