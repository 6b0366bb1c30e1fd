"""The game as a race: who has how far to go, and what that is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from ._tuning import T


def weight(rung: float) -> float:
    """How hard a card is to get rid of. An ace nearly plays itself, since it wins the lead."""
    return float(1 - (1 - T.ace) * T.decay**rung)


def burden(weights: Sequence[float]) -> float:
    """How far a hand has to go. Its worst card can be kept for a free lead, and is free."""
    return sum(weights) - max(weights, default=AVERAGE)


AVERAGE = 0.85


class Race(NamedTuple):
    """For each seat its number of cards and its `burden`, and the size of the pile."""

    sizes: tuple[int, ...]
    burdens: tuple[float, ...]
    pile: int

    def given(self, seat: int, cards: int) -> "Race":
        """After `seat` gets so many unknown cards, or loses them."""
        more = cards * AVERAGE
        return self.with_hand(seat, self.sizes[seat] + cards, self.burdens[seat] + more)

    def with_hand(self, seat: int, size: int, burden: float, laid: int = 0) -> "Race":
        sizes, burdens = list(self.sizes), list(self.burdens)
        sizes[seat], burdens[seat] = size, burden
        return Race(tuple(sizes), tuple(burdens), self.pile + laid)

    def played(self, seat: int) -> "Race":
        size, burden = self.sizes[seat], self.burdens[seat]
        return self.with_hand(seat, size - 1, burden - burden / max(1, size - 1), laid=1)

    def chance(self, me: int, leader: int, rivals: Sequence[int]) -> float:
        """The chance that `me` goes out before the `rivals`, once `leader` has a free lead."""
        if self.sizes[me] <= 0:
            return 1.0
        if any(self.sizes[seat] <= 0 for seat in rivals):
            return 0.0
        if self.sizes[leader] == 1:
            return float(leader == me)
        speeds = [
            (max(0.0, self.burdens[seat]) + T.base + T.lead * (seat != leader)) ** -T.alpha
            for seat in (me, *rivals)
        ]
        return float(speeds[0] / sum(speeds))
