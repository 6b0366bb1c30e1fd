"""How likely another seat was to make a claim, as a truth and as a bluff."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bluffstopp import Card

from ._claim_forecast import Ladder
from ._opponent_styles import BLUFFERS, Aim, Occasion

_THRIFT = 0.65  # The share of true plays that are the lowest one possible.
_STRAY = 0.15  # The share of its bluffs in which a bluffer departs from its aim.


class Reading(NamedTuple):
    """A claim, and how likely each style of bluffer is to make it truthfully or as a bluff."""

    seat: int
    claim: Card
    to_beat: Card | None
    if_true: list[float]
    if_bluff: list[float]
    occasion: Occasion | None = None
    suspicion: float = 0.5  # The overall chance of a bluff, when the claim was made.
    cards: int = 1  # How many cards lie under the claim.


def lacks_answer(ladder: Ladder, held: Sequence[float], size: int, to_beat: Card | None) -> float:
    """Return the chance that a hand of `size` has no true play. `held` is each card's chance."""
    chances = [held[card] for card in ladder.followers[to_beat]]
    size = max(1, size)
    # Take the lower of two estimates: the first is too high for a small hand, and the second for
    # a hand that is partly known.
    return max(0, min(math.prod([1 - p for p in chances]), max(0, 1 - sum(chances) / size) ** size))


def read_claim(
    ladder: Ladder, seat: int, held: Sequence[float], size: int, claim: Card, to_beat: Card | None
) -> Reading:
    """Return how likely the claim is from a hand of `size`. `held` is each card's chance."""
    claims, claim = ladder.above[to_beat], ladder.announced[claim]
    claims = claims if claim in claims else [*claims, claim]
    holds = {each: 1 - math.prod([1 - held[n] for n in ladder.makers[each]]) for each in claims}
    lacks = lacks_answer(ladder, held, size, to_beat)

    # Most people play a low true card if they have several, except with two cards left.
    thrift, none_lower, appeal = _THRIFT * (size > 2), 1.0, {}
    for each in claims:
        appeal[each] = holds[each] * (1 - thrift + thrift * none_lower)
        none_lower *= 1 - holds[each]

    def share(weights: dict[Card, float]) -> float:
        return weights[claim] / (sum(weights.values()) or 1)

    anything = 1 / len(claims)
    aimed = {
        Aim.ANY: anything,
        Aim.LOW: share({each: 2.5 ** ladder.rung[each] for each in claims}),
        Aim.HIGH: share({each: 0.35 ** ladder.rung[each] for each in claims}),
        Aim.HELD: share(holds),
    }
    wanton = {aim: chance + _STRAY * (anything - chance) for aim, chance in aimed.items()}
    stuck = wanton | {Aim.HELD: (anything + wanton[Aim.HIGH]) / 2}  # It holds no card to claim.
    true = (1 - lacks) * share(appeal)
    return Reading(
        seat,
        claim,
        to_beat,
        [true * (1 - style.wanton) for style in BLUFFERS],
        [
            lacks * style.stuck * stuck[style.aim] + (1 - lacks) * style.wanton * wanton[style.aim]
            for style in BLUFFERS
        ],
    )


def at_least(count: int, chances: Sequence[float]) -> float:
    """Return the chance that at least `count` of these things happen."""
    if count >= len(chances):
        return math.prod(chances) * (count == len(chances))
    exactly = [1.0]
    for p in chances:
        exactly = [a * (1 - p) + b * p for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
    return sum(exactly[max(0, count) :])
