"""A model of one opponent: a probability for each style of play, updated by Bayes' rule."""

import enum
import functools
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

from ._win_chance import shifted

_FADE = 0.02
_LEARNING_RATE = 0.5


class Odds:
    """How likely each style is. Old evidence fades, since people change their ways."""

    def __init__(self, prior: Sequence[float]) -> None:
        self._prior = self.weights = _normalized(prior)

    def learn(self, likelihoods: Sequence[float]) -> None:
        learnt = _normalized(list(map(operator.mul, self.weights, likelihoods)))
        self.weights = [w + _FADE * (p - w) for w, p in zip(learnt, self._prior, strict=True)]

    def mean(self, values: Sequence[float]) -> float:
        return sum(map(operator.mul, self.weights, values), 0.0)


def _normalized(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


class Aim(enum.Enum):
    """Which claim a bluffer picks."""

    ANY = enum.auto()
    LOW = enum.auto()
    HIGH = enum.auto()
    HELD = enum.auto()  # A card that it holds and keeps, which nobody can disprove.


class Bluffer(NamedTuple):
    """Bluffs with chance `stuck` if it has no true card, and `wanton` if it has one."""

    stuck: float
    wanton: float
    aim: Aim


def _bluffer_prior() -> dict[Bluffer, float]:
    habits = [
        (0.02, 0.005, 0.15),
        (0.5, 0.02, 0.2),
        (0.97, 0.01, 0.4),
        (0.85, 0.35, 0.15),
        (0.98, 0.95, 0.08),
    ]
    aims = [(Aim.ANY, 0.5), (Aim.LOW, 0.25), (Aim.HIGH, 0.25)]
    prior = {Bluffer(stuck, wanton, aim): a * b for stuck, wanton, a in habits for aim, b in aims}
    for stuck, wanton in [(0.4, 0.3), (0.9, 0.35), (0.9, 0.8)]:
        prior[Bluffer(stuck, wanton, Aim.HELD)] = 0.04
    return prior


_BLUFFER_PRIOR = _bluffer_prior()
BLUFFERS = tuple(_BLUFFER_PRIOR)
STUCK = [style.stuck for style in BLUFFERS]
WANTON = [style.wanton for style in BLUFFERS]
KEEPS = [style.wanton * (style.aim is Aim.HELD) for style in BLUFFERS]


class Occasion(NamedTuple):
    """The features that make a claim look suspect to somebody who cannot disprove it."""

    cards_left: int  # 0, 1, or 2 for more.
    height: int  # 3 for a claim that cannot be beaten, 2 for a queen or a king, 1 from an eight.
    repeated: bool  # It was claimed before in this pile, or the claimant was caught on it.
    follows: bool  # It is no free lead, so the claimant may have had no true card.


class Doubter(NamedTuple):
    """A style of challenging: the chance that each reason, on its own, causes a challenge."""

    proof: float
    whim: float
    by_height: tuple[float, ...] = (0, 0, 0, 0)
    near_out: float = 0
    repeated: float = 0
    follows: float = 0

    def chance(self, occasion: Occasion) -> float:
        trust = (1 - self.whim) * (1 - self.by_height[occasion.height])
        trust *= 1 - (self.proof, self.near_out, 0)[occasion.cards_left]
        trust *= 1 - self.follows * occasion.follows
        return 1 - trust * (1 - self.repeated * occasion.repeated)


def _doubter_prior() -> dict[Doubter, float]:
    # Each reason has a few strengths, with their prior chances. A style has one strength of each.
    whim = {0.02: 0.6, 0.2: 0.25, 0.55: 0.09, 0.97: 0.06}
    height = {
        (0.0, 0.0, 0.0, 0.0): 0.15,
        (0.0, 0.0, 0.0, 0.8): 0.2,
        (0.0, 0.1, 0.9, 0.9): 0.3,
        (0.0, 0.9, 0.95, 0.95): 0.35,
    }
    near_out = {0.0: 0.65, 0.7: 0.35}
    repeated = {0.0: 0.65, 0.8: 0.35}
    follows = {0.0: 0.75, 0.5: 0.25}
    prior = {
        Doubter(0.98, w, h, n, r, f): whim[w] * height[h] * near_out[n] * repeated[r] * follows[f]
        for w, h, n, r, f in itertools.product(whim, height, near_out, repeated, follows)
    }
    prior[Doubter(proof=0.01, whim=0.005)] = 0.08  # It never challenges.
    prior[Doubter(proof=0.5, whim=0.45)] = 0.03  # It does not look at the cards.
    return prior


_DOUBTER_PRIOR = _doubter_prior()
DOUBTERS = tuple(_DOUBTER_PRIOR)
PROOF = [max(style.proof, style.whim) for style in DOUBTERS]


@functools.cache
def doubts(occasion: Occasion) -> list[float]:
    """Return, for each style of doubter, its chance to challenge without proof."""
    return [style.chance(occasion) for style in DOUBTERS]


class Tally:
    """The rate of something, starting from a guess that is worth `weight` observations."""

    def __init__(self, guess: float, weight: float) -> None:
        self.rate, self._weight = guess, weight

    def count(self, happened: bool) -> None:
        self._weight = min(self._weight + 1, 20)
        self.rate += (happened - self.rate) / self._weight

    def correct(self) -> None:
        """Change the last observation from "did not happen" to "happened"."""
        self.rate = min(1.0, self.rate + 1 / self._weight)


class Leaning:
    """A correction to what the styles predict for a seat, for each kind of claim, in log-odds.

    It is a logistic regression that learns from each prediction error, so it can follow a habit
    that no style has.
    """

    def __init__(self) -> None:
        self._weights: dict[object, float] = {}

    def corrected(self, chance: float, occasion: Occasion) -> float:
        if not 0 < chance < 1:
            return chance
        shift = sum([self._weights.get(feature, 0) for feature in _features(occasion)])
        return shifted(chance, shift)

    def learn(self, occasion: Occasion, surprise: float) -> None:
        """Update the weights. `surprise` is what happened, 0 or 1, minus its corrected chance."""
        for feature in _features(occasion):
            self._weights[feature] = self._weights.get(feature, 0) + _LEARNING_RATE * surprise


def _features(occasion: Occasion) -> tuple[object, ...]:
    how = "follow" if occasion.follows else "lead"
    return how, occasion.height, (how, occasion.height), (how, "left", occasion.cards_left)


class Habits:
    """All that has been learnt about how one seat bluffs and challenges."""

    def __init__(self) -> None:
        self.bluffing = Odds(list(_BLUFFER_PRIOR.values()))
        self.doubting = Odds(list(_DOUBTER_PRIOR.values()))
        self.bluff_leaning = Leaning()
        self.doubt_leaning = Leaning()
        self.pads = Tally(0.2, 2)  # How often it adds a false card, where a claim covers several.

    def doubt(self, occasion: Occasion) -> float:
        """Return the chance of a challenge without proof."""
        return self.doubt_leaning.corrected(self.doubting.mean(doubts(occasion)), occasion)
