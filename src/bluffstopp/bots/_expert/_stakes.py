"""What things cost right now, as the rules tell of a sampled state."""

from collections.abc import Callable
from typing import TypeVar

from bluffstopp import (
    BluffstoppError,
    DrawCards,
    Offence,
    Pass,
    Penalty,
    State,
    TakePile,
    apply,
)

from ._race import Cards

T = TypeVar("T")


class Stakes:
    """The state lacks third-party memories. If a rule fails on it, the base game's answer holds."""

    def __init__(self, state: State, stock_quality: float) -> None:
        self._stock_quality = stock_quality
        self._state, self._rules = state, state.rules
        self._penalties: dict[tuple[int, str], Penalty] = {}
        self._leaders: dict[tuple[int, int, bool], int] = {}

    def cost(
        self, seat: int, offence: Offence, pile: Cards, default: Penalty | None = None
    ) -> Cards:
        """The cards that `seat` gets for `offence`, if this is the pile."""
        key = seat, offence.name
        if key not in self._penalties:
            usual = default or TakePile()
            self._penalties[key] = _ask(
                lambda: self._rules.penalty_for(self._state, seat, offence, usual), usual
            )
        penalty = self._penalties[key]
        if isinstance(penalty, DrawCards):
            return self._drawn(min(penalty.count, len(self._state.stock) + pile.size))
        return pile

    def leader(self, claimant: int, challenger: int, bluff: bool) -> int:
        key = claimant, challenger, bluff
        if key not in self._leaders:
            winner = challenger if bluff else claimant
            self._leaders[key] = _ask(lambda: self._rules.leader(self._state, *key), winner)
        return self._leaders[key]

    def challengers(self) -> tuple[int, ...]:
        """Who would be asked about a play of the seat on turn."""
        others = tuple(seat for seat in self._state.still_in if seat != self._state.on_turn)
        return _ask(lambda: self._rules.challengers(self._state), others)

    def pass_cost(self, seat: int) -> Cards:
        """The cards that `seat` gets for passing now."""
        after = _ask(lambda: apply(self._state, Pass(seat)), self._state)
        return self._drawn(len(after.hands[seat]) - len(self._state.hands[seat]))

    def _drawn(self, count: int) -> Cards:
        return Cards(count, count * self._stock_quality)


def _ask(question: Callable[[], T], otherwise: T) -> T:
    try:
        return question()
    except BluffstoppError:
        return otherwise
