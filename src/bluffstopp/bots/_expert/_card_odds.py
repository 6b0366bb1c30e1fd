"""The chance that each card is in each place."""

import functools
import itertools
import operator
from collections.abc import Iterable, Mapping

from .._card_candidates import PILE, Slots, union

_ROUNDS = 2  # Of scaling to the sizes of the places.
_FLOOR = 1e-3  # Guesses can be wrong, so every possible place keeps some chance.


class Whereabouts:
    """`at[place][card]` is the chance that the card is there, numbered as in `Slots`.

    The other methods adjust the chances by guesswork, and `fit` applies what is known for certain.
    """

    def __init__(self, slots: Slots) -> None:
        cards = len(slots.deck)
        self.at = [[len(row) / cards] * cards for row in slots.at]

    def fit(self, slots: Slots) -> None:
        """Rule out the impossible, and scale until places have their sizes and cards sum to 1."""
        slots.settle()
        at = []
        for chances, row in zip(self.at, slots.at, strict=True):
            raised = map(operator.add, chances, itertools.repeat(_FLOOR))
            at.append(list(map(operator.mul, raised, _as_factors(union(row), len(chances)))))
        for _ in range(_ROUNDS):
            at = _each_card_once(at)
            for place, row in enumerate(slots.at):
                scale = len(row) / (sum(at[place]) or 1)
                if row and abs(scale - 1) > 0.01:
                    at[place] = [chance * scale for chance in at[place]]
        self.at = _each_card_once(at)

    def weigh(self, seat: int, cards: Iterable[int], ratio: float) -> None:
        """Apply evidence that is `ratio` times as likely if `seat` holds one of these cards."""
        for card in cards:
            if held := self.at[seat][card]:
                total = 1 + held * (ratio - 1)
                for chances in self.at:
                    chances[card] /= total
                self.at[seat][card] *= ratio

    def shift(self, share: float, source: int, target: int) -> None:
        """Move this share of the cards in `source` to `target`."""
        moved = [p * min(share, 1) for p in self.at[source]]
        self.at[source] = list(map(operator.sub, self.at[source], moved))
        self.at[target] = list(map(operator.add, self.at[target], moved))

    def lay(self, seat: int, claimed: Mapping[int, float], shed: Mapping[int, float]) -> None:
        """Move a play to the pile, given each card's chance as the true card or as a bluff."""
        for card, chance in shed.items():
            moved = min(chance, self.at[seat][card])
            self.at[seat][card] -= moved
            self.at[PILE][card] += moved
        for card, chance in claimed.items():
            for chances in self.at:
                chances[card] *= 1 - chance
            self.at[PILE][card] += chance


@functools.lru_cache(maxsize=256)
def _as_factors(cards: int, deck_size: int) -> list[float]:
    """Return 1 for each of the `cards`, and 0 for each other card of the deck."""
    return [float(cards >> card & 1) for card in range(deck_size)]


def _each_card_once(at: list[list[float]]) -> list[list[float]]:
    """Return the chances, scaled so that each card's add up to 1."""
    scales = [1 / (total or 1) for total in map(sum, zip(*at, strict=True))]
    return [list(map(operator.mul, chances, scales)) for chances in at]
