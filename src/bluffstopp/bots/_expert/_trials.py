"""Weighs a rule's own actions by trying them on sampled states. It knows no rule."""

from collections.abc import Callable, Sequence
from statistics import fmean

import attrs

from bluffstopp import Action, BluffstoppError, Card, State, apply, events_for, legal_actions
from bluffstopp._core import anytime_of

from ._planner import Planner

_SAMPLES = 8
_FINALISTS = 3  # Of each class. One sample picks them, since a hand may offer dozens.
# How likely the others are to use an action against this seat that they could use: when all can
# see that it would pay, and when they would have to guess.
_IF_OPEN, _IF_SECRET = 0.8, 0.1


class Trials:
    """The trials of one decision. Every action is tried on the same samples."""

    def __init__(self, plan: Planner, sample: Callable[[], State]) -> None:
        self._plan = plan
        self._samples = [sample() for _ in range(_SAMPLES)]
        self._before = [(plan.worth(state), self._threat(state)) for state in self._samples]

    def chances(self, actions: Sequence[Action], best: float | None) -> dict[Action, float]:
        """The chance of winning after each of the more promising `actions`.

        `best` is the chance after the best base action, if the seat has any. An action that
        leaves the seat its turn or its answer adds to that.
        """
        chances = {}
        for cls in dict.fromkeys(map(type, actions)):
            finalists = [action for action in actions if type(action) is cls]
            if len(finalists) > _FINALISTS + 1:
                finalists.sort(key=lambda action: -self._chance(action, 0, best))
                del finalists[_FINALISTS:]
            for action in finalists:
                chances[action] = fmean(self._chance(action, n, best) for n in range(_SAMPLES))
        return chances

    def standing(self) -> float:
        """The chance of winning if the seat does nothing."""
        return fmean(worth for worth, _ in self._before)

    def _chance(self, action: Action, sample: int, best: float | None) -> float:
        state, (worth, threat) = self._samples[sample], self._before[sample]
        try:
            after = apply(state, action)
            value = self._plan.worth(after)
        except BluffstoppError:  # The sample may lack the rule's memory.
            return 0.0
        if action.seat in after.eliminated:
            return 0.0
        risk = _IF_OPEN if events_for(after, None) else _IF_SECRET
        value += risk * (threat - self._threat(after))
        keeps_turn = (after.turn_number, after.to_act) == (state.turn_number, state.to_act)
        return min(1, max(0, best + value - worth if best is not None and keeps_turn else value))

    def _threat(self, state: State) -> float:
        """The most that another seat could take from this one's chance, out of turn."""
        plan, worths = self._plan, []
        try:
            for seat in state.still_in:
                for action in () if seat == plan.me else anytime_of(legal_actions(state, seat)):
                    # One that names a card is about the other's own hand, and there may be many.
                    if not any(isinstance(v, Card) for v in attrs.astuple(action, recurse=False)):
                        worths.append(plan.worth(apply(state, action)))
            return max(0, plan.worth(state) - min(worths)) if worths else 0
        except BluffstoppError:
            return 0
