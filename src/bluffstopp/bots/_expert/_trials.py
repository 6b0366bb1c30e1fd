"""Rates a rule's own actions by trying them on sampled states. No variant is named here."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import attrs

from bluffstopp import Action, BluffstoppError, Card, State, apply, events_for, legal_actions
from bluffstopp._core import anytime_of

from ._planner import Planner
from ._race import chance_of, log_odds

_SAMPLES = 8
_FINALISTS = 3  # Actions of each class to try on all samples. One sample picks them from dozens.
# How likely the others are to use an anytime action that hurts this seat: when all can see that it
# would pay, and when they would have to guess.
_IF_OPEN, _IF_SECRET = 0.8, 0.1


class _Trial(NamedTuple):
    before: float
    after: float
    keeps_turn: bool


class Trials:
    """The trials of one decision. Every action is tried on the same samples."""

    def __init__(self, plan: Planner, sample: Callable[[], State]) -> None:
        self._plan = plan
        self._samples = [sample() for _ in range(_SAMPLES)]
        self._before = [(plan.worth(state), self._threat(state)) for state in self._samples]

    def chances(self, actions: Sequence[Action], without: float | None) -> dict[Action, float]:
        """Return the chance to win after each of the more promising `actions`.

        `without` is the chance if the seat takes none of them. If an action leaves the turn as it
        was, its chance is `without`, shifted by the change in log-odds that the samples show.
        """
        chances = {}
        for cls in dict.fromkeys(map(type, actions)):
            finalists = [action for action in actions if type(action) is cls]
            if len(finalists) > _FINALISTS + 1:
                finalists.sort(key=lambda action: -self._try(action, 0).after)
                del finalists[_FINALISTS:]
            for action in finalists:
                trials = [self._try(action, sample) for sample in range(_SAMPLES)]
                before, after, keeps_turn = map(fmean, zip(*trials, strict=True))
                if without is not None and keeps_turn:
                    after = chance_of(log_odds(without) + log_odds(after) - log_odds(before))
                chances[action] = after
        return chances

    def standing(self) -> float:
        """The chance of winning if the seat does nothing."""
        return fmean(worth for worth, _ in self._before)

    def _try(self, action: Action, sample: int) -> _Trial:
        state, (worth, threat) = self._samples[sample], self._before[sample]
        try:
            after = apply(state, action)
            value = self._plan.worth(after)
        except BluffstoppError:  # The sample may lack the rule's memory.
            return _Trial(worth, 0.0, False)
        if action.seat in after.eliminated:
            return _Trial(worth, 0.0, False)
        risk = _IF_OPEN if events_for(after, None) else _IF_SECRET
        keeps_turn = (after.turn_number, after.to_act) == (state.turn_number, state.to_act)
        return _Trial(worth - risk * threat, value - risk * self._threat(after), keeps_turn)

    def _threat(self, state: State) -> float:
        """Return the most that another seat's anytime action could lower this seat's chance."""
        plan, worths = self._plan, []
        try:
            for seat in state.still_in:
                for action in () if seat == plan.me else anytime_of(legal_actions(state, seat)):
                    # Skip those that name a card: they are many, and concern that seat's own hand.
                    if not any(isinstance(v, Card) for v in attrs.astuple(action, recurse=False)):
                        worths.append(plan.worth(apply(state, action)))
            return max(0, plan.worth(state) - min(worths)) if worths else 0
        except BluffstoppError:
            return 0
