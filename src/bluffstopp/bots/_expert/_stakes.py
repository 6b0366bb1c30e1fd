"""What things cost right now, as the rules tell of a sampled state."""

from collections.abc import Callable
from typing import TypeVar

from bluffstopp import (
    BluffstoppError,
    Challenged,
    DrawCards,
    Drew,
    Event,
    Offence,
    Pass,
    Penalty,
    PileTaken,
    State,
    TakePile,
    TurnStarted,
    apply,
)

from .._knowledge import third_party
from ._race import Cards

T = TypeVar("T")

_PILE = TakePile()


class Precedents:
    """What each way of losing a challenge was last seen to cost."""

    def __init__(self) -> None:
        self.penalties: dict[Offence, Penalty] = {}
        self._lost: tuple[int, Offence] | None = None

    def observe(self, event: Event) -> None:
        match event, self._lost:
            case Challenged(seat, claimant, bluff=bluff), _:
                self._lost = (claimant, Offence.BLUFF) if bluff else (seat, Offence.WRONG_CHALLENGE)
                self.penalties[self._lost[1]] = DrawCards(0)
            case Drew(seat, count), (loser, offence) if seat == loser:
                self.penalties[offence] = DrawCards(count)
            case PileTaken(seat), (loser, offence) if seat == loser:
                self.penalties[offence] = TakePile()
            case TurnStarted(), _:
                self._lost = None


class Stakes:
    """Puts questions to the rules, about a state that lacks any third-party rule's memory.

    Where such a rule sets the penalties, what they were last time counts for more than its
    answer. Where it fails on the state, the base game's answer holds.
    """

    def __init__(self, state: State, stock_quality: float, precedents: Precedents) -> None:
        self._state, self._rules, self._stock_quality = state, state.rules, stock_quality
        remembering = set(third_party(state.rules, "react", "perform"))
        is_unsure = remembering.intersection(third_party(state.rules, "penalty_for"))
        self._seen = precedents.penalties if is_unsure else {}
        self._penalties: dict[tuple[int, str], Penalty] = {}
        self._leaders: dict[tuple[int, int, bool], int] = {}

    def penalty(self, seat: int, offence: Offence, default: Penalty) -> Penalty:
        key = seat, offence.name
        if key not in self._penalties:
            self._penalties[key] = self._seen.get(offence) or _ask(
                lambda: self._rules.penalty_for(self._state, seat, offence, default), default
            )
        return self._penalties[key]

    def cost(self, seat: int, offence: Offence, pile: Cards, default: Penalty = _PILE) -> Cards:
        """The cards that `seat` gets for `offence`, if this is the pile."""
        penalty = self.penalty(seat, offence, default)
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
